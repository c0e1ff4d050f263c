//! The runs that a reset, a loaded state or another ROM has replaced, so that a slip costs nothing.

use std::path::PathBuf;

use slope7_debug::Session;

use crate::RomInfo;

const MOST_RUNS: usize = 16;
/// Room for two full histories.
const MOST_BYTES: usize = 256 << 20;

/// A run that has been set aside, with its whole history.
pub struct Run {
    pub info: RomInfo,
    pub session: Session,
    pub was_paused: bool,
    /// What was being watched for changes.
    pub watched: Option<PathBuf>,
}

impl Run {
    /// How much losing it would cost: the user's own ROM counts most, and then the time played.
    fn worth(&self) -> (bool, u64) {
        let (start, end) = self.session.timeline().into_inner();
        (self.info.built_in.is_none(), end - start)
    }
}

#[derive(Default)]
pub struct UndoHistory {
    earlier: Vec<Run>,
    later: Vec<Run>,
}

impl UndoHistory {
    /// Keeps a run that has just been replaced. What could be redone is kept too, behind it.
    pub fn push(&mut self, run: Run) {
        self.earlier.append(&mut self.later);
        let bytes = |runs: &[Run]| runs.iter().map(|run| run.session.history_bytes()).sum::<usize>();
        // Dropping the oldest would let a held Page Down push the user's project out.
        while self.earlier.len() >= MOST_RUNS
            || bytes(&self.earlier) + run.session.history_bytes() > MOST_BYTES
        {
            let Some(index) = (0..self.earlier.len()).min_by_key(|&index| self.earlier[index].worth()) else {
                break;
            };
            self.earlier.remove(index);
        }
        self.earlier.push(run);
    }

    /// Takes out the run that undo goes to, or that redo does.
    pub fn take(&mut self, is_redo: bool) -> Option<Run> {
        if is_redo { self.later.pop() } else { self.earlier.pop() }
    }

    /// Keeps the run that an undo or a redo has left, for the opposite command.
    pub fn keep_left(&mut self, run: Run, was_redo: bool) {
        if was_redo { self.earlier.push(run) } else { self.later.push(run) }
    }
}

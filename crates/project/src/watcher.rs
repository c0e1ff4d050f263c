//! Building again whenever a program's files are saved.
//!
//! It compares the dates and sizes of the few files that matter, many times a second. Unlike change
//! events, that works the same on every system, on network drives, and when a file or its folder is replaced.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, SystemTime};

use crate::program::Program;
use crate::{BuildError, Built, Inputs, disk};

const LOOK_EVERY: Duration = Duration::from_millis(60);
/// How long files must stay as they are before a build starts.
const SETTLE: Duration = Duration::from_millis(25);
/// How long they must stay so before a failure is reported: it may come of a save that is half done.
const FAILURE_DELAY: Duration = Duration::from_millis(250);

/// Builds a program now and after every change, on a thread of its own, until it is dropped.
pub struct Watcher {
    _stop_on_drop: Sender<()>,
}

impl Watcher {
    /// Starts with a first build. `path` may also be a plain ELF file, which is read instead.
    pub fn new(path: &Path, mut on_result: impl FnMut(Result<Built, BuildError>) + Send + 'static) -> Self {
        let (sender, stop) = mpsc::channel();
        let mut watch = Watch { path: path.into(), inputs: Inputs::new(), stop };
        std::thread::spawn(move || watch.run(&mut on_result));
        Self { _stop_on_drop: sender }
    }
}

/// The date and size of each file that exists.
type Snapshot = BTreeMap<PathBuf, (Option<SystemTime>, u64)>;

struct Watch {
    path: PathBuf,
    /// Only ever grows, because a build that fails does not reach all of its files.
    inputs: Inputs,
    stop: Receiver<()>,
}

impl Watch {
    /// Gives `None` when told to stop.
    fn run(&mut self, on_result: &mut dyn FnMut(Result<Built, BuildError>)) -> Option<()> {
        let mut seen = self.look();
        loop {
            let mut inputs = Inputs::new();
            let result = match Program::at(&self.path) {
                Some(program) => program.build(&mut inputs),
                None => {
                    disk::read(&self.path).map(|elf| Built { elf, ..Built::default() }).map_err(Into::into)
                }
            };
            let has_failed = result.as_ref().map_or(true, |built| built.elf.is_empty());
            let is_current =
                self.look_after(if has_failed { FAILURE_DELAY } else { Duration::ZERO })? == seen;
            let new: Vec<PathBuf> =
                inputs.into_iter().filter(|file| self.inputs.insert(file.clone())).collect();
            if is_current {
                seen.extend(snapshot(&new));
                on_result(result);
                while self.look_after(LOOK_EVERY)? == seen {}
            }
            seen = self.look();
            loop {
                let later = self.look_after(SETTLE)?;
                if std::mem::replace(&mut seen, later) == seen {
                    break;
                }
            }
        }
    }

    fn look_after(&self, pause: Duration) -> Option<Snapshot> {
        (self.stop.recv_timeout(pause) == Err(RecvTimeoutError::Timeout)).then(|| self.look())
    }

    fn look(&self) -> Snapshot {
        let own =
            Program::at(&self.path).map_or_else(|| vec![self.path.clone()], |program| program.own_files());
        snapshot(self.inputs.iter().chain(&own))
    }
}

fn snapshot<'a>(files: impl IntoIterator<Item = &'a PathBuf>) -> Snapshot {
    let state = |file: &PathBuf| {
        file.metadata().ok().map(|found| (file.clone(), (found.modified().ok(), found.len())))
    };
    files.into_iter().filter_map(state).collect()
}

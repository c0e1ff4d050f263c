//! Playing a new session up to a given moment in the background, for a reload or for `--frame`.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, channel};

use slope7_debug::Session;
use slope7_regs::Sources;
use slope7_regs::timing::FRAME_CYCLES;
use slope7_replay::Script;

use crate::{LoadedRom, Platform, RomInfo};

/// How far one call of the job plays.
const SLICE_CYCLES: u64 = 16 * FRAME_CYCLES;

/// A moment, and the buttons that lead there.
#[derive(Clone)]
pub struct Destination {
    pub script: Script,
    pub cycle: u64,
    /// The script goes on deciding the pads until this cycle, unless the user presses a button.
    pub scripted_until: u64,
}

/// A replay under way. Dropping it stops the work.
pub struct Replay {
    pub info: RomInfo,
    pub destination: Destination,
    /// The cycle that the job has reached.
    progress: Arc<AtomicU64>,
    result: Receiver<Session>,
}

impl Replay {
    pub fn start(
        platform: &dyn Platform,
        context: &egui::Context,
        rom: LoadedRom,
        destination: Destination,
    ) -> Self {
        let mut session = Session::new(rom.start);
        destination.script.play_in(&mut session);
        // Nobody sees the pictures on the way, and drawing them would take most of the time.
        session.set_muted(Sources::all());
        let progress = Arc::new(AtomicU64::new(0));
        let (sender, result) = channel();
        let (goal, watcher, context) = (destination.cycle, Arc::downgrade(&progress), context.clone());
        let mut unfinished = Some(session);
        platform.spawn(Box::new(move || {
            let (Some(mut session), Some(progress)) = (unfinished.take(), watcher.upgrade()) else {
                return ControlFlow::Break(());
            };
            if session.play_until(goal.min(session.cycle() + SLICE_CYCLES)).is_some()
                || session.cycle() >= goal
            {
                session.set_muted(Sources::empty());
                _ = sender.send(session);
                context.request_repaint();
                return ControlFlow::Break(());
            }
            progress.store(session.cycle(), Relaxed);
            unfinished = Some(session);
            ControlFlow::Continue(())
        }));
        Self { info: rom.info, destination, progress, result }
    }

    /// The session, once it has arrived or its ROM has stopped.
    pub fn poll(&self) -> Option<Session> {
        self.result.try_recv().ok()
    }

    /// The frame that it has reached, and the one that it goes to.
    pub fn frames(&self) -> (u64, u64) {
        (self.progress.load(Relaxed) / FRAME_CYCLES, self.destination.cycle.div_ceil(FRAME_CYCLES))
    }
}

//! A run of the engine beside the reference.

use slope7_debug::Ending;
use slope7_machine::Start;
use slope7_replay::Script;
use slope7_verify::Comparison;
pub use slope7_verify::Divergence;

use crate::playback::Schedule;
use crate::progress::Progress;

/// A run in which the engine and the reference agreed throughout.
#[derive(Clone, Debug)]
pub struct Agreement {
    /// How many cycles ran.
    pub cycles: u64,
    /// How many pictures were compared.
    pub pictures: u64,
    /// How the run ended, in both.
    pub ending: Ending,
}

/// Runs both for `frames` frames, or until the ROM stops or they differ.
pub fn verify(start: &Start, script: &Script, frames: u64) -> Result<Agreement, Divergence> {
    let (mut comparison, mut progress) = (Comparison::new(start), Progress::new(frames));
    let schedule = Schedule::new(comparison.engine(), script, frames);
    loop {
        let engine = comparison.engine();
        let pictures = schedule.pictures(engine);
        if let Some(ending) = schedule.ending(engine) {
            progress.clear();
            return Ok(Agreement { cycles: engine.cycle() - start.cycle(), pictures, ending });
        }
        progress.update(pictures);
        let (cycle, pads) = schedule.next_step(engine);
        comparison.run_until(cycle, pads).inspect_err(|_| progress.clear())?;
    }
}

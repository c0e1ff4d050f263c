//! A run of limited length with scripted pads.

use slope7_debug::Ending;
use slope7_machine::{Machine, Start};
use slope7_regs::timing::{FRAME_CYCLES, next_vblank, vblanks_at};

use slope7_replay::Script;

/// The longest run that can be asked for: over half a year of the machine's time.
pub const MAX_FRAMES: u64 = 1_000_000_000;

/// A run that lasts until its ROM stops or a number of frames have passed.
#[derive(Clone, Copy)]
pub(crate) struct Schedule<'a> {
    pub script: &'a Script,
    pub frames: u64,
    /// The run's first cycle, which is not 0 after a save state.
    pub first_cycle: u64,
}

impl<'a> Schedule<'a> {
    /// A run of `frames` frames from where `machine` stands.
    pub fn new(machine: &Machine, script: &'a Script, frames: u64) -> Self {
        Self { script, frames, first_cycle: machine.cycle() }
    }

    fn end(&self) -> u64 {
        self.first_cycle.saturating_add(self.frames.saturating_mul(FRAME_CYCLES))
    }

    /// How many pictures `machine` has completed in this run.
    pub fn pictures(&self, machine: &Machine) -> u64 {
        machine.frames() - vblanks_at(self.first_cycle)
    }

    /// The cycle of `machine`'s next complete picture, or of the end, and the pads until then.
    pub fn next_step(&self, machine: &Machine) -> (u64, u32) {
        (next_vblank(machine.cycle()).min(self.end()), self.script.pads_at(vblanks_at(machine.cycle())))
    }

    pub fn ending(&self, machine: &Machine) -> Option<Ending> {
        Ending::of(machine).or((machine.cycle() >= self.end()).then_some(Ending::Frames))
    }
}

/// A machine that runs until its ROM stops or a number of frames have passed.
pub struct Playback<'a> {
    /// The machine, between steps.
    pub machine: Machine,
    schedule: Schedule<'a>,
}

impl<'a> Playback<'a> {
    /// Powers on, or goes on from a save state.
    pub fn new(start: impl Into<Start>, script: &'a Script, frames: u64) -> Self {
        let machine = start.into().machine();
        Self { schedule: Schedule::new(&machine, script, frames), machine }
    }

    /// Runs to the next complete picture, or to the end.
    pub fn step(&mut self) -> Option<Ending> {
        let (cycle, pads) = self.schedule.next_step(&self.machine);
        self.machine.set_pads(pads);
        self.machine.run_until(cycle);
        self.schedule.ending(&self.machine)
    }
}

//! A run of limited length with scripted pads.

use slope7_debug::{Program, Site};
use slope7_machine::{Fault, FaultCause, Machine, Rom, Stop};
use slope7_regs::timing::{FRAME_CYCLES, next_vblank, vblanks_at};

use crate::Script;

/// The longest run that can be asked for: over half a year of the machine's time.
pub const MAX_FRAMES: u64 = 1_000_000_000;

/// How a run ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The frames ran out.
    Frames,
    /// The ROM exited with this code.
    Exit(u8),
    /// The machine faulted, as described.
    Fault(String),
}

impl Ending {
    /// How `machine` stopped, if it has.
    pub fn of(machine: &Machine) -> Option<Self> {
        machine.stop().map(|stop| match stop {
            Stop::Exit(code) => Self::Exit(code),
            Stop::Fault(fault) => Self::Fault(describe(machine, &fault)),
        })
    }

    /// What the process exits with.
    pub fn exit_code(&self) -> u8 {
        match self {
            Self::Frames => 0,
            Self::Exit(code) => *code,
            Self::Fault(_) => 125,
        }
    }
}

/// The fault, with its source line if the CPU is to blame and the ROM has debug information.
fn describe(machine: &Machine, fault: &Fault) -> String {
    let is_cpus = matches!(fault.cause, FaultCause::Unhandled(_));
    let line = is_cpus.then(|| Program::new(machine.rom()).place(Site::at(fault.pc)).line).flatten();
    machine.describe(fault) + &line.map(|line| format!(", at {line}")).unwrap_or_default()
}

/// A run that lasts until its ROM stops or a number of frames have passed.
#[derive(Clone, Copy)]
pub(crate) struct Schedule<'a> {
    pub script: &'a Script,
    pub frames: u64,
}

impl Schedule<'_> {
    fn end(&self) -> u64 {
        self.frames.saturating_mul(FRAME_CYCLES)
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
    /// Powers on.
    pub fn new(rom: &Rom, script: &'a Script, frames: u64) -> Self {
        Self { machine: Machine::new(rom), schedule: Schedule { script, frames } }
    }

    /// Runs to the next complete picture, or to the end.
    pub fn step(&mut self) -> Option<Ending> {
        let (cycle, pads) = self.schedule.next_step(&self.machine);
        self.machine.set_pads(pads);
        self.machine.run_until(cycle);
        self.schedule.ending(&self.machine)
    }
}

//! How a run ended, in words.

use slope7_machine::{Fault, FaultCause, Machine, Stop};

use crate::{Program, Site};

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

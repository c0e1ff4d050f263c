//! How a run ended, in words.

use slope7_machine::{Fault, FaultCause, Machine, Stop};

use crate::{Inspector, Program, Site};

/// What the SDK exits with after a panic or a failed assertion.
const PANIC_CODE: u8 = 101;
/// No more calls than this are listed.
const MAX_CALLS: usize = 32;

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

impl Inspector<'_> {
    /// The program's own lines that led to a panic or a fault, innermost first, each like
    /// `  at main.c:3 in main` with its line end. It is empty if the machine has not stopped that way.
    pub fn calls_at_stop(&self) -> String {
        let addresses: Vec<u32> = match self.machine.stop() {
            // HDMA and the blitter work on their own, so the code that set them to work is to blame.
            Some(Stop::Fault(Fault { cause: FaultCause::Bus(fault), pc, .. })) => {
                self.tracker.context.site(fault.agent, pc).addresses().collect()
            }
            Some(Stop::Exit(PANIC_CODE) | Stop::Fault(_)) => {
                self.calls().iter().map(|call| call.pc).collect()
            }
            _ => return String::new(),
        };
        let mut places = self.program.own_places(addresses.into_iter());
        // One address alone is no news, and a recursion repeats itself.
        places.dedup();
        if places.len() == 1 && places[0].line.is_none() {
            return String::new();
        }
        places.iter().take(MAX_CALLS).map(|place| format!("  at {place}\n")).collect()
    }
}

/// The fault, with its source line if the CPU is to blame and the ROM has debug information.
fn describe(machine: &Machine, fault: &Fault) -> String {
    let is_cpus = matches!(fault.cause, FaultCause::Unhandled(_));
    let line = is_cpus.then(|| Program::new(machine.rom()).place(Site::at(fault.pc)).line).flatten();
    machine.describe(fault) + &line.map(|line| format!(", at {line}")).unwrap_or_default()
}

//! All that the viewer does with a machine.

use slope7_headless::{Console, Ending, Program, Source};
use slope7_machine::Machine;

/// A ROM on a machine, with its console on standard output.
pub struct Player {
    source: Source,
    machine: Machine,
    console: Console,
    ending: Option<Ending>,
}

impl Player {
    pub fn new(program: Program) -> Self {
        Self {
            source: program.source,
            machine: Machine::new(&program.rom),
            console: Console::stdout(),
            ending: None,
        }
    }

    pub fn source(&self) -> &Source {
        &self.source
    }

    /// Runs to the next complete picture. Does nothing once the ROM has stopped.
    pub fn run_frame(&mut self, pads: u32) {
        if self.ending.is_some() {
            return;
        }
        self.machine.set_pads(pads);
        self.machine.run_frame();
        self.ending = Ending::of(&self.machine);
        // The window goes on when nobody reads its console any more.
        _ = self.console.print(&self.machine.take_console());
        if self.ending.is_some() {
            _ = self.console.finish();
        }
    }

    pub fn reset(&mut self) {
        self.machine.reset();
        self.ending = None;
    }

    /// The last complete picture, as RGBA.
    pub fn picture(&self) -> &[u8] {
        self.machine.picture()
    }

    /// How many pictures are complete.
    pub fn frames(&self) -> u64 {
        self.machine.frames()
    }

    /// Why the ROM has stopped, if it has.
    pub fn ending(&self) -> Option<&Ending> {
        self.ending.as_ref()
    }
}

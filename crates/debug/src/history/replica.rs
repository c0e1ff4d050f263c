//! A copy of the machine that replays a session's pads and edits. A session has one that is shown,
//! and spare ones that look at other moments without moving it.

use slope7_machine::{CONSOLE_BYTES, Machine, Rom, Start};
use slope7_regs::Sources;
use slope7_regs::timing::{next_vblank, vblanks_at};

use super::inputs::Inputs;
use crate::tracker::{Sink, Tracker};
use crate::{Inspector, Program};

pub(crate) struct Replica {
    pub machine: Machine,
    pub tracker: Tracker,
    /// The last 64 KiB that the ROM has printed.
    pub console: Vec<u8>,
    /// How many of the run's edits have been made.
    pub edits: usize,
    /// Its state is not one of the session's run, so it must be restored before it is used.
    pub is_stale: bool,
}

impl Replica {
    pub fn new(machine: Machine) -> Self {
        Self { machine, tracker: Tracker::default(), console: Vec::new(), edits: 0, is_stale: false }
    }

    pub fn at(start: &Start) -> Self {
        Self { console: start.console().into(), ..Self::new(start.machine()) }
    }

    /// One that draws no layers, which makes it much faster.
    pub fn without_pictures(mut machine: Machine) -> Self {
        machine.mute(Sources::all());
        Self::new(machine)
    }

    /// One that draws no pictures, and is restored from the history before each use.
    pub fn spare(rom: &Rom) -> Self {
        Self { is_stale: true, ..Self::without_pictures(Machine::new(rom)) }
    }

    pub fn inspector<'a>(&'a self, program: &'a Program) -> Inspector<'a> {
        Inspector::new(program, &self.machine, &self.tracker)
    }

    pub fn cycle(&self) -> u64 {
        self.machine.cycle()
    }

    /// Runs until `cycle` or until the machine stops, handing `print` the console's new bytes.
    pub fn run_printing(
        &mut self,
        cycle: u64,
        inputs: &Inputs,
        sink: &mut impl Sink,
        mut print: impl FnMut(&[u8]),
    ) {
        loop {
            let now = self.cycle();
            while let Some((_, edit)) = inputs.edit(self.edits).filter(|(due, _)| *due <= now) {
                edit.apply(&mut self.machine);
                self.edits += 1;
            }
            self.machine.set_pads(inputs.pads_at(vblanks_at(now)));
            if now >= cycle || self.machine.stop().is_some() {
                return;
            }
            let next_edit = inputs.edit(self.edits).map_or(cycle, |&(due, _)| due);
            self.tracker.run(&mut self.machine, cycle.min(next_edit).min(next_vblank(now)), sink);
            let printed = self.machine.take_console();
            print(&printed);
            keep_tail(&mut self.console, &printed, CONSOLE_BYTES);
        }
    }

    pub fn run(&mut self, cycle: u64, inputs: &Inputs, sink: &mut impl Sink) {
        self.run_printing(cycle, inputs, sink, |_| {});
    }

    pub fn replay(&mut self, cycle: u64, inputs: &Inputs) {
        self.run(cycle, inputs, &mut None);
    }
}

/// Appends `more` to `text`, and drops all but its last `most` bytes.
pub(super) fn keep_tail(text: &mut Vec<u8>, more: &[u8], most: usize) {
    text.extend_from_slice(more);
    text.drain(..text.len().saturating_sub(most));
}

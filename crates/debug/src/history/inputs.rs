//! All that reaches a run from outside: the pads, and edits made in the debugger.

use std::collections::VecDeque;

use slope7_machine::Machine;

/// Changes of the pads from before the history's start are kept for recordings, up to this many.
const MAX_PAD_CHANGES: usize = 1 << 20;

/// A change made from the debugger.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Edit {
    /// Writes memory, or whole registers with the effects of a store.
    Memory { address: u32, bytes: Vec<u8> },
    /// Sets one of x1 to x31.
    Register { number: usize, value: u32 },
    /// Moves the CPU to another instruction.
    Pc(u32),
    /// Sets a CSR.
    Csr { number: u16, value: u32 },
}

impl Edit {
    /// Writes one word of memory, or one register by its address.
    pub fn word(address: u32, value: u32) -> Self {
        Self::Memory { address, bytes: value.to_le_bytes().into() }
    }

    /// Returns false, and changes nothing, if there is no such place to write.
    pub fn apply(&self, machine: &mut Machine) -> bool {
        let cycle = machine.cycle();
        match *self {
            Self::Memory { address, ref bytes } => return machine.poke(address, bytes),
            Self::Register { number, value } => machine.cpu_mut().set_register(number, value),
            Self::Pc(pc) => machine.cpu_mut().set_pc(pc),
            Self::Csr { number, value } => machine.cpu_mut().set_csr(number, value, cycle),
        }
        true
    }
}

#[derive(Default)]
pub(crate) struct Inputs {
    /// The values of `FRAME` at which `PAD` changes, ascending, with its new value.
    pub pads: Vec<(u64, u32)>,
    /// `pads` lacks the start of the run.
    pub lacks_power_on: bool,
    /// Each is made as its cycle is about to begin.
    pub edits: VecDeque<(u64, Edit)>,
    /// The edits before those.
    pub forgotten_edits: usize,
}

impl Inputs {
    pub fn pads_at(&self, frame: u64) -> u32 {
        self.pads[..self.pads.partition_point(|&(from, _)| from <= frame)].last().map_or(0, |&(_, pads)| pads)
    }

    pub fn hold_from(&mut self, frame: u64, pads: u32) {
        self.pads.truncate(self.pads.partition_point(|&(from, _)| from < frame));
        if self.pads_at(frame) != pads {
            self.pads.push((frame, pads));
        }
    }

    /// Edit `number`, counted from the start of the run.
    pub fn edit(&self, number: usize) -> Option<&(u64, Edit)> {
        self.edits.get(number - self.forgotten_edits)
    }

    /// Lets go of what only a replay from before `frame`, or of the first `edits` edits, would need.
    pub fn forget_before(&mut self, frame: u64, edits: usize) {
        self.edits.drain(..edits - self.forgotten_edits);
        self.forgotten_edits = edits;
        if self.pads.len() > MAX_PAD_CHANGES {
            self.pads.drain(..self.pads.partition_point(|&(from, _)| from <= frame).saturating_sub(1));
            self.lacks_power_on = true;
        }
    }
}

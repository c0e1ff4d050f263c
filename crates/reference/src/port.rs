//! The video port: which cycles are slots, and who gets them.

use slope7_regs::display::{MAIN, SUB};
use slope7_regs::memory::VIDEO;
use slope7_regs::timing::{DOT_CYCLES, HEIGHT};

use crate::{Machine, bit};

impl Machine {
    /// On picture lines, the display takes the first n cycles of every dot. Every other cycle is a slot.
    pub(crate) fn is_slot(&self) -> bool {
        let shown = self.registers[MAIN] | self.registers[SUB];
        let matrices = (0..2).filter(|&layer| bit(shown, layer) && self.uses_matrix(layer)).count();
        let n = if shown == 0 { 0 } else { 1 + matrices as u64 };
        self.line() >= HEIGHT || self.cycle % DOT_CYCLES >= n
    }

    /// Whether the owner of the system bus can reach `address` in this cycle. Video memory needs a
    /// slot, which the blitter then does not get.
    pub(crate) fn try_to_reach(&mut self, address: u32) -> bool {
        !VIDEO.contains(address) || std::mem::take(&mut self.slot_is_free)
    }
}

//! The video port: which cycles are slots, and who gets them.
//!
//! On lines 0–223 the display takes the first n cycles of every dot, and every other cycle is a slot.
//! The manual decides that cycle by cycle. While n stays the same, slots can be counted instead.

use slope7_regs::timing::{DOT_CYCLES, FRAME_CYCLES, VBLANK_START};

use crate::Agent;

/// Who has the video port in a cycle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PortOwner {
    /// The slot goes unused.
    Nobody,
    /// The display.
    Display,
    /// The CPU.
    Cpu,
    /// DMA.
    Dma,
    /// The blitter.
    Blitter,
}

impl std::fmt::Display for PortOwner {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(["nobody", "display", "CPU", "DMA", "blitter"][*self as usize])
    }
}

/// The video port while the display's share of it stays the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Port {
    /// The manual's n: 0 to 3.
    pub(crate) taken: u64,
}

impl Port {
    /// The port when the display takes nothing, as in vblank.
    pub const FREE: Self = Self { taken: 0 };

    /// How many cycles the display takes at the start of every dot: 0 to 3.
    pub fn display_cycles(self) -> u64 {
        self.taken
    }

    /// Who has the port in `cycle`, if it is `self` on picture lines. A slot goes to the owner of the
    /// system bus if that one is reading or writing video memory, else to the blitter.
    #[inline]
    pub fn owner(self, cycle: u64, bus_access: Option<Agent>, is_blitting: bool) -> PortOwner {
        match bus_access {
            _ if self.at(cycle).wait_for_slot(cycle) != 0 => PortOwner::Display,
            Some(Agent::Dma) => PortOwner::Dma,
            Some(_) => PortOwner::Cpu,
            None if is_blitting => PortOwner::Blitter,
            None => PortOwner::Nobody,
        }
    }

    /// How many cycles from `cycle` on the display takes before the next slot.
    #[inline]
    fn wait_for_slot(self, cycle: u64) -> u64 {
        self.taken.saturating_sub(cycle % DOT_CYCLES)
    }

    /// The port in `cycle`, if it is `self` on picture lines.
    #[inline]
    pub fn at(self, cycle: u64) -> Self {
        if cycle % FRAME_CYCLES < VBLANK_START { self } else { Self::FREE }
    }

    /// The first slot from `cycle` on.
    #[inline]
    pub(crate) fn next_slot(self, cycle: u64) -> u64 {
        cycle + self.wait_for_slot(cycle)
    }

    /// How many slots come before `cycle`, which is also the number of the next one.
    #[inline]
    pub fn slots_before(self, cycle: u64) -> u64 {
        cycle / DOT_CYCLES * (DOT_CYCLES - self.taken) + (cycle % DOT_CYCLES).saturating_sub(self.taken)
    }

    /// The slots between `now` and `limit` that DMA writes in, when each unit takes a cycle to read first.
    #[inline]
    pub(crate) fn stream(self, now: u64, limit: u64) -> impl Iterator<Item = u64> + Clone {
        let slots =
            std::iter::successors(Some(self.next_slot(now + 1)), move |slot| Some(self.next_slot(slot + 2)));
        slots.take_while(move |&slot| slot < limit)
    }

    /// The cycle of slot number `slot`.
    #[inline]
    pub(crate) fn cycle_of(self, slot: u64) -> u64 {
        // Constant divisors are several times as fast.
        let dot = match self.taken {
            0 => slot / 4,
            1 => slot / 3,
            2 => slot / 2,
            _ => slot,
        };
        slot + (dot + 1) * self.taken
    }
}

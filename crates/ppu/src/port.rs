//! The video port: which cycles are slots.

use slope7_regs::timing::{DOT_CYCLES, FRAME_CYCLES, VBLANK_START};

/// The video port under a steady load from the display.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Port {
    /// The display takes this many cycles at the start of every dot: 0 to 3.
    pub taken: u64,
}

impl Port {
    /// The port with no load, as in vblank.
    pub const FREE: Self = Self { taken: 0 };

    /// The port in `cycle`, if it is `self` on picture lines.
    #[inline]
    pub fn at(self, cycle: u64) -> Self {
        if cycle % FRAME_CYCLES < VBLANK_START { self } else { Self::FREE }
    }

    /// The first slot from `cycle` on.
    #[inline]
    pub fn next_slot(self, cycle: u64) -> u64 {
        cycle + self.taken.saturating_sub(cycle % DOT_CYCLES)
    }

    /// How many slots come before `cycle`, which is also the number of the next one.
    #[inline]
    pub fn slots_before(self, cycle: u64) -> u64 {
        cycle / DOT_CYCLES * (DOT_CYCLES - self.taken) + (cycle % DOT_CYCLES).saturating_sub(self.taken)
    }

    /// The slots between `now` and `limit` of units that each take a cycle and then a slot.
    #[inline]
    pub fn stream(self, now: u64, limit: u64) -> impl Iterator<Item = u64> + Clone {
        let slots =
            std::iter::successors(Some(self.next_slot(now + 1)), move |slot| Some(self.next_slot(slot + 2)));
        slots.take_while(move |&slot| slot < limit)
    }

    /// The cycle of slot number `slot`.
    #[inline]
    pub fn cycle_of(self, slot: u64) -> u64 {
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

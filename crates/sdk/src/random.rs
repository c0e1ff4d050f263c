//! Random numbers.

use core::ops::Range;

use crate::Fixed;

/// Random numbers that follow from a seed: PCG32, on the stream of its reference program. They are
/// for games, not for secrets.
#[derive(Clone, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct Random {
    state: u64,
}

impl Random {
    /// The machine has no entropy. For another game each time, seed with the frame in which the
    /// player pressed Start.
    pub fn new(seed: u32) -> Self {
        let mut random = Self { state: 0 };
        random.bits();
        random.state += u64::from(seed);
        random.bits();
        random
    }

    /// 32 random bits.
    pub fn bits(&mut self) -> u32 {
        const MULTIPLIER: u64 = 6_364_136_223_846_793_005;
        const INCREMENT: u64 = 2 * 54 + 1;
        let old = self.state;
        self.state = old.wrapping_mul(MULTIPLIER).wrapping_add(INCREMENT);
        (((old >> 18 ^ old) >> 27) as u32).rotate_right((old >> 59) as u32)
    }

    /// A number from 0 up to but not including `count`, with no division; 0 if `count` is.
    pub fn below(&mut self, count: u32) -> u32 {
        ((u64::from(self.bits()) * u64::from(count)) >> 32) as u32
    }

    /// A number in `range`; its start if it is empty.
    pub fn range(&mut self, range: Range<i32>) -> i32 {
        range.start.wrapping_add_unsigned(self.below(range.end.max(range.start).abs_diff(range.start)))
    }

    /// A fixed-point number in `range`.
    pub fn fixed(&mut self, range: Range<Fixed>) -> Fixed {
        Fixed(self.range(range.start.0..range.end.0))
    }

    /// Puts `items` in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u32 + 1) as usize);
        }
    }
}

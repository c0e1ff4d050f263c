//! What each display register held at each dot of the current line.
//!
//! The manual draws dot x from the registers as they are in cycle 4x. With this record, a write in
//! mid-line need not wait for the dots before it to be drawn.

use bytemuck::Zeroable;
use fearless_simd::prelude::*;
use fearless_simd::{i32x16, u32x16};
use slope7_regs::Field;
use slope7_regs::timing::WIDTH;

use super::pixel::Line;
use super::registers::{COUNT, DisplayRegisters, index};
use crate::lanes::Choose;

/// Values are recorded for this many dots at a time, which is one vector store.
const STRIDE: usize = 8;

#[derive(Zeroable)]
pub(super) struct Journal {
    /// Each register's value at each dot before its entry in `ends`. Later dots see its current value.
    values: [Line<u32>; COUNT],
    ends: [u16; COUNT],
    /// The bits that are set in any of those values.
    bits: [u32; COUNT],
    has_entries: bool,
}

impl Journal {
    /// Records that the register at `offset` held `value` from its last write up to dot `end`.
    #[inline(always)]
    pub fn record(&mut self, offset: u32, value: u32, end: usize) {
        let i = index(offset);
        let mut x = usize::from(std::mem::replace(&mut self.ends[i], end as u16));
        while x < end.min(WIDTH) {
            self.values[i].0[x..x + STRIDE].fill(value);
            x += STRIDE;
        }
        self.bits[i] |= value;
        self.has_entries = true;
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        if std::mem::take(&mut self.has_entries) {
            (self.ends, self.bits) = Zeroable::zeroed();
        }
    }
}

/// The display registers at every dot of the line. If `VARIES` is false, the caller knows that those
/// it reads were not written in mid-line, and the journal is ignored.
#[derive(Clone, Copy)]
pub(super) struct LineRegisters<'a, const VARIES: bool> {
    pub current: &'a DisplayRegisters,
    pub journal: &'a Journal,
}

/// One bit of a register for a vector of dots: the same for all, or one for each.
#[derive(Clone, Copy)]
pub(super) enum Flag<S: Simd> {
    Same(bool),
    Each(S::mask16s),
}

impl<S: Simd> Flag<S> {
    #[inline(always)]
    pub fn mask(self, simd: S) -> S::mask16s {
        match self {
            Self::Same(is_set) => S::mask16s::splat(simd, is_set),
            Self::Each(is_set) => is_set,
        }
    }

    #[inline(always)]
    pub fn pick(self, set: S::u16s, clear: S::u16s) -> S::u16s {
        match self {
            Self::Same(true) => set,
            Self::Same(false) => clear,
            Self::Each(is_set) => is_set.choose(set, clear),
        }
    }
}

impl<'a, const VARIES: bool> LineRegisters<'a, VARIES> {
    #[inline(always)]
    pub fn get(self, offset: u32) -> RegisterHistory<'a> {
        let (i, current) = (index(offset), self.current.load(offset));
        let (end, bits) = if VARIES { (self.journal.ends[i], self.journal.bits[i]) } else { (0, 0) };
        RegisterHistory { current, bits_ever_set: current | bits, end, values: &self.journal.values[i] }
    }
}

/// One register's value at every dot of the line. It is `Copy` so that the compiler can hoist its
/// fields out of loops.
#[derive(Clone, Copy)]
pub(super) struct RegisterHistory<'a> {
    current: u32,
    /// The bits that are set at any dot.
    pub bits_ever_set: u32,
    /// The dots before this one see `values`, and the rest see `current`.
    end: u16,
    values: &'a Line<u32>,
}

impl RegisterHistory<'_> {
    #[inline(always)]
    pub fn varies(self) -> bool {
        self.end != 0
    }

    /// The same register, for a caller that knows `bits` to be 0 at every dot. This tells the compiler so.
    #[inline(always)]
    pub fn without(self, bits: u32) -> Self {
        Self { current: self.current & !bits, ..self }
    }

    /// Bits that are known to be set at every dot.
    #[inline(always)]
    pub fn bits_always_set(self) -> u32 {
        if self.varies() { 0 } else { self.current }
    }

    #[inline(always)]
    pub fn at(self, x: usize) -> u32 {
        if x < self.end.into() { self.values.0[x] } else { self.current }
    }

    /// The value at each of the 16 dots from `x` on.
    #[inline(always)]
    pub fn words<S: Simd>(self, simd: S, x: usize) -> u32x16<S> {
        let current = u32x16::splat(simd, self.current);
        if x >= self.end.into() {
            return current;
        }
        let is_noted = i32x16::from_fn(simd, |lane| lane as i32).simd_lt(i32::from(self.end) - x as i32);
        is_noted.choose(u32x16::from_slice(simd, &self.values.0[x..x + 16]), current)
    }

    /// `value >> shift & mask`, of at most 16 bits, for the vector of dots from `x` on.
    #[inline(always)]
    pub fn bits<S: Simd>(self, simd: S, shift: u32, mask: u32, x: usize) -> S::u16s {
        let current = S::u16s::splat(simd, (self.current >> shift & mask) as u16);
        if !self.varies() {
            return current;
        }
        let (first, second) = self.values.0[x..][..S::u16s::LEN].split_at(S::u32s::LEN);
        let (first, second) = (S::u32s::from_slice(simd, first), S::u32s::from_slice(simd, second));
        let noted = (first >> shift & mask).relaxed_narrow(second >> shift & mask);
        let dots = S::u16s::from_fn(simd, |lane| lane as u16) + x as u16;
        dots.simd_lt(self.end).choose(noted, current)
    }

    #[inline(always)]
    pub fn field<S: Simd>(self, simd: S, field: Field, x: usize) -> S::u16s {
        self.bits(simd, field.shift, field.mask() >> field.shift, x)
    }

    #[inline(always)]
    pub fn flag<S: Simd>(self, simd: S, bit: u32, x: usize) -> Flag<S> {
        if self.varies() {
            Flag::Each(self.bits(simd, bit.trailing_zeros(), 1, x).simd_ne(0))
        } else {
            Flag::Same(self.current & bit != 0)
        }
    }
}

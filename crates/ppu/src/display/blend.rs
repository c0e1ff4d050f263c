//! Steps 2 to 4 of composing a dot, for a vector of dots: `BLACK`, blending and brightness.

use fearless_simd::prelude::*;
use slope7_regs::Blend;
use slope7_regs::display::{BLEND, MAIN};

use super::compose::EVERYWHERE;
use super::journal::{Flag, LineRegisters, RegisterHistory};
use super::pixel::{BLENDS, DEPTH};
use crate::lanes::Choose;

/// For five bits, `c * 33 / 4` equals the manual's `c << 3 | c >> 2`.
pub(super) const WIDEN_FACTOR: u32 = 33;

impl<const VARIES: bool> LineRegisters<'_, VARIES> {
    /// False only if [`Blending::decide`] would blend no dot of the line, so that it need not run.
    #[inline(always)]
    pub fn blends(self) -> bool {
        let sources = self.get(MAIN).bits_ever_set | Blend::BACKDROP.bits();
        self.get(BLEND).bits_ever_set & sources != 0
            && Blend::SKIP.get(self.get(BLEND).bits_always_set()) != EVERYWHERE
    }
}

/// The dots from `x` on that lie in the region `BLACK`.
#[inline(always)]
pub(super) fn is_black<S: Simd>(
    simd: S,
    blend: RegisterHistory,
    window_bit: S::u16s,
    x: usize,
) -> S::mask16s {
    (window_bit & blend.field(simd, Blend::BLACK, x)).simd_ne(0)
}

/// Whether and how each dot of a vector is blended.
#[derive(Clone, Copy)]
pub(super) struct Blending<S: Simd> {
    pub is_blended: S::mask16s,
    /// The operand is the sub screen's colour, not `FIXED`.
    pub uses_sub: S::mask16s,
    pub mixes: Flag<S>,
    pub weight: S::u16s,
    pub subtracts: Flag<S>,
    pub halves: S::mask16s,
}

impl<S: Simd> Blending<S> {
    /// The manual's step 3, for the dots from `x` on, given the pixels that won on the two screens:
    ///
    /// ```text
    /// blended:  the source is in SOURCES, the dot is outside SKIP, and a sprite has BLEND
    /// operand:  the sub screen if USE_SUB and it has a pixel, else FIXED
    /// halved:   HALF, except in BLACK and where USE_SUB found no pixel
    /// ```
    ///
    /// Merging knows each pixel's source and this does not, so the test of `SOURCES` arrives as the
    /// pixel's `BLENDS` bit.
    #[inline(always)]
    pub fn decide(
        simd: S,
        blend: RegisterHistory,
        [main, sub]: [S::u16s; 2],
        window_bit: S::u16s,
        x: usize,
    ) -> Self {
        let zero = S::u16s::splat(simd, 0);
        let flag = {
            #[inline(always)]
            |flag: Blend| blend.flag(simd, flag.bits(), x)
        };
        let backdrop = flag(Blend::BACKDROP).mask(simd).choose(zero | BLENDS, zero);
        let is_in_sources = ((main & DEPTH).simd_eq(0).choose(backdrop, main) & BLENDS).simd_ne(0);
        let is_outside_skip = (window_bit & blend.field(simd, Blend::SKIP, x)).simd_eq(0);
        let wants_sub = flag(Blend::USE_SUB).mask(simd);
        let uses_sub = wants_sub & (sub & DEPTH).simd_ne(0);
        let may_halve = !is_black(simd, blend, window_bit, x) & (uses_sub | !wants_sub);
        Self {
            is_blended: is_in_sources & is_outside_skip,
            uses_sub,
            mixes: flag(Blend::MIX),
            weight: blend.field(simd, Blend::WEIGHT, x).min(16),
            subtracts: flag(Blend::SUBTRACT),
            halves: flag(Blend::HALF).mask(simd) & may_halve,
        }
    }
}

/// Red, green and blue, each 0 to 31.
#[derive(Clone, Copy)]
pub(super) struct Channels<S: Simd>([S::u16s; 3]);

impl<S: Simd> Channels<S> {
    #[inline(always)]
    pub fn of(colors: S::u16s) -> Self {
        Self([colors & 31, colors >> 5 & 31, colors >> 10 & 31])
    }

    #[inline(always)]
    fn zip(self, other: Self, combine: impl Fn(S::u16s, S::u16s) -> S::u16s) -> Self {
        Self([combine(self.0[0], other.0[0]), combine(self.0[1], other.0[1]), combine(self.0[2], other.0[2])])
    }

    /// Mixes with `operand` under `MIX`, and otherwise adds or subtracts it.
    #[inline(always)]
    pub fn blended(self, simd: S, operand: Self, blending: Blending<S>) -> Self {
        match blending.mixes {
            Flag::Same(true) => self.mixed(simd, operand, blending),
            Flag::Same(false) => self.summed(simd, operand, blending),
            Flag::Each(mixes) => self.mixed(simd, operand, blending).zip(
                self.summed(simd, operand, blending),
                #[inline(always)]
                |mixed, summed| mixes.choose(mixed, summed),
            ),
        }
    }

    /// `(m·(16 − w) + o·w + 8) >> 4`, rearranged as `16·m + (o − m)·w` to save a multiplication. A dot that
    /// is not blended gets a weight of 0, which leaves it as it is.
    #[inline(always)]
    fn mixed(self, simd: S, operand: Self, Blending { is_blended, weight, .. }: Blending<S>) -> Self {
        let weight = is_blended.choose(weight, S::u16s::splat(simd, 0));
        self.zip(
            operand,
            #[inline(always)]
            |m, o| ((m << 4) + (o - m) * weight + 8) >> 4,
        )
    }

    /// `m + o`, or `max(m − o, 0)` with `SUBTRACT`; then halved, or else capped at 31. A dot that is not
    /// blended gets an operand of 0.
    #[inline(always)]
    fn summed(self, simd: S, operand: Self, blending: Blending<S>) -> Self {
        let (Blending { is_blended, subtracts, halves, .. }, zero) = (blending, S::u16s::splat(simd, 0));
        let (mask, halves) = (is_blended.choose(!zero, zero), halves & is_blended);
        self.zip(
            operand,
            #[inline(always)]
            |m, o| {
                let r = subtracts.pick(m.saturating_sub(o & mask), m + (o & mask));
                halves.choose(r >> 1, r.min(31))
            },
        )
    }

    /// `(c·BRIGHTNESS + 7) / 15`. Vectors cannot divide, so this multiplies both sides by 17 and uses
    /// `n / 255 = (n + (n >> 8) + 1) >> 8`.
    #[inline(always)]
    pub fn dimmed(self, brightness: S::u16s) -> Self {
        self.zip(
            self,
            #[inline(always)]
            |channel, _| {
                let scaled = channel * (brightness * 17) + 17 * 7;
                (scaled + (scaled >> 8) + 1) >> 8
            },
        )
    }

    /// Stores `c << 3 | c >> 2` for each channel, and 255 for alpha. Green is multiplied straight into
    /// the upper byte of its lane.
    #[inline(always)]
    pub fn store_rgba(self, bytes: &mut [u8]) {
        let [red, green, blue] = self.0;
        let factor = WIDEN_FACTOR as u16;
        let red_green = (red * factor) >> 2 | (green * (factor << 6)) & 0xFF00;
        let (first, second) = red_green.interleave((blue * factor) >> 2 | 0xFF00);
        let (low, high) = bytes.split_at_mut(S::u8s::LEN);
        first.bitcast::<S::u8s>().store_slice(low);
        second.bitcast::<S::u8s>().store_slice(high);
    }
}

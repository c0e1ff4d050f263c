//! Arithmetic on vectors of colours.

use fearless_simd::prelude::*;

use super::journal::Flag;

/// `c * 33 / 4` is `c << 3 | c >> 2` for five bits.
pub(super) const WIDEN_FACTOR: u32 = 33;

/// How each dot of a vector is blended.
#[derive(Clone, Copy)]
pub(super) struct Mode<S: Simd> {
    pub mixes: Flag<S>,
    pub weight: S::u16s,
    pub subtracts: Flag<S>,
    pub halves: S::mask16s,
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

    /// With `operand` blended in, in the lanes `is_blended`.
    #[inline(always)]
    pub fn blended(self, operand: Self, mode: Mode<S>, is_blended: S::mask16s) -> Self {
        let weight = mode.weight.min(16);
        self.zip(
            operand,
            #[inline(always)]
            |main, operand| {
                let mixed = ((main << 4) + (operand - main) * weight + 8) >> 4;
                let whole = mode.subtracts.pick(main.saturating_sub(operand), main + operand);
                is_blended.select(mode.mixes.pick(mixed, mode.halves.select(whole >> 1, whole.min(31))), main)
            },
        )
    }

    /// `(c * brightness + 7) / 15`, as 17 times that over 255, which needs no division.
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

//! The last pass: from the colours that won on the two screens to the picture's bytes.

use std::ops::Range;

use fearless_simd::prelude::*;
use slope7_regs::display::{self, BLEND};
use slope7_regs::{Blend, Color};

use super::blend::{Blending, Channels, WIDEN_FACTOR, is_black};
use super::compose::Composer;
use super::journal::LineRegisters;
use super::pixel::{DEPTH, Line, load, vectors};
use crate::lanes::Choose;

/// What [`Composer::finish`] may have to apply. Each gets a loop of its own, with the rest left out.
pub(super) const NO_EFFECTS: u8 = 0;
/// Blending with `FIXED` all along the line and with no halving, as for fog.
pub(super) const FIXED_BLEND: u8 = 1;
pub(super) const ANY_EFFECTS: u8 = 2;

/// The parts of `BLEND` that are 0 under [`FIXED_BLEND`].
const NOT_FOR_FOG: u32 =
    Blend::USE_SUB.bits() | Blend::HALF.bits() | Blend::SKIP.mask() | Blend::BLACK.mask();

impl<const VARIES: bool> LineRegisters<'_, VARIES> {
    /// Whether the line's effects are at most [`FIXED_BLEND`].
    #[inline(always)]
    pub fn only_blends_with_fixed(self) -> bool {
        !VARIES && !self.dims() && self.get(BLEND).bits_ever_set & NOT_FOR_FOG == 0
    }
}

impl Composer {
    /// Fills in the backdrop, applies `BLACK`, blending and brightness, and writes bytes.
    #[inline(always)]
    pub fn finish<S: Simd, const VARIES: bool, const EFFECTS: u8>(
        &self,
        simd: S,
        registers: LineRegisters<VARIES>,
        winners: &Line<u16>,
        uses_sub: bool,
        dots: &Range<usize>,
        picture: &mut [u8],
    ) {
        let (is_any, zero) = (EFFECTS == ANY_EFFECTS, S::u16s::splat(simd, 0));
        let blends = EFFECTS != NO_EFFECTS && registers.blends();
        let (dims, uses_sub) = (is_any && registers.dims(), is_any && uses_sub);
        let [blend, backdrop, fixed, brightness] =
            [BLEND, display::BACKDROP, display::FIXED, display::BRIGHTNESS].map(
                #[inline(always)]
                |offset| registers.get(offset),
            );
        let blend = if is_any { blend } else { blend.without(NOT_FOR_FOG) };
        for i in vectors::<S>(dots) {
            let winner = load(simd, &winners.0, i);
            let is_backdrop = (winner & DEPTH).simd_eq(0);
            let backdrop = backdrop.bits(simd, 0, 0x7FFF, i);
            let mut color = is_backdrop.choose(backdrop, load(simd, &self.colors[0].0, i));
            let window_bit = load(simd, &self.window_bits.0, i);
            if is_any {
                color = is_black(simd, blend, window_bit, i).choose(zero, color);
            }
            let mut channels = Channels::<S>::of(color);
            if blends {
                let sub = if uses_sub { load(simd, &self.winners[1].0, i) } else { zero };
                let blending = Blending::decide(simd, blend, [winner, sub], window_bit, i);
                let fixed = fixed.bits(simd, 0, 0x7FFF, i);
                let operand = blending.uses_sub.choose(load(simd, &self.colors[1].0, i), fixed);
                channels = channels.blended(simd, Channels::of(operand), blending);
            }
            if dims {
                channels = channels.dimmed(brightness.bits(simd, 0, 15, i));
            }
            channels.store_rgba(&mut picture[4 * i..4 * (i + S::u16s::LEN)]);
        }
    }
}

/// A colour as red, green, blue and alpha bytes.
pub fn rgba(color: u16) -> [u8; 4] {
    let byte = |field: slope7_regs::Field| (field.get(color.into()) * WIDEN_FACTOR / 4) as u8;
    [byte(Color::RED), byte(Color::GREEN), byte(Color::BLUE), 255]
}

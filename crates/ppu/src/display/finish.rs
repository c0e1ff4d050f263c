//! The last pass: from the colours that won on the two screens to the picture's bytes.

use std::ops::Range;

use fearless_simd::prelude::*;
use slope7_regs::Color;
use slope7_regs::display::{self, BLEND};

use super::blend::{Blending, Channels, WIDEN_FACTOR, is_black};
use super::compose::Composer;
use super::journal::LineRegisters;
use super::pixel::{DEPTH, Line, load, vectors};

impl Composer {
    /// Fills in the backdrop, applies `BLACK`, blending and brightness if `EFFECTS`, and writes bytes.
    #[inline(always)]
    pub fn finish<S: Simd, const VARIES: bool, const EFFECTS: bool>(
        &self,
        simd: S,
        registers: LineRegisters<VARIES>,
        winners: &Line<u16>,
        uses_sub: bool,
        dots: &Range<usize>,
        picture: &mut [u8],
    ) {
        let (blends, dims, zero) = (registers.blends(), registers.dims(), S::u16s::splat(simd, 0));
        let [blend, backdrop, fixed, brightness] =
            [BLEND, display::BACKDROP, display::FIXED, display::BRIGHTNESS].map(
                #[inline(always)]
                |offset| registers.get(offset),
            );
        for i in vectors::<S>(dots) {
            let winner = load(simd, &winners.0, i);
            let is_backdrop = (winner & DEPTH).simd_eq(0);
            let backdrop = backdrop.bits(simd, 0, 0x7FFF, i);
            let mut color = is_backdrop.select(backdrop, load(simd, &self.colors[0].0, i));
            let window_bit = load(simd, &self.window_bits.0, i);
            if EFFECTS {
                color = is_black(simd, blend, window_bit, i).select(zero, color);
            }
            let mut channels = Channels::<S>::of(color);
            if EFFECTS && blends {
                let sub = if uses_sub { load(simd, &self.winners[1].0, i) } else { zero };
                let blending = Blending::decide(simd, blend, [winner, sub], window_bit, i);
                let fixed = fixed.bits(simd, 0, 0x7FFF, i);
                let operand = blending.uses_sub.select(load(simd, &self.colors[1].0, i), fixed);
                channels = channels.blended(Channels::of(operand), blending);
            }
            if EFFECTS && dims {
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

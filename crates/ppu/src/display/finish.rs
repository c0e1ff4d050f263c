//! From the winners' colours to the picture's bytes.

use std::ops::Range;

use fearless_simd::prelude::*;
use slope7_regs::display::{self, BLEND};
use slope7_regs::{Blend, Color};

use super::blend::{Channels, Mode, WIDEN_FACTOR};
use super::compose::Composer;
use super::journal::Settings;
use super::pixel::{BLENDS, DEPTH, Line, load, vectors};

impl Composer {
    /// Fills in the backdrop, applies `BLACK`, blending and brightness if `EFFECTS`, and writes bytes.
    #[inline(always)]
    pub fn finish<S: Simd, const VARIES: bool, const EFFECTS: bool>(
        &self,
        simd: S,
        settings: Settings<VARIES>,
        winners: &Line<u16>,
        uses_sub: bool,
        dots: &Range<usize>,
        picture: &mut [u8],
    ) {
        let (blends, dims, zero) = (settings.blends(), settings.dims(), S::u16s::splat(simd, 0));
        let [blend, backdrop, fixed, brightness] =
            [BLEND, display::BACKDROP, display::FIXED, display::BRIGHTNESS].map(
                #[inline(always)]
                |offset| settings.get(offset),
            );
        for i in vectors::<S>(dots) {
            let winner = load(simd, &winners.0, i);
            let is_backdrop = (winner & DEPTH).simd_eq(0);
            let backdrop = backdrop.bits(simd, 0, 0x7FFF, i);
            let mut color = is_backdrop.select(backdrop, load(simd, &self.colors[0].0, i));
            let zone = load(simd, &self.zones.0, i);
            let is_lit = (zone & blend.field(simd, Blend::BLACK, i)).simd_eq(0);
            if EFFECTS {
                color = is_lit.select(color, zero);
            }
            let mut channels = Channels::<S>::of(color);
            if EFFECTS && blends {
                let flag = {
                    #[inline(always)]
                    |flag: Blend| blend.flag(simd, flag.bits(), i)
                };
                let backdrop_mark = flag(Blend::BACKDROP).mask(simd).select(zero | BLENDS, zero);
                let is_blended = (is_backdrop.select(backdrop_mark, winner) & BLENDS).simd_ne(0)
                    & (zone & blend.field(simd, Blend::SKIP, i)).simd_eq(0);
                let wants_sub = flag(Blend::USE_SUB).mask(simd);
                let sub = if uses_sub { load(simd, &self.winners[1].0, i) } else { zero };
                let has_sub = (sub & DEPTH).simd_ne(0) & wants_sub;
                let fixed = fixed.bits(simd, 0, 0x7FFF, i);
                let operand = Channels::of(has_sub.select(load(simd, &self.colors[1].0, i), fixed));
                let mode = Mode {
                    mixes: flag(Blend::MIX),
                    weight: blend.field(simd, Blend::WEIGHT, i),
                    subtracts: flag(Blend::SUBTRACT),
                    halves: flag(Blend::HALF).mask(simd) & is_lit & (has_sub | !wants_sub),
                };
                channels = channels.blended(operand, mode, is_blended);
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

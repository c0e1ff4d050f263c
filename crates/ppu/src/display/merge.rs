//! Step 1 of composing a dot: the pixel that wins on each screen.
//!
//! The manual: each screen takes, of its sources that are opaque and not hidden at this dot, the one
//! with the greatest depth. Ties go to the sprites, then to the lower layer number.
//!
//! Here each source is laid over the whole span in turn, and replaces the winner so far wherever its
//! depth is at least as great. So the sources go in the reverse order of that tie rule.

use std::ops::Range;

use fearless_simd::prelude::*;
use slope7_regs::display::{self, BLEND};
use slope7_regs::timing::WIDTH;
use slope7_regs::{Blend, Sources, SpriteDepth, Window};

use super::compose::{Composer, EVERYWHERE, Inputs, NOWHERE};
use super::journal::{LineRegisters, RegisterHistory};
use super::pixel::{BLENDS, DEPTH, DEPTH_SHIFT, ENTRY, Line, SLACK, load, store, vectors};
use super::sprites::{PRIORITY_HIGH, PRIORITY_LOW, palette_entry};
use crate::lanes::Choose;

/// The number of the sprites among the sources.
pub(super) const SPRITES: usize = 4;
/// Later sources win ties.
pub(super) const PRECEDENCE: [usize; 5] = [3, 2, 1, 0, SPRITES];

impl Composer {
    /// Finds the winners of the main screen and, if it is used, of the sub screen.
    #[inline(always)]
    pub fn merge_screens<S: Simd, const VARIES: bool>(
        &mut self,
        simd: S,
        inputs: &Inputs<VARIES>,
        screens: [Sources; 2],
        dots: &Range<usize>,
    ) {
        let registers = inputs.registers;
        let regions = registers.get(display::MAIN_HIDE).bits_ever_set
            | registers.get(display::SUB_HIDE).bits_ever_set
            | registers.get(BLEND).bits_ever_set & (Blend::SKIP.mask() | Blend::BLACK.mask());
        if regions != NOWHERE {
            self.find_window_bits(simd, registers, dots);
        }
        let shows_sprites = (screens[0] | screens[1]).contains(Sources::SPRITES);
        if let Some(sprites) = inputs.sprites.filter(|_| shows_sprites) {
            self.resolve_sprites(simd, registers, sprites, dots);
        }
        for (screen, &sources) in screens.iter().enumerate().take(1 + usize::from(!screens[1].is_empty())) {
            self.merge(simd, inputs, screen, sources, dots);
        }
    }

    /// A dot is inside a window when left ≤ x ≤ right, and a region holds it when the region's bit
    /// number (inside window 0) + 2·(inside window 1) is set. Vectors cannot test a different bit in
    /// each lane, so this stores that bit as a mask.
    #[inline(always)]
    pub fn find_window_bits<S: Simd, const VARIES: bool>(
        &mut self,
        simd: S,
        registers: LineRegisters<VARIES>,
        dots: &Range<usize>,
    ) {
        let lanes = S::u16s::from_fn(simd, |lane| lane as u16);
        let windows = [(registers.get(display::WINDOW0), 1), (registers.get(display::WINDOW1), 2)];
        for i in vectors::<S>(dots) {
            let (x, mut window_bit) = (lanes + i as u16, S::u16s::splat(simd, 1));
            for (window, weight) in windows {
                let is_inside = x.simd_ge(window.field(simd, Window::LEFT, i))
                    & x.simd_le(window.field(simd, Window::RIGHT, i));
                window_bit = is_inside.choose(window_bit << weight, window_bit);
            }
            store::<S>(window_bit, &mut self.window_bits, i);
        }
    }

    /// Gives the sprites' pixels their depth from `SPRITE_DEPTH` and their palette entry,
    /// (`SPRITE_PALETTE` + 16·`PALETTE` + index) mod 1,024. The pixels were read at the start of the
    /// line, but these two registers are read at each dot.
    #[inline(always)]
    pub fn resolve_sprites<S: Simd, const VARIES: bool>(
        &mut self,
        simd: S,
        registers: LineRegisters<VARIES>,
        pixels: &[u16],
        dots: &Range<usize>,
    ) {
        let (depths, palette) =
            (registers.get(display::SPRITE_DEPTH), registers.get(display::SPRITE_PALETTE));
        for i in vectors::<S>(dots) {
            let depth = {
                #[inline(always)]
                |priority| (depths.field(simd, priority, i) + 1) << DEPTH_SHIFT
            };
            let first_entry = palette.bits(simd, 0, ENTRY.into(), i);
            let pixel = load(simd, pixels, i);
            let is_even = (pixel & PRIORITY_LOW).simd_eq(0);
            let low = is_even.choose(depth(SpriteDepth::PRIORITY0), depth(SpriteDepth::PRIORITY1));
            let high = is_even.choose(depth(SpriteDepth::PRIORITY2), depth(SpriteDepth::PRIORITY3));
            let placed = (pixel & PRIORITY_HIGH).simd_eq(0).choose(low, high)
                | pixel & BLENDS
                | palette_entry(pixel, first_entry);
            store::<S>(pixel.simd_eq(0).choose(pixel, placed), &mut self.sprites, i);
        }
    }

    /// Finds a screen's winners, with `BLENDS` set in those whose source is in `BLEND.SOURCES`.
    #[inline(always)]
    fn merge<S: Simd, const VARIES: bool>(
        &mut self,
        simd: S,
        inputs: &Inputs<VARIES>,
        screen: usize,
        sources: Sources,
        dots: &Range<usize>,
    ) {
        let (show, hide) = [(display::MAIN, display::MAIN_HIDE), (display::SUB, display::SUB_HIDE)][screen];
        let (registers, winners, zero) =
            (inputs.registers, &mut self.winners[screen], S::u16s::splat(simd, 0));
        let (show, hide, blend) = (registers.get(show), registers.get(hide), registers.get(BLEND));
        let mut is_first = true;
        for source in PRECEDENCE {
            let (bit, region_shift) = (1 << source, 4 * source as u32);
            let is_absent = source == SPRITES && inputs.sprites.is_none();
            if sources.bits() & bit == 0
                || hide.bits_always_set() >> region_shift & 15 == EVERYWHERE
                || is_absent
            {
                continue;
            }
            let may_hide = hide.bits_ever_set >> region_shift & 15 != NOWHERE;
            let (pixels, blend_bit) = match inputs.layers.get(source) {
                Some(pixels) => (&pixels.0[..], BLENDS),
                None => (&self.sprites.0[..], 0),
            };
            // Each case gets a loop of its own, with no branch in it.
            let source = MergeInput { pixels, blend_bit, bit, region_shift, show, hide, blend };
            match (is_first, may_hide) {
                (true, false) => source.merge::<S, true, false>(simd, &self.window_bits, winners, dots),
                (true, true) => source.merge::<S, true, true>(simd, &self.window_bits, winners, dots),
                (false, false) => source.merge::<S, false, false>(simd, &self.window_bits, winners, dots),
                (false, true) => source.merge::<S, false, true>(simd, &self.window_bits, winners, dots),
            }
            is_first = false;
        }
        if is_first {
            vectors::<S>(dots).for_each(|i| store::<S>(zero, winners, i));
        }
    }
}

/// The dots from `x` on that lie in the region at bit `shift` of `MAIN_HIDE` or `SUB_HIDE`.
#[inline(always)]
pub(super) fn is_hidden<S: Simd>(
    simd: S,
    hide: RegisterHistory,
    shift: u32,
    window_bit: S::u16s,
    x: usize,
) -> S::mask16s {
    (window_bit & hide.bits(simd, shift, 15, x)).simd_ne(0)
}

/// One source on one screen.
#[derive(Clone, Copy)]
struct MergeInput<'a> {
    pixels: &'a [u16],
    /// `BLENDS` for a layer. A sprite's pixels have that bit already, from its `BLEND` attribute.
    blend_bit: u16,
    /// The source's bit in `show` and `blend`, and the position of its region in `hide`.
    bit: u32,
    region_shift: u32,
    show: RegisterHistory<'a>,
    hide: RegisterHistory<'a>,
    blend: RegisterHistory<'a>,
}

impl MergeInput<'_> {
    #[inline(always)]
    fn merge<S: Simd, const IS_FIRST: bool, const MAY_HIDE: bool>(
        self,
        simd: S,
        window_bits: &Line<u16>,
        winners: &mut Line<u16>,
        dots: &Range<usize>,
    ) {
        let (zero, pixels) = (S::u16s::splat(simd, 0), &self.pixels[..WIDTH + SLACK]);
        for i in vectors::<S>(dots) {
            let keep = self.blend.flag(simd, self.bit, i).pick(!zero, zero | !BLENDS);
            let mut pixel = (load(simd, pixels, i) | self.blend_bit) & keep;
            if self.show.varies() {
                pixel = self.show.flag(simd, self.bit, i).pick(pixel, zero);
            }
            if MAY_HIDE {
                let is_hidden =
                    is_hidden(simd, self.hide, self.region_shift, load(simd, &window_bits.0, i), i);
                pixel = is_hidden.choose(zero, pixel);
            }
            if !IS_FIRST {
                let winner = load(simd, &winners.0, i);
                pixel = pixel.simd_ge(winner & DEPTH).choose(pixel, winner);
            }
            store::<S>(pixel, winners, i);
        }
    }
}

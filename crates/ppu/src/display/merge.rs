//! Finding the pixel that wins at each dot of a screen.

use std::ops::Range;

use fearless_simd::prelude::*;
use slope7_regs::display::{self, BLEND};
use slope7_regs::timing::WIDTH;
use slope7_regs::{Blend, Sources, SpriteDepth, Window};

use super::compose::{Composer, EVERYWHERE, Inputs, NOWHERE};
use super::journal::{Course, Settings};
use super::pixel::{BLENDS, DEPTH, DEPTH_SHIFT, ENTRY, Line, SLACK, load, store, vectors};
use super::sprites::{PRIORITY_HIGH, PRIORITY_LOW};

/// The number of the sprites among the sources.
pub(super) const SPRITES: usize = 4;
/// Later sources win ties.
pub(super) const PRECEDENCE: [usize; 5] = [3, 2, 1, 0, SPRITES];

impl Composer {
    #[inline(always)]
    pub fn merge_screens<S: Simd, const VARIES: bool>(
        &mut self,
        simd: S,
        inputs: &Inputs<VARIES>,
        screens: [Sources; 2],
        dots: &Range<usize>,
    ) {
        let settings = inputs.settings;
        let regions = settings.get(display::MAIN_HIDE).ever
            | settings.get(display::SUB_HIDE).ever
            | settings.get(BLEND).ever & (Blend::SKIP.mask() | Blend::BLACK.mask());
        if regions != NOWHERE {
            self.find_zones(simd, settings, dots);
        }
        let shows_sprites = (screens[0] | screens[1]).contains(Sources::SPRITES);
        if let Some(sprites) = inputs.sprites.filter(|_| shows_sprites) {
            self.place_sprites(simd, settings, sprites, dots);
        }
        for (screen, &sources) in screens.iter().enumerate().take(1 + usize::from(!screens[1].is_empty())) {
            self.merge(simd, inputs, screen, sources, dots);
        }
    }

    #[inline(always)]
    pub fn find_zones<S: Simd, const VARIES: bool>(
        &mut self,
        simd: S,
        settings: Settings<VARIES>,
        dots: &Range<usize>,
    ) {
        let lanes = S::u16s::from_fn(simd, |lane| lane as u16);
        let windows = [(settings.get(display::WINDOW0), 1), (settings.get(display::WINDOW1), 2)];
        for i in vectors::<S>(dots) {
            let (x, mut zone) = (lanes + i as u16, S::u16s::splat(simd, 1));
            for (window, weight) in windows {
                let is_inside = x.simd_ge(window.field(simd, Window::LEFT, i))
                    & x.simd_le(window.field(simd, Window::RIGHT, i));
                zone = is_inside.select(zone << weight, zone);
            }
            store::<S>(zone, &mut self.zones, i);
        }
    }

    #[inline(always)]
    pub fn place_sprites<S: Simd, const VARIES: bool>(
        &mut self,
        simd: S,
        settings: Settings<VARIES>,
        pixels: &[u16],
        dots: &Range<usize>,
    ) {
        let (depths, palette) = (settings.get(display::SPRITE_DEPTH), settings.get(display::SPRITE_PALETTE));
        for i in vectors::<S>(dots) {
            let depth = {
                #[inline(always)]
                |priority| (depths.field(simd, priority, i) + 1) << DEPTH_SHIFT
            };
            let first_entry = palette.bits(simd, 0, ENTRY.into(), i);
            let pixel = load(simd, pixels, i);
            let is_even = (pixel & PRIORITY_LOW).simd_eq(0);
            let low = is_even.select(depth(SpriteDepth::PRIORITY0), depth(SpriteDepth::PRIORITY1));
            let high = is_even.select(depth(SpriteDepth::PRIORITY2), depth(SpriteDepth::PRIORITY3));
            let placed = (pixel & PRIORITY_HIGH).simd_eq(0).select(low, high)
                | pixel & BLENDS
                | (pixel + first_entry) & ENTRY;
            store::<S>(pixel.simd_eq(0).select(pixel, placed), &mut self.sprites, i);
        }
    }

    /// Finds the deepest pixel of a screen that is not hidden, and marks whether it is blended.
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
        let (settings, winners, zero) = (inputs.settings, &mut self.winners[screen], S::u16s::splat(simd, 0));
        let (show, hide, blend) = (settings.get(show), settings.get(hide), settings.get(BLEND));
        let mut is_first = true;
        for source in PRECEDENCE {
            let (bit, region_shift) = (1 << source, 4 * source as u32);
            let is_absent = source == SPRITES && inputs.sprites.is_none();
            if sources.bits() & bit == 0 || hide.always() >> region_shift & 15 == EVERYWHERE || is_absent {
                continue;
            }
            let may_hide = hide.ever >> region_shift & 15 != NOWHERE;
            // A sprite's pixel says itself whether it may be blended.
            let (pixels, mark) = match inputs.layers.get(source) {
                Some(pixels) => (&pixels.0[..], BLENDS),
                None => (&self.sprites.0[..], 0),
            };
            // Each case gets a loop of its own, with no branch in it.
            let source = Source { pixels, mark, bit, region_shift, show, hide, blend };
            match (is_first, may_hide) {
                (true, false) => source.merge::<S, true, false>(simd, &self.zones, winners, dots),
                (true, true) => source.merge::<S, true, true>(simd, &self.zones, winners, dots),
                (false, false) => source.merge::<S, false, false>(simd, &self.zones, winners, dots),
                (false, true) => source.merge::<S, false, true>(simd, &self.zones, winners, dots),
            }
            is_first = false;
        }
        if is_first {
            vectors::<S>(dots).for_each(|i| store::<S>(zero, winners, i));
        }
    }
}

/// One source on one screen.
#[derive(Clone, Copy)]
struct Source<'a> {
    pixels: &'a [u16],
    /// `BLENDS`, unless the pixels have their own.
    mark: u16,
    /// Its bit in `show` and `blend`, and the place of its region in `hide`.
    bit: u32,
    region_shift: u32,
    show: Course<'a>,
    hide: Course<'a>,
    blend: Course<'a>,
}

impl Source<'_> {
    #[inline(always)]
    fn merge<S: Simd, const IS_FIRST: bool, const MAY_HIDE: bool>(
        self,
        simd: S,
        zones: &Line<u16>,
        winners: &mut Line<u16>,
        dots: &Range<usize>,
    ) {
        let (zero, pixels) = (S::u16s::splat(simd, 0), &self.pixels[..WIDTH + SLACK]);
        for i in vectors::<S>(dots) {
            let keep = self.blend.flag(simd, self.bit, i).pick(!zero, zero | !BLENDS);
            let mut pixel = (load(simd, pixels, i) | self.mark) & keep;
            if self.show.varies() {
                pixel = self.show.flag(simd, self.bit, i).pick(pixel, zero);
            }
            if MAY_HIDE {
                let hidden = self.hide.bits(simd, self.region_shift, 15, i);
                pixel = (load(simd, &zones.0, i) & hidden).simd_eq(0).select(pixel, zero);
            }
            if !IS_FIRST {
                let winner = load(simd, &winners.0, i);
                pixel = pixel.simd_ge(winner & DEPTH).select(pixel, winner);
            }
            store::<S>(pixel, winners, i);
        }
    }
}

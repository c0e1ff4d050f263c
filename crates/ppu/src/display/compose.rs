//! From the sources' pixels to the picture, in vector passes over a span of dots.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use slope7_regs::display::{self, BLEND};
use slope7_regs::timing::WIDTH;
use slope7_regs::{Blend, Color, Sources, SpriteDepth, Window};

use super::blend::{Channels, Mode};
use super::journal::{Course, Settings};
use super::layer::Layer;
use super::palette::Palette;
use super::pixel::{BLENDS, DEPTH, DEPTH_SHIFT, ENTRY, Line, SLACK, load, store, vectors};
use super::sprites::{PRIORITY_HIGH, PRIORITY_LOW};

/// The number of the sprites among the sources.
pub(super) const SPRITES: usize = 4;
/// Later sources win ties.
pub(super) const PRECEDENCE: [usize; 5] = [3, 2, 1, 0, SPRITES];
const NOWHERE: u32 = 0;
const EVERYWHERE: u32 = 15;
const FULL_BRIGHTNESS: u32 = 15;

/// What composing reads. Each line of pixels starts at dot 0.
pub(super) struct Inputs<'a, const VARIES: bool> {
    pub settings: Settings<'a, VARIES>,
    pub muted: Sources,
    pub layers: &'a [Layer; 4],
    pub sprites: Option<&'a [u16]>,
}

impl<'a, const VARIES: bool> Inputs<'a, VARIES> {
    /// The pixels of the only source on the main screen, if merging would change nothing.
    #[inline(always)]
    fn lone_layer(&self, mut main: Sources) -> Option<&'a Line<u16>> {
        if self.sprites.is_none() {
            main -= Sources::SPRITES;
        }
        let is_plain =
            !VARIES && self.settings.get(display::MAIN_HIDE).ever == NOWHERE && !self.settings.has_effects();
        let layer = self.layers.get(main.bits().trailing_zeros() as usize)?;
        (is_plain && main.bits().is_power_of_two()).then_some(&layer.pixels)
    }
}

impl<const VARIES: bool> Settings<'_, VARIES> {
    /// The sources whose pixels may reach the picture from the main and from the sub screen.
    #[inline(always)]
    pub fn screens(self, muted: Sources) -> [Sources; 2] {
        let uses_sub = self.get(BLEND).ever & Blend::USE_SUB.bits() != 0 && self.blends();
        [self.get(display::MAIN).ever, if uses_sub { self.get(display::SUB).ever } else { 0 }]
            .map(|sources| Sources::from_bits_retain(sources) - muted)
    }

    /// Whether any dot may be blended.
    #[inline(always)]
    fn blends(self) -> bool {
        self.get(BLEND).ever & (self.get(display::MAIN).ever | Blend::BACKDROP.bits()) != 0
            && Blend::SKIP.get(self.get(BLEND).always()) != EVERYWHERE
    }

    #[inline(always)]
    fn dims(self) -> bool {
        self.get(display::BRIGHTNESS).always() != FULL_BRIGHTNESS
    }

    /// Whether any dot may show something other than its source's colour.
    #[inline(always)]
    fn has_effects(self) -> bool {
        self.blends() || self.dims() || Blend::BLACK.get(self.get(BLEND).ever) != NOWHERE
    }
}

/// What one pass leaves for the next.
#[derive(Default)]
pub(super) struct Composer {
    /// The bit of a region's truth table that applies to each dot.
    pub zones: Line<u16>,
    /// The sprites' pixels with their depths and palette entries.
    pub sprites: Line<u16>,
    /// The pixels that won on the main and on the sub screen, and their colours.
    pub winners: [Line<u16>; 2],
    colors: [Line<u16>; 2],
}

impl Composer {
    /// Draws `dots` of the line that `picture` starts with, and may overwrite what follows them.
    #[inline(always)]
    pub fn compose<const VARIES: bool>(
        &mut self,
        level: Level,
        inputs: &Inputs<VARIES>,
        palette: &mut Palette,
        dots: Range<usize>,
        picture: &mut [u8],
    ) {
        let (settings, screens) = (inputs.settings, inputs.settings.screens(inputs.muted));
        // With nothing to show, one dot is like the next.
        let is_flat = !VARIES && screens[0].is_empty() && !settings.has_effects();
        let (dots, end) = (if is_flat { dots.start..dots.start + 1 } else { dots.clone() }, dots.end);
        let (lone_layer, uses_sub) = (inputs.lone_layer(screens[0]), !screens[1].is_empty());
        if lone_layer.is_none() {
            dispatch!(level, simd => self.merge_screens(simd, inputs, screens, &dots));
        }
        let winners = [lone_layer.unwrap_or(&self.winners[0]), &self.winners[1]];
        let shown = usize::from(screens[0].is_empty())..1 + usize::from(uses_sub);
        palette.look_up(level, &winners[shown.clone()], &mut self.colors[shown], dots.clone());
        if settings.has_effects() {
            dispatch!(level, simd => self.finish::<_, VARIES, true>(simd, settings, winners[0], uses_sub, &dots, picture));
        } else {
            dispatch!(level, simd => self.finish::<_, VARIES, false>(simd, settings, winners[0], uses_sub, &dots, picture));
        }
        if is_flat && let [first, rest @ ..] = picture[4 * dots.start..4 * end].as_chunks_mut::<4>().0 {
            rest.fill(*first);
        }
    }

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
        for screen in 0..1 + usize::from(!screens[1].is_empty()) {
            self.merge(simd, inputs, screen, screens[screen], dots);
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
                Some(layer) => (&layer.pixels.0[..], BLENDS),
                None => (&self.sprites.0[..], 0),
            };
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

    /// Fills in the backdrop, applies `BLACK`, blending and brightness if `EFFECTS`, and writes bytes.
    #[inline(always)]
    fn finish<S: Simd, const VARIES: bool, const EFFECTS: bool>(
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

#[derive(Clone, Copy)]
struct Source<'a> {
    pixels: &'a [u16],
    mark: u16,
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

/// A colour as red, green, blue and alpha bytes.
pub fn rgba(color: u16) -> [u8; 4] {
    let byte = |field: slope7_regs::Field| (field.get(color.into()) * super::blend::WIDEN_FACTOR / 4) as u8;
    [byte(Color::RED), byte(Color::GREEN), byte(Color::BLUE), 255]
}

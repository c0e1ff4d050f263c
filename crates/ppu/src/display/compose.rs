//! From the sources' pixels to the picture, in vector passes over a span of dots.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use slope7_regs::timing::WIDTH;
use slope7_regs::{Blend, Color, Sources, SpriteDepth, Window, display};

use super::blend::{self, Channels};
use super::layer::Layer;
use super::palette::Palette;
use super::pixel::{self, BLENDS, DEPTH, ENTRY, Line, load, store, vectors};
use super::sprites::{PRIORITY_HIGH, PRIORITY_LOW};
use crate::DisplayRegisters;

/// The number of the sprites among the sources.
pub(super) const SPRITES: usize = 4;
/// Later sources win ties.
pub(super) const PRECEDENCE: [usize; 5] = [3, 2, 1, 0, SPRITES];
const NOWHERE: u32 = 0;
const EVERYWHERE: u32 = 15;

/// What composing reads. Each line of pixels starts at dot 0.
pub(super) struct Inputs<'a> {
    pub registers: &'a DisplayRegisters,
    pub palette: &'a Palette,
    pub screens: [Sources; 2],
    pub layers: &'a [Layer; 4],
    pub sprites: Option<&'a [u16]>,
}

/// The dots that each stage is to do. There may be none to merge.
pub(super) struct Passes {
    pub merge: Range<usize>,
    pub finish: Range<usize>,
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
    /// `BACKDROP` and `FIXED` for the dots before `noted`, where they may have had other values.
    plain_colors: [Line<u16>; 2],
    pub noted: usize,
    /// The dots before this one have their zones.
    pub zoned: usize,
}

impl Composer {
    /// Runs `passes` for the line that `picture` starts with. Each may overwrite what follows its dots.
    #[inline(always)]
    pub fn compose(&mut self, level: Level, inputs: &Inputs, passes: Passes, picture: &mut [u8]) {
        let (registers, uses_sub) = (inputs.registers, !inputs.screens[1].is_empty());
        if !passes.merge.is_empty() {
            dispatch!(level, simd => self.merge_screens(simd, inputs, &passes.merge));
            let screens = self.winners.iter().zip(&mut self.colors).zip(inputs.screens);
            for ((winners, colors), _) in screens.filter(|(_, sources)| !sources.is_empty()) {
                inputs.palette.look_up(level, winners, colors, passes.merge.clone());
            }
        }
        let is_noted = self.noted > passes.finish.start;
        if is_noted {
            self.note_colors(registers, passes.finish.start, passes.finish.end);
        }
        if is_noted
            || registers.blends()
            || registers.blend().get(Blend::BLACK) != NOWHERE
            || registers.get(display::BRIGHTNESS) != 15
        {
            dispatch!(level, simd => self.finish::<_, true>(simd, registers, uses_sub, &passes.finish, picture));
        } else {
            dispatch!(level, simd => self.finish::<_, false>(simd, registers, uses_sub, &passes.finish, picture));
        }
    }

    /// Notes the present `BACKDROP` and `FIXED` for the dots from `finished` to `end`.
    #[inline(always)]
    pub fn note_colors(&mut self, registers: &DisplayRegisters, finished: usize, end: usize) {
        for x in (self.noted.max(finished)..end.min(WIDTH)).step_by(8) {
            for (line, offset) in self.plain_colors.iter_mut().zip([display::BACKDROP, display::FIXED]) {
                line.0[x..x + 8].fill(registers.get(offset) as u16);
            }
        }
        self.noted = end;
    }

    /// Notes the present windows for the dots from `merged` to `end`.
    #[inline(always)]
    pub fn note_zones(&mut self, level: Level, registers: &DisplayRegisters, merged: usize, end: usize) {
        let dots = std::mem::replace(&mut self.zoned, end).max(merged)..end;
        dispatch!(level, simd => self.find_zones(simd, registers, &dots));
    }

    #[inline(always)]
    fn merge_screens<S: Simd>(&mut self, simd: S, inputs: &Inputs, dots: &Range<usize>) {
        let registers = inputs.registers;
        let regions = registers.get(display::MAIN_HIDE)
            | registers.get(display::SUB_HIDE)
            | registers.blend().bits() & (Blend::SKIP.mask() | Blend::BLACK.mask());
        if regions != NOWHERE {
            self.find_zones(simd, registers, &(dots.start.max(self.zoned)..dots.end));
        }
        let shows_sprites = (inputs.screens[0] | inputs.screens[1]).contains(Sources::SPRITES);
        if let Some(sprites) = inputs.sprites.filter(|_| shows_sprites) {
            self.place_sprites(simd, registers, sprites, dots);
        }
        for screen in 0..1 + usize::from(!inputs.screens[1].is_empty()) {
            self.merge(simd, inputs, screen, dots);
        }
    }

    #[inline(always)]
    pub fn find_zones<S: Simd>(&mut self, simd: S, registers: &DisplayRegisters, dots: &Range<usize>) {
        let splat = |value: u16| S::u16s::splat(simd, value);
        let lanes = S::u16s::from_fn(simd, |lane| lane as u16);
        for i in vectors::<S>(dots) {
            let x = lanes + i as u16;
            let inside = |window| {
                let edge = |field: slope7_regs::Field| field.get(registers.get(window)) as u16;
                x.simd_ge(edge(Window::LEFT)) & x.simd_le(edge(Window::RIGHT))
            };
            let zone = inside(display::WINDOW0).select(splat(2), splat(1));
            store::<S>(inside(display::WINDOW1).select(zone << 2, zone), &mut self.zones, i);
        }
    }

    #[inline(always)]
    pub fn place_sprites<S: Simd>(
        &mut self,
        simd: S,
        registers: &DisplayRegisters,
        pixels: &[u16],
        dots: &Range<usize>,
    ) {
        let depth = |field: slope7_regs::Field| {
            S::u16s::splat(simd, pixel::at_depth(field.get(registers.get(display::SPRITE_DEPTH))))
        };
        let first_entry = registers.get(display::SPRITE_PALETTE) as u16;
        for i in vectors::<S>(dots) {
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
    fn merge<S: Simd>(&mut self, simd: S, inputs: &Inputs, screen: usize, dots: &Range<usize>) {
        let hide = inputs.registers.get([display::MAIN_HIDE, display::SUB_HIDE][screen]);
        let (winners, zero) = (&mut self.winners[screen], S::u16s::splat(simd, 0));
        let mut is_first = true;
        for source in PRECEDENCE {
            let hidden = hide >> (4 * source) & 15;
            let is_absent = source == SPRITES && inputs.sprites.is_none();
            if inputs.screens[screen].bits() >> source & 1 == 0 || hidden == EVERYWHERE || is_absent {
                continue;
            }
            let blends = if inputs.registers.blend().bits() >> source & 1 != 0 { BLENDS } else { 0 };
            let (pixels, keep, mark) = match inputs.layers.get(source) {
                Some(layer) => (&layer.pixels.0[..], !0, blends),
                None => (&self.sprites.0[..], !BLENDS | blends, 0),
            };
            for i in vectors::<S>(dots) {
                let mut pixel = load(simd, pixels, i) & keep | mark;
                if hidden != NOWHERE {
                    pixel = (load(simd, &self.zones.0, i) & hidden as u16).simd_eq(0).select(pixel, zero);
                }
                if !is_first {
                    let winner = load(simd, &winners.0, i);
                    pixel = pixel.simd_ge(winner & DEPTH).select(pixel, winner);
                }
                store::<S>(pixel, winners, i);
            }
            is_first = false;
        }
        if is_first {
            vectors::<S>(dots).for_each(|i| store::<S>(zero, winners, i));
        }
    }

    /// Fills in the backdrop, applies `BLACK`, blending and brightness if `EFFECTS`, and writes bytes.
    #[inline(always)]
    fn finish<S: Simd, const EFFECTS: bool>(
        &self,
        simd: S,
        registers: &DisplayRegisters,
        uses_sub: bool,
        dots: &Range<usize>,
        picture: &mut [u8],
    ) {
        let splat = |value: u32| S::u16s::splat(simd, value as u16);
        let (mode, blends, brightness) =
            (registers.blend(), registers.blends(), registers.get(display::BRIGHTNESS));
        let (backdrop, fixed) =
            (splat(registers.get(display::BACKDROP)), splat(registers.get(display::FIXED)));
        let backdrop_mark = splat(if mode.contains(Blend::BACKDROP) { BLENDS.into() } else { 0 });
        let is_noted = EFFECTS && self.noted > dots.start;
        for i in vectors::<S>(dots) {
            let (backdrop, fixed) = if is_noted {
                (load(simd, &self.plain_colors[0].0, i), load(simd, &self.plain_colors[1].0, i))
            } else {
                (backdrop, fixed)
            };
            let winner = load(simd, &self.winners[0].0, i);
            let is_backdrop = (winner & DEPTH).simd_eq(0);
            let mut color = is_backdrop.select(backdrop, load(simd, &self.colors[0].0, i));
            let outside = |region| (load(simd, &self.zones.0, i) & mode.get(region) as u16).simd_eq(0);
            if EFFECTS {
                color = outside(Blend::BLACK).select(color, splat(0));
            }
            let mut channels = Channels::<S>::of(color);
            if EFFECTS && blends {
                let is_blended =
                    (is_backdrop.select(backdrop_mark, winner) & BLENDS).simd_ne(0) & outside(Blend::SKIP);
                let sub = if uses_sub { load(simd, &self.winners[1].0, i) } else { splat(0) };
                let has_sub = (sub & DEPTH).simd_ne(0);
                let operand = Channels::of(has_sub.select(load(simd, &self.colors[1].0, i), fixed));
                let may_halve = if mode.contains(Blend::USE_SUB) {
                    has_sub & outside(Blend::BLACK)
                } else {
                    outside(Blend::BLACK)
                };
                channels = blend::blend(simd, mode, channels, operand, is_blended, may_halve);
            }
            if EFFECTS && brightness != 15 {
                channels = channels.dimmed(brightness as u16);
            }
            channels.store_rgba(&mut picture[4 * i..4 * (i + S::u16s::LEN)]);
        }
    }
}

/// A colour as red, green, blue and alpha bytes.
pub fn rgba(color: u16) -> [u8; 4] {
    let byte = |field: slope7_regs::Field| (field.get(color.into()) * blend::WIDEN_FACTOR / 4) as u8;
    [byte(Color::RED), byte(Color::GREEN), byte(Color::BLUE), 255]
}

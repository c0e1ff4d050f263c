//! Composing a span of dots: which passes it needs, in their order.
//!
//! The manual's step 1 is [`super::merge`], the palette lookup follows, and steps 2 to 4 are
//! [`super::finish`]. A pass that cannot change the picture is left out.

use std::ops::Range;

use fearless_simd::{Level, dispatch};
use slope7_regs::display::{self, BLEND};
use slope7_regs::{Blend, Sources};

use super::finish::{ANY_EFFECTS, FIXED_BLEND, NO_EFFECTS};
use super::journal::LineRegisters;
use super::palette::Palette;
use super::pixel::Line;

/// The regions that hold no dot and every dot.
pub(super) const NOWHERE: u32 = 0;
pub(super) const EVERYWHERE: u32 = 15;
const FULL_BRIGHTNESS: u32 = 15;

/// What composing reads. Each line of pixels starts at dot 0.
pub(super) struct Inputs<'a, const VARIES: bool> {
    pub registers: LineRegisters<'a, VARIES>,
    pub muted: Sources,
    pub layers: [&'a Line<u16>; 4],
    pub sprites: Option<&'a [u16]>,
}

impl<'a, const VARIES: bool> Inputs<'a, VARIES> {
    /// The pixels of the only source on the main screen, if merging would change nothing.
    #[inline(always)]
    fn only_layer(&self, mut main: Sources) -> Option<&'a Line<u16>> {
        if self.sprites.is_none() {
            main -= Sources::SPRITES;
        }
        let is_plain = !VARIES
            && self.registers.get(display::MAIN_HIDE).bits_ever_set == NOWHERE
            && !self.registers.has_effects();
        let pixels = *self.layers.get(main.bits().trailing_zeros() as usize)?;
        (is_plain && main.bits().is_power_of_two()).then_some(pixels)
    }
}

impl<const VARIES: bool> LineRegisters<'_, VARIES> {
    /// The sources whose pixels may reach the picture from the main and from the sub screen.
    #[inline(always)]
    pub fn screens(self, muted: Sources) -> [Sources; 2] {
        let uses_sub = self.get(BLEND).bits_ever_set & Blend::USE_SUB.bits() != 0 && self.blends();
        [
            self.get(display::MAIN).bits_ever_set,
            if uses_sub { self.get(display::SUB).bits_ever_set } else { 0 },
        ]
        .map(|sources| Sources::from_bits_retain(sources) - muted)
    }

    /// Whether any dot may be dimmed by `BRIGHTNESS`.
    #[inline(always)]
    pub fn dims(self) -> bool {
        self.get(display::BRIGHTNESS).bits_always_set() != FULL_BRIGHTNESS
    }

    /// Whether any dot may show something other than its source's colour.
    #[inline(always)]
    fn has_effects(self) -> bool {
        self.blends() || self.dims() || Blend::BLACK.get(self.get(BLEND).bits_ever_set) != NOWHERE
    }
}

/// What one pass leaves for the next.
#[derive(Default)]
pub(super) struct Composer {
    /// For each dot, `1 << (inside window 0 + 2 * inside window 1)`. A region holds the dot if it has this bit.
    pub window_bits: Line<u16>,
    /// The sprites' pixels with their depths and palette entries.
    pub sprites: Line<u16>,
    /// The pixels that won on the main and on the sub screen, and their colours.
    pub winners: [Line<u16>; 2],
    pub colors: [Line<u16>; 2],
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
        let (registers, screens) = (inputs.registers, inputs.registers.screens(inputs.muted));
        // With no source and no effect every dot is the backdrop, so one is drawn and copied.
        let is_flat = !VARIES && screens[0].is_empty() && !registers.has_effects();
        let (dots, end) = (if is_flat { dots.start..dots.start + 1 } else { dots.clone() }, dots.end);
        let (only_layer, uses_sub) = (inputs.only_layer(screens[0]), !screens[1].is_empty());
        if only_layer.is_none() {
            dispatch!(level, simd => self.merge_screens(simd, inputs, screens, &dots));
        }
        let winners = [only_layer.unwrap_or(&self.winners[0]), &self.winners[1]];
        if !VARIES
            && !is_flat
            && !registers.has_effects()
            && let Some(palette) = palette.as_rgba(level)
        {
            let (backdrop, entries) = (registers.current.get(display::BACKDROP) as u16, &mut self.colors[0]);
            return dispatch!(level, simd => palette.draw(simd, winners[0], backdrop, &dots, entries, picture));
        }
        let shown = usize::from(screens[0].is_empty())..1 + usize::from(uses_sub);
        palette.look_up(level, &winners[shown.clone()], &mut self.colors[shown], dots.clone());
        macro_rules! finish {
            ($effects:ident) => {
                dispatch!(level, simd => self.finish::<_, VARIES, $effects>(simd, registers, winners[0], uses_sub, &dots, picture))
            };
        }
        if !registers.has_effects() {
            finish!(NO_EFFECTS);
        } else if registers.only_blends_with_fixed() {
            finish!(FIXED_BLEND);
        } else {
            finish!(ANY_EFFECTS);
        }
        if is_flat && let [first, rest @ ..] = picture[4 * dots.start..4 * end].as_chunks_mut::<4>().0 {
            rest.fill(*first);
        }
    }
}

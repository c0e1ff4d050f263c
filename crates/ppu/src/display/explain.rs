//! How one dot comes out, read off the same passes that draw it.

use fearless_simd::dispatch;
use slope7_regs::timing::WIDTH;
use slope7_regs::{Blend, Sources, display};

use super::compose::{Composer, Inputs};
use super::layer::Scan;
use super::merge::{PRECEDENCE, SPRITES};
use super::pixel::{self, BLENDS, ENTRY, Line, SLACK};
use super::{Display, LayerSample, SpriteSample};
use crate::video::VideoMemory;

/// A source's opaque pixel at a dot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Candidate {
    /// 0 to 3 for the layers, 4 for the sprites.
    pub source: usize,
    /// The greatest wins.
    pub depth: u8,
    /// The palette entry.
    pub entry: u16,
    /// That entry's colour.
    pub color: u16,
    /// A window hides it on this screen.
    pub is_hidden: bool,
}

/// What happened to the main screen's colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Composition {
    /// The winner's colour, or the backdrop.
    pub main_color: u16,
    /// The dot lies in the region `BLACK`.
    pub is_blackened: bool,
    /// The blend operand, if the dot is blended.
    pub operand: Option<u16>,
    /// The operand comes from the sub screen, not from `FIXED`.
    pub uses_sub: bool,
    /// The `BLEND` register.
    pub blend: Blend,
    /// The `BRIGHTNESS` register.
    pub brightness: u8,
    /// The pixel in the picture.
    pub rgba: [u8; 4],
}

/// Everything that goes into one dot.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DotOrigin {
    /// What each layer has there, shown or not.
    pub layers: [LayerSample; 4],
    /// The sprite that gives the sprites' pixel.
    pub sprite: Option<SpriteSample>,
    /// The main screen's opaque pixels, nearest first. The first that is not hidden wins.
    pub main: Vec<Candidate>,
    /// The same for the sub screen.
    pub sub: Vec<Candidate>,
    /// Whether the dot is inside window 0 and window 1.
    pub in_windows: [bool; 2],
    /// The steps after that.
    pub composition: Composition,
}

impl Display {
    pub fn explain(&self, video: &VideoMemory, x: u8, y: u8, sprites: &[SpriteSample]) -> DotOrigin {
        let registers = &self.registers;
        let layers: [_; 4] =
            std::array::from_fn(|n| Scan::of(registers, n, y.into()).sample(video, x.into()));
        let sprite = sprites.iter().find(|sample| sample.index != 0).copied();
        let lines = layers.map(|sample| Line([sample.pixel; _]));
        let sprite_line = Line([sprite.map_or(0, |sample| sample.pixel()); _]);
        let settings = self.present_settings();
        let inputs =
            Inputs { settings, muted: self.muted, layers: lines.each_ref(), sprites: Some(&sprite_line.0) };
        let (mut composer, mut bytes, x) = (Composer::default(), [0; 4 * (WIDTH + SLACK)], usize::from(x));
        let dots = x..x + 1;
        // Composing leaves out the passes that cannot change the picture, but their results are reported.
        dispatch!(self.level, simd => {
            composer.find_zones(simd, settings, &dots);
            composer.place_sprites(simd, settings, &sprite_line.0, &dots);
            composer.merge_screens(simd, &inputs, settings.screens(self.muted), &dots);
        });
        composer.compose(self.level, &inputs, &mut self.palette.at_present(), dots, &mut bytes);

        let zone = u32::from(composer.zones.0[x]);
        let color_of = |pixel: u16| self.palette.colors()[usize::from(pixel & ENTRY)] & 0x7FFF;
        let candidates = |screen: u32, hide: u32| {
            let shown = Sources::from_bits_retain(registers.get(screen)) - self.muted;
            let sources = PRECEDENCE.into_iter().rev().filter(|source| shown.bits() >> source & 1 != 0);
            let mut candidates: Vec<_> = sources
                .filter_map(|source| {
                    let pixel = if source == SPRITES { composer.sprites.0[x] } else { layers[source].pixel };
                    let is_hidden = registers.get(hide) >> (4 * source) & zone != 0;
                    let depth = pixel::depth_of(pixel)?;
                    Some(Candidate { source, depth, entry: pixel & ENTRY, color: color_of(pixel), is_hidden })
                })
                .collect();
            candidates.sort_by_key(|candidate| std::cmp::Reverse(candidate.depth));
            candidates
        };

        let blend = Blend::from_bits_retain(registers.get(display::BLEND));
        let [main, sub] =
            composer.winners.map(|line| Some(line.0[x]).filter(|pixel| pixel::depth_of(*pixel).is_some()));
        let is_blended = main.map_or(blend.contains(Blend::BACKDROP), |pixel| pixel & BLENDS != 0)
            && blend.get(Blend::SKIP) & zone == 0;
        DotOrigin {
            layers,
            sprite,
            main: candidates(display::MAIN, display::MAIN_HIDE),
            sub: candidates(display::SUB, display::SUB_HIDE),
            in_windows: [zone & 0b1010 != 0, zone & 0b1100 != 0],
            composition: Composition {
                main_color: main.map_or(registers.get(display::BACKDROP) as u16, color_of),
                is_blackened: blend.get(Blend::BLACK) & zone != 0,
                operand: is_blended.then(|| sub.map_or(registers.get(display::FIXED) as u16, color_of)),
                uses_sub: is_blended && sub.is_some(),
                blend,
                brightness: registers.get(display::BRIGHTNESS) as u8,
                rgba: std::array::from_fn(|i| bytes[4 * x + i]),
            },
        }
    }
}

//! How one dot comes out. It runs the passes that draw the picture and reads off their results.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;
use slope7_regs::timing::WIDTH;
use slope7_regs::{Blend, Sources, display};

use super::blend::{Blending, is_black};
use super::compose::{Composer, Inputs};
use super::layer::LayerSettings;
use super::merge::{PRECEDENCE, SPRITES, is_hidden};
use super::pixel::{self, ENTRY, Line, SLACK, load};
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

/// How a blended dot's colour and its operand are combined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BlendOperation {
    /// The operand makes up this many sixteenths of the result.
    Mix { weight: u8 },
    /// The operand is added.
    Add { is_halved: bool },
    /// The operand is subtracted.
    Subtract { is_halved: bool },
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
    /// What is done with the operand, if there is one.
    pub operation: BlendOperation,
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

impl DotOrigin {
    /// The pixel that wins on the main screen, unless the dot shows the backdrop.
    pub fn winner(&self) -> Option<&Candidate> {
        Candidate::winner(&self.main)
    }
}

impl Candidate {
    /// The pixel that wins among [`DotOrigin::main`] or [`DotOrigin::sub`].
    pub fn winner(screen: &[Self]) -> Option<&Self> {
        screen.iter().find(|candidate| !candidate.is_hidden)
    }
}

/// Whether a mask's first lane is set. Every vector here starts at the dot that is being explained.
#[inline(always)]
fn first_lane<S: Simd>(mask: S::mask16s) -> bool {
    mask.to_bitmask() & 1 != 0
}

impl Display {
    pub fn explain(&self, video: &VideoMemory, x: u8, y: u8, sprites: &[SpriteSample]) -> DotOrigin {
        dispatch!(fearless_simd::Level::baseline(), simd => self.explain_with(simd, video, x.into(), y, sprites))
    }

    fn explain_with<S: Simd>(
        &self,
        simd: S,
        video: &VideoMemory,
        x: usize,
        y: u8,
        sprites: &[SpriteSample],
    ) -> DotOrigin {
        let layers: [_; 4] =
            std::array::from_fn(|n| LayerSettings::of(&self.registers, n, y.into()).sample(video, x as u32));
        let sprite = sprites.iter().find(|sample| sample.index != 0).copied();
        let lines = layers.map(|sample| Line([sample.pixel; _]));
        let sprite_line = Line([sprite.map_or(0, |sample| sample.pixel()); _]);
        let registers = self.current_registers();
        let inputs =
            Inputs { registers, muted: self.muted, layers: lines.each_ref(), sprites: Some(&sprite_line.0) };
        let (mut composer, mut bytes, dots) = (Composer::default(), [0; 4 * (WIDTH + SLACK)], x..x + 1);
        // Composing leaves out the passes that cannot change the picture, but their results are reported.
        composer.find_window_bits(simd, registers, &dots);
        composer.resolve_sprites(simd, registers, &sprite_line.0, &dots);
        composer.merge_screens(simd, &inputs, registers.screens(self.muted), &dots);
        composer.compose(self.level, &inputs, &mut self.palette.with_all_writes(), dots, &mut bytes);

        let window_bit = load(simd, &composer.window_bits.0, x);
        let candidates = |screen: u32, hide: u32| {
            let shown = Sources::from_bits_retain(self.registers.get(screen)) - self.muted;
            let sources = PRECEDENCE.into_iter().rev().filter(|source| shown.bits() >> source & 1 != 0);
            let mut candidates: Vec<_> = sources
                .filter_map(|source| {
                    let pixel = if source == SPRITES { composer.sprites.0[x] } else { layers[source].pixel };
                    let hidden = is_hidden(simd, registers.get(hide), 4 * source as u32, window_bit, x);
                    let (depth, color) = (pixel::depth_of(pixel)?, self.color_of(pixel));
                    Some(Candidate {
                        source,
                        depth,
                        entry: pixel & ENTRY,
                        color,
                        is_hidden: first_lane::<S>(hidden),
                    })
                })
                .collect();
            candidates.sort_by_key(|candidate| std::cmp::Reverse(candidate.depth));
            candidates
        };
        DotOrigin {
            layers,
            sprite,
            main: candidates(display::MAIN, display::MAIN_HIDE),
            sub: candidates(display::SUB, display::SUB_HIDE),
            in_windows: [0b1010, 0b1100].map(|region| composer.window_bits.0[x] & region != 0),
            composition: self.composition(simd, &composer, x, std::array::from_fn(|i| bytes[4 * x + i])),
        }
    }

    /// What `composer` did to dot `x` after merging.
    fn composition<S: Simd>(&self, simd: S, composer: &Composer, x: usize, rgba: [u8; 4]) -> Composition {
        let (blend, window_bit) =
            (self.current_registers().get(display::BLEND), load(simd, &composer.window_bits.0, x));
        let winners = composer.winners.each_ref().map(|line| load(simd, &line.0, x));
        let blending = Blending::decide(simd, blend, winners, window_bit, x);
        let [is_blended, uses_sub, is_halved, mixes, subtracts] = [
            blending.is_blended,
            blending.uses_sub,
            blending.halves,
            blending.mixes.mask(simd),
            blending.subtracts.mask(simd),
        ]
        .map(first_lane::<S>);
        let [main, sub] = composer.winners.each_ref().map(|line| line.0[x]);
        let register = |offset| self.registers.get(offset) as u16;
        Composition {
            main_color: pixel::depth_of(main).map_or(register(display::BACKDROP), |_| self.color_of(main)),
            is_blackened: first_lane::<S>(is_black(simd, blend, window_bit, x)),
            operand: is_blended.then(|| if uses_sub { self.color_of(sub) } else { register(display::FIXED) }),
            uses_sub: is_blended && uses_sub,
            operation: match (mixes, subtracts) {
                (true, _) => BlendOperation::Mix { weight: blending.weight[0] as u8 },
                (false, true) => BlendOperation::Subtract { is_halved },
                (false, false) => BlendOperation::Add { is_halved },
            },
            blend: Blend::from_bits_retain(self.registers.get(display::BLEND)),
            brightness: register(display::BRIGHTNESS) as u8,
            rgba,
        }
    }

    fn color_of(&self, pixel: u16) -> u16 {
        self.palette.colors()[usize::from(pixel & ENTRY)] & 0x7FFF
    }
}

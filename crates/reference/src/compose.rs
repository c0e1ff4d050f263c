//! Composing a dot, in the manual's four steps.

use slope7_regs::display::{
    BACKDROP, BLEND, BRIGHTNESS, FIXED, MAIN, MAIN_HIDE, SPRITE_DEPTH, SPRITE_PALETTE, SUB, SUB_HIDE,
    WINDOW0, WINDOW1,
};
use slope7_regs::memory::PALETTE;
use slope7_regs::{Blend, Color, Window};

use crate::display::Rgba;
use crate::{Machine, bit, bits};

/// Sources 0 to 3 are the layers.
const SPRITES: u32 = 4;

/// A source's opaque pixel.
#[derive(Clone, Copy)]
pub(crate) struct Pixel {
    pub source: u32,
    pub depth: u32,
    pub palette_entry: u32,
    /// False for a sprite without `BLEND`.
    pub may_blend: bool,
}

impl Machine {
    pub(crate) fn compose_dot(&self, x: u32, y: u32) -> Rgba {
        let blend = Blend::from_bits_retain(self.registers[BLEND]);

        // 1. Each screen's pixel.
        let main = self.screen_pixel(MAIN, MAIN_HIDE, x, y);
        let sub = self.screen_pixel(SUB, SUB_HIDE, x, y);
        let mut main_color = main.map_or(self.registers[BACKDROP], |pixel| self.color_of(pixel));

        // 2. The region `BLACK`.
        let is_black = self.region_holds(blend.get(Blend::BLACK), x);
        if is_black {
            main_color = 0;
        }

        // 3. Blending.
        let is_in_sources = match main {
            Some(pixel) => bit(blend.bits(), pixel.source) && pixel.may_blend,
            None => blend.contains(Blend::BACKDROP),
        };
        let is_blended = is_in_sources && !self.region_holds(blend.get(Blend::SKIP), x);
        let operand = match sub {
            Some(pixel) if blend.contains(Blend::USE_SUB) => self.color_of(pixel),
            _ => self.registers[FIXED],
        };
        let found_no_sub = blend.contains(Blend::USE_SUB) && sub.is_none();
        let halves = blend.contains(Blend::HALF) && !is_black && !found_no_sub;

        let [red, green, blue] = [Color::RED, Color::GREEN, Color::BLUE].map(|channel| {
            let (m, o) = (channel.get(main_color), channel.get(operand));
            let c = if is_blended { blend_channel(blend, m, o, halves) } else { m };

            // 4. Brightness.
            let c = (c * self.registers[BRIGHTNESS] + 7) / 15;
            (c << 3 | c >> 2) as u8
        });
        [red, green, blue, 255]
    }

    /// Of a screen's sources that are opaque and not hidden, the one with the greatest depth.
    fn screen_pixel(&self, screen: u32, hide: u32, x: u32, y: u32) -> Option<Pixel> {
        let mut winner: Option<Pixel> = None;
        // Ties go to the sprites, then to the lower layer number.
        for source in [SPRITES, 0, 1, 2, 3] {
            let hidden_in = bits(self.registers[hide], 4 * source, 4 * source + 3);
            if !bit(self.registers[screen], source) || self.region_holds(hidden_in, x) {
                continue;
            }
            let pixel =
                if source == SPRITES { self.sprites_pixel(x) } else { self.layer_pixel(source, x, y) };
            if let Some(pixel) = pixel
                && winner.is_none_or(|winner| pixel.depth > winner.depth)
            {
                winner = Some(pixel);
            }
        }
        winner
    }

    fn sprites_pixel(&self, x: u32) -> Option<Pixel> {
        let sprite = self.display.sprite_line[x as usize]?;
        Some(Pixel {
            source: SPRITES,
            depth: bits(self.registers[SPRITE_DEPTH], 4 * sprite.priority, 4 * sprite.priority + 3),
            palette_entry: self.registers[SPRITE_PALETTE] + sprite.color,
            may_blend: sprite.blend,
        })
    }

    /// A region is a truth table over the two windows.
    fn region_holds(&self, region: u32, x: u32) -> bool {
        let [inside0, inside1] = [WINDOW0, WINDOW1].map(|offset| {
            let window = self.registers[offset];
            u32::from(Window::LEFT.get(window) <= x && x <= Window::RIGHT.get(window))
        });
        bit(region, inside0 + 2 * inside1)
    }

    fn color_of(&self, pixel: Pixel) -> u32 {
        self.memory.read(PALETTE.base + 2 * (pixel.palette_entry % 1024), 2)
    }
}

/// One 5-bit channel of the main colour `m` and the operand `o`.
fn blend_channel(blend: Blend, m: u32, o: u32, halves: bool) -> u32 {
    if blend.contains(Blend::MIX) {
        let w = blend.get(Blend::WEIGHT).min(16);
        return (m * (16 - w) + o * w + 8) >> 4;
    }
    let r = if blend.contains(Blend::SUBTRACT) { m.saturating_sub(o) } else { m + o };
    let r = if halves { r / 2 } else { r };
    r.min(31)
}

//! Sprites: which are on a line, and their pixels.

use slope7_regs::memory::{SPRITES, TILES};
use slope7_regs::timing::WIDTH;
use slope7_regs::{Point, SpriteAttributes as Attributes};

use crate::Machine;

/// How many words of pixels a line can read.
const WORDS_PER_LINE: i32 = 80;

/// The sprites' opaque pixel at one dot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SpritePixel {
    /// 16·`PALETTE` + index. `SPRITE_PALETTE` is added when the dot is drawn.
    pub color: u32,
    pub priority: u32,
    /// The sprite has `BLEND`.
    pub blend: bool,
}

struct Sprite {
    left: i32,
    top: i32,
    width: i32,
    height: i32,
    bpp: i32,
    attributes: Attributes,
}

impl Machine {
    /// The sprites' pixels on line `y`.
    pub(crate) fn read_sprites(&self, y: i32) -> [Option<SpritePixel>; WIDTH] {
        let mut line = [None; WIDTH];
        let mut words = 0;
        for sprite in (0..128).map(|number| self.sprite(number)) {
            let columns = sprite.left.max(0)..(sprite.left + sprite.width).min(WIDTH as i32);
            let covers_line = (sprite.top..sprite.top + sprite.height).contains(&y);
            if !sprite.attributes.contains(Attributes::ENABLE) || !covers_line || columns.is_empty() {
                continue;
            }
            words += sprite.width / 8 * (sprite.bpp / 4);
            if words > WORDS_PER_LINE {
                break;
            }
            for x in columns {
                // The first opaque pixel in table order stays, whatever its priority.
                let earlier = line[x as usize];
                line[x as usize] = earlier.or(self.sprite_pixel(&sprite, x - sprite.left, y - sprite.top));
            }
        }
        line
    }

    fn sprite(&self, number: u32) -> Sprite {
        let position = self.memory.read(SPRITES.base + 8 * number, 4);
        let attributes = Attributes::from_bits_retain(self.memory.read(SPRITES.base + 8 * number + 4, 4));
        Sprite {
            left: Point::X.get_signed(position),
            top: Point::Y.get_signed(position),
            width: 8 << attributes.get(Attributes::WIDTH),
            height: 8 << attributes.get(Attributes::HEIGHT),
            bpp: if attributes.contains(Attributes::BPP8) { 8 } else { 4 },
            attributes,
        }
    }

    /// The pixel at (`x`, `y`) from a sprite's top left corner, unless it is transparent.
    fn sprite_pixel(&self, sprite: &Sprite, x: i32, y: i32) -> Option<SpritePixel> {
        let Sprite { width, height, bpp, attributes, .. } = *sprite;
        let u = if attributes.contains(Attributes::FLIP_X) { width - 1 - x } else { x };
        let v = if attributes.contains(Attributes::FLIP_Y) { height - 1 - y } else { y };
        let number = if attributes.contains(Attributes::LINEAR) {
            v * width + u
        } else {
            let tile = v / 8 * (width / 8) + u / 8;
            64 * tile + 8 * (v % 8) + u % 8
        };
        let start = 32 * attributes.get(Attributes::TILE);
        let index = self.memory.packed_pixel(TILES, start, number as u32, bpp as u32);
        (index != 0).then_some(SpritePixel {
            color: 16 * attributes.get(Attributes::PALETTE) + index,
            priority: attributes.get(Attributes::PRIORITY),
            blend: attributes.contains(Attributes::BLEND),
        })
    }
}

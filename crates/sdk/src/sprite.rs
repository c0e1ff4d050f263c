//! Entries of the sprite table.

use crate::Point;
use crate::draw::Image;
use crate::regs::{Bpp, SpriteAttributes as Attributes, memory::TILES};

/// One entry of the sprite table. Make it once, then show a copy of it [`at`](Self::at) each place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
#[must_use]
pub struct Sprite {
    /// The top left corner.
    pub position: u32,
    /// The second word.
    pub attributes: u32,
}

impl Sprite {
    /// A sprite from tiles of 4 or 8 bits a pixel. Its sides are 8, 16, 32 or 64 pixels.
    #[track_caller]
    pub fn new(tiles: u32, width: u32, height: u32, bpp: Bpp) -> Self {
        assert!(
            TILES.contains(tiles) && tiles.is_multiple_of(32),
            "a sprite starts at a multiple of 32 in Memory::Tiles"
        );
        let fits = |side| matches!(side, 8 | 16 | 32 | 64);
        assert!(fits(width) && fits(height), "a sprite's sides are 8, 16, 32 or 64 pixels");
        assert!(bpp >= Bpp::Four, "a sprite has 4 or 8 bits a pixel");
        let attributes = Attributes::ENABLE
            .with(Attributes::TILE, (tiles - TILES.base) / 32)
            .with(Attributes::WIDTH, width.ilog2() - 3)
            .with(Attributes::HEIGHT, height.ilog2() - 3);
        Self { position: 0, attributes: attributes.bits() }.flag(Attributes::BPP8, bpp == Bpp::Eight)
    }

    /// A sprite that shows an image in tile memory, which the blitter may go on drawing into.
    #[track_caller]
    pub fn from_image(image: &Image) -> Self {
        assert!(
            image.stride == image.width,
            "a sprite's rows follow each other: stack its frames in a column"
        );
        Self::new(image.address, image.width as u32, image.height as u32, Bpp::Eight)
            .flag(Attributes::LINEAR, true)
    }

    /// With its top left corner at `corner`.
    pub const fn at(self, corner: Point) -> Self {
        Self { position: corner.bits(), ..self }
    }

    /// Mirrored left to right, or not.
    pub fn flip_x(self, flipped: bool) -> Self {
        self.flag(Attributes::FLIP_X, flipped)
    }

    /// Mirrored top to bottom, or not.
    pub fn flip_y(self, flipped: bool) -> Self {
        self.flag(Attributes::FLIP_Y, flipped)
    }

    /// Blended, if `BLEND` includes the sprites.
    pub fn blended(self) -> Self {
        self.flag(Attributes::BLEND, true)
    }

    /// At one of the four depths in `SPRITE_DEPTH`.
    pub fn priority(self, priority: u32) -> Self {
        self.edit(|attributes| attributes.with(Attributes::PRIORITY, priority))
    }

    /// With `16 * palette` added to each index.
    pub fn palette(self, palette: u32) -> Self {
        self.edit(|attributes| attributes.with(Attributes::PALETTE, palette))
    }

    fn flag(self, flag: Attributes, on: bool) -> Self {
        self.edit(|attributes| if on { attributes | flag } else { attributes - flag })
    }

    fn edit(self, change: impl FnOnce(Attributes) -> Attributes) -> Self {
        Self { attributes: change(Attributes::from_bits_retain(self.attributes)).bits(), ..self }
    }
}

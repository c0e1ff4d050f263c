//! Sprite sheets from the converter.

use crate::art::{self, Art, ArtParts};
use crate::regs::{SpriteAttributes as Attributes, display, memory};
use crate::video::Memory;
use crate::{HEIGHT, Point, Screen, Sprite, WIDTH, hw, palette};

/// How a frame is mirrored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Flip {
    /// Left to right.
    pub x: bool,
    /// Top to bottom.
    pub y: bool,
}

impl Flip {
    /// As it was drawn.
    pub const NONE: Self = Self::x(false);

    /// Left to right, or not.
    pub const fn x(flipped: bool) -> Self {
        Self { x: flipped, y: false }
    }
}

/// A sheet's frames in tile memory.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Sheet {
    art: ArtParts,
    /// Added to each frame's word: where the tiles and the colours are.
    base: u32,
}

impl Sheet {
    /// Loads the frames, and the colours from `first_entry` on, which is a multiple of 16. It sets
    /// `SPRITE_PALETTE`, so sheets that show together start within the same 256 entries.
    #[track_caller]
    pub fn load(art: Art, first_entry: u32) -> Self {
        Self::load_parts(ArtParts::new(art), first_entry)
    }

    #[track_caller]
    pub(crate) fn load_parts(art: ArtParts, first_entry: u32) -> Self {
        assert!(art.header().kind == art::SPRITES, "this art is not sprites; convert it with a `frame` size");
        assert!(first_entry.is_multiple_of(16), "a sheet's first palette entry is a multiple of 16");
        let row = first_entry % 256 / 16;
        let fits = |&frame: &u32| row + Attributes::PALETTE.get(frame) < 16;
        assert!(
            art.frames().iter().all(fits),
            "the sheet's colours run past a multiple of 256; start them earlier"
        );
        palette::load(first_entry, art.palette());
        hw::write(display::SPRITE_PALETTE, first_entry - 16 * row);
        let tile = (Memory::Tiles.load(art.tiles()) - memory::TILES.base) / 32;
        Self { art, base: Attributes::TILE.put(tile) | Attributes::PALETTE.put(row) }
    }

    /// The sprite that shows a frame with its top left corner at `corner`, mirrored in place. `None`
    /// if it would lie off the picture, however far.
    #[track_caller]
    #[inline]
    pub fn sprite(&self, frame: u32, corner: Point, flip: Flip) -> Option<Sprite> {
        let (header, frames) = (self.art.header(), self.art.frames());
        let word = frames.get(frame as usize).unwrap_or_else(|| panic!("the sheet has no frame {frame}"));
        let ([width, height], [left, top]) = (header.frame_size, header.frame_offset);
        if !(1 - width..WIDTH).contains(&corner.x) || !(1 - height..HEIGHT).contains(&corner.y) {
            return None;
        }
        // A frame with an odd side has its extra pixel of padding at the end, which a flip brings to the start.
        let padding = Point::new(left + (width & i32::from(flip.x)), top + (height & i32::from(flip.y)));
        let flips =
            Attributes::FLIP_X.bits() * u32::from(flip.x) + Attributes::FLIP_Y.bits() * u32::from(flip.y);
        Some(Sprite { position: (corner - padding).bits(), attributes: (word + self.base) ^ flips })
    }
}

impl Screen {
    /// Adds a frame of a sheet to the next picture, if any of it shows.
    #[track_caller]
    pub fn frame(&mut self, sheet: &Sheet, frame: u32, corner: Point, flip: Flip) {
        if let Some(sprite) = sheet.sprite(frame, corner, flip) {
            self.sprite(sprite);
        }
    }
}

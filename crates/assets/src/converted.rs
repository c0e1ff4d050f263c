//! The result of a conversion, and the picture that the machine makes of it.

use std::fmt;
use std::path::PathBuf;

use slope7_regs::{Bpp, LayerCtrl, MapEntry, SpriteAttributes as Sprite};

use crate::color::{self, CLEAR};
use crate::palettes::Indexed;
use crate::sprites::{TILE_UNIT, sprite_size};
use crate::{FrameSize, Picture};

/// Art in the machine's formats. Each of the three kinds of data is a whole number of words.
#[derive(Clone, Debug)]
pub struct Converted {
    /// The picture's width, which its plane may exceed.
    pub width: usize,
    /// The picture's height, which its plane may exceed.
    pub height: usize,
    /// Bits a pixel.
    pub bpp: Bpp,
    /// How the data is shown.
    pub layout: Layout,
    /// For the palette.
    pub palette: Vec<u16>,
    /// For tile memory: a map's tiles, or the sprites' frames.
    pub tiles: Vec<u8>,
    /// For VRAM: the map or the bitmap.
    pub map: Vec<u8>,
    /// The colour that belongs behind the picture, if any.
    pub backdrop: Option<u16>,
    /// Whether the palettes could not hold every colour.
    pub lost_colors: bool,
    /// All that was changed or could not be shown, safe to print.
    pub notes: Vec<String>,
    /// Every file that was read.
    pub sources: Vec<PathBuf>,
}

/// How converted art is shown.
#[derive(Clone, Debug)]
pub enum Layout {
    /// On a layer with this `CTRL`.
    Layer(LayerCtrl),
    /// As sprites.
    Sprites {
        /// The size of a frame in the sheet.
        frame: FrameSize,
        /// Each frame's second word in the sprite table, if the tiles start tile memory.
        frames: Vec<Sprite>,
    },
}

impl Converted {
    pub(crate) fn new(picture: &Picture, indexed: &Indexed, layout: Layout) -> Self {
        Self {
            width: picture.width,
            height: picture.height,
            bpp: indexed.bpp,
            layout,
            palette: indexed.entries(),
            tiles: Vec::new(),
            map: Vec::new(),
            backdrop: indexed.backdrop,
            lost_colors: indexed.reduced_from.is_some(),
            notes: indexed.notes().collect(),
            sources: Vec::new(),
        }
    }

    /// The palette as the machine stores it.
    pub fn palette_bytes(&self) -> Vec<u8> {
        self.palette.iter().flat_map(|entry| entry.to_le_bytes()).collect()
    }

    /// What the machine shows, read back from the converted data.
    pub fn preview(&self) -> Picture {
        let mut picture = Picture::new(self.width, self.height);
        for (y, row) in picture.pixels.chunks_mut(self.width).enumerate() {
            for (x, pixel) in row.iter_mut().enumerate() {
                *pixel = color::to_rgba(match self.index_at(x, y) {
                    (_, 0) => self.backdrop.unwrap_or(CLEAR),
                    (first, index) => self.palette[first as usize + index],
                });
            }
        }
        picture
    }

    /// The first palette entry and the index of a pixel.
    fn index_at(&self, x: usize, y: usize) -> (u32, usize) {
        let bits = self.bpp.bits() as usize;
        let read = |bytes: &[u8], pixel: usize| {
            usize::from(bytes[pixel * bits / 8] >> (pixel * bits % 8)) % (1 << bits)
        };
        let mirror = |at: usize, side: usize, flipped: bool| if flipped { side - 1 - at } else { at };
        match &self.layout {
            Layout::Layer(ctrl) => {
                let columns = 1 << ctrl.get(LayerCtrl::WIDTH);
                if ctrl.contains(LayerCtrl::BITMAP) {
                    return (0, read(&self.map, y * columns * 8 + x));
                }
                let entry = u16::from_le_bytes(self.map.as_chunks().0[y / 8 * columns + x / 8]);
                let entry = MapEntry::from_bits_retain(entry.into());
                let x = mirror(x % 8, 8, entry.contains(MapEntry::FLIP_X));
                let y = mirror(y % 8, 8, entry.contains(MapEntry::FLIP_Y));
                let pixel = entry.get(MapEntry::TILE) as usize * 64 + y * 8 + x;
                (entry.get(MapEntry::PALETTE) << bits, read(&self.tiles, pixel))
            }
            Layout::Sprites { frame, frames } => {
                let sprite = frames[y / frame.height * self.width.div_ceil(frame.width) + x / frame.width];
                let (width, height) = sprite_size(*frame);
                let x = mirror(x % frame.width, width, sprite.contains(Sprite::FLIP_X));
                let y = mirror(y % frame.height, height, sprite.contains(Sprite::FLIP_Y));
                let pixel = (y / 8 * width + x / 8 * 8 + y % 8) * 8 + x % 8;
                let tiles = &self.tiles[sprite.get(Sprite::TILE) as usize * TILE_UNIT..];
                (16 * sprite.get(Sprite::PALETTE), read(tiles, pixel))
            }
        }
    }
}

/// A one-line summary.
impl fmt::Display for Converted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bits = self.bpp.bits() as usize;
        write!(f, "{}×{} at {bits} bpp, ", self.width, self.height)?;
        match &self.layout {
            Layout::Layer(ctrl) => {
                let [width, height] = [LayerCtrl::WIDTH, LayerCtrl::HEIGHT].map(|side| 1 << ctrl.get(side));
                match ctrl.contains(LayerCtrl::BITMAP) {
                    true => write!(f, "a {}×{} bitmap", 8 * width, 8 * height)?,
                    false => write!(f, "{} tiles on a {width}×{height} map", self.tiles.len() / (8 * bits))?,
                }
            }
            Layout::Sprites { frame, frames } => {
                write!(f, "{} frames of {}×{}", frames.len(), frame.width, frame.height)?
            }
        }
        write!(f, ", {} palette entries", self.palette.len())
    }
}

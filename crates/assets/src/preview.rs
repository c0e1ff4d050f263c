//! The picture that the machine makes of converted art, read back from the converted data.

use slope7_regs::{LayerCtrl, MapEntry, SpriteAttributes as Sprite};

use crate::color::{self, CLEAR, Rgba};
use crate::sprites::TILE_UNIT;
use crate::{Converted, FrameSize, Layout, Picture, limits};

impl Converted {
    /// The size of the [`preview`](Self::preview): the art's own, unless a level is past the limit for
    /// a picture. Then it is a part at the top left.
    pub fn preview_size(&self) -> (usize, usize) {
        let pixels = limits::PIXELS as usize;
        let height = self.height.min(pixels.isqrt().max(pixels / self.width));
        (self.width.min(pixels / height), height)
    }

    /// What the machine shows.
    pub fn preview(&self) -> Picture {
        let (width, height) = self.preview_size();
        let mut picture = Picture::new(width, height);
        let colors = Colors {
            bits: self.bpp.bits() as usize,
            behind: color::to_rgba(self.backdrop.unwrap_or(CLEAR)),
            palette: self.palette.iter().map(|&entry| color::to_rgba(entry)).collect(),
        };
        let number = |at: usize| u16::from_le_bytes(self.whole_map().as_chunks().0[at]);
        match self.layout {
            Layout::Layer(ctrl) if ctrl.contains(LayerCtrl::BITMAP) => {
                let stride = 8 << ctrl.get(LayerCtrl::WIDTH);
                for (at, pixel) in picture.pixels.iter_mut().enumerate() {
                    *pixel = colors.read(&self.map, at / width * stride + at % width, 0);
                }
            }
            Layout::Layer(ctrl) => {
                let columns = 1 << ctrl.get(LayerCtrl::WIDTH);
                self.draw_tiles(&mut picture, &colors, |column, row| number(row * columns + column));
            }
            Layout::Streamed { block_side: side, .. } => {
                let [columns, rows] = [self.width, self.height].map(|pixels| pixels.div_ceil(8 * side));
                self.draw_tiles(&mut picture, &colors, |column, row| {
                    let block = usize::from(number(row / side * columns + column / side));
                    number(columns * rows + (block * side + row % side) * side + column % side)
                });
            }
            Layout::Sprites { frame, ref frames, ref corners } => {
                picture.pixels.fill(colors.behind);
                for (&sprite, &(left, top)) in frames.iter().zip(corners) {
                    picture.paste(&self.frame(&colors, frame, sprite), (left as i64, top as i64));
                }
            }
        }
        picture
    }

    fn draw_tiles(&self, picture: &mut Picture, colors: &Colors, entry_at: impl Fn(usize, usize) -> u16) {
        for (y, row) in picture.pixels.chunks_mut(picture.width).enumerate() {
            for (column, pixels) in row.chunks_mut(8).enumerate() {
                let entry = MapEntry::from_bits_retain(entry_at(column, y / 8).into());
                let y = mirror(y % 8, 8, entry.contains(MapEntry::FLIP_Y));
                let start = entry.get(MapEntry::TILE) as usize * 64 + y * 8;
                for (x, pixel) in pixels.iter_mut().enumerate() {
                    let at = start + mirror(x, 8, entry.contains(MapEntry::FLIP_X));
                    *pixel = colors.read(&self.tiles, at, entry.get(MapEntry::PALETTE) << colors.bits);
                }
            }
        }
    }

    fn frame(&self, colors: &Colors, frame: FrameSize, sprite: Sprite) -> Picture {
        let ((width, height), (left, top)) = (frame.sprite_size(), frame.offset());
        let tiles = &self.tiles[sprite.get(Sprite::TILE) as usize * TILE_UNIT..];
        let pixel = |at: usize| {
            let x = mirror(left + at % frame.width, width, sprite.contains(Sprite::FLIP_X));
            let y = mirror(top + at / frame.width, height, sprite.contains(Sprite::FLIP_Y));
            colors.read(
                tiles,
                (y / 8 * width + x / 8 * 8 + y % 8) * 8 + x % 8,
                16 * sprite.get(Sprite::PALETTE),
            )
        };
        Picture::from_pixels(frame.width, (0..frame.width * frame.height).map(pixel).collect())
    }
}

struct Colors {
    bits: usize,
    /// What shows through index 0.
    behind: Rgba,
    palette: Vec<Rgba>,
}

impl Colors {
    /// The colour of pixel number `at` in `bytes`, whose sub-palette starts at `first_entry`.
    fn read(&self, bytes: &[u8], at: usize, first_entry: u32) -> Rgba {
        match usize::from(bytes[at * self.bits / 8] >> (at * self.bits % 8)) & ((1 << self.bits) - 1) {
            0 => self.behind,
            index => self.palette[first_entry as usize + index],
        }
    }
}

fn mirror(at: usize, side: usize, flipped: bool) -> usize {
    if flipped { side - 1 - at } else { at }
}

//! A grid of text on a tile-map layer.

use crate::regs::{Bpp, MapEntry};
use crate::video::{self, Memory};
use crate::{Color, Plane, font, palette};

const SIDE: u32 = 32;
const MAP_BYTES: u32 = SIDE * SIDE * 2;
const FIRST_ENTRY: u32 = 992;
const INKS: [u32; 8] = [0xFFFFFF, 0xFFE060, 0xFF6860, 0x70F080, 0x70D8FF, 0xFFA040, 0xF090F0, 0xA8B0C8];

/// The colours of text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
#[expect(missing_docs, reason = "the names are the colours")]
pub enum Ink {
    White,
    Yellow,
    Red,
    Green,
    Blue,
    Orange,
    Pink,
    Gray,
}

/// 32 by 28 characters of ASCII with a drop shadow. A change shows at once. It takes the palette's
/// last 32 entries, and works with `write!`.
#[derive(Debug)]
#[repr(C)]
pub struct Text {
    map: u32,
    tiles: u32,
    column: u32,
    row: u32,
    margin: u32,
    ink: Ink,
}

impl Text {
    /// An empty grid, which no layer shows yet. [`Screen::text`](crate::Screen::text) does both.
    #[track_caller]
    #[expect(clippy::new_without_default, reason = "it takes video memory, which a default should not")]
    pub fn new() -> Self {
        for (entry, ink) in (FIRST_ENTRY..).step_by(4).zip(INKS) {
            palette::set(entry + font::INK, Color::hex(ink));
            palette::set(entry + font::SHADOW, Color::hex(0x101020));
        }
        let (map, tiles) = (Memory::Vram.alloc(MAP_BYTES), Memory::Tiles.load(&font::TILES));
        let mut text = Self { map, tiles, column: 0, row: 0, margin: 0, ink: Ink::White };
        text.clear();
        text
    }

    /// What a layer needs to show it.
    pub fn plane(&self) -> Plane {
        Plane::tiled(self.map, self.tiles, SIDE, SIDE, Bpp::Two).palette(FIRST_ENTRY).depth(15)
    }

    /// Empties the grid.
    pub fn clear(&mut self) -> &mut Self {
        video::fill(self.map, MAP_BYTES, 0);
        self.at(0, 0)
    }

    /// Moves the cursor. A new line starts again at this column.
    pub fn at(&mut self, column: u32, row: u32) -> &mut Self {
        (self.column, self.margin, self.row) = (column, column, row);
        self
    }

    /// Sets the colour of what is written next.
    pub fn ink(&mut self, ink: Ink) -> &mut Self {
        self.ink = ink;
        self
    }

    /// Writes `text` from a place on. What falls off the grid is dropped, and `?` stands for a
    /// character that the font lacks.
    pub fn print(&mut self, column: u32, row: u32, text: &str) -> &mut Self {
        self.at(column, row).put(text)
    }

    /// Makes `text` the whole of a row, centred.
    pub fn center(&mut self, row: u32, text: &str) -> &mut Self {
        if row < SIDE {
            video::fill(self.map + row * SIDE * 2, SIDE * 2, 0);
        }
        self.print(SIDE.saturating_sub(text.chars().count() as u32) / 2, row, text)
    }

    /// Writes `text` at the cursor.
    pub fn put(&mut self, text: &str) -> &mut Self {
        for character in text.chars() {
            if character == '\n' {
                self.at(self.margin, self.row.saturating_add(1));
            } else if self.column < SIDE && self.row < SIDE {
                let entry =
                    MapEntry::TILE.put(font::tile(character)) | MapEntry::PALETTE.put(self.ink as u32);
                video::write(self.map + (self.row * SIDE + self.column) * 2, entry as u16);
                self.column += 1;
            }
        }
        self
    }
}

impl core::fmt::Write for Text {
    fn write_str(&mut self, text: &str) -> core::fmt::Result {
        self.put(text);
        Ok(())
    }
}

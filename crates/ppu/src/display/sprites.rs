//! Sprites: choosing those of a line, and reading their pixels.
//!
//! The manual: enabled sprites that cover the line and a column of the screen are taken in table
//! order, each costing width/8 words, twice that at 8 bpp, until one would pass 80 words. The first
//! opaque pixel wins. Here the tests that do not depend on the line are made when the table is
//! written, and the test of the line is made for 32 sprites at once.

use std::ops::{Add, BitAnd};

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u16x8, u16x32};
use slope7_regs::timing::WIDTH;
use slope7_regs::{Bpp, Point, SpriteAttributes, display, memory};

use super::DisplayRegisters;
use super::pixel::{BLENDS, ENTRY, SLACK};
use super::unpack::{MIRRORED, eight_pixels};
use crate::lanes::Choose;
use crate::video::{self, VideoMemory};

const COUNT: usize = 128;
/// Words of pixels that a line can read.
const LINE_BUDGET: u32 = 80;
/// Columns left of the screen that a sprite can cover.
const MARGIN: usize = 64;

/// A pixel of the sprite line holds `16 * PALETTE + index` in bits 0–9, `BLENDS`, and the sprite's
/// `PRIORITY` in these two bits.
pub(super) const PRIORITY_LOW: u16 = 1 << 11;
pub(super) const PRIORITY_HIGH: u16 = 1 << 12;

/// One pixel of one sprite.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SpriteSample {
    /// The sprite's place in the table.
    pub number: u8,
    /// Its second word.
    pub attributes: SpriteAttributes,
    /// The column and row in its pixels, after flips.
    pub texel: (u8, u8),
    /// The bus address of the byte that holds the pixel.
    pub texel_address: u32,
    /// The pixel; 0 is transparent.
    pub index: u8,
}

impl SpriteSample {
    /// The palette entry that the pixel shows, unless it is transparent.
    pub fn palette_entry(&self, registers: &DisplayRegisters) -> Option<u16> {
        let first = registers.get(display::SPRITE_PALETTE) as u16;
        (self.index != 0).then(|| palette_entry(self.pixel(), first))
    }
    pub(super) fn pixel(&self) -> u16 {
        if self.index == 0 { 0 } else { pixel_base(self.attributes) + u16::from(self.index) }
    }
}

#[inline(always)]
fn pixel_base(attributes: SpriteAttributes) -> u16 {
    let blends = if attributes.contains(SpriteAttributes::BLEND) { BLENDS } else { 0 };
    let priority = attributes.get(SpriteAttributes::PRIORITY) as u16 * PRIORITY_LOW;
    priority | blends | (16 * attributes.get(SpriteAttributes::PALETTE) as u16)
}

/// (`SPRITE_PALETTE` + 16·`PALETTE` + index) mod 1,024, for a pixel of the sprite line.
#[inline(always)]
pub(super) fn palette_entry<V: Add<Output = V> + BitAnd<u16, Output = V>>(pixel: V, sprite_palette: V) -> V {
    (pixel + sprite_palette) & ENTRY
}

/// An entry of the sprite table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sprite {
    /// The column of its top left corner.
    pub x: i32,
    /// The line of that corner.
    pub y: i32,
    /// 8, 16, 32 or 64.
    pub width: u32,
    /// Likewise.
    pub height: u32,
    /// 4 or 8 bits a pixel.
    pub bpp: Bpp,
    /// Its second word.
    pub attributes: SpriteAttributes,
}

impl Sprite {
    /// Mirrors a column or row, if `flip` is set.
    #[inline(always)]
    fn flip(&self, flip: SpriteAttributes, position: u32, size: u32) -> u32 {
        if self.attributes.contains(flip) { size - 1 - position } else { position }
    }

    /// Where the `group`th eight pixels of a row lie in video memory. Tiles follow each other row by row
    /// from byte 32·`TILE`; with `LINEAR`, the rows of a bitmap do.
    #[inline(always)]
    fn group_address(&self, group: u32, row: u32) -> u32 {
        let across = self.width / 8;
        let is_linear = self.attributes.contains(SpriteAttributes::LINEAR);
        let groups = if is_linear { row * across + group } else { (row / 8 * across + group) * 8 + row % 8 };
        let offset = 32 * self.attributes.get(SpriteAttributes::TILE) + groups * self.bpp.bits();
        video::TILES | offset & video::BANK_MASK
    }
}

pub(crate) struct Sprites {
    table: [u32; 2 * COUNT],
    /// Each sprite's first line, and how many it covers: 0 if it is off or beside the screen.
    tops: [u16; COUNT],
    heights: [u16; COUNT],
    /// A bit for each sprite that is enabled and covers a column of the screen.
    candidates: u128,
    /// The pixels that were read for the current line, if `has_pixels`.
    line: [u16; MARGIN + WIDTH + SLACK],
    has_pixels: bool,
}

impl Sprites {
    pub fn new() -> Self {
        let (table, line) = ([0; _], [0; _]);
        Self { table, tops: [0; _], heights: [0; _], candidates: 0, line, has_pixels: false }
    }

    pub fn table(&self) -> &[u32; 2 * COUNT] {
        &self.table
    }

    /// A word of the table. The index wraps.
    #[inline(always)]
    pub fn word(&self, index: usize) -> u32 {
        self.table[index % (2 * COUNT)]
    }

    pub fn set_word(&mut self, index: usize, word: u32) {
        self.table[index % (2 * COUNT)] = word;
        let number = index / 2 % COUNT;
        let sprite = self.sprite(number);
        let is_candidate = sprite.attributes.contains(SpriteAttributes::ENABLE)
            && (1 - sprite.width as i32..WIDTH as i32).contains(&sprite.x);
        self.tops[number] = sprite.y as u16;
        self.heights[number] = if is_candidate { sprite.height as u16 } else { 0 };
        self.candidates = self.candidates & !(1 << number) | u128::from(is_candidate) << number;
    }

    #[inline(always)]
    fn sprite(&self, number: usize) -> Sprite {
        let (position, attributes) =
            (self.word(2 * number), SpriteAttributes::from_bits_retain(self.word(2 * number + 1)));
        Sprite {
            x: Point::X.get_signed(position),
            y: Point::Y.get_signed(position),
            width: 8 << attributes.get(SpriteAttributes::WIDTH),
            height: 8 << attributes.get(SpriteAttributes::HEIGHT),
            bpp: if attributes.contains(SpriteAttributes::BPP8) { Bpp::Eight } else { Bpp::Four },
            attributes,
        }
    }

    pub fn all(&self) -> impl Iterator<Item = Sprite> {
        (0..COUNT).map(|number| self.sprite(number))
    }

    /// Calls `take` for each sprite that line `y` shows, in table order. Returns the first dropped.
    #[inline(always)]
    fn for_each_on_line<S: Simd>(
        simd: S,
        this: &mut Self,
        y: u8,
        mut take: impl FnMut(&mut Self, usize, Sprite),
    ) -> Option<u8> {
        let mut on_line = this.on_line(simd, y);
        let mut words = 0;
        while on_line != 0 {
            let number = on_line.trailing_zeros() as usize;
            let sprite = this.sprite(number);
            words += sprite.width * sprite.bpp.bits() / 32;
            if words > LINE_BUDGET {
                return Some(number as u8);
            }
            take(this, number, sprite);
            on_line &= on_line - 1;
        }
        None
    }

    /// A bit for each candidate that covers line `y`.
    #[inline(always)]
    fn on_line<S: Simd>(&self, simd: S, y: u8) -> u128 {
        let mut on_line = 0;
        for first in (0..COUNT).step_by(32) {
            let rows =
                u16x32::splat(simd, y.into()) - u16x32::from_slice(simd, &self.tops[first..first + 32]);
            let covers = rows.simd_lt(u16x32::from_slice(simd, &self.heights[first..first + 32]));
            on_line |= u128::from(covers.to_bitmask()) << first;
        }
        on_line
    }

    #[inline(always)]
    pub fn has_candidates(&self) -> bool {
        self.candidates != 0
    }

    /// Reads the pixels for line `y`. Returns the first sprite that was dropped.
    #[inline(always)]
    pub fn read_line(&mut self, level: Level, video: &VideoMemory, y: u8) -> Option<u8> {
        self.has_pixels = false;
        if !self.has_candidates() {
            return None;
        }
        dispatch!(level, simd => Self::for_each_on_line(
            simd,
            self,
            y,
            #[inline(always)]
            |this, _, sprite| this.read_row(simd, video, sprite, y),
        ))
    }

    #[inline(always)]
    fn read_row<S: Simd>(&mut self, simd: S, video: &VideoMemory, sprite: Sprite, y: u8) {
        if !std::mem::replace(&mut self.has_pixels, true) {
            self.line.fill(0);
        }
        let row = sprite.flip(SpriteAttributes::FLIP_Y, (i32::from(y) - sprite.y) as u32, sprite.height);
        let (groups, base) = (sprite.width / 8, pixel_base(sprite.attributes));
        let flags = if sprite.attributes.contains(SpriteAttributes::FLIP_X) { MIRRORED } else { 0 };
        let targets =
            self.line[(MARGIN as i32 + sprite.x) as usize..][..sprite.width as usize].as_chunks_mut().0;
        for (group, target) in (0..groups).zip(targets) {
            let address = sprite.group_address(sprite.flip(SpriteAttributes::FLIP_X, group, groups), row);
            let indices = eight_pixels(simd, video, address, sprite.bpp, flags);
            let earlier = u16x8::load_array_ref(simd, target);
            (earlier.simd_eq(0) & indices.simd_ne(0)).choose(indices + base, earlier).store_array(target);
        }
    }

    /// The current line's pixels from dot 0 on, unless it has no sprites.
    #[inline(always)]
    pub fn line(&self) -> Option<&[u16]> {
        self.has_pixels.then(|| &self.line[MARGIN..])
    }

    pub fn restore_line(&mut self, pixels: &[u16]) {
        self.line[MARGIN..][..pixels.len()].copy_from_slice(pixels);
        self.has_pixels = !pixels.is_empty();
    }

    pub fn samples(&self, video: &VideoMemory, x: u8, y: u8) -> Vec<SpriteSample> {
        let mut samples = Vec::new();
        let mut copy = Self { ..*self };
        dispatch!(Level::baseline(), simd => Self::for_each_on_line(simd, &mut copy, y, |_, number, sprite| {
            let (column, row) = (i32::from(x) - sprite.x, i32::from(y) - sprite.y);
            samples.extend(self.sample(video, number as u8, column as u32, row as u32));
        }));
        samples
    }

    pub fn sample(&self, video: &VideoMemory, number: u8, column: u32, row: u32) -> Option<SpriteSample> {
        let sprite = self.sprite(number.into());
        if usize::from(number) >= COUNT || column >= sprite.width || row >= sprite.height {
            return None;
        }
        let column = sprite.flip(SpriteAttributes::FLIP_X, column, sprite.width);
        let row = sprite.flip(SpriteAttributes::FLIP_Y, row, sprite.height);
        let address = sprite.group_address(column / 8, row);
        let pixels = dispatch!(Level::baseline(), simd => eight_pixels(simd, video, address, sprite.bpp, 0).to_array());
        Some(SpriteSample {
            number,
            attributes: sprite.attributes,
            texel: (column as u8, row as u8),
            texel_address: memory::VIDEO.base + address + column % 8 * sprite.bpp.bits() / 8,
            index: pixels[column as usize % 8] as u8,
        })
    }
}

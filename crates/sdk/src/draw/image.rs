//! Rectangles of 8-bit pixels in video memory, to read from and to draw into.

use super::Canvas;
use crate::regs::{BlitCtrl, blit};
use crate::video::{self, Memory};
use crate::{Point, Rect, hw};

/// 8-bit pixels in video memory. As a pattern or a texture it repeats if its sides are powers of two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct Image {
    /// The address of the top left pixel.
    pub address: u32,
    /// Bytes from row to row.
    pub stride: i32,
    /// Pixels in a row.
    pub width: i32,
    /// How many rows.
    pub height: i32,
    /// The blitter's `SRC_MASK` for it.
    pub mask: u32,
    /// The blitter's `KEYED` and `COLOR` for it.
    pub mode: u32,
}

impl Image {
    /// The pixels that lie row after row from `address` on.
    #[inline]
    pub const fn at(address: u32, width: i32, height: i32) -> Self {
        Self { address, stride: width, width, height, mask: mask(width) | mask(height) << 16, mode: 0 }
    }

    /// A new image of index 0.
    #[track_caller]
    pub fn new(memory: Memory, width: i32, height: i32) -> Self {
        let bytes = width.saturating_mul(height) as u32;
        let address = memory.alloc(bytes);
        video::fill(address, bytes, 0);
        Self::at(address, width, height)
    }

    /// A new image with a copy of `pixels`, in rows of `width`.
    #[track_caller]
    pub fn load(memory: Memory, width: i32, pixels: &[u8]) -> Self {
        assert!(
            width > 0 && pixels.len().is_multiple_of(width as usize),
            "the pixels are not whole rows of that width"
        );
        Self::at(memory.load(pixels), width, pixels.len() as i32 / width)
    }

    /// A piece of the image, such as a frame of a sheet. It shares the pixels.
    #[inline]
    #[must_use]
    pub const fn part(&self, area: Rect) -> Self {
        let address = self.address.wrapping_add_signed(area.y * self.stride + area.x);
        Self { stride: self.stride, mode: self.mode, ..Self::at(address, area.width, area.height) }
    }

    /// The same pixels with index 0 transparent.
    #[inline]
    #[must_use]
    pub const fn keyed(&self) -> Self {
        Self { mode: self.mode | BlitCtrl::KEYED.bits(), ..*self }
    }

    /// The same pixels with `offset` added to each index as it is drawn, for another shade or colour.
    #[inline]
    #[must_use]
    pub const fn tinted(&self, offset: u8) -> Self {
        Self {
            mode: BlitCtrl::from_bits_retain(self.mode).with(BlitCtrl::COLOR, offset as u32).bits(),
            ..*self
        }
    }

    /// The image as something to draw into.
    #[inline]
    pub const fn target(&self) -> Target {
        let clip_max = Point::new(self.width, self.height).bits();
        Target { address: self.address, stride: self.stride, clip_min: 0, clip_max }
    }
}

/// Ones up to the highest bit of `side - 1`. The CPU has no instruction that finds that bit.
#[inline(always)]
const fn mask(side: i32) -> u32 {
    let mut mask = (side - 1) as u32 & 0xFFFF;
    mask |= mask >> 1;
    mask |= mask >> 2;
    mask |= mask >> 4;
    mask | mask >> 8
}

/// An address, a stride and a clip rectangle: where the blitter draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct Target {
    /// The address of pixel (0, 0).
    pub address: u32,
    /// Bytes from row to row.
    pub stride: i32,
    /// The blitter's `CLIP_MIN`.
    pub clip_min: u32,
    /// The blitter's `CLIP_MAX`.
    pub clip_max: u32,
}

impl Target {
    /// The pixels that may be drawn.
    #[inline]
    pub fn clip(&self) -> Rect {
        let [min, max] =
            [self.clip_min, self.clip_max].map(|bits| Point::new(bits as i16 as i32, bits as i32 >> 16));
        Rect::new(min.x, min.y, max.x - min.x, max.y - min.y)
    }

    /// The same target, of which only `area` may be drawn.
    #[must_use]
    pub fn clipped(&self, area: Rect) -> Self {
        let clip = self.clip().intersection(area);
        Self { clip_min: clip.min().bits(), clip_max: clip.max().bits(), ..*self }
    }
}

impl Canvas for Target {
    #[inline(always)]
    fn target(&self) -> &Target {
        self
    }

    #[inline(always)]
    fn set(&mut self, register: u32, value: u32) {
        hw::write(register, value);
    }

    #[inline(always)]
    fn go(&mut self) {
        hw::write(blit::GO, 0);
    }
}

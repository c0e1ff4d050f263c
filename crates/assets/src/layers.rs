//! The planes that a layer can show, and bitmaps.

use slope7_regs::{Bpp, LayerCtrl, memory};

use crate::color::CLEAR;
use crate::palettes::{self, Indexed, Rules};
use crate::{Converted, Layout, Picture, blocks};

/// A width and a height in pixels.
pub type Size = (usize, usize);

/// The longest side of a plane.
pub const MAX_SIDE: usize = 4096;
/// A map takes a quarter of a bit for each pixel of its plane, so this many fit in VRAM.
pub const MAX_MAP_PIXELS: usize = memory::VRAM.size as usize * 32;

/// The most pixels that a bitmap can have at a depth.
pub fn max_bitmap_pixels(bpp: Bpp) -> usize {
    (memory::VRAM.size * 8 / bpp.bits()) as usize
}

/// The smallest plane that holds a picture.
pub fn plane((width, height): Size) -> Size {
    (width.next_power_of_two().max(8), height.next_power_of_two().max(8))
}

/// Whether a picture's plane is one that a layer can have, with at most `pixels` in it.
pub fn fits(size: Size, pixels: usize) -> bool {
    let (width, height) = plane(size);
    width.max(height) <= MAX_SIDE && width * height <= pixels
}

/// The plane for a picture's map or, if it has none, for the most of its top left that has one.
pub fn map_plane(size: Size) -> Size {
    let (width, height) = plane(size);
    (width.min(MAX_SIDE), height.min(MAX_SIDE).min(MAX_MAP_PIXELS / width.min(MAX_SIDE)))
}

pub fn ctrl(size: Size, bpp: Bpp) -> LayerCtrl {
    let (width, height) = plane(size);
    LayerCtrl::empty()
        .with(LayerCtrl::BPP, bpp as u32)
        .with(LayerCtrl::WIDTH, (width / 8).ilog2())
        .with(LayerCtrl::HEIGHT, (height / 8).ilog2())
}

pub fn bitmap(picture: &Picture, rules: Rules) -> Result<Converted, String> {
    let size = (picture.width, picture.height);
    let (width, height) = plane(size);
    let mut pixels = vec![CLEAR; width * height];
    blocks::copy(picture, (0, 0), size, &mut pixels, width);
    let store = |indexed: Indexed| {
        let layout = Layout::Layer(ctrl(size, indexed.bpp) | LayerCtrl::BITMAP);
        let map = blocks::pack(&indexed.blocks[0], indexed.bpp.bits()).collect();
        Some(Converted { map, ..Converted::new(size, indexed, layout) })
    };
    Ok(palettes::index(&[pixels], rules, &[rules], store)?.expect("a bitmap is always stored"))
}

//! A layer's pixel for one dot: for very short spans, and for explaining.

use std::hint::select_unpredictable;

use slope7_regs::{MapEntry, Outside, memory};

use super::Scan;
use crate::DisplayRegisters;
use crate::display::pixel::{self, ENTRY};
use crate::video::VideoMemory;

/// How a layer came by one pixel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LayerSample {
    /// The plane position (u, v), before `OUTSIDE` applies.
    pub position: (i32, i32),
    /// That position once it is inside the plane.
    pub confined: (u32, u32),
    /// The bus address of the map entry, if one was read.
    pub entry_address: Option<u32>,
    /// The map entry; 0 if none was read.
    pub entry: MapEntry,
    /// The bus address of the byte that holds the pixel, unless the plane is transparent there.
    pub texel_address: Option<u32>,
    /// The pixel as it is stored.
    pub index: u8,
    pub(crate) pixel: u16,
}

impl LayerSample {
    /// The palette entry that the pixel shows, unless it is transparent.
    pub fn palette_entry(&self) -> Option<u16> {
        self.depth().map(|_| self.pixel & ENTRY)
    }

    /// The pixel's depth, unless it is transparent.
    pub fn depth(&self) -> Option<u8> {
        pixel::depth_of(self.pixel)
    }
}

/// The steps from a position to a pixel. Both addresses are read, whether they matter or not.
pub(super) struct Reading {
    confined: (u32, u32),
    pub entry_address: u32,
    has_entry: bool,
    entry: u16,
    pub texel_address: u32,
    has_texel: bool,
    index: u16,
    pub pixel: u16,
}

impl Scan {
    #[inline(always)]
    pub(super) fn read(&self, video: &VideoMemory, outside: Outside, (u, v): (i32, i32)) -> Reading {
        let (u, v, beyond) = self.confine(outside, u as u32, v as u32);
        let (entry_address, has_entry) = (self.entry_address(u, v), !self.is_bitmap & (beyond == 0));
        let entry = select_unpredictable(has_entry, u16::from_le_bytes(video.array(entry_address)), 0);
        let in_tiles = Self::tile_texel(entry, Self::place_in_tile(u, v) as u16).into();
        let texel = select_unpredictable(self.is_bitmap, self.bitmap_texel(u, v), in_tiles);
        let (texel_address, has_texel) =
            (self.texel_address(texel), (beyond == 0) | (outside == Outside::Tile0));
        let index =
            select_unpredictable(has_texel, self.unpack(video.byte(texel_address).into(), texel as u16), 0);
        let pixel = self.shade(index, entry);
        Reading { confined: (u, v), entry_address, has_entry, entry, texel_address, has_texel, index, pixel }
    }

    #[inline(always)]
    pub fn sample(&self, video: &VideoMemory, x: u32) -> LayerSample {
        self.sample_at(video, self.outside, self.position(x))
    }

    #[inline(always)]
    fn sample_at(&self, video: &VideoMemory, outside: Outside, position: (i32, i32)) -> LayerSample {
        let reading = self.read(video, outside, position);
        LayerSample {
            position,
            confined: reading.confined,
            entry_address: reading.has_entry.then_some(memory::VIDEO.base | reading.entry_address),
            entry: MapEntry::from_bits_retain(reading.entry.into()),
            texel_address: reading.has_texel.then_some(memory::VIDEO.base | reading.texel_address),
            index: reading.index as u8,
            pixel: reading.pixel,
        }
    }
}

pub(crate) fn plane_sampler<'a>(
    registers: &DisplayRegisters,
    layer: usize,
    video: &'a VideoMemory,
) -> impl Fn(u32, u32) -> LayerSample + use<'a> {
    let scan = Scan::of(registers, layer % 4, 0);
    move |u, v| scan.sample_at(video, Outside::Wrap, (u as i32, v as i32))
}

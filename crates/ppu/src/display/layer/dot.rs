//! A layer's pixel for one dot: for very short spans, and for explaining.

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

impl Scan {
    #[inline(always)]
    pub fn sample(&self, video: &VideoMemory, x: u32) -> LayerSample {
        self.sample_at(video, self.outside, self.position(x))
    }

    #[inline(always)]
    pub(super) fn sample_at(
        &self,
        video: &VideoMemory,
        outside: Outside,
        position: (i32, i32),
    ) -> LayerSample {
        let (u, v, beyond) = self.confine(outside, position.0 as u32, position.1 as u32);
        let is_outside = beyond != 0;
        let entry_address = (!self.is_bitmap && !is_outside).then(|| self.entry_address(u, v));
        let entry = entry_address.map_or(0, |address| u16::from_le_bytes(video.array(address)));
        let texel = if self.is_bitmap {
            self.bitmap_texel(u, v)
        } else {
            Self::tile_texel(entry, Self::place_in_tile(u, v) as u16).into()
        };
        let texel_address = (!is_outside || outside == Outside::Tile0).then(|| self.texel_address(texel));
        let index = texel_address.map_or(0, |address| self.unpack(video.byte(address).into(), texel as u16));
        let on_bus = |address: u32| memory::VIDEO.base | address;
        LayerSample {
            position,
            confined: (u, v),
            entry_address: entry_address.map(on_bus),
            entry: MapEntry::from_bits_retain(entry.into()),
            texel_address: texel_address.map(on_bus),
            index: index as u8,
            pixel: self.shade(index, entry),
        }
    }
}

pub(crate) fn plane_sampler<'a>(
    registers: &DisplayRegisters,
    layer: usize,
    video: &'a VideoMemory,
) -> impl Fn(u32, u32) -> LayerSample + use<'a> {
    let scan = Scan::new(registers, layer % 4, 0);
    move |u, v| scan.sample_at(video, Outside::Wrap, (u as i32, v as i32))
}

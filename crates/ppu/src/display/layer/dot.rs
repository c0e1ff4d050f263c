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
        self.sample_at(video, self.aim.position(x))
    }

    #[inline(always)]
    fn sample_at(&self, video: &VideoMemory, (u, v): (u32, u32)) -> LayerSample {
        let reading = self.read(video, (u, v));
        LayerSample {
            position: (u as i32, v as i32),
            confined: reading.confined,
            entry_address: (reading.lacks_entry == 0).then_some(memory::VIDEO.base | reading.entry_address),
            entry: MapEntry::from_bits_retain(reading.entry),
            texel_address: (reading.lacks_texel == 0).then_some(memory::VIDEO.base | reading.texel_address),
            index: reading.index as u8,
            pixel: reading.pixel as u16,
        }
    }
}

pub(crate) fn plane_sampler<'a>(
    registers: &DisplayRegisters,
    layer: usize,
    video: &'a VideoMemory,
) -> impl Fn(u32, u32) -> LayerSample + use<'a> {
    let scan = Scan::of(registers, layer % 4, 0).with_outside(Outside::Wrap);
    move |u, v| scan.sample_at(video, (u, v))
}

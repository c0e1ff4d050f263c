//! A layer's pixel for one dot: for very short spans, and for observers.

use slope7_regs::{Bpp, LayerCtrl, MapEntry, Outside, layer, memory};

use super::LayerSettings;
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

impl LayerSettings {
    #[inline(always)]
    pub fn sample(&self, video: &VideoMemory, x: u32) -> LayerSample {
        self.sample_at(video, self.mapping.position(x))
    }

    #[inline(always)]
    fn sample_at(&self, video: &VideoMemory, (u, v): (u32, u32)) -> LayerSample {
        let steps = self.read(video, (u, v));
        LayerSample {
            position: (u as i32, v as i32),
            confined: steps.confined,
            entry_address: (steps.ignores_entry == 0).then_some(memory::VIDEO.base | steps.entry_address),
            entry: MapEntry::from_bits_retain(steps.entry),
            texel_address: (steps.ignores_texel == 0).then_some(memory::VIDEO.base | steps.texel_address),
            index: steps.index as u8,
            pixel: steps.pixel as u16,
        }
    }
}

/// Finds stored pixels in tiles or in a bitmap, for showing memory that no layer need be reading.
pub struct PixelPacking(LayerSettings);

impl PixelPacking {
    /// For pixels of this size.
    pub fn new(bpp: Bpp) -> Self {
        let ctrl = LayerCtrl::BPP.put(bpp as u32);
        Self(LayerSettings::new(|register| if register == layer::CTRL { ctrl } else { 0 }, 0, 0))
    }

    /// The number, among the pixels of all tiles, of a column and row of a tile.
    #[inline]
    pub fn number_in_tiles(tile: u32, column: u32, row: u32) -> u32 {
        tile << 6 | LayerSettings::<u32>::pixel_in_tile::<u32, u32>(column, row)
    }

    /// The byte that holds pixel `number`, counted from the first.
    #[inline]
    pub fn byte_offset(&self, number: u32) -> u32 {
        self.0.texel_offset(number)
    }

    /// Pixel `number`, out of that byte.
    #[inline]
    pub fn unpack(&self, number: u32, byte: u8) -> u8 {
        self.0.unpack::<u32, u32>(byte.into(), number) as u8
    }
}

pub(crate) fn plane_sampler<'a>(
    registers: &DisplayRegisters,
    layer: usize,
    video: &'a VideoMemory,
) -> impl Fn(u32, u32) -> LayerSample + use<'a> {
    let settings = LayerSettings::of(registers, layer % 4, 0).with_outside(Outside::Wrap);
    move |u, v| settings.sample_at(video, (u, v))
}

//! The memory map.

use core::ops::Range;

/// A range of addresses with one kind of memory behind it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Region {
    /// The name in the manual.
    pub name: &'static str,
    /// The first address.
    pub base: u32,
    /// The size in bytes.
    pub size: u32,
}

impl Region {
    /// The address just past the region.
    pub const fn end(self) -> u32 {
        self.base + self.size
    }

    /// Whether `address` lies inside.
    #[inline]
    pub const fn contains(self, address: u32) -> bool {
        address.wrapping_sub(self.base) < self.size
    }
}

/// The registers, which take whole words only.
pub const REGISTERS: Region = Region { name: "registers", base: 0x1000_0000, size: 4 << 10 };
/// 1,024 colours.
pub const PALETTE: Region = Region { name: "palette", base: 0x1000_1000, size: 2 << 10 };
/// 128 sprites of two words.
pub const SPRITES: Region = Region { name: "sprite table", base: 0x1000_2000, size: 1 << 10 };
/// Code and constants.
pub const ROM: Region = Region { name: "ROM", base: 0x2000_0000, size: 16 << 20 };
/// Maps and bitmaps.
pub const VRAM: Region = Region { name: "VRAM", base: 0x4000_0000, size: 256 << 10 };
/// The tiles of layers and sprites.
pub const TILES: Region = Region { name: "tile memory", base: 0x4004_0000, size: 256 << 10 };
/// Variables, stack and code.
pub const RAM: Region = Region { name: "RAM", base: 0x8000_0000, size: 1 << 20 };
/// VRAM and tile memory together: all that the blitter reaches.
pub const VIDEO: Region = Region { name: "video memory", base: VRAM.base, size: VRAM.size + TILES.size };

/// Every region, by address.
pub const REGIONS: [Region; 7] = [REGISTERS, PALETTE, SPRITES, ROM, VRAM, TILES, RAM];

/// The register offsets that DMA and HDMA may write.
pub const DISPLAY_REGISTERS: Range<u32> = 0x100..0x300;

/// The region that holds `address`.
pub fn region_of(address: u32) -> Option<Region> {
    REGIONS.into_iter().find(|region| region.contains(address))
}

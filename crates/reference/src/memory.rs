//! The memories.

use slope7_regs::memory::{PALETTE, RAM, ROM, Region, SPRITES, VIDEO};

#[derive(Clone)]
pub struct Memory {
    pub palette: Vec<u8>,
    pub sprite_table: Vec<u8>,
    /// Up to the last byte that was placed. The rest reads as 0.
    pub rom: Vec<u8>,
    /// VRAM, then tile memory.
    pub video: Vec<u8>,
    pub ram: Vec<u8>,
}

impl Default for Memory {
    fn default() -> Self {
        let zeros = |region: Region| vec![0; region.size as usize];
        Self {
            palette: zeros(PALETTE),
            sprite_table: zeros(SPRITES),
            rom: Vec::new(),
            video: zeros(VIDEO),
            ram: zeros(RAM),
        }
    }
}

impl Memory {
    /// Places a ROM's segment.
    pub fn place(&mut self, address: u32, bytes: &[u8]) {
        if ROM.contains(address) {
            let end = (address - ROM.base) as usize + bytes.len();
            self.rom.resize(end.max(self.rom.len()), 0);
        }
        for (i, &byte) in bytes.iter().enumerate() {
            self.set_byte(address.wrapping_add(i as u32), byte);
        }
    }

    /// The little-endian number in the `size` bytes at `address`.
    pub fn read(&self, address: u32, size: u32) -> u32 {
        (0..size).map(|i| u32::from(self.byte(address + i)) << (8 * i)).sum()
    }

    pub fn write(&mut self, address: u32, size: u32, value: u32) {
        for i in 0..size {
            self.set_byte(address + i, (value >> (8 * i)) as u8);
        }
    }

    /// Pixel `number` of those that are packed from `start` on, wrapping inside `region`. The leftmost
    /// pixel of a byte is in its lowest bits.
    pub fn packed_pixel(&self, region: Region, start: u32, number: u32, bpp: u32) -> u32 {
        let (byte, first_bit) = (number * bpp / 8, number * bpp % 8);
        let byte = self.byte(wrap_inside(region, start.wrapping_add(byte)));
        crate::bits(byte.into(), first_bit, first_bit + bpp - 1)
    }

    pub fn byte(&self, address: u32) -> u8 {
        let (bytes, region) = match address {
            _ if RAM.contains(address) => (&self.ram, RAM),
            _ if VIDEO.contains(address) => (&self.video, VIDEO),
            _ if ROM.contains(address) => (&self.rom, ROM),
            _ if SPRITES.contains(address) => (&self.sprite_table, SPRITES),
            _ if PALETTE.contains(address) => (&self.palette, PALETTE),
            _ => return 0,
        };
        bytes.get((address - region.base) as usize).copied().unwrap_or(0)
    }

    pub fn set_byte(&mut self, address: u32, value: u8) {
        let (bytes, region) = match address {
            _ if RAM.contains(address) => (&mut self.ram, RAM),
            _ if VIDEO.contains(address) => (&mut self.video, VIDEO),
            _ if ROM.contains(address) => (&mut self.rom, ROM),
            _ if SPRITES.contains(address) => (&mut self.sprite_table, SPRITES),
            _ if PALETTE.contains(address) => (&mut self.palette, PALETTE),
            _ => return,
        };
        if let Some(byte) = bytes.get_mut((address - region.base) as usize) {
            *byte = value;
        }
    }
}

/// An address that wraps inside a memory uses only as many low bits as that memory needs.
pub(crate) fn wrap_inside(region: Region, address: u32) -> u32 {
    region.base + address % region.size
}

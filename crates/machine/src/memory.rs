//! ROM and RAM.

use std::sync::Arc;

use slope7_cpu::Width;
use slope7_ppu::TableMemory;
use slope7_regs::memory::{RAM, ROM};

use crate::Rom;

pub(crate) struct Memory {
    pub rom: Rom,
    /// ROM up to its last loaded word, kept here to save an indirection.
    image: Arc<[u8]>,
    pub ram: Box<[u8; RAM.size as usize]>,
}

#[inline(always)]
fn read(bytes: &[u8], offset: u32, width: Width) -> Option<u32> {
    let bytes = bytes.get(offset as usize..offset as usize + width as usize)?;
    let mut word = [0; 4];
    word[..bytes.len()].copy_from_slice(bytes);
    Some(u32::from_le_bytes(word))
}

/// The offset in RAM of an aligned address inside it, found with a single test.
#[inline(always)]
fn in_ram(address: u32, width: Width) -> Option<u32> {
    let allowed = RAM.size - width as u32;
    (address & !allowed == RAM.base).then_some(address & allowed)
}

impl Memory {
    pub fn new(rom: &Rom) -> Self {
        Self { rom: rom.clone(), image: rom.image().clone(), ram: bytemuck::zeroed_box() }
    }

    /// Reads RAM or the loaded part of ROM, if `address` is aligned and in either.
    #[inline(always)]
    pub fn load_stored(&self, address: u32, width: Width) -> Option<u32> {
        match in_ram(address, width) {
            Some(offset) => read(&self.ram[..], offset, width),
            None if width.aligns(address) => read(&self.image, address.wrapping_sub(ROM.base), width),
            None => None,
        }
    }

    /// Reads ROM or RAM, if `address` is aligned and in either.
    #[inline(always)]
    pub fn load(&self, address: u32, width: Width) -> Option<u32> {
        self.load_stored(address, width)
            .or_else(|| (ROM.contains(address) && width.aligns(address)).then_some(0))
    }

    /// The bytes of RAM or of the loaded part of ROM from `address` on.
    #[inline]
    pub fn tail(&self, address: u32) -> &[u8] {
        let (bytes, base) =
            if RAM.contains(address) { (&self.ram[..], RAM.base) } else { (&*self.image, ROM.base) };
        bytes.get(address.wrapping_sub(base) as usize..).unwrap_or_default()
    }

    /// Writes RAM, if `address` is aligned and in it.
    #[inline(always)]
    pub fn store(&mut self, address: u32, width: Width, value: u32) -> bool {
        let Some(offset) = in_ram(address, width) else { return false };
        self.ram[offset as usize..][..width as usize].copy_from_slice(&value.to_le_bytes()[..width as usize]);
        true
    }
}

impl TableMemory for Memory {
    #[inline(always)]
    fn word(&self, address: u32) -> Option<u32> {
        self.load(address, Width::Word)
    }
}

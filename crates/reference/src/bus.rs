//! The system bus: who may reach what, and what a write does.

use slope7_regs::memory::{DISPLAY_REGISTERS, PALETTE, RAM, REGISTERS, ROM, SPRITES, VIDEO};
use slope7_regs::{blit, dma, system};

use crate::Access::{self, Execute, Read, Write};
use crate::{Fault, Machine, Stop, Unit};

/// The manual's table of memories.
pub(crate) fn is_allowed(unit: Unit, access: Access, address: u32, size: u32) -> bool {
    let is_register = REGISTERS.contains(address) && size == 4;
    let is_display_register = is_register && DISPLAY_REGISTERS.contains(&(address - REGISTERS.base));
    let is_table = PALETTE.contains(address) || SPRITES.contains(address);
    let (is_rom, is_video, is_ram) = (ROM.contains(address), VIDEO.contains(address), RAM.contains(address));
    match (unit, access) {
        (Unit::Cpu, Read) => is_register || is_table || is_rom || is_video || is_ram,
        (Unit::Cpu, Write) => is_register || is_table || is_video || is_ram,
        (Unit::Dma, Read) => is_table || is_rom || is_video || is_ram,
        (Unit::Dma, Write) => is_display_register || is_table || is_video || is_ram,
        (Unit::Hdma { .. }, Read) | (_, Execute) => is_rom || is_ram,
        (Unit::Hdma { .. }, Write) => is_display_register || is_table,
    }
}

/// An access by DMA or HDMA that is misaligned or not allowed is a fault.
pub(crate) fn check(unit: Unit, access: Access, address: u32, size: u32) -> Result<(), Fault> {
    if !address.is_multiple_of(size) {
        Err(Fault::Misaligned(unit, access, address))
    } else if !is_allowed(unit, access, address, size) {
        Err(Fault::NotAllowed(unit, access, address))
    } else {
        Ok(())
    }
}

impl Machine {
    /// What an aligned read of `size` bytes gives.
    pub fn read(&self, address: u32, size: u32) -> u32 {
        if !REGISTERS.contains(address) {
            return self.memory.read(address, size);
        }
        match address - REGISTERS.base {
            blit::BUSY => self.blitter.is_busy().into(),
            offset => self.registers[offset],
        }
    }

    pub(crate) fn write(&mut self, address: u32, size: u32, value: u32) {
        if !REGISTERS.contains(address) {
            return self.memory.write(address, size, value);
        }
        match address - REGISTERS.base {
            system::CONSOLE => self.console.push(value as u8),
            system::EXIT => self.stop = Some(Stop::Exit(value as u8)),
            system::IRQ_PENDING => self.registers[system::IRQ_PENDING] &= !value,
            dma::GO => self.start_dma(value),
            blit::GO => self.start_blitter(None),
            blit::LIST => self.start_blitter(Some(value & !3)),
            offset => self.registers.write(offset, value),
        }
    }
}

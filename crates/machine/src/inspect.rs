//! Looking into a machine between runs, and editing it. Looking has no side effects.

use slope7_cpu::{Cpu, Width};
use slope7_ppu::Ppu;
use slope7_regs::{Sources, memory};

use crate::Machine;
use crate::bus::Device;
use crate::system::is_system_register;

impl Machine {
    /// The CPU.
    pub fn cpu(&self) -> &Cpu {
        &self.cpu
    }

    /// The CPU, for editing its registers.
    pub fn cpu_mut(&mut self) -> &mut Cpu {
        &mut self.cpu
    }

    /// The accelerator, drawn up to the current cycle.
    pub fn ppu(&self) -> &Ppu {
        &self.ppu
    }

    /// All of RAM.
    pub fn ram(&self) -> &[u8] {
        &self.system.memory.ram[..]
    }

    /// The part of ROM that the ELF file fills. The rest reads as 0.
    pub fn rom_image(&self) -> &[u8] {
        self.system.memory.tail(memory::ROM.base)
    }

    /// The buttons that [`Machine::set_pads`] set last.
    pub fn pads(&self) -> u32 {
        self.system.pads.latest()
    }

    /// What `PAD` read in the last cycle that ran.
    pub fn last_pad(&self) -> u32 {
        self.system.pads.read(self.now.saturating_sub(1))
    }

    /// Whether a DMA transfer is under way.
    pub fn is_transferring(&self) -> bool {
        self.system.dma.has_work()
    }

    /// A CSR, as an instruction would read it in the next cycle.
    pub fn csr(&self, number: u16) -> Option<u32> {
        self.cpu.csr(number, self.now, self.system.interrupts.irq_from() <= self.now)
    }

    /// Leaves sources out of the pictures from now on. Nothing else about a run changes.
    pub fn mute(&mut self, sources: Sources) {
        self.ppu.mute(sources);
    }

    /// The aligned word that holds `address`, as a load in the next cycle would see it.
    pub fn peek_word(&self, address: u32) -> Option<u32> {
        let (address, system) = (address & !3, &self.system);
        match Device::of(address, Width::Word, false)? {
            Device::Memory => system.memory.load(address, Width::Word),
            Device::Video => {
                let bytes = &self.ppu.video()[(address - memory::VIDEO.base) as usize..];
                bytes.first_chunk().copied().map(u32::from_le_bytes)
            }
            Device::Table if memory::SPRITES.contains(address) => {
                Some(self.ppu.sprite_table()[(address - memory::SPRITES.base) as usize / 4])
            }
            Device::Table => {
                let colors = &self.ppu.palette()[(address - memory::PALETTE.base) as usize / 2..];
                Some(u32::from(colors[0]) | u32::from(colors[1]) << 16)
            }
            Device::Register | Device::BlitStart => Some(self.register(address - memory::REGISTERS.base)),
        }
    }

    /// The register at `offset`, as a load in the next cycle would see it.
    pub(crate) fn register(&self, offset: u32) -> u32 {
        self.system.register(offset, self.now).unwrap_or_else(|| self.ppu.register(offset))
    }

    /// The byte at `address`.
    pub fn peek(&self, address: u32) -> Option<u8> {
        self.peek_word(address).map(|word| word.to_le_bytes()[address as usize % 4])
    }

    /// Writes `bytes` as the next cycle is about to begin. Registers take whole aligned words, with
    /// the effects of a store. Returns false, and writes nothing, unless one writable region holds all.
    pub fn poke(&mut self, address: u32, bytes: &[u8]) -> bool {
        let writable = [memory::RAM, memory::VIDEO, memory::PALETTE, memory::SPRITES, memory::REGISTERS];
        let region = writable.into_iter().find(|region| region.contains(address));
        let Some(region) = region.filter(|region| bytes.len() <= (region.end() - address) as usize) else {
            return false;
        };
        let (offset, system) = (address - region.base, &mut self.system);
        match region {
            memory::RAM => {
                system.memory.ram[offset as usize..][..bytes.len()].copy_from_slice(bytes);
                let written = address..address + bytes.len() as u32;
                if written.clone().any(|address| address & !3 == self.cpu.pc()) {
                    self.cpu.restart_instruction();
                }
                written.for_each(|address| self.cache.invalidate(address));
            }
            memory::REGISTERS => {
                let (words, rest) = bytes.as_chunks();
                if !rest.is_empty() || !offset.is_multiple_of(4) {
                    return false;
                }
                system.interrupts.latch(self.now);
                for (offset, &word) in (offset..).step_by(4).zip(words) {
                    if is_system_register(offset) {
                        system.set_system_register(offset, u32::from_le_bytes(word), self.now);
                    } else {
                        self.ppu.write_register(offset, u32::from_le_bytes(word));
                    }
                }
            }
            _ => self.ppu.write_bytes(address, bytes),
        }
        true
    }
}

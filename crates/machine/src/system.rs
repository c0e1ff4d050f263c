//! The chips around the CPU, and the system registers.

use slope7_ppu::Ppu;
use slope7_regs::timing::{self, Beam};
use slope7_regs::{BeamPosition, dma, memory, system};

use crate::dma::Dma;
use crate::interrupts::Interrupts;
use crate::memory::Memory;
use crate::pads::Pads;
use crate::{Probe, Rom, Stop};

/// Everything but the CPU.
pub(crate) struct System {
    pub memory: Memory,
    pub ppu: Ppu,
    pub dma: Dma,
    pub interrupts: Interrupts,
    pub pads: Pads,
    pub console: Vec<u8>,
    pub stop: Option<Stop>,
}

impl System {
    pub fn new(rom: &Rom, mut ppu: Ppu) -> Self {
        let mut memory = Memory::new(rom);
        for (address, bytes) in rom.preloads() {
            if memory::RAM.contains(address) {
                memory.ram[(address - memory::RAM.base) as usize..][..bytes.len()].copy_from_slice(bytes);
            } else {
                ppu.write_bytes(address, bytes);
            }
        }
        let (dma, interrupts, pads) = (Dma::default(), Interrupts::new(), Pads::default());
        Self { memory, ppu, dma, interrupts, pads, console: Vec::new(), stop: None }
    }

    /// Takes note of a blit that was done before `now`.
    #[inline(always)]
    pub fn hear_from_blitter(&mut self, now: u64, probe: &mut impl Probe) {
        self.ppu.update_blitter(now, probe);
        if self.ppu.take_blit_done() {
            self.interrupts.raise_blit_done();
        }
    }

    /// Whether the blitter may stop the machine or raise the interrupt line. If not, the owner of
    /// the bus can run past its end, and finds that out when it asks.
    #[inline(always)]
    pub fn must_watch_blitter(&self) -> bool {
        self.ppu.may_blit_fault() || self.ppu.is_blitting() && self.interrupts.awaits_blit()
    }

    /// Whether a store in `cycle` may have brought such a surprise nearer than was planned for.
    #[inline(always)]
    pub fn has_lost_horizon(&self, cycle: u64) -> bool {
        self.ppu.horizon() <= cycle + 1 && self.must_watch_blitter()
    }

    /// `limit`, or the sooner cycle up to which the blitter can surprise nobody.
    #[inline(always)]
    pub fn safe_limit(&mut self, now: u64, limit: u64) -> u64 {
        if self.must_watch_blitter() { limit.min(self.ppu.look_ahead(now)) } else { limit }
    }

    #[inline(always)]
    pub fn register(&self, offset: u32, cycle: u64) -> u32 {
        match offset {
            system::PAD => self.pads.read(cycle),
            system::BEAM => {
                let beam = Beam::at(cycle);
                BeamPosition::DOT.put(beam.dot) | BeamPosition::LINE.put(beam.line)
            }
            system::FRAME => timing::vblanks_at(cycle) as u32,
            system::IRQ_ENABLE..=system::RASTER => self.interrupts.read(offset, cycle),
            dma::SRC..=dma::GO => self.dma.register(offset),
            _ => self.ppu.register(offset),
        }
    }

    /// Writes a system or DMA register, for the cycles from `from` on. Returns whether that may
    /// change who has the bus or the interrupt line.
    pub fn set_system_register(&mut self, offset: u32, value: u32, from: u64) -> bool {
        match offset {
            system::CONSOLE => self.console.push(value as u8),
            system::EXIT => self.stop = Some(Stop::Exit(value as u8)),
            system::IRQ_ENABLE..=system::RASTER => self.interrupts.write(offset, value, from),
            _ => self.dma.set_register(offset, value),
        }
        matches!(offset, system::EXIT | system::IRQ_ENABLE..=system::RASTER | dma::GO)
    }
}

/// Whether the register at `offset` is outside the accelerator.
#[inline(always)]
pub(crate) fn is_system_register(offset: u32) -> bool {
    matches!(offset, system::CONSOLE..=system::RASTER | dma::SRC..=dma::GO)
}

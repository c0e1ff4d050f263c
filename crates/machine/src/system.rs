//! The units besides the CPU and the accelerator, and the system registers.

use slope7_ppu::scheduler::Core;
use slope7_regs::timing::{self, Beam};
use slope7_regs::{BeamPosition, dma, system};

use crate::dma::Dma;
use crate::interrupts::Interrupts;
use crate::memory::Memory;
use crate::pads::Pads;
use crate::{Probe, Rom, Stop};

pub(crate) struct System {
    pub memory: Memory,
    pub dma: Dma,
    pub interrupts: Interrupts,
    pub pads: Pads,
    pub console: Vec<u8>,
    pub stop: Option<Stop>,
}

impl System {
    pub fn new(rom: &Rom) -> Self {
        let (dma, interrupts, pads) = (Dma::default(), Interrupts::new(), Pads::default());
        Self { memory: Memory::new(rom), dma, interrupts, pads, console: Vec::new(), stop: None }
    }

    /// Raises blit done if the blitter finished before `now`.
    #[inline(always)]
    pub fn sync_blitter(&mut self, ppu: &mut Core, now: u64, probe: &mut impl Probe) {
        ppu.update_blitter(now, probe);
        if ppu.take_blit_done() {
            self.interrupts.raise_blit_done();
        }
    }

    /// Whether the blitter may fault or raise the interrupt line. If not, the owner of the bus may run
    /// past the blitter's end, which only shows when it reads `BUSY` or `IRQ_PENDING`.
    #[inline(always)]
    pub fn blitter_may_interrupt(&self, ppu: &Core) -> bool {
        ppu.may_blit_fault() || ppu.is_blitting() && self.interrupts.awaits_blit()
    }

    /// Whether a store in `cycle` has moved the blit deadline forward so far that the turn must end.
    #[inline(always)]
    pub fn has_passed_blit_deadline(&self, ppu: &Core, cycle: u64) -> bool {
        ppu.blit_deadline() <= cycle + 1 && self.blitter_may_interrupt(ppu)
    }

    /// `limit`, or the blit deadline if that matters and is sooner.
    #[inline(always)]
    pub fn limit_to_blit_deadline(&self, ppu: &mut Core, now: u64, limit: u64) -> u64 {
        if self.blitter_may_interrupt(ppu) { limit.min(ppu.update_blit_deadline(now)) } else { limit }
    }

    /// A system or DMA register as `cycle` sees it, or `None` for any other offset.
    #[inline(always)]
    pub fn register(&self, offset: u32, cycle: u64) -> Option<u32> {
        Some(match offset {
            system::PAD => self.pads.read(cycle),
            system::BEAM => {
                let beam = Beam::at(cycle);
                BeamPosition::DOT.put(beam.dot) | BeamPosition::LINE.put(beam.line)
            }
            system::FRAME => timing::vblanks_at(cycle) as u32,
            system::IRQ_ENABLE..=system::RASTER => self.interrupts.read(offset, cycle),
            dma::SRC..=dma::GO => self.dma.register(offset),
            _ => return None,
        })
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

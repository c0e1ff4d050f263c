//! The system bus: what each address reaches, and the system registers.

use slope7_cpu::{Link, Trap, Width};
use slope7_ppu::{Access, Agent, Ppu};
use slope7_regs::timing::{self, Beam};
use slope7_regs::{BeamPosition, blit, dma, memory, system};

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

/// What an aligned access reaches.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Target {
    /// ROM or RAM.
    Plain,
    Video,
    /// The palette or the sprite table.
    Table,
    Register,
    /// A store to `GO` or `LIST`.
    BlitStart,
}

impl Target {
    /// What the CPU reaches at `address`, if it may.
    #[inline(always)]
    pub fn of(address: u32, width: Width, is_store: bool) -> Option<Self> {
        if memory::REGISTERS.contains(address) {
            let starts_blit = is_store && matches!(address - memory::REGISTERS.base, blit::GO | blit::LIST);
            (width == Width::Word).then_some(if starts_blit { Self::BlitStart } else { Self::Register })
        } else if memory::VIDEO.contains(address) {
            Some(Self::Video)
        } else if memory::PALETTE.contains(address) || memory::SPRITES.contains(address) {
            Some(Self::Table)
        } else {
            (memory::RAM.contains(address) || !is_store && memory::ROM.contains(address))
                .then_some(Self::Plain)
        }
    }
}

/// Tells the probe of an access.
#[inline(always)]
fn report(
    probe: &mut impl Probe,
    agent: Agent,
    is_write: bool,
    address: u32,
    width: Width,
    value: u32,
    cycle: u64,
) {
    let value = value & u32::MAX >> (32 - 8 * width as u32);
    probe.access(Access { cycle, agent, is_write, address, bytes: width as u8, value });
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

/// The bus as its current owner, the CPU or DMA, sees it.
pub(crate) struct Bus<'a, P> {
    pub system: &'a mut System,
    pub probe: &'a mut P,
    pub owner: Agent,
}

impl<P: Probe> slope7_cpu::Bus for Bus<'_, P> {
    type Target = Target;

    #[inline(always)]
    fn fetch(&self, address: u32) -> Option<u32> {
        self.system.memory.load(address, Width::Word)
    }

    #[inline(always)]
    fn load_plain(&mut self, address: u32, width: Width, cycle: u64) -> Option<u32> {
        let value = self.system.memory.load_quickly(address, width)?;
        report(self.probe, self.owner, false, address, width, value, cycle);
        Some(value)
    }

    #[inline(always)]
    fn store_plain(&mut self, address: u32, width: Width, value: u32, cycle: u64) -> bool {
        let is_stored = self.system.memory.store(address, width, value);
        if is_stored {
            report(self.probe, self.owner, true, address, width, value, cycle);
        }
        is_stored
    }

    #[inline(always)]
    fn target(&self, address: u32, width: Width, is_store: bool) -> Option<Target> {
        Target::of(address, width, is_store)
    }

    #[inline(always)]
    fn ready(&self, target: Target, cycle: u64) -> Option<u64> {
        match target {
            Target::Video => Some(self.system.ppu.next_slot(cycle)),
            Target::BlitStart if self.system.ppu.is_blitting() => None,
            _ => Some(cycle),
        }
    }

    #[inline(always)]
    fn load(&mut self, target: Target, address: u32, width: Width, cycle: u64) -> u32 {
        let system = &mut *self.system;
        let value = match target {
            Target::Plain => system.memory.load(address, width).unwrap_or(0),
            Target::Video => system.ppu.load_video(address, width as u32, cycle, self.probe),
            Target::Table => system.ppu.load_table(address, width as u32),
            Target::Register | Target::BlitStart => system.register(address - memory::REGISTERS.base, cycle),
        };
        report(self.probe, self.owner, false, address, width, value, cycle);
        value
    }

    #[inline(always)]
    fn store(&mut self, target: Target, address: u32, width: Width, value: u32, cycle: u64) -> bool {
        let (system, offset) = (&mut *self.system, address.wrapping_sub(memory::REGISTERS.base));
        let mut must_pause = false;
        match target {
            Target::Plain => _ = system.memory.store(address, width, value),
            Target::Video => system.ppu.store_video(address, width as u32, value, cycle, self.probe),
            Target::Table => system.ppu.store_table(address, width as u32, value, cycle, self.probe),
            _ if is_system_register(offset) => {
                must_pause = system.set_system_register(offset, value, cycle + 1)
            }
            _ => {
                system.ppu.store_register(offset, value, cycle, self.probe);
                must_pause = system.ppu.horizon() <= cycle + 1;
            }
        }
        report(self.probe, self.owner, true, address, width, value, cycle);
        must_pause
    }

    #[inline(always)]
    fn waited(&mut self, cycles: std::ops::Range<u64>) {
        self.probe.waited_for_slot(cycles);
    }

    #[inline(always)]
    fn storing(&mut self, pc: u32) {
        self.probe.storing(pc);
    }

    #[inline(always)]
    fn linked(&mut self, link: Link, pc: u32, target: u32) {
        self.probe.linked(link, pc, target);
    }

    #[inline(always)]
    fn retired(&mut self, pc: u32, next: u32, cycle: u64) {
        self.probe.retired(pc, next, cycle);
    }

    #[inline(always)]
    fn trapped(&mut self, trap: Trap, handler: u32, cycle: u64) {
        self.probe.trapped(trap, handler, cycle);
    }
}

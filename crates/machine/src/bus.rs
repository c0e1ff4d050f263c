//! The system bus: what each address reaches.

use slope7_cpu::{Bus as _, Link, Trap, Width};
use slope7_ppu::scheduler::Core;
use slope7_ppu::{Access, Agent, DisplayRegisters};
use slope7_regs::memory::{self, DISPLAY_REGISTERS};
use slope7_regs::timing::DOT_CYCLES;
use slope7_regs::{blit, system};

use crate::system::{System, is_system_register};
use crate::{BusUse, Probe};

/// What an aligned access reaches.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Device {
    /// ROM or RAM.
    Memory,
    Video,
    /// The palette or the sprite table.
    Table,
    Register,
    /// A store to `GO` or `LIST`.
    BlitStart,
}

impl Device {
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
                .then_some(Self::Memory)
        }
    }
}

/// The bus as its current owner, the CPU or DMA, sees it.
pub(crate) struct Bus<'a, P> {
    pub system: &'a mut System,
    pub ppu: &'a mut Core,
    pub probe: &'a mut P,
    owner: Agent,
    /// The first cycle of this turn whose use the probe has not been told.
    unreported: u64,
}

impl<'a, P: Probe> Bus<'a, P> {
    #[inline(always)]
    pub fn new(system: &'a mut System, ppu: &'a mut Core, probe: &'a mut P, owner: Agent, now: u64) -> Self {
        Self { system, ppu, probe, owner, unreported: now }
    }

    /// An access by the owner, as the probe is told of it.
    #[inline(always)]
    fn access(&self, is_write: bool, address: u32, width: Width, value: u32, cycle: u64) -> Access {
        let value = value & u32::MAX >> (32 - 8 * width as u32);
        Access { cycle, agent: self.owner, is_write, address, bytes: width as u8, value }
    }

    /// Tells the probe what the bus did in the cycles before `end`.
    #[inline(always)]
    pub fn report_use(&mut self, end: u64, usage: BusUse) {
        if self.unreported < end {
            self.probe.bus_used(std::mem::replace(&mut self.unreported, end)..end, usage);
        }
    }

    /// A store to `GO` or `LIST` waits until the blitter is not busy. If an interrupt could be taken, it
    /// `gives_up` instead.
    #[inline(never)]
    fn wait_for_blitter(&mut self, cycle: u64, limit: u64, gives_up: bool) -> Option<u64> {
        let ppu = &mut *self.ppu;
        let end = if ppu.is_blitting() {
            ppu.wait_for_blitter(if gives_up { cycle } else { limit }, self.probe)
        } else {
            cycle
        };
        if gives_up && ppu.is_blitting() {
            return None;
        }
        self.report_use(cycle, BusUse::Cpu);
        self.report_use(end, BusUse::WaitingForBlitter);
        Some(end.max(cycle))
    }

    /// [`slope7_cpu::Bus::store_device`] for video memory.
    #[inline(never)]
    fn store_video_word(&mut self, pc: u32, address: u32, value: u32, cycle: u64, spare: u64) -> Option<u64> {
        if spare < DOT_CYCLES || self.system.blitter_may_interrupt(self.ppu) {
            return None;
        }
        let slot = self.wait_for(Device::Video, cycle, u64::MAX, false)?;
        self.probe.storing(pc);
        self.store(Device::Video, address, Width::Word, value, slot);
        Some(slot - cycle)
    }

    /// Brings the blitter up to `cycle` if the register at `offset` depends on it.
    #[inline(always)]
    fn sync_register(&mut self, offset: u32, cycle: u64) {
        if matches!(offset, blit::BUSY | system::IRQ_PENDING) {
            self.system.sync_blitter(self.ppu, cycle, self.probe);
            self.ppu.update_blit_deadline(cycle);
        }
    }
}

impl<P: Probe> slope7_cpu::Bus for Bus<'_, P> {
    type Device = Device;
    /// A probe that follows every transfer is too slow to gain from pairs.
    const RUNS_PAIRS: bool = !P::WANTS_TRANSFERS;

    #[inline(always)]
    fn fetch(&self, address: u32) -> Option<u32> {
        self.system.memory.load(address, Width::Word)
    }

    #[inline(always)]
    fn load_memory(&mut self, address: u32, width: Width, cycle: u64) -> Option<u32> {
        let value = self.system.memory.load_stored(address, width)?;
        self.probe.memory_access(self.access(false, address, width, value, cycle));
        Some(value)
    }

    #[inline(always)]
    fn store_ram(&mut self, address: u32, width: Width, value: u32, cycle: u64) -> bool {
        let is_stored = self.system.memory.store(address, width, value);
        if is_stored {
            self.probe.memory_access(self.access(true, address, width, value, cycle));
        }
        is_stored
    }

    #[inline(always)]
    fn load_register(&mut self, address: u32, cycle: u64) -> Option<u32> {
        let is_register = memory::REGISTERS.contains(address) && Width::Word.aligns(address);
        is_register.then(|| self.load(Device::Register, address, Width::Word, cycle))
    }

    #[inline(always)]
    fn store_simple_register(&mut self, pc: u32, address: u32, value: u32, cycle: u64) -> bool {
        if !self.ppu.try_store_shape_register(address.wrapping_sub(memory::REGISTERS.base), value) {
            return false;
        }
        self.probe.storing(pc);
        self.probe.shape_access(self.access(true, address, Width::Word, value, cycle));
        true
    }

    #[inline(always)]
    fn store_device(&mut self, pc: u32, address: u32, value: u32, cycle: u64, spare: u64) -> Option<u64> {
        let offset = address.wrapping_sub(memory::REGISTERS.base);
        if !Width::Word.aligns(address) {
            return None;
        } else if memory::VIDEO.contains(address) {
            return self.store_video_word(pc, address, value, cycle, spare);
        }
        let may_move_blit_end = DisplayRegisters::affects_port(offset) && self.ppu.is_blitting();
        if !DISPLAY_REGISTERS.contains(&offset) || may_move_blit_end {
            return None;
        }
        self.probe.storing(pc);
        self.ppu.store_register(offset, value, cycle, self.probe);
        self.probe.access(self.access(true, address, Width::Word, value, cycle));
        Some(0)
    }

    #[inline(always)]
    fn device_at(&self, address: u32, width: Width, is_store: bool) -> Option<Device> {
        Device::of(address, width, is_store)
    }

    #[inline(always)]
    fn wait_for(&mut self, device: Device, cycle: u64, limit: u64, gives_up: bool) -> Option<u64> {
        match device {
            Device::Video => {
                let slot = self.ppu.next_slot(cycle).min(limit);
                if slot > cycle {
                    self.probe.waited_for_slot(cycle..slot);
                }
                Some(slot)
            }
            Device::BlitStart => self.wait_for_blitter(cycle, limit, gives_up),
            _ => Some(cycle),
        }
    }

    #[inline(always)]
    fn load(&mut self, device: Device, address: u32, width: Width, cycle: u64) -> u32 {
        self.sync_register(address.wrapping_sub(memory::REGISTERS.base), cycle);
        let system = &mut *self.system;
        let value = match device {
            Device::Memory => system.memory.load(address, width).unwrap_or(0),
            Device::Video => self.ppu.load_video(address, width as u32, cycle, self.probe),
            Device::Table => self.ppu.load_table(address, width as u32),
            Device::Register | Device::BlitStart => {
                let offset = address - memory::REGISTERS.base;
                system.register(offset, cycle).unwrap_or_else(|| self.ppu.register(offset))
            }
        };
        self.probe.access(self.access(false, address, width, value, cycle));
        value
    }

    #[inline(always)]
    fn store(&mut self, device: Device, address: u32, width: Width, value: u32, cycle: u64) -> bool {
        let offset = address.wrapping_sub(memory::REGISTERS.base);
        if device == Device::Register {
            self.sync_register(offset, cycle);
        }
        let system = &mut *self.system;
        let mut must_pause = false;
        match device {
            Device::Memory => _ = system.memory.store(address, width, value),
            Device::Table => self.ppu.store_table(address, width as u32, value, cycle, self.probe),
            Device::Video => {
                self.ppu.store_video(address, width as u32, value, cycle, self.probe);
                must_pause = system.has_passed_blit_deadline(self.ppu, cycle);
            }
            _ if is_system_register(offset) => {
                must_pause = system.set_system_register(offset, value, cycle + 1)
            }
            _ => {
                self.ppu.store_register(offset, value, cycle, self.probe);
                must_pause = system.has_passed_blit_deadline(self.ppu, cycle);
            }
        }
        self.probe.access(self.access(true, address, width, value, cycle));
        must_pause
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
    fn watches_stack(&self, to: u32) -> bool {
        self.probe.watches_stack(to)
    }

    #[inline(always)]
    fn stack_moved(&mut self, pc: u32, reads_sp: bool, from: u32, to: u32, cycle: u64) {
        self.probe.stack_moved(pc, reads_sp, from, to, cycle);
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

//! The debugger's probe. It tracks the call stack, dropped frames and the code that started each DMA
//! transfer, HDMA channel and blit. It checks for mistakes, and passes all events on to a [`Sink`].

mod calls;
mod lag;

use std::ops::Range;

use slope7_machine::cpu::{Link, Trap};
use slope7_machine::ppu::{self, Access, Agent, BlitPixel, DisplayRegisters, Shape};
use slope7_machine::{BusUse, Machine, Probe};
use slope7_regs::memory::{REGISTERS, ROM, SPRITES};
use slope7_regs::timing::next_vblank;
use slope7_regs::{DmaMode, blit, dma, hdma_channel};

pub use calls::{Depth, Site};

use crate::warnings::{Mistake, Rules};
use crate::{BusOwner, Transfer, What};

/// One shape that the blitter drew.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Blit {
    /// Its registers.
    pub shape: Shape,
    /// The address of its header, if it came from a list.
    pub command: Option<u32>,
    /// The cycle of its first slot.
    pub start: u64,
    /// The cycle after its last slot, if that is known yet.
    pub end: Option<u64>,
    /// The store to `GO` or `LIST` that started it.
    pub site: Site,
    /// The cycle of that store.
    pub ordered: u64,
}

impl Blit {
    /// The slots that it takes, without the list's words.
    pub fn slots(&self) -> u64 {
        u64::from(Shape::SETUP_SLOTS) + self.shape.drawn_rows().map(|row| u64::from(row.slots)).sum::<u64>()
    }

    /// Its pixels inside the clip rectangle.
    pub fn pixels(&self) -> u64 {
        self.shape.drawn_rows().map(|row| u64::from(row.count)).sum()
    }
}

/// The code that started each unit's work. Snapshots hold it, so it is right after a step back.
#[derive(Clone, Debug, Default)]
pub(crate) struct Context {
    pub calls: calls::Calls,
    /// The CPU's latest store to anything but RAM.
    pub store_pc: u32,
    /// The latest store to `GO` or `LIST`, and its cycle.
    pub blit_store: (Site, u64),
    /// The shape being drawn.
    pub blit: Option<Blit>,
    dma_store: Site,
    /// `DMA_SRC`, `DMA_DST` and `DMA_COUNT` as they will be once any transfer is over.
    dma: Transfer,
    /// The latest stores to each channel's `TABLE` and `DST`.
    hdma_tables: [Site; 8],
    pub hdma_targets: [Site; 8],
    /// Who last wrote the sprite table.
    pub sprites: Site,
}

impl Context {
    /// The code that made `agent` do what it is doing. The CPU is taken to be at `pc`.
    #[inline]
    pub fn site(&self, agent: Agent, pc: u32) -> Site {
        match agent {
            Agent::Cpu => self.calls.site(pc),
            Agent::Dma => self.dma_store,
            Agent::Hdma(channel) => self.hdma_tables[usize::from(channel) % 8],
            Agent::Blitter => self.blit_store.0,
        }
    }

    /// Notes the CPU's store to a register, and returns the DMA transfer that it starts, if any.
    #[inline]
    fn note_register(&mut self, offset: u32, value: u32, cycle: u64) -> Option<Transfer> {
        let site = || self.calls.site(self.store_pc);
        let channels = &hdma_channel::BLOCK;
        let (channel, register) =
            (offset.wrapping_sub(channels.base) / channels.stride, offset % channels.stride);
        match offset {
            blit::GO | blit::LIST => self.blit_store = (site(), cycle),
            dma::SRC => self.dma.source = value,
            dma::DST => self.dma.target = value,
            dma::COUNT => self.dma.count = value,
            dma::GO if self.dma.count != 0 => {
                let transfer = Transfer { mode: DmaMode::from_bits_truncate(value), ..self.dma };
                (self.dma_store, self.dma) = (site(), transfer.finished());
                if SPRITES.contains(transfer.target) {
                    self.sprites = self.dma_store;
                }
                return Some(transfer);
            }
            _ if channel >= channels.count => {}
            _ if register == hdma_channel::TABLE => self.hdma_tables[channel as usize] = site(),
            _ if register == hdma_channel::DST => self.hdma_targets[channel as usize] = site(),
            _ => {}
        }
        None
    }
}

/// Receives the events of a run. Each use, such as a frame's record or a profile, keeps those that it needs.
#[allow(unused_variables)]
pub(crate) trait Sink {
    const WANTS_PIXELS: bool = false;
    const WANTS_TRANSFERS: bool = true;

    fn mistake(&mut self, cycle: u64, mistake: Mistake, site: Site);
    fn event(&mut self, cycle: u64, what: What, context: &Context) {}
    fn access(&mut self, access: Access, context: &Context) {}
    fn retired(&mut self, pc: u32, next: u32, cycle: u64, context: &Context) {}
    fn frame_dropped(&mut self, frame: u64) {}
    fn line_started(&mut self, registers: &DisplayRegisters) {}
    fn bus_used(&mut self, cycles: Range<u64>, owner: BusOwner) {}
    fn waited_for_slot(&mut self, cycles: Range<u64>) {}
    fn blit_pixel(&mut self, pixel: BlitPixel, context: &Context) {}

    fn wants_pixels_of(&self, shape: &Shape) -> bool {
        false
    }
}

/// What the probe remembers from one part of a run to the next.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tracker {
    pub context: Context,
    pub lag: lag::Lag,
    rules: Rules,
}

impl Tracker {
    /// Runs `machine` until `cycle`, telling `sink`.
    pub fn run(&mut self, machine: &mut Machine, cycle: u64, sink: &mut impl Sink) {
        self.rules.stack.prepare(machine);
        if !machine.is_transferring() {
            let register = |offset| machine.peek_word(REGISTERS.base + offset).unwrap_or(0);
            let [source, target, count] = [dma::SRC, dma::DST, dma::COUNT].map(register);
            self.context.dma = Transfer { source, target, count, mode: DmaMode::empty() };
        }
        loop {
            let (Self { context, lag, rules }, vblank) = (&mut *self, next_vblank(machine.cycle()));
            let stop = machine.run_probed(cycle.min(vblank), &mut Observer { context, lag, rules, sink });
            if stop.is_none()
                && machine.cycle() == vblank
                && lag.judge(machine, context.calls.is_in_handler())
            {
                sink.frame_dropped(machine.frames());
            }
            if stop.is_some() || machine.cycle() >= cycle {
                return;
            }
        }
    }
}

struct Observer<'a, S> {
    context: &'a mut Context,
    lag: &'a mut lag::Lag,
    rules: &'a mut Rules,
    sink: &'a mut S,
}

impl<S: Sink> Observer<'_, S> {
    /// A write to the palette, the sprite table or a register that is not part of a shape.
    #[inline(always)]
    fn device_written(&mut self, access: Access) {
        // Most are HDMA's, and need no more than this.
        if access.agent == Agent::Cpu || self.rules.may_be_mistake(access) || SPRITES.contains(access.address)
        {
            self.follow_write(access);
        }
    }

    #[inline(never)]
    fn follow_write(&mut self, access: Access) {
        if access.agent == Agent::Cpu
            && let offset @ blit::GO..REGISTER_END = access.address - REGISTERS.base
            && let Some(transfer) = self.context.note_register(offset, access.value, access.cycle)
        {
            self.sink.event(access.cycle, What::Transfer(transfer), self.context);
        }
        if SPRITES.contains(access.address) {
            self.context.sprites = self.context.site(access.agent, self.context.store_pc);
        }
        self.rules.check_write(access, self.context, self.sink);
    }
}

const REGISTER_END: u32 = REGISTERS.size;

impl<S: Sink> ppu::Probe for Observer<'_, S> {
    const WANTS_PIXELS: bool = S::WANTS_PIXELS;
    const WANTS_TRANSFERS: bool = S::WANTS_TRANSFERS;

    #[inline(always)]
    fn wants_pixels_of(&self, shape: &Shape) -> bool {
        self.sink.wants_pixels_of(shape)
    }

    #[inline(always)]
    fn access(&mut self, access: Access) {
        let register = access.address.wrapping_sub(REGISTERS.base);
        if access.agent == Agent::Blitter {
            self.sink.access(access, self.context);
            self.rules.check_list_word(access.cycle, self.context, self.sink);
        } else if access.address >= ROM.base {
            self.memory_access(access);
        } else if access.is_write && (blit::CTRL..=blit::V_ROW).contains(&register) {
            self.shape_access(access);
        } else {
            self.sink.access(access, self.context);
            if access.is_write {
                self.device_written(access);
            } else if register < REGISTERS.size && !self.context.calls.is_in_handler() {
                self.lag.note_read(register, access.cycle);
            }
        }
    }

    #[inline]
    fn line_started(&mut self, _: u64, line: u8, registers: &DisplayRegisters) {
        self.rules.start_line(line, registers);
        self.sink.line_started(registers);
    }

    fn sprites_dropped(&mut self, cycle: u64, line: u8, first: u8) {
        self.rules.check_dropped_sprites(cycle, line, first, self.context, self.sink);
    }

    #[inline(always)]
    fn hdma_turn(&mut self, channel: u8, cycles: Range<u64>) {
        self.sink.bus_used(cycles, BusOwner::Hdma(channel));
    }

    fn shape_started(&mut self, start: u64, shape: &Shape, command: Option<u32>) {
        let (site, ordered) = self.context.blit_store;
        let blit = self.context.blit.insert(Blit { shape: *shape, command, start, end: None, site, ordered });
        self.rules.check_shape(blit, self.sink);
        self.sink.event(start, What::ShapeStarted, self.context);
    }

    #[inline(always)]
    fn blit_pixel(&mut self, pixel: BlitPixel) {
        self.sink.blit_pixel(pixel, self.context);
    }

    #[inline]
    fn shape_finished(&mut self, cycle: u64) {
        self.sink.event(cycle, What::ShapeFinished, self.context);
        self.context.blit = None;
    }

    #[inline]
    fn blit_done(&mut self, cycle: u64) {
        self.rules.end_list();
        self.sink.event(cycle, What::BlitDone, self.context);
    }
}

impl<S: Sink> Probe for Observer<'_, S> {
    #[inline(always)]
    fn bus_used(&mut self, cycles: Range<u64>, usage: BusUse) {
        if usage == BusUse::Asleep {
            self.lag.note_sleep(&cycles);
        }
        self.sink.bus_used(cycles, usage.into());
    }

    #[inline(always)]
    fn waited_for_slot(&mut self, cycles: Range<u64>) {
        self.sink.waited_for_slot(cycles);
    }

    #[inline(always)]
    fn storing(&mut self, pc: u32) {
        self.context.store_pc = pc;
    }

    #[inline(always)]
    fn memory_access(&mut self, access: Access) {
        self.sink.access(access, self.context);
        if access.is_write {
            self.rules.stack.note_store(access.address, access.value);
        }
    }

    #[inline(always)]
    fn shape_access(&mut self, access: Access) {
        self.sink.access(access, self.context);
        self.rules.shapes.note_write(access.address - REGISTERS.base, access.value, self.context);
    }

    #[inline(always)]
    fn watches_stack(&self, to: u32) -> bool {
        self.rules.stack.watches(to)
    }

    fn stack_moved(&mut self, pc: u32, reads_sp: bool, from: u32, to: u32, cycle: u64) {
        if let Some(mistake) = self.rules.stack.check_move(pc, reads_sp, from, to) {
            self.sink.mistake(cycle, mistake, self.context.calls.site_without_repeats(pc));
        }
    }

    #[inline(always)]
    fn linked(&mut self, link: Link, pc: u32, target: u32) {
        self.context.calls.follow(link, pc, target);
    }

    #[inline(always)]
    fn retired(&mut self, pc: u32, next: u32, cycle: u64) {
        self.sink.retired(pc, next, cycle, self.context);
    }

    fn trapped(&mut self, trap: Trap, handler: u32, cycle: u64) {
        if !self.context.calls.is_in_handler() {
            self.lag.note_trap(cycle, trap.pc);
        }
        self.context.calls.enter(trap.pc, true);
        let depth = self.context.calls.depth;
        self.sink.event(cycle, What::Trap { trap, handler, depth }, self.context);
    }
}

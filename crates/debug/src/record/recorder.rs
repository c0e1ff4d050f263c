//! The sink that records a frame.

use std::ops::Range;
use std::sync::OnceLock;

use slope7_machine::ppu::{Access, Agent, BlitPixel, DisplayRegisters, Shape};
use slope7_regs::blit;
use slope7_regs::memory::{DISPLAY_REGISTERS, REGISTERS, VIDEO};
use slope7_regs::timing::{FRAME_CYCLES, HEIGHT};

use super::owners::PortUse;
use super::{BusOwner, FrameRecord, Span};
use crate::events::{Filter, Log};
use crate::history::{Inputs, Replica};
use crate::tracker::{Context, Sink};
use crate::{Mistake, Site, What};

/// Room for a busy frame's events, which saves moving them as they come.
const USUAL_EVENTS: usize = 1 << 15;

pub(super) struct Recorder<'a> {
    log: Log<'a>,
    bus: Vec<Span>,
    lines: Vec<DisplayRegisters>,
    registers: DisplayRegisters,
    port: PortUse,
    slot_waits: u64,
}

impl Recorder<'_> {
    /// Runs `replica` until `end`, which lies in its frame or ends it.
    pub fn record(replica: &mut Replica, end: u64, filter: &Filter, inputs: &Inputs) -> FrameRecord {
        let (start, ppu) = (replica.cycle(), replica.machine.ppu());
        let (frame, first_registers) = (start / FRAME_CYCLES, ppu.display_registers().clone());
        let mut log = Log::new(filter, replica);
        log.events.reserve(USUAL_EVENTS);
        let mut recorder = Recorder {
            log,
            bus: Vec::new(),
            lines: Vec::with_capacity(HEIGHT),
            registers: first_registers.clone(),
            port: PortUse {
                loads: vec![(start, first_registers.port())],
                blitter: Vec::from_iter(ppu.is_blitting().then_some(start..u64::MAX)),
                accesses: Vec::new(),
            },
            slot_waits: 0,
        };
        replica.run(end, inputs, &mut recorder);

        let Recorder { mut log, bus, mut lines, mut port, slot_waits, .. } = recorder;
        let cycles = start..replica.cycle();
        log.finish(cycles.end);
        if let Some(last) = port.blitter.last_mut() {
            last.end = last.end.min(cycles.end);
        }
        // A session that began in mid-frame has not seen the lines before.
        let unseen = (start % FRAME_CYCLES).div_ceil(slope7_regs::timing::LINE_CYCLES) as usize;
        lines.splice(..0, std::iter::repeat_n(first_registers, unseen.min(HEIGHT)));
        let Log { events, blits, .. } = log;
        FrameRecord { frame, cycles, events, blits, bus, lines, port, slot_waits, owners: OnceLock::new() }
    }

    #[inline]
    fn register_written(&mut self, offset: u32, value: u32, from: u64) {
        if DISPLAY_REGISTERS.contains(&offset) {
            self.registers.set(offset, value);
            let port = self.registers.port();
            if self.port.loads.last().is_some_and(|&(_, last)| last != port) {
                self.port.loads.push((from, port));
            }
        } else if matches!(offset, blit::GO | blit::LIST) {
            self.port.blitter.push(from..u64::MAX);
        }
    }
}

impl Sink for Recorder<'_> {
    const WANTS_PIXELS: bool = true;

    fn mistake(&mut self, cycle: u64, mistake: Mistake, site: Site) {
        self.log.mistake(cycle, mistake, site);
    }

    fn event(&mut self, cycle: u64, what: What, context: &Context) {
        if let (What::BlitDone, Some(busy)) = (what, self.port.blitter.last_mut()) {
            busy.end = cycle + 1;
        }
        self.log.event(cycle, what, context);
    }

    #[inline(always)]
    fn access(&mut self, access: Access, context: &Context) {
        self.log.access(access, context);
        if VIDEO.contains(access.address) && access.agent != Agent::Blitter {
            self.port.accesses.push((access.cycle, access.agent));
        } else if access.is_write && REGISTERS.contains(access.address) {
            self.register_written(access.address - REGISTERS.base, access.value, access.cycle + 1);
        }
    }

    #[inline(always)]
    fn retired(&mut self, pc: u32, next: u32, cycle: u64, context: &Context) {
        self.log.retired(pc, next, cycle, context);
    }

    fn line_started(&mut self, registers: &DisplayRegisters) {
        self.lines.push(registers.clone());
    }

    #[inline]
    fn bus_used(&mut self, cycles: Range<u64>, owner: BusOwner) {
        match self.bus.last_mut() {
            Some(last) if last.owner == owner => last.cycles.end = cycles.end,
            _ if cycles.is_empty() => {}
            _ => self.bus.push(Span { cycles, owner }),
        }
    }

    #[inline(always)]
    fn waited_for_slot(&mut self, cycles: Range<u64>) {
        self.slot_waits += cycles.end - cycles.start;
    }

    #[inline(always)]
    fn wants_pixels_of(&self, shape: &Shape) -> bool {
        self.log.wants_pixels_of(shape)
    }

    #[inline(always)]
    fn blit_pixel(&mut self, pixel: BlitPixel, context: &Context) {
        self.log.blit_pixel(pixel, context);
    }
}

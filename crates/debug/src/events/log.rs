//! Collecting the events of a stretch of a run, in order.

use std::mem::discriminant;
use std::ops::{Range, RangeInclusive};

use slope7_machine::ppu::{Access, Agent, BlitPixel, Shape};
use slope7_regs::memory::{REGISTERS, VIDEO};
use slope7_regs::timing::{
    Beam, DOT_CYCLES, FRAME_CYCLES, FRAME_LINES, HBLANK_START, HEIGHT, LINE_CYCLES, LINE_DOTS, VBLANK_START,
};
use slope7_regs::{BeamPosition, BlitCtrl, Irq, system};

use super::{Event, What};
use crate::history::{Inputs, Replica};
use crate::tracker::{Context, Sink};
use crate::{Blit, Mistake, Site};

const IRQ_ENABLE: u32 = REGISTERS.base + system::IRQ_ENABLE;
const RASTER: u32 = REGISTERS.base + system::RASTER;

/// The instructions to log.
#[derive(Clone, Debug, Default)]
pub(crate) enum Instructions {
    #[default]
    None,
    /// Those that are followed by one at any of these sorted addresses.
    Before(Vec<u32>),
    All,
}

/// Which of the frequent events to log. The rare ones always are.
#[derive(Clone, Debug, Default)]
pub(crate) struct Filter {
    pub instructions: Instructions,
    pub reads: Vec<RangeInclusive<u32>>,
    pub writes: Vec<RangeInclusive<u32>>,
    /// Only these make accesses, unless there are none.
    pub agents: Vec<Agent>,
    /// The blitter's pixels count as accesses.
    pub pixels: bool,
}

impl Filter {
    #[inline(always)]
    fn takes(&self, Access { agent, is_write, address, bytes, .. }: Access) -> bool {
        let ranges = if is_write { &self.writes } else { &self.reads };
        ranges.iter().any(|range| address <= *range.end() && address + u32::from(bytes) > *range.start())
            && is_among(agent, &self.agents)
    }

    /// Whether any pixel of `shape` may be taken.
    fn may_take(&self, shape: &Shape) -> bool {
        let in_video =
            |range: &&RangeInclusive<u32>| *range.start() < VIDEO.end() && *range.end() >= VIDEO.base;
        let writes = |range: &RangeInclusive<u32>| {
            shape.drawn_rows().filter(|row| row.count != 0).any(|row| {
                let reach = i64::from(row.step) * i64::from(row.count - 1);
                let lowest = row.target.wrapping_add(reach.min(0) as u32);
                u64::from(range.end().wrapping_sub(lowest) % VIDEO.size)
                    <= reach.unsigned_abs() + u64::from(range.end() - range.start())
            })
        };
        self.pixels
            && (self.reads.iter().any(|range| in_video(&range))
                || self.writes.iter().filter(in_video).any(writes))
    }
}

/// Whether `agents` has `agent`, or is empty. Any HDMA channel stands for all.
#[inline(always)]
pub(crate) fn is_among(agent: Agent, agents: &[Agent]) -> bool {
    agents.is_empty() || agents.iter().any(|other| discriminant(other) == discriminant(&agent))
}

pub(crate) struct Log<'a> {
    filter: &'a Filter,
    pub events: Vec<Event>,
    /// The shapes that were drawn, wholly or in part.
    pub blits: Vec<Blit>,
    /// Events that were reported after later ones.
    late: Vec<Event>,
    pc: u32,
    /// The addresses that DMA and HDMA read last.
    sources: [Option<u32>; 2],
    wants_pixels: bool,
    /// `IRQ_ENABLE` and `RASTER`, from each cycle in which one of them changed.
    interrupt_settings: Vec<(u64, Irq, u32)>,
}

impl<'a> Log<'a> {
    /// An empty log that goes on from where `replica` is.
    pub fn new(filter: &'a Filter, replica: &Replica) -> Self {
        let (machine, blit) = (&replica.machine, replica.tracker.context.blit);
        let [enabled, raster] = [IRQ_ENABLE, RASTER].map(|address| machine.peek_word(address).unwrap_or(0));
        Self {
            filter,
            events: Vec::new(),
            late: Vec::new(),
            blits: blit.into_iter().collect(),
            pc: machine.cpu().pc(),
            sources: [None; 2],
            // A shape that was under way in a saved state is not known.
            wants_pixels: blit.map_or(filter.pixels, |blit| filter.may_take(&blit.shape)),
            interrupt_settings: vec![(machine.cycle(), Irq::from_bits_truncate(enabled), raster)],
        }
    }

    /// Runs `replica` until `cycle`, and logs that.
    pub fn of(filter: &'a Filter, replica: &mut Replica, cycle: u64, inputs: &Inputs) -> Self {
        let mut log = Self::new(filter, replica);
        replica.run(cycle, inputs, &mut log);
        log.finish(replica.cycle());
        log
    }

    /// Adds the pictures and interrupts before `end`, which the machine does not report, and sorts the events.
    pub fn finish(&mut self, end: u64) {
        let settings = std::mem::take(&mut self.interrupt_settings);
        let enabled_in = |cycle: u64| settings[settings.partition_point(|&(from, ..)| from <= cycle) - 1].1;
        let done = self
            .events
            .iter()
            .chain(&self.late)
            .filter(|event| matches!(event.what, What::BlitDone))
            .map(|event| event.cycle + 1);
        let mut raised: Vec<_> = done
            .filter(|&cycle| enabled_in(cycle).contains(Irq::BLIT))
            .map(|cycle| (cycle, Irq::BLIT))
            .collect();
        for (index, &(from, enabled, raster)) in settings.iter().enumerate() {
            let cycles = from..settings.get(index + 1).map_or(end, |&(next, ..)| next);
            for cause in enabled {
                raised.extend(occurrences(cause, raster, cycles.clone()).map(|cycle| (cycle, cause)));
            }
        }
        let pictures =
            every(FRAME_CYCLES, VBLANK_START, settings[0].0..end).map(|cycle| (cycle, What::PictureDone));
        let raised = raised.into_iter().map(|(cycle, cause)| (cycle, What::Interrupt(cause)));
        let early = pictures.chain(raised).map(|(cycle, what)| Event { cycle, what, site: Site::default() });
        let mut others: Vec<_> = early.chain(self.late.drain(..)).collect();
        others.sort_by_key(|event| event.cycle);
        merge(&mut self.events, &others);
    }

    #[inline(always)]
    fn push(&mut self, event: Event) {
        let is_late = self.events.last().is_some_and(|last| last.cycle > event.cycle);
        if is_late { self.late.push(event) } else { self.events.push(event) }
    }

    /// Whether `access` is logged.
    #[inline(always)]
    pub fn takes(&self, access: Access) -> bool {
        self.filter.takes(access)
    }

    /// The shape that was being drawn in `cycle`.
    pub fn blit_at(&self, cycle: u64) -> Option<&Blit> {
        self.blits[..self.blits.partition_point(|blit| blit.start <= cycle)].last()
    }

    #[inline(never)]
    fn push_access(&mut self, access: Access, from: Option<u32>, context: &Context) {
        let site = context.site(access.agent, self.pc);
        self.push(Event { cycle: access.cycle, what: What::Access { access, from }, site });
    }

    #[cold]
    fn change_interrupts(&mut self, Access { cycle, address, value, .. }: Access) {
        let Some(&(_, enabled, raster)) = self.interrupt_settings.last() else { return };
        let (enabled, raster) =
            if address == RASTER { (enabled, value) } else { (Irq::from_bits_truncate(value), raster) };
        self.interrupt_settings.push((cycle + 1, enabled, raster));
    }
}

/// Merges `others` into `events`, both in order, from the back. In a cycle, `others` come first.
fn merge(events: &mut Vec<Event>, others: &[Event]) {
    let mut end = events.len();
    events.extend_from_slice(others);
    for (before, other) in others.iter().enumerate().rev() {
        let start =
            events[..end].iter().rposition(|event| event.cycle < other.cycle).map_or(0, |last| last + 1);
        events.copy_within(start..end, start + before + 1);
        (events[start + before], end) = (*other, start);
    }
}

/// The cycles among `cycles` in which the beam raises `cause`.
fn occurrences(cause: Irq, raster: u32, cycles: Range<u64>) -> impl Iterator<Item = u64> {
    let [line, dot] = [BeamPosition::LINE, BeamPosition::DOT].map(|field| u64::from(field.get(raster)));
    let (offset, period) = match cause {
        Irq::VBLANK => (Some(VBLANK_START), FRAME_CYCLES),
        Irq::HBLANK => (Some(HBLANK_START), LINE_CYCLES),
        Irq::RASTER => (
            (line < FRAME_LINES && dot < LINE_DOTS).then_some(line * LINE_CYCLES + dot * DOT_CYCLES),
            FRAME_CYCLES,
        ),
        _ => (None, 1),
    };
    let all = offset.into_iter().flat_map(move |offset| every(period, offset, cycles.clone()));
    all.filter(move |&cycle| cause != Irq::HBLANK || (Beam::at(cycle).line as usize) < HEIGHT)
}

/// The cycles among `cycles` that lie `offset` into a `period`.
pub(crate) fn every(period: u64, offset: u64, cycles: Range<u64>) -> impl Iterator<Item = u64> {
    (cycles.start + (offset + period - cycles.start % period) % period..cycles.end).step_by(period as usize)
}

impl Sink for Log<'_> {
    const WANTS_PIXELS: bool = true;

    fn mistake(&mut self, cycle: u64, mistake: Mistake, site: Site) {
        self.push(Event { cycle, what: What::Mistake(mistake), site });
    }

    fn event(&mut self, cycle: u64, what: What, context: &Context) {
        let site = match what {
            What::Trap { trap, handler, .. } => {
                self.pc = handler;
                Site::at(trap.pc)
            }
            What::Transfer(_) => context.site(Agent::Dma, self.pc),
            _ => context.site(Agent::Blitter, self.pc),
        };
        match (what, context.blit, self.blits.last_mut()) {
            (What::ShapeStarted, Some(blit), _) => {
                self.wants_pixels = self.filter.may_take(&blit.shape);
                self.blits.push(blit);
            }
            (What::ShapeFinished, _, Some(blit)) => blit.end = Some(cycle + 1),
            _ => {}
        }
        self.push(Event { cycle, what, site });
    }

    #[inline(always)]
    fn access(&mut self, access: Access, context: &Context) {
        let source = match access.agent {
            Agent::Dma => Some(&mut self.sources[0]),
            Agent::Hdma(_) => Some(&mut self.sources[1]),
            _ => None,
        };
        let from =
            source.and_then(|source| std::mem::replace(source, (!access.is_write).then_some(access.address)));
        if self.filter.takes(access) {
            self.push_access(access, from.filter(|_| access.is_write), context);
        }
        if access.is_write && matches!(access.address, IRQ_ENABLE | RASTER) {
            self.change_interrupts(access);
        }
    }

    #[inline(always)]
    fn retired(&mut self, pc: u32, next: u32, cycle: u64, context: &Context) {
        self.pc = next;
        let is_wanted = match &self.filter.instructions {
            Instructions::None => false,
            Instructions::Before(addresses) => addresses.binary_search(&next).is_ok(),
            Instructions::All => true,
        };
        if is_wanted {
            self.push(Event {
                cycle,
                what: What::Instruction { pc, next, depth: context.calls.depth },
                site: Site::at(pc),
            });
        }
    }

    #[inline(always)]
    fn wants_pixels_of(&self, _: &Shape) -> bool {
        self.wants_pixels
    }

    #[inline]
    fn blit_pixel(&mut self, BlitPixel { cycle, target, source, value }: BlitPixel, context: &Context) {
        let access = |is_write, address, value: u8| Access {
            cycle,
            agent: Agent::Blitter,
            is_write,
            address,
            bytes: 1,
            value: value.into(),
        };
        let color = context.blit.map_or(0, |blit| blit.shape.mode().get(BlitCtrl::COLOR) as u8);
        let read =
            source.map(|source| access(false, source, value.map_or(0, |value| value.wrapping_sub(color))));
        for access in [read, value.map(|value| access(true, target, value))].into_iter().flatten() {
            if self.filter.takes(access) {
                self.push_access(access, source.filter(|_| access.is_write), context);
            }
        }
    }
}

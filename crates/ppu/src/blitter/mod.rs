//! The trapezoid blitter: its registers, its lists, and what it spends each slot on.
//!
//! [`shape`] has the manual's rules for one shape, [`rows`] spends slots on it, and [`paint`] draws.

mod bounds;
mod forecast;
mod geometry;
mod paint;
mod queue;
mod rows;
mod shape;
mod slots;
mod state;
mod transpose;

use std::ops::Range;

use slope7_regs::{BlitStatus, ListHeader, blit, memory};

pub(crate) use forecast::{BlitFootprint, Forecast};
pub use geometry::DrawnRow;
use geometry::Geometry;
pub(crate) use queue::Queue;
use shape::SHAPE_SETUP;
pub use shape::Shape;
use slots::Slots;

use crate::display::Display;
use crate::video::{self, Extent, VideoMemory};
use crate::{Access, Agent, BusFault, Probe, Rule};

/// `Shape`'s words as registers: each one's reset value and the bits that it keeps.
const SHAPE_REGISTERS: [(u32, u32); 21] = {
    let (mut table, mut index) = ([(0, u32::MAX); 21], 0);
    while index < 20 {
        table[index] = (blit::BLOCK.registers[index].reset, blit::BLOCK.registers[index].mask());
        index += 1;
    }
    table
};

/// What the blitter does in its next slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Phase {
    Idle,
    Faulted(BusFault),
    /// Reads a command's header.
    Header,
    /// Reads the word for the lowest bit that is left in this header.
    Load(u32),
    Setup {
        spent: u32,
    },
    Row {
        row: u32,
        spent: u32,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct List {
    /// The address of the current command's header, and of the next word.
    command: u32,
    next: u32,
}

impl List {
    #[inline(always)]
    fn read(&mut self, video: &VideoMemory) -> u32 {
        let word = u32::from_le_bytes(video.array(self.next));
        self.next = memory::VIDEO.base | (self.next + 4) & video::MASK;
        word
    }
}

impl Phase {
    /// What follows reading `word` from a list. A header of 0 ends it. Otherwise one word follows for each
    /// of the header's bits 0–19, lowest first, which goes into `shape`; then bit 31 draws.
    #[inline(always)]
    fn after_word(self, word: u32, shape: &mut Shape) -> Self {
        let header = match self {
            Self::Load(header) => {
                let index = header.trailing_zeros() as usize;
                shape.words_mut()[index] = word & SHAPE_REGISTERS[index].1;
                header & (header - 1)
            }
            _ if word == 0 => return Self::Idle,
            _ => word,
        };
        match ListHeader::from_bits_retain(header) {
            rest if rest.get(ListHeader::LOAD) != 0 => Self::Load(header),
            rest if rest.contains(ListHeader::DRAW) => Self::Setup { spent: 0 },
            _ => Self::Header,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Blitter {
    registers: Shape,
    working: Shape,
    list: Option<List>,
    phase: Phase,
    /// Blit done has been raised and not yet collected.
    pub done: bool,
}

/// What the blitter works on.
pub(crate) struct BlitContext<'a> {
    pub video: &'a mut VideoMemory,
    pub display: &'a mut Display,
    pub queue: &'a mut Queue,
    /// The slots that the bus has taken; see [`Slots`].
    pub bus_slots: &'a [u64],
    /// No line can show what is being drawn, so the blitter need not stop at the display's events.
    pub is_off_screen: bool,
}

impl Blitter {
    pub fn new() -> Self {
        let registers = bytemuck::cast(SHAPE_REGISTERS.map(|(reset, _)| reset));
        Self { registers, working: registers, list: None, phase: Phase::Idle, done: false }
    }

    #[inline]
    pub fn register(&self, offset: u32) -> u32 {
        if offset == blit::BUSY && self.is_busy() {
            return BlitStatus::BUSY.bits();
        }
        self.registers.register(offset).unwrap_or(0)
    }

    #[inline]
    pub fn set_register(&mut self, offset: u32, value: u32) {
        if let Some(index) = Shape::word_index(offset) {
            self.set_word(index, value);
        }
    }

    #[inline(always)]
    pub fn set_word(&mut self, index: usize, value: u32) {
        self.registers.words_mut()[index] = value & SHAPE_REGISTERS[index].1;
    }

    /// Starts the list at `list`, or else one shape.
    pub fn start(&mut self, list: Option<u32>) {
        self.working = self.registers;
        self.list = list.map(|address| List { command: address & !3, next: address & !3 });
        self.phase = if list.is_some() { Phase::Header } else { Phase::Setup { spent: 0 } };
    }

    #[inline(always)]
    pub fn is_busy(&self) -> bool {
        !matches!(self.phase, Phase::Idle | Phase::Faulted(_))
    }

    #[inline]
    pub fn fault(&self) -> Option<BusFault> {
        if let Phase::Faulted(fault) = self.phase { Some(fault) } else { None }
    }

    /// Covers all that the blitter may yet write, if it has only one shape to draw.
    #[inline]
    pub fn bounds(&self) -> Option<Extent> {
        self.list.is_none().then(|| Geometry::new(&self.working).bounds())
    }

    /// Whether the blitter may yet fault in what it is doing.
    #[inline(always)]
    pub fn may_fault(&self) -> bool {
        self.is_busy() && (self.list.is_some() || self.working.fault().is_some())
    }

    /// Uses the slots among `cycles`, in which the display has no event. If the blitter finishes or
    /// faults, returns the cycle of its last slot.
    pub fn run(
        &mut self,
        cycles: Range<u64>,
        BlitContext { video, display, queue, bus_slots, is_off_screen }: BlitContext,
        probe: &mut impl Probe,
    ) -> Option<u64> {
        let mut slots = Slots::new(display.current_port(), cycles, bus_slots);
        while slots.next < slots.end {
            self.phase = match self.phase {
                Phase::Idle | Phase::Faulted(_) => return None,
                Phase::Header | Phase::Load(_) => self.read_list(&mut slots, video, probe),
                Phase::Setup { spent } => self.set_up(spent, &mut slots, probe),
                Phase::Row { row, spent } => {
                    match (rows::Drawing {
                        shape: &self.working,
                        slots: &mut slots,
                        video,
                        display,
                        queue,
                        is_off_screen,
                    })
                    .draw((row, spent), probe)
                    {
                        Some((row, spent)) => Phase::Row { row, spent },
                        None => self.finish_shape(&slots, probe),
                    }
                }
            };
            if self.phase == Phase::Idle {
                self.done = true;
                probe.blit_done(slots.last_cycle());
            }
            if !self.is_busy() {
                return Some(slots.last_cycle());
            }
        }
        None
    }

    #[inline(always)]
    fn read_list(&mut self, slots: &mut Slots, video: &VideoMemory, probe: &mut impl Probe) -> Phase {
        let (Some(list), mut phase) = (&mut self.list, self.phase) else { return Phase::Idle };
        while matches!(phase, Phase::Header | Phase::Load(_)) && slots.take(1) != 0 {
            let address = list.next;
            if !memory::VIDEO.contains(address) {
                return faulted(slots, address, Rule::BlitList);
            }
            let (cycle, value) = (slots.last_cycle(), list.read(video));
            probe.access(Access { cycle, agent: Agent::Blitter, is_write: false, address, bytes: 4, value });
            if phase == Phase::Header && value != 0 {
                list.command = address;
            }
            phase = phase.after_word(value, &mut self.working);
        }
        phase
    }

    #[inline(always)]
    fn set_up(&mut self, spent: u32, slots: &mut Slots, probe: &mut impl Probe) -> Phase {
        if spent == 0 {
            probe.shape_started(
                slots.cycle_of(slots.next),
                &self.working,
                self.list.map(|list| list.command),
            );
            if let Some((address, rule)) = self.working.fault() {
                slots.take(1);
                return faulted(slots, address, rule);
            }
        }
        match spent + slots.take(SHAPE_SETUP - spent) {
            SHAPE_SETUP if self.working.rows == 0 => self.finish_shape(slots, probe),
            SHAPE_SETUP => Phase::Row { row: 0, spent: 0 },
            spent => Phase::Setup { spent },
        }
    }

    #[inline(always)]
    fn finish_shape(&self, slots: &Slots, probe: &mut impl Probe) -> Phase {
        probe.shape_finished(slots.last_cycle());
        if self.list.is_some() { Phase::Header } else { Phase::Idle }
    }
}

fn faulted(slots: &Slots, address: u32, rule: Rule) -> Phase {
    Phase::Faulted(BusFault { cycle: slots.last_cycle(), agent: Agent::Blitter, address, rule })
}

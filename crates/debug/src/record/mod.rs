//! All that happened in one frame.

mod owners;
mod recorder;

use std::fmt;
use std::ops::Range;
use std::sync::OnceLock;

use slope7_machine::ppu::DisplayRegisters;
use slope7_regs::timing::FRAME_CYCLES;

pub use owners::{BusOwner, PortOwner, Span};

use crate::events::Filter;
use crate::history::{Inputs, Replica};
use crate::{Blit, Event};

/// One frame, from line 0 to the end of vblank.
pub struct FrameRecord {
    /// Its number, from 0.
    pub frame: u64,
    /// Its cycles: fewer than a frame's if the machine stopped or the history begins in it.
    pub cycles: Range<u64>,
    /// In order: writes to registers, the palette and the sprite table, interrupts, traps,
    /// transfers, shapes and mistakes.
    pub events: Vec<Event>,
    /// The shapes that were drawn in it, wholly or in part.
    pub blits: Vec<Blit>,
    /// Who had the bus, in order.
    pub bus: Vec<Span>,
    /// The display registers as each picture line began.
    pub lines: Vec<DisplayRegisters>,
    port: owners::PortUse,
    slot_waits: u64,
    owners: OnceLock<owners::Owners>,
}

/// Where a frame's cycles went. It displays as one line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Budget {
    /// The CPU ran instructions.
    pub cpu: u64,
    /// It slept in `wfi`.
    pub asleep: u64,
    /// It waited for the blitter.
    pub blitter_waits: u64,
    /// DMA had the bus.
    pub dma: u64,
    /// HDMA had the bus.
    pub hdma: u64,
    /// Of `cpu` and `dma`, the cycles spent waiting for a slot.
    pub slot_waits: u64,
    /// The blitter was busy.
    pub blitter: u64,
    /// The shapes that it started.
    pub blits: usize,
}

impl fmt::Display for Budget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cycles =
            [self.cpu, self.blitter, self.blitter_waits, self.slot_waits, self.dma, self.hdma, self.asleep];
        let [cpu, blitter, for_blitter, for_slots, dma, hdma, asleep] =
            cycles.map(|cycles| 100.0 * cycles as f64 / FRAME_CYCLES as f64);
        write!(
            f,
            "CPU {cpu:.1}%, blitter {blitter:.1}% in {} blits, waits {for_blitter:.1}% for the blitter and \
             {for_slots:.1}% for slots, DMA {dma:.1}%, HDMA {hdma:.1}%, asleep {asleep:.1}%",
            self.blits
        )
    }
}

impl FrameRecord {
    /// Runs `replica` until `end`, which lies in its frame or ends it, and records that.
    pub(crate) fn take(replica: &mut Replica, end: u64, filter: &Filter, inputs: &Inputs) -> Self {
        recorder::Recorder::record(replica, end, filter, inputs)
    }

    /// When the blitter was busy.
    pub fn blitter_busy(&self) -> &[Range<u64>] {
        &self.port.blitter
    }

    /// Where the cycles went.
    pub fn budget(&self) -> Budget {
        let mut budget = Budget {
            slot_waits: self.slot_waits,
            blitter: self.port.blitter.iter().map(|busy| busy.end - busy.start).sum(),
            blits: self.blits.iter().filter(|blit| blit.start >= self.cycles.start).count(),
            ..Budget::default()
        };
        for Span { cycles, owner } in &self.bus {
            *match owner {
                BusOwner::Cpu => &mut budget.cpu,
                BusOwner::Asleep => &mut budget.asleep,
                BusOwner::WaitingForBlitter => &mut budget.blitter_waits,
                BusOwner::Dma => &mut budget.dma,
                BusOwner::Hdma(_) => &mut budget.hdma,
            } += cycles.end - cycles.start;
        }
        budget
    }

    /// The events in `cycles`, such as those of one dot.
    pub fn events_in(&self, cycles: Range<u64>) -> &[Event] {
        let [start, end] =
            [cycles.start, cycles.end].map(|cycle| self.events.partition_point(|event| event.cycle < cycle));
        &self.events[start..end.max(start)]
    }
}

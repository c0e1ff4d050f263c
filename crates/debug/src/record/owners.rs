//! Who has the system bus and the video port in each cycle.

use std::fmt;
use std::ops::Range;

use slope7_machine::BusUse;
use slope7_machine::ppu::{Agent, Port};
use slope7_regs::timing::{DOT_CYCLES, FRAME_CYCLES, VBLANK_START};

use super::FrameRecord;

/// Who has the system bus, and what for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BusOwner {
    /// The CPU, running instructions.
    Cpu,
    /// The CPU, in `wfi`.
    Asleep,
    /// The CPU, with a store that waits for the blitter.
    WaitingForBlitter,
    /// DMA.
    Dma,
    /// An HDMA channel.
    Hdma(u8),
}

impl From<BusUse> for BusOwner {
    #[inline(always)]
    fn from(usage: BusUse) -> Self {
        match usage {
            BusUse::Cpu => Self::Cpu,
            BusUse::Asleep => Self::Asleep,
            BusUse::WaitingForBlitter => Self::WaitingForBlitter,
            BusUse::Dma => Self::Dma,
        }
    }
}

impl fmt::Display for BusOwner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Cpu => Agent::Cpu.fmt(f),
            Self::Asleep => f.write_str("CPU, asleep"),
            Self::WaitingForBlitter => f.write_str("CPU, waiting for the blitter"),
            Self::Dma => Agent::Dma.fmt(f),
            Self::Hdma(channel) => Agent::Hdma(channel).fmt(f),
        }
    }
}

/// Who has the video port.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PortOwner {
    /// The slot goes unused.
    Nobody,
    /// The display.
    Display,
    /// The CPU.
    Cpu,
    /// DMA.
    Dma,
    /// The blitter.
    Blitter,
}

impl fmt::Display for PortOwner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["nobody", "display", "CPU", "DMA", "blitter"][*self as usize])
    }
}

/// Cycles in which the bus had one owner.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Span {
    /// Which.
    pub cycles: Range<u64>,
    /// Who.
    pub owner: BusOwner,
}

/// All that decides who has the port.
pub(super) struct PortUse {
    /// The display's load, from each cycle in which it changed.
    pub loads: Vec<(u64, Port)>,
    /// When the blitter was busy.
    pub blitter: Vec<Range<u64>>,
    /// The slots that the owner of the bus took.
    pub accesses: Vec<(u64, Agent)>,
}

/// The owners in each cycle of a frame.
pub(super) struct Owners {
    bus: Vec<BusOwner>,
    port: Vec<PortOwner>,
}

impl FrameRecord {
    /// Who had the bus in each cycle, from the first of the frame to the last that was recorded.
    pub fn bus_owners(&self) -> &[BusOwner] {
        &self.owners().bus
    }

    /// The same for the video port.
    pub fn port_owners(&self) -> &[PortOwner] {
        &self.owners().port
    }

    fn owners(&self) -> &Owners {
        self.owners.get_or_init(|| {
            let index = |cycle: u64| (cycle - self.frame * FRAME_CYCLES) as usize;
            let indices = |cycles: &Range<u64>| index(cycles.start)..index(cycles.end);
            let mut bus = vec![BusOwner::Asleep; index(self.cycles.end)];
            self.bus.iter().for_each(|span| bus[indices(&span.cycles)].fill(span.owner));

            let mut port = vec![PortOwner::Nobody; bus.len()];
            self.port.blitter.iter().for_each(|busy| port[indices(busy)].fill(PortOwner::Blitter));
            for (number, &(from, load)) in self.port.loads.iter().enumerate() {
                let until = self.port.loads.get(number + 1).map_or(self.cycles.end, |&(next, _)| next);
                let (start, end, dot) =
                    (index(from), index(until).min(VBLANK_START as usize), DOT_CYCLES as usize);
                for phase in 0..load.taken as usize {
                    let first = start + (phase + dot - start % dot) % dot;
                    port[..end]
                        .iter_mut()
                        .skip(first)
                        .step_by(dot)
                        .for_each(|owner| *owner = PortOwner::Display);
                }
            }
            for &(cycle, agent) in &self.port.accesses {
                port[index(cycle)] = if agent == Agent::Dma { PortOwner::Dma } else { PortOwner::Cpu };
            }
            Owners { bus, port }
        })
    }
}

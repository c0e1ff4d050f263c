//! Who has the system bus and the video port in each cycle.

use std::fmt;
use std::ops::Range;

use slope7_machine::BusUse;
pub use slope7_machine::ppu::PortOwner;
use slope7_machine::ppu::{Agent, Port};
use slope7_regs::timing::FRAME_CYCLES;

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
    /// The port as the display's registers leave it, from each cycle in which that changed.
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

            let (mut is_blitting, mut accesses) = (vec![false; bus.len()], vec![None; bus.len()]);
            self.port.blitter.iter().for_each(|busy| is_blitting[indices(busy)].fill(true));
            self.port.accesses.iter().for_each(|&(cycle, agent)| accesses[index(cycle)] = Some(agent));
            let mut ports = vec![Port::FREE; bus.len()];
            for (number, &(from, port)) in self.port.loads.iter().enumerate() {
                let until = self.port.loads.get(number + 1).map_or(self.cycles.end, |&(next, _)| next);
                ports[indices(&(from..until))].fill(port);
            }
            let port =
                (0..bus.len()).map(|i| ports[i].owner(i as u64, accesses[i], is_blitting[i])).collect();
            Owners { bus, port }
        })
    }
}

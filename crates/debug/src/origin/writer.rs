//! Who last wrote a byte.

use std::fmt;
use std::ops::Range;

use slope7_machine::ppu::{Access, Agent};
use slope7_regs::memory::{RAM, VIDEO};
use slope7_regs::timing::{Beam, FRAME_CYCLES};

use super::copies::CopyLog;
use crate::events::{Filter, Log};
use crate::history::Written;
use crate::views::shape_summary;
use crate::{Blit, Edit, Place, Session, What};

/// A value is followed back through this many copies.
const MAX_COPIES: usize = 2;
const MAX_BYTES_FOLLOWED: usize = 4096;

/// One write, with the code behind it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Write {
    /// When, by whom, where and what.
    pub access: Access,
    /// Where the value had been read, if it is a plain copy.
    pub from: Option<u32>,
    /// Who had put it there, unless that is in ROM or a register, or is too many copies back.
    pub copied: Option<Writer>,
    /// The cycle by which it had been read there.
    read_by: u64,
    /// The shape that it was a pixel of.
    pub blit: Option<Blit>,
    /// The store itself, or the one to `DMA_GO`, the channel's `TABLE`, or the blitter's `GO` or `LIST`.
    pub place: Place,
}

/// Who gave something its value. It displays as a phrase such as "written by DMA at …".
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Writer {
    /// Nobody: it is as the ROM was loaded.
    Nobody,
    /// It may have been written before the history's start.
    Forgotten,
    /// The debugger, as this cycle was about to begin.
    Edit(u64),
    /// The program.
    Guest(Box<Write>),
}

impl Writer {
    /// The cycle to go to: the write is the next thing that happens there.
    pub fn cycle(&self) -> Option<u64> {
        match self {
            Self::Nobody | Self::Forgotten => None,
            Self::Edit(cycle) => Some(*cycle),
            Self::Guest(write) => Some(write.access.cycle),
        }
    }
}

impl fmt::Display for Writer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Write { access, from, copied, blit, place, .. } = match self {
            Self::Nobody => return f.write_str("not written since the ROM was loaded"),
            Self::Forgotten => return f.write_str("not written since the history's start"),
            Self::Edit(cycle) => return write!(f, "edited in the debugger at {}", Beam::at(*cycle)),
            Self::Guest(write) => &**write,
        };
        write!(f, "written by {} at {} (cycle {})", access.agent, Beam::at(access.cycle), access.cycle)?;
        if let Some(from) = from {
            write!(f, " from {from:#010x}")?;
        }
        if let Some(blit) = blit {
            write!(f, "\nshape: {}", shape_summary(&blit.shape))?;
            blit.command.map_or(Ok(()), |command| write!(f, "; list command at {command:#010x}"))?;
        }
        match access.agent {
            Agent::Cpu => write!(f, "\nstored at {place}"),
            Agent::Hdma(_) => write!(f, "\ntable set at {place}"),
            Agent::Dma | Agent::Blitter => write!(f, "\nstarted at {place}"),
        }?;
        copied.iter().try_for_each(|earlier| write!(f, "\ncopied from what was {earlier}"))
    }
}

impl Session {
    /// Who last wrote the byte at `address` before `cycle`. There is none for ROM, or where there is
    /// no memory.
    pub fn last_writer(&mut self, address: u32, cycle: u64) -> Option<Writer> {
        let cycle = cycle.clamp(self.history.first(), self.history.end);
        Written::covers(address).then(|| self.last_writers(&[(address, cycle)]).pop())?
    }

    /// The same for whichever of several bytes was written last.
    pub fn last_writer_among(&mut self, addresses: Range<u32>, cycle: u64) -> Option<Writer> {
        let cycle = cycle.clamp(self.history.first(), self.history.end);
        // Of a large variable, some bytes spread over it stand for all.
        let step = addresses.len().div_ceil(MAX_BYTES_FOLLOWED).max(1);
        let bytes = addresses.step_by(step).filter(|&address| Written::covers(address));
        let writers = self.direct_writers(&Vec::from_iter(bytes.map(|address| (address, cycle))));
        writers.into_iter().max_by_key(Writer::cycle)
    }

    /// The last writers of several bytes, each before its own cycle, followed back through copies.
    pub(super) fn last_writers(&mut self, wanted: &[(u32, u64)]) -> Vec<Writer> {
        self.writers_through(wanted, MAX_COPIES)
    }

    fn writers_through(&mut self, wanted: &[(u32, u64)], copies: usize) -> Vec<Writer> {
        let mut writers = self.direct_writers(wanted);
        let (mut sources, mut writes) = (Vec::new(), Vec::new());
        for (writer, &(address, _)) in writers.iter_mut().zip(wanted).filter(|_| copies > 0) {
            if let Writer::Guest(write) = writer
                && let Some(from) = write.from.filter(|&from| RAM.contains(from) || VIDEO.contains(from))
            {
                sources.push((from + (address - write.access.address), write.read_by));
                writes.push(write);
            }
        }
        if !sources.is_empty() {
            let earlier = self.writers_through(&sources, copies - 1);
            writes.into_iter().zip(earlier).for_each(|(write, earlier)| write.copied = Some(earlier));
        }
        writers
    }

    /// Replays each stretch of history once at most.
    fn direct_writers(&mut self, wanted: &[(u32, u64)]) -> Vec<Writer> {
        let mut writes: Vec<Option<Write>> = vec![None; wanted.len()];
        let mut before = wanted.iter().map(|&(_, cycle)| cycle).max().unwrap_or(0);
        loop {
            let open: Vec<_> = (0..wanted.len()).filter(|&index| writes[index].is_none()).collect();
            let missing: Vec<_> = open.iter().map(|&index| wanted[index]).collect();
            let Some(stretch) = self.history.stretch_writing(&missing, before) else { break };
            let due = missing.iter().filter(|&&(_, cycle)| cycle > stretch.start);
            let mut addresses: Vec<_> = due.map(|&(address, _)| address).collect();
            addresses.sort_unstable();
            addresses.dedup();
            let filter = Filter {
                writes: addresses
                    .chunk_by(|a, b| b - a < 4)
                    .map(|near| near[0]..=near[near.len() - 1])
                    .collect(),
                pixels: true,
                ..Filter::default()
            };
            self.history.replay_to(&mut self.inspect_replica, stretch.start);
            for start in stretch.clone().step_by(FRAME_CYCLES as usize) {
                let mut log = CopyLog::new(
                    Log::new(&filter, &self.inspect_replica),
                    self.inspect_replica.machine.cpu().pc(),
                );
                self.inspect_replica.run(
                    stretch.end.min(start + FRAME_CYCLES),
                    &self.history.inputs,
                    &mut log,
                );
                log.log.finish(self.inspect_replica.cycle());
                for &index in &open {
                    writes[index] = self.last_write(&log, wanted[index]).or(writes[index].take());
                }
            }
            before = stretch.start;
        }
        wanted.iter().zip(writes).map(|(&wanted, write)| self.writer(wanted, write)).collect()
    }

    fn last_write(&self, copies: &CopyLog, (address, before): (u32, u64)) -> Option<Write> {
        let log = &copies.log;
        log.events.iter().rev().find_map(|event| {
            let What::Access { access, from } = event.what else { return None };
            (access.cycle < before && address.wrapping_sub(access.address) < access.bytes.into()).then(|| {
                let blit = log.blit_at(access.cycle).filter(|_| access.agent == Agent::Blitter).copied();
                let loaded = || copies.source_of(access, &self.inspect_replica.machine);
                let (from, read_by) = from.map(|from| (from, access.cycle)).or_else(loaded).unzip();
                Write {
                    access,
                    from,
                    copied: None,
                    read_by: read_by.unwrap_or(0),
                    blit,
                    place: self.program.place(event.site),
                }
            })
        })
    }

    fn writer(&self, (address, before): (u32, u64), write: Option<Write>) -> Writer {
        let covers = |edit: &Edit| matches!(edit, Edit::Memory { address: start, bytes } if (address.wrapping_sub(*start) as usize) < bytes.len());
        let edit = self.history.inputs.edits.iter().rfind(|(cycle, edit)| *cycle <= before && covers(edit));
        match (edit, write) {
            (Some(&(cycle, _)), write) if write.as_ref().is_none_or(|write| write.access.cycle < cycle) => {
                Writer::Edit(cycle)
            }
            (_, Some(write)) => Writer::Guest(write.into()),
            _ if self.history.wrote_long_ago(address) => Writer::Forgotten,
            _ => Writer::Nobody,
        }
    }
}

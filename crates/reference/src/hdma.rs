//! HDMA: in the hblank before each picture line, the active channels take turns on the bus.

use slope7_regs::hdma_channel::{self, DST, LENGTH, TABLE};
use slope7_regs::timing::{FRAME_LINES, HBLANK_START, HEIGHT};
use slope7_regs::{HdmaHeader, hdma};

use crate::{Access, Fault, Machine, Unit, bit, bus};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Hdma {
    pub channels: [Channel; 8],
    /// The channel that has the bus and what it does in its next cycle, while a pass runs.
    pub turn: Option<(usize, Step)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Channel {
    pub is_active: bool,
    /// The frame's copies of the three registers. `table` advances as it is read.
    pub table: u32,
    pub dst: u32,
    pub length: u32,
    /// How many lines the current entry still lasts, counting one whose turn is not over.
    pub lines: u32,
    pub each_line: bool,
    /// With `INDIRECT`, the address of the next word of the entry's records.
    pub records: Option<u32>,
}

/// What a channel does in one cycle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Idle,
    ReadHeader,
    ReadAddress,
    Read { word: u32 },
    Write { word: u32, value: u32 },
}

impl Machine {
    /// Starts a pass if one is due in this cycle, and says whether one runs.
    pub(crate) fn hdma_has_work(&mut self) -> bool {
        let next_line = (self.line() + 1) % FRAME_LINES as usize;
        if self.cycle_in_line() == HBLANK_START && next_line < HEIGHT {
            self.start_pass(next_line);
        }
        self.hdma.turn.is_some()
    }

    fn start_pass(&mut self, line: usize) {
        for (n, channel) in (0..).zip(&mut self.hdma.channels) {
            if line == 0 {
                let [table, dst, length] =
                    [TABLE, DST, LENGTH].map(|register| self.registers[hdma_channel::at(n, register)]);
                *channel = Channel { is_active: true, table, dst, length, ..Channel::default() };
            }
            channel.is_active &= bit(self.registers[hdma::ENABLE], n);
        }
        self.give_turn_from(0);
    }

    /// The first active channel from number `first` on gets the bus. With none, the pass is over.
    fn give_turn_from(&mut self, first: usize) {
        let next = (first..8).find(|&n| self.hdma.channels[n].is_active);
        self.hdma.turn = next.map(|n| (n, Step::Idle));
    }

    pub(crate) fn hdma_cycle(&mut self) -> Result<(), Fault> {
        let Some((n, step)) = self.hdma.turn else { return Ok(()) };
        let mut channel = self.hdma.channels[n];
        let next = self.hdma_step(Unit::Hdma { channel: n }, &mut channel, step)?;
        self.hdma.channels[n] = channel;
        match next {
            Some(step) => self.hdma.turn = Some((n, step)),
            None => {
                self.hdma.channels[n].lines = channel.lines.saturating_sub(1);
                self.give_turn_from(n + 1);
            }
        }
        Ok(())
    }

    /// Does one step, and returns the next unless the channel's turn is over.
    fn hdma_step(&mut self, unit: Unit, channel: &mut Channel, step: Step) -> Result<Option<Step>, Fault> {
        let read_next = |address: &mut u32| {
            bus::check(unit, Access::Read, *address, 4)?;
            *address += 4;
            Ok(self.read(*address - 4, 4))
        };
        Ok(match step {
            Step::Idle if channel.lines == 0 => Some(Step::ReadHeader),
            Step::Idle if channel.each_line => Some(Step::Read { word: 0 }),
            Step::Idle => None,
            Step::ReadHeader => {
                let header = HdmaHeader::from_bits_retain(read_next(&mut channel.table)?);
                channel.lines = header.get(HdmaHeader::LINES);
                channel.each_line = header.contains(HdmaHeader::EACH_LINE);
                channel.records = None;
                if channel.lines == 0 {
                    channel.is_active = false;
                    None
                } else if header.contains(HdmaHeader::INDIRECT) {
                    Some(Step::ReadAddress)
                } else {
                    Some(Step::Read { word: 0 })
                }
            }
            Step::ReadAddress => {
                channel.records = Some(read_next(&mut channel.table)?);
                Some(Step::Read { word: 0 })
            }
            Step::Read { word } => {
                let value = read_next(channel.records.as_mut().unwrap_or(&mut channel.table))?;
                Some(Step::Write { word, value })
            }
            Step::Write { word, value } => {
                let address = channel.dst.wrapping_add(4 * word);
                bus::check(unit, Access::Write, address, 4)?;
                self.write(address, 4, value);
                (word < channel.length).then_some(Step::Read { word: word + 1 })
            }
        })
    }
}

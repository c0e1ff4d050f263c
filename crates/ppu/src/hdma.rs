//! HDMA: eight channels that write tables into the display in hblank.

use serde::{Deserialize, Serialize};
use slope7_regs::memory::{self, DISPLAY_REGISTERS};
use slope7_regs::timing::{FRAME_CYCLES, HBLANK_START, LINE_CYCLES, VBLANK_START};
use slope7_regs::{HdmaHeader, HdmaLength, hdma, hdma_channel};

use crate::{Access, Agent, BusFault, Ppu, Probe, Rule};

/// The cycles of a frame in which the passes for line 0 and for line 223 start.
const FIRST_PASS: u64 = FRAME_CYCLES - LINE_CYCLES + HBLANK_START;
const LAST_PASS: u64 = VBLANK_START - 2 * LINE_CYCLES + HBLANK_START;

/// Where HDMA reads its tables.
pub trait TableMemory {
    /// The word at an aligned address, or `None` if HDMA may not read there.
    fn word(&self, address: u32) -> Option<u32>;
}

/// A host program's tables, at addresses from 0.
impl TableMemory for Vec<u32> {
    fn word(&self, address: u32) -> Option<u32> {
        self.get(address as usize / 4).copied()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Setup {
    table: u32,
    target: u32,
    last_word: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Channel {
    /// The frame's copy of the registers, in which `table` advances.
    setup: Setup,
    /// The next word of an indirect entry's records.
    records: Option<u32>,
    lines_left: u16,
    each_line: bool,
}

/// What a channel does in its next cycle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Step {
    Idle,
    Header,
    Address,
    /// Reads this word of the record, or writes it if it is held.
    Record {
        word: u8,
        held: Option<u32>,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Hdma {
    registers: [Setup; 8],
    enabled: u8,
    active: u8,
    channels: [Channel; 8],
    /// The channels whose turn in this pass is not over. The lowest has the bus.
    waiting: u8,
    step: Step,
    /// The start of the next pass that may have work.
    next_pass: u64,
}

impl Hdma {
    pub fn new() -> Self {
        let (registers, channels) = Default::default();
        Self {
            registers,
            enabled: 0,
            active: 0,
            channels,
            waiting: 0,
            step: Step::Idle,
            next_pass: FIRST_PASS,
        }
    }

    /// The channel and the register within it that `offset` names.
    fn locate(offset: u32) -> Option<(usize, u32)> {
        let block = &hdma_channel::BLOCK;
        let inside = offset.checked_sub(block.base).filter(|inside| *inside < block.count * block.stride)?;
        Some(((inside / block.stride) as usize, inside % block.stride))
    }

    pub fn register(&self, offset: u32) -> u32 {
        match Self::locate(offset) {
            Some((n, hdma_channel::TABLE)) => self.registers[n].table,
            Some((n, hdma_channel::DST)) => self.registers[n].target,
            Some((n, hdma_channel::LENGTH)) => self.registers[n].last_word,
            _ if offset == hdma::ENABLE => self.enabled.into(),
            _ => 0,
        }
    }

    pub fn set_register(&mut self, offset: u32, value: u32) {
        match Self::locate(offset) {
            Some((n, hdma_channel::TABLE)) => self.registers[n].table = value,
            Some((n, hdma_channel::DST)) => self.registers[n].target = value,
            Some((n, hdma_channel::LENGTH)) => self.registers[n].last_word = HdmaLength::LAST_WORD.get(value),
            _ if offset == hdma::ENABLE => self.enabled = value as u8,
            _ => {}
        }
    }

    #[inline]
    fn start_pass(&mut self) {
        let (start, in_frame) = (self.next_pass, self.next_pass % FRAME_CYCLES);
        if in_frame == FIRST_PASS {
            self.active = self.enabled;
            self.channels = self.registers.map(|setup| Channel { setup, ..Channel::default() });
        }
        self.active &= self.enabled;
        self.waiting = self.active;
        let has_more = self.active != 0 && in_frame != LAST_PASS;
        self.next_pass = if has_more { start + LINE_CYCLES } else { first_pass_from(start + 1) };
    }

    /// Gives up the passes that were due before `cycle`, and the rest of their frame.
    pub fn skip_to(&mut self, cycle: u64) {
        if self.next_pass < cycle {
            (self.active, self.waiting, self.step) = (0, 0, Step::Idle);
            self.next_pass = first_pass_from(cycle);
        }
    }

    pub fn is_valid(&self, cycle: u64) -> bool {
        let word = match self.step {
            Step::Record { word, .. } => word,
            _ => 0,
        };
        let setups = self.channels.iter().map(|channel| &channel.setup).chain(&self.registers);
        (cycle..=first_pass_from(cycle)).contains(&self.next_pass)
            && self.next_pass % LINE_CYCLES == HBLANK_START
            && word < 16
            && setups.into_iter().all(|setup| setup.last_word < 16)
    }
}

fn first_pass_from(cycle: u64) -> u64 {
    cycle + (FIRST_PASS + FRAME_CYCLES - cycle % FRAME_CYCLES) % FRAME_CYCLES
}

impl Ppu {
    /// The first cycle from `now` on in which [`Ppu::run_hdma`] must be called.
    #[inline]
    pub fn next_hdma(&self, now: u64) -> u64 {
        if self.hdma.waiting == 0 { self.hdma.next_pass } else { now }
    }

    /// Runs the pass that is due in cycle `now` until it ends, or until `limit` or the horizon.
    /// Returns the first cycle that it did not use.
    #[inline]
    pub fn run_hdma(
        &mut self,
        mut now: u64,
        limit: u64,
        tables: &impl TableMemory,
        probe: &mut impl Probe,
    ) -> Result<u64, BusFault> {
        if now >= self.hdma.next_pass {
            self.hdma.start_pass();
            self.catch_up(now, probe);
        }
        while self.hdma.waiting != 0 && now < limit.min(self.horizon) {
            let (number, start) = (self.hdma.waiting.trailing_zeros() as u8 % 8, now);
            let mut turn = Turn { number, now, limit: limit.min(self.horizon), ppu: self, tables, probe };
            let result = turn.run();
            now = turn.now;
            probe.hdma_turn(number, start..now + u64::from(result.is_err()));
            let agent = Agent::Hdma(number);
            let unfinished =
                result.map_err(|(address, rule)| BusFault { cycle: now, agent, address, rule })?;
            self.hdma.step = unfinished.unwrap_or(Step::Idle);
            if unfinished.is_none() {
                let channel = &mut self.hdma.channels[usize::from(number)];
                channel.lines_left = channel.lines_left.saturating_sub(1);
                self.hdma.waiting &= !(1 << number);
            }
        }
        Ok(now)
    }
}

/// One channel's time on the bus. Its errors are the address and the rule of a fault in cycle `now`.
struct Turn<'a, T, P> {
    number: u8,
    now: u64,
    limit: u64,
    ppu: &'a mut Ppu,
    tables: &'a T,
    probe: &'a mut P,
}

impl<T: TableMemory, P: Probe> Turn<'_, T, P> {
    #[inline(always)]
    fn channel(&mut self) -> &mut Channel {
        &mut self.ppu.hdma.channels[usize::from(self.number)]
    }

    /// Goes through the steps in their order. Returns the next one if the limit comes first.
    #[inline(always)]
    fn run(&mut self) -> Result<Option<Step>, (u32, Rule)> {
        const RECORD: Step = Step::Record { word: 0, held: None };
        let mut step = self.ppu.hdma.step;
        if step == Step::Idle {
            self.now += 1;
            step = match self.channel() {
                Channel { lines_left: 0, .. } => Step::Header,
                Channel { each_line: true, .. } => RECORD,
                _ => return Ok(None),
            };
        }
        if step == Step::Header && self.now < self.limit {
            self.channel().records = None;
            let header = HdmaHeader::from_bits_retain(self.read_next()?);
            self.channel().lines_left = header.get(HdmaHeader::LINES) as u16;
            self.channel().each_line = header.contains(HdmaHeader::EACH_LINE);
            if self.channel().lines_left == 0 {
                self.ppu.hdma.active &= !(1 << self.number);
                return Ok(None);
            }
            step = if header.contains(HdmaHeader::INDIRECT) { Step::Address } else { RECORD };
        }
        if step == Step::Address && self.now < self.limit {
            self.channel().records = Some(self.read_next()?);
            step = RECORD;
        }
        match step {
            Step::Record { word, held } => self.copy_record(word, held),
            step => Ok(Some(step)),
        }
    }

    #[inline(always)]
    fn copy_record(&mut self, first: u8, mut held: Option<u32>) -> Result<Option<Step>, (u32, Rule)> {
        let Setup { target, last_word, .. } = self.channel().setup;
        for word in first..last_word as u8 + 1 {
            if held.is_none() && self.now < self.limit {
                held = Some(self.read_next()?);
            }
            match held.take() {
                Some(value) if self.now < self.limit => {
                    self.write(target.wrapping_add(4 * u32::from(word)), value)?
                }
                held => return Ok(Some(Step::Record { word, held })),
            }
        }
        Ok(None)
    }

    /// Reads the next word of an indirect entry's records, or else of the table.
    #[inline(always)]
    fn read_next(&mut self) -> Result<u32, (u32, Rule)> {
        let channel = &mut self.ppu.hdma.channels[usize::from(self.number)];
        let cursor = channel.records.as_mut().unwrap_or(&mut channel.setup.table);
        let address = *cursor;
        if !address.is_multiple_of(4) {
            return Err((address, Rule::AlignedRead(4)));
        }
        let value = self.tables.word(address).ok_or((address, Rule::HdmaSource))?;
        *cursor = address.wrapping_add(4);
        self.finish_cycle(false, address, value);
        Ok(value)
    }

    #[inline(always)]
    fn write(&mut self, address: u32, value: u32) -> Result<(), (u32, Rule)> {
        let offset = address.wrapping_sub(memory::REGISTERS.base);
        if !address.is_multiple_of(4) {
            return Err((address, Rule::AlignedWrite(4)));
        } else if DISPLAY_REGISTERS.contains(&offset) {
            self.ppu.store_register(offset, value, self.now, self.probe);
            self.limit = self.limit.min(self.ppu.horizon);
        } else if memory::PALETTE.contains(address) || memory::SPRITES.contains(address) {
            self.ppu.store_table(address, 4, value, self.now, self.probe);
        } else {
            return Err((address, Rule::HdmaTarget));
        }
        self.finish_cycle(true, address, value);
        Ok(())
    }

    #[inline(always)]
    fn finish_cycle(&mut self, is_write: bool, address: u32, value: u32) {
        let (cycle, agent) = (self.now, Agent::Hdma(self.number));
        self.probe.access(Access { cycle, agent, is_write, address, bytes: 4, value });
        self.now += 1;
    }
}

//! HDMA: eight channels that write tables into the display in hblank.

mod channel;
mod state;
mod turn;

use slope7_regs::timing::{FRAME_CYCLES, HBLANK_START, LINE_CYCLES, VBLANK_START};
use slope7_regs::{HdmaLength, hdma, hdma_channel};

pub use channel::HdmaEntry;
use channel::{Channel, ChannelRegisters, Step};
use turn::Turn;

use crate::scheduler::Core;
use crate::{Agent, BusFault, Probe};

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

/// The cycle in which the pass for line 0 of frame number `frame` starts. Frame 0 has none.
pub fn first_hdma_pass(frame: u64) -> Option<u64> {
    frame.checked_sub(1)?.checked_mul(FRAME_CYCLES)?.checked_add(FIRST_PASS)
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Hdma {
    registers: [ChannelRegisters; 8],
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

    /// The pass for line 0 activates the enabled channels and copies their registers. Every pass drops
    /// those that are no longer enabled. With none left, the passes up to the next frame are skipped.
    #[inline]
    fn start_pass(&mut self) {
        let (start, in_frame) = (self.next_pass, self.next_pass % FRAME_CYCLES);
        if in_frame == FIRST_PASS {
            self.active = self.enabled;
            self.channels = self.registers.map(|registers| Channel { registers, ..Channel::default() });
        }
        self.active &= self.enabled;
        self.waiting = self.active;
        let has_more = self.active != 0 && in_frame != LAST_PASS;
        self.next_pass = if has_more { start + LINE_CYCLES } else { first_pass_from(start + 1) };
    }

    /// If a pass was due or under way before `cycle`, gives it up with the rest of its frame.
    pub fn skip_to(&mut self, cycle: u64) {
        if self.next_pass < cycle || self.waiting != 0 {
            self.abandon_frame(cycle);
        }
    }

    /// Makes every channel inactive until the first pass for line 0 from `cycle` on.
    pub fn abandon_frame(&mut self, cycle: u64) {
        (self.active, self.waiting, self.step) = (0, 0, Step::Idle);
        self.next_pass = first_pass_from(cycle);
    }
}

fn first_pass_from(cycle: u64) -> u64 {
    cycle + (FIRST_PASS + FRAME_CYCLES - cycle % FRAME_CYCLES) % FRAME_CYCLES
}

impl Core {
    /// The first cycle from `now` on in which [`Core::run_hdma`] must be called.
    #[inline]
    pub fn next_hdma(&self, now: u64) -> u64 {
        if self.hdma.waiting == 0 { self.hdma.next_pass } else { now }
    }

    /// Runs the pass that is due in cycle `now` until it ends, or until `limit` or the blit deadline.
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
        while self.hdma.waiting != 0 && now < limit.min(self.blit_deadline) {
            let (number, start) = (self.hdma.waiting.trailing_zeros() as u8 % 8, now);
            let mut turn =
                Turn { number, now, limit: limit.min(self.blit_deadline), ppu: self, tables, probe };
            let result = turn.run();
            now = turn.now;
            probe.hdma_turn(number, start..now + u64::from(result.is_err()));
            let agent = Agent::Hdma(number);
            let unfinished =
                result.map_err(|(address, rule)| BusFault { cycle: now, agent, address, rule })?;
            self.hdma.step = unfinished.unwrap_or(Step::Idle);
            if unfinished.is_none() {
                self.hdma.channels[usize::from(number)].end_turn();
                self.hdma.waiting &= !(1 << number);
            }
        }
        Ok(now)
    }
}

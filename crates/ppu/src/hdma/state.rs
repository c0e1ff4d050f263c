//! Saving and restoring HDMA.

use slope7_regs::timing::{FRAME_CYCLES, HBLANK_START, LINE_CYCLES};
use slope7_regs::{HdmaLength, hdma, hdma_channel};
use slope7_state::{Accelerator, HdmaChannel, HdmaStep, HdmaTurn, InvalidState, Registers};

use super::{Channel, ChannelRegisters, Hdma, LAST_PASS, Step, first_pass_from};

const PART: &str = "HDMA channels";

impl Hdma {
    pub fn channel_states(&self) -> [Option<HdmaChannel>; 8] {
        std::array::from_fn(|number| {
            let Channel { registers, records, lines_left, each_line } = self.channels[number];
            let ChannelRegisters { table, target: dst, last_word: length } = registers;
            let is_active = self.active >> number & 1 != 0;
            is_active.then_some(HdmaChannel { table, dst, length, lines_left, each_line, records })
        })
    }

    pub fn turn_state(&self) -> Option<HdmaTurn> {
        let step = match self.step {
            Step::Idle => HdmaStep::Idle,
            Step::Header => HdmaStep::ReadHeader,
            Step::Address => HdmaStep::ReadAddress,
            Step::Record { word, held: None } => HdmaStep::ReadWord { word },
            Step::Record { word, held: Some(value) } => HdmaStep::WriteWord { word, value },
        };
        (self.waiting != 0).then(|| HdmaTurn { channel: self.waiting.trailing_zeros() as u8, step })
    }

    /// HDMA as it stood when `cycle` was about to begin.
    pub fn from_state(state: &Accelerator, cycle: u64) -> Result<Self, InvalidState> {
        let mut hdma = Self::new();
        for offset in Registers::offsets_in(&[&hdma::BLOCK, &hdma_channel::BLOCK]) {
            hdma.set_register(offset, state.registers.get(offset));
        }
        for (number, channel) in state.hdma_channels.iter().enumerate() {
            let Some(HdmaChannel { table, dst, length, lines_left, each_line, records }) = *channel else {
                continue;
            };
            InvalidState::check(length == HdmaLength::LAST_WORD.get(length), PART)?;
            let registers = ChannelRegisters { table, target: dst, last_word: length };
            hdma.channels[number] = Channel { registers, records, lines_left, each_line };
            hdma.active |= 1 << number;
        }
        if let Some(turn) = state.hdma_turn {
            hdma.resume(turn)?;
        }
        // With no active channel, only the pass for line 0 can have work.
        let next_hblank = cycle + (HBLANK_START + LINE_CYCLES - cycle % LINE_CYCLES) % LINE_CYCLES;
        let has_work = hdma.active != 0 && next_hblank % FRAME_CYCLES <= LAST_PASS;
        hdma.next_pass = if has_work { next_hblank } else { first_pass_from(cycle) };
        Ok(hdma)
    }

    fn resume(&mut self, HdmaTurn { channel, step }: HdmaTurn) -> Result<(), InvalidState> {
        InvalidState::check(channel < 8 && self.active >> channel & 1 != 0, PART)?;
        self.waiting = self.active >> channel << channel;
        self.step = match step {
            HdmaStep::Idle => Step::Idle,
            HdmaStep::ReadHeader => Step::Header,
            HdmaStep::ReadAddress => Step::Address,
            HdmaStep::ReadWord { word } => Step::Record { word, held: None },
            HdmaStep::WriteWord { word, value } => Step::Record { word, held: Some(value) },
        };
        let last_word = self.channels[usize::from(channel)].registers.last_word;
        InvalidState::check(
            !matches!(self.step, Step::Record { word, .. } if u32::from(word) > last_word),
            PART,
        )
    }
}

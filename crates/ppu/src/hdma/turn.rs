//! A channel's turn in a pass.
//!
//! The manual: it spends one idle cycle, one reading a header if it needs an entry, one more for an
//! `INDIRECT` address, and two for each word of a record. A whole turn runs in one call here, unless
//! the run's limit falls inside it.

use slope7_regs::HdmaHeader;
use slope7_regs::memory::{self, DISPLAY_REGISTERS};

use super::{Channel, ChannelRegisters, Step, TableMemory};
use crate::scheduler::Core;
use crate::{Access, Agent, Probe, Rule};

/// One channel's time on the bus. Its errors are the address and the rule of a fault in cycle `now`.
pub(super) struct Turn<'a, T, P> {
    pub number: u8,
    pub now: u64,
    pub limit: u64,
    pub ppu: &'a mut Core,
    pub tables: &'a T,
    pub probe: &'a mut P,
}

impl<T: TableMemory, P: Probe> Turn<'_, T, P> {
    #[inline(always)]
    fn channel(&mut self) -> &mut Channel {
        &mut self.ppu.hdma.channels[usize::from(self.number)]
    }

    /// Goes through the steps in their order. Returns the next one if the limit comes first.
    #[inline(always)]
    pub fn run(&mut self) -> Result<Option<Step>, (u32, Rule)> {
        let mut step = self.ppu.hdma.step;
        if step == Step::Idle {
            self.now += 1;
            let Some(next) = self.channel().after_idle() else { return Ok(None) };
            step = next;
        }
        if step == Step::Header && self.now < self.limit {
            self.channel().records = None;
            let header = HdmaHeader::from_bits_retain(self.read_next()?);
            let Some(next) = self.channel().begin_entry(header) else {
                self.ppu.hdma.active &= !(1 << self.number);
                return Ok(None);
            };
            step = next;
        }
        if step == Step::Address && self.now < self.limit {
            self.channel().records = Some(self.read_next()?);
            step = Step::FIRST_WORD;
        }
        match step {
            Step::Record { word, held } => self.copy_record(word, held),
            step => Ok(Some(step)),
        }
    }

    #[inline(always)]
    fn copy_record(&mut self, first: u8, mut held: Option<u32>) -> Result<Option<Step>, (u32, Rule)> {
        let ChannelRegisters { target, last_word, .. } = self.channel().registers;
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
        let cursor = channel.records.as_mut().unwrap_or(&mut channel.registers.table);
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
            self.limit = self.limit.min(self.ppu.blit_deadline);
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

//! DMA: each unit takes one cycle to read and one to write, plus any wait for slots.

use slope7_regs::DmaMode;
use slope7_regs::dma::{COUNT, DST, SRC};

use crate::{Access, Fault, Machine, Unit, bus};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Dma {
    /// What was written to `DMA_GO`, while the transfer runs.
    pub mode: Option<DmaMode>,
    /// A unit that has been read and not yet written.
    pub unit: Option<u32>,
}

impl Dma {
    pub(crate) fn has_work(&self) -> bool {
        self.mode.is_some()
    }
}

impl Machine {
    /// A count of 0 takes no time.
    pub(crate) fn start_dma(&mut self, mode: u32) {
        self.dma.mode = (self.registers[COUNT] != 0).then_some(DmaMode::from_bits_truncate(mode));
    }

    pub(crate) fn dma_cycle(&mut self) -> Result<(), Fault> {
        let Some(mode) = self.dma.mode else { return Ok(()) };
        let size = [1, 2, 4, 4][mode.get(DmaMode::UNIT) as usize];
        let (source, target) = (self.registers[SRC], self.registers[DST]);
        match self.dma.unit {
            None => {
                bus::check(Unit::Dma, Access::Read, source, size)?;
                if self.try_to_reach(source) {
                    self.dma.unit = Some(self.read(source, size));
                    if !mode.contains(DmaMode::FILL) {
                        self.registers[SRC] += size;
                    }
                }
            }
            Some(unit) => {
                bus::check(Unit::Dma, Access::Write, target, size)?;
                if self.try_to_reach(target) {
                    self.write(target, size, unit);
                    self.dma.unit = None;
                    self.registers[DST] += size;
                    self.registers[COUNT] = self.registers[COUNT].wrapping_sub(1);
                    if self.registers[COUNT] == 0 {
                        self.dma.mode = None;
                    }
                }
            }
        }
        Ok(())
    }
}

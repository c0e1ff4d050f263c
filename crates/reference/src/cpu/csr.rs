//! The control and status registers.

use crate::{Machine, bit};

const MSTATUS: u32 = 0x300;
const MISA: u32 = 0x301;
const MIE: u32 = 0x304;
const MTVEC: u32 = 0x305;
const MSTATUSH: u32 = 0x310;
const MSCRATCH: u32 = 0x340;
const MEPC: u32 = 0x341;
const MCAUSE: u32 = 0x342;
const MTVAL: u32 = 0x343;
const MIP: u32 = 0x344;
const MCYCLE: u32 = 0xB00;
const MINSTRET: u32 = 0xB02;
const MCYCLEH: u32 = 0xB80;
const MINSTRETH: u32 = 0xB82;
const CYCLE: u32 = 0xC00;
const TIME: u32 = 0xC01;
const INSTRET: u32 = 0xC02;
const CYCLEH: u32 = 0xC80;
const TIMEH: u32 = 0xC81;
const INSTRETH: u32 = 0xC82;
const MVENDORID: u32 = 0xF11;
const MARCHID: u32 = 0xF12;
const MIMPID: u32 = 0xF13;
const MHARTID: u32 = 0xF14;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Csrs {
    pub mstatus_mie: bool,
    pub mstatus_mpie: bool,
    pub mie_meie: bool,
    pub mtvec: u32,
    pub mscratch: u32,
    pub mepc: u32,
    pub mcause: u32,
    pub mtval: u32,
    /// `mcycle` minus `time`, which is 0 until a program writes `mcycle`.
    pub mcycle_offset: u64,
    pub minstret: u64,
}

impl Machine {
    fn mcycle(&self) -> u64 {
        self.cycle.wrapping_add(self.cpu.csrs.mcycle_offset)
    }

    /// The value of a CSR, if the CPU has it.
    pub fn read_csr(&self, number: u32) -> Option<u32> {
        let csrs = &self.cpu.csrs;
        let high = |counter: u64| (counter >> 32) as u32;
        Some(match number {
            MSTATUS => 3 << 11 | u32::from(csrs.mstatus_mpie) << 7 | u32::from(csrs.mstatus_mie) << 3,
            MISA => 0x4000_1100,
            MIE => u32::from(csrs.mie_meie) << 11,
            MIP => u32::from(self.interrupt_line()) << 11,
            MTVEC => csrs.mtvec,
            MSCRATCH => csrs.mscratch,
            MEPC => csrs.mepc,
            MCAUSE => csrs.mcause,
            MTVAL => csrs.mtval,
            MCYCLE | CYCLE => self.mcycle() as u32,
            MCYCLEH | CYCLEH => high(self.mcycle()),
            MINSTRET | INSTRET => csrs.minstret as u32,
            MINSTRETH | INSTRETH => high(csrs.minstret),
            TIME => self.cycle as u32,
            TIMEH => high(self.cycle),
            MSTATUSH | MVENDORID | MARCHID | MIMPID | MHARTID => 0,
            _ => return None,
        })
    }

    /// A value written to `mcycle` is what the next cycle sees, and one written to `minstret` is what
    /// the next instruction sees: `next_minstret`.
    pub(super) fn write_csr(&mut self, number: u32, value: u32, next_minstret: &mut u64) {
        let with_low = |counter: u64| counter >> 32 << 32 | u64::from(value);
        let with_high = |counter: u64| u64::from(value) << 32 | counter & 0xFFFF_FFFF;
        let (mcycle, next_cycle) = (self.mcycle(), self.cycle + 1);
        let csrs = &mut self.cpu.csrs;
        match number {
            MSTATUS => (csrs.mstatus_mie, csrs.mstatus_mpie) = (bit(value, 3), bit(value, 7)),
            MIE => csrs.mie_meie = bit(value, 11),
            MTVEC => csrs.mtvec = value & !2,
            MSCRATCH => csrs.mscratch = value,
            MEPC => csrs.mepc = value & !3,
            MCAUSE => csrs.mcause = value,
            MTVAL => csrs.mtval = value,
            MCYCLE => csrs.mcycle_offset = with_low(mcycle).wrapping_sub(next_cycle),
            MCYCLEH => csrs.mcycle_offset = with_high(mcycle).wrapping_sub(next_cycle),
            MINSTRET => *next_minstret = with_low(csrs.minstret),
            MINSTRETH => *next_minstret = with_high(csrs.minstret),
            _ => {}
        }
    }
}

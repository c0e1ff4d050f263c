//! Saving and restoring the CPU.

use slope7_state::{self as saved, InvalidState};

use crate::csr::{Csrs, MCAUSE, MEPC, MIE, MSCRATCH, MSTATUS, MTVAL, MTVEC};
use crate::{Cpu, cost};

impl Cpu {
    /// The state as cycle `time` is about to begin.
    pub fn state(&self, time: u64) -> saved::Cpu {
        let csr = |number| self.csr(number, time, false).unwrap_or(0);
        saved::Cpu {
            pc: self.pc,
            x: self.registers(),
            mstatus: csr(MSTATUS),
            mie: csr(MIE),
            mtvec: csr(MTVEC),
            mscratch: csr(MSCRATCH),
            mepc: csr(MEPC),
            mcause: csr(MCAUSE),
            mtval: csr(MTVAL),
            mcycle: time.wrapping_add(self.csr.cycle_offset),
            minstret: self.csr.instret,
            cycles_spent: self.spent,
            taking_interrupt: self.interrupted,
        }
    }

    /// The CPU that had this state as cycle `time` was about to begin.
    pub fn from_state(state: &saved::Cpu, time: u64) -> Result<Self, InvalidState> {
        let is_valid = state.pc.is_multiple_of(4) && i64::from(state.cycles_spent) < cost::DIVIDE;
        InvalidState::check(is_valid, "CPU")?;
        let mut cpu = Self {
            pc: state.pc,
            x: state.x.into(),
            csr: Csrs {
                cycle_offset: state.mcycle.wrapping_sub(time),
                instret: state.minstret,
                ..Csrs::default()
            },
            spent: state.cycles_spent,
            interrupted: state.taking_interrupt,
        };
        for (number, value) in [
            (MSTATUS, state.mstatus),
            (MIE, state.mie),
            (MTVEC, state.mtvec),
            (MSCRATCH, state.mscratch),
            (MEPC, state.mepc),
            (MCAUSE, state.mcause),
            (MTVAL, state.mtval),
        ] {
            cpu.set_csr(number, value, time);
        }
        Ok(cpu)
    }
}

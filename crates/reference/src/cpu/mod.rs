//! The CPU. It looks at its instruction anew in every cycle, and does all its work in the last.

mod csr;
mod decode;

use slope7_regs::blit;
use slope7_regs::memory::REGISTERS;

pub use csr::Csrs;
use decode::{Instruction, Work};

use crate::{Fault, Machine, signed_bits};

/// What taking an interrupt or an exception costs.
const TRAP_CYCLES: u32 = 4;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Cpu {
    pub pc: u32,
    pub x: [u32; 32],
    pub csrs: Csrs,
    /// The cycles spent on the instruction at the pc, not counting a last cycle that had to be repeated.
    pub cycles_spent: u32,
    /// An interrupt is being taken instead of that instruction.
    pub is_interrupted: bool,
}

/// An exception or the interrupt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Trap {
    pub mcause: u32,
    pub mtval: u32,
}

/// The values of `mcause`.
mod cause {
    pub const MISALIGNED_JUMP: u32 = 0;
    pub const FETCH_FAULT: u32 = 1;
    pub const ILLEGAL_INSTRUCTION: u32 = 2;
    pub const BREAKPOINT: u32 = 3;
    pub const MISALIGNED_LOAD: u32 = 4;
    pub const LOAD_FAULT: u32 = 5;
    pub const MISALIGNED_STORE: u32 = 6;
    pub const STORE_FAULT: u32 = 7;
    pub const ENVIRONMENT_CALL: u32 = 11;
    pub const EXTERNAL_INTERRUPT: u32 = 0x8000_000B;
}

impl Machine {
    pub(crate) fn cpu_cycle(&mut self) -> Result<(), Fault> {
        if self.cpu.cycles_spent == 0 && self.can_take_interrupt() {
            self.cpu.is_interrupted = true;
        }
        let instruction = if self.cpu.is_interrupted {
            Err(Trap { mcause: cause::EXTERNAL_INTERRUPT, mtval: 0 })
        } else {
            self.decode()
        };
        let cycles = instruction.as_ref().map_or(TRAP_CYCLES, |instruction| instruction.cycles);
        if self.cpu.cycles_spent + 1 < cycles {
            self.cpu.cycles_spent += 1;
            return Ok(());
        }
        match instruction {
            Ok(instruction) => self.last_cycle(instruction),
            Err(trap) => self.take_trap(trap)?,
        }
        Ok(())
    }

    /// `mip & mie` is not 0.
    fn has_interrupt(&self) -> bool {
        self.interrupt_line() && self.cpu.csrs.mie_meie
    }

    fn can_take_interrupt(&self) -> bool {
        self.has_interrupt() && self.cpu.csrs.mstatus_mie
    }

    /// Does an instruction's work, or returns early to repeat this cycle.
    fn last_cycle(&mut self, Instruction { work, rd, .. }: Instruction) {
        let following = self.cpu.pc.wrapping_add(4);
        let (mut next, mut result) = (following, None);
        let mut minstret = self.cpu.csrs.minstret.wrapping_add(1);
        match work {
            Work::Nothing => {}
            Work::Set(value) => result = Some(value),
            Work::Branch(target) => next = target,
            Work::Jump(target) => (next, result) = (target, Some(following)),
            Work::Load { address, size, is_signed } => {
                if !self.try_to_reach(address) {
                    return;
                }
                let value = self.read(address, size);
                result = Some(if is_signed { signed_bits(value, 0, 8 * size - 1) as u32 } else { value });
            }
            Work::Store { address, size, value } => {
                let starts_blitter = matches!(address.wrapping_sub(REGISTERS.base), blit::GO | blit::LIST);
                if starts_blitter && self.blitter.is_busy() {
                    if self.can_take_interrupt() {
                        self.cpu.cycles_spent = 0; // The store is given up, and starts over.
                    }
                    return;
                }
                if !self.try_to_reach(address) {
                    return;
                }
                self.write(address, size, value);
            }
            Work::Csr { number, old, new } => {
                result = Some(old);
                if let Some(new) = new {
                    self.write_csr(number, new, &mut minstret);
                }
            }
            Work::Mret => {
                let csrs = &mut self.cpu.csrs;
                (next, csrs.mstatus_mie, csrs.mstatus_mpie) = (csrs.mepc, csrs.mstatus_mpie, true);
            }
            Work::Wfi if self.has_interrupt() => {}
            Work::Wfi => return,
        }
        if let Some(result) = result
            && rd != 0
        {
            self.cpu.x[rd] = result;
        }
        (self.cpu.pc, self.cpu.cycles_spent, self.cpu.csrs.minstret) = (next, 0, minstret);
    }

    fn take_trap(&mut self, trap: Trap) -> Result<(), Fault> {
        let cpu = &mut self.cpu;
        (cpu.cycles_spent, cpu.is_interrupted) = (0, false);
        let csrs = &mut cpu.csrs;
        if csrs.mtvec == 0 {
            return Err(Fault::Trap(trap));
        }
        (csrs.mepc, csrs.mcause, csrs.mtval) = (cpu.pc, trap.mcause, trap.mtval);
        (csrs.mstatus_mpie, csrs.mstatus_mie) = (csrs.mstatus_mie, false);
        let is_vectored = csrs.mtvec & 1 == 1 && trap.mcause == cause::EXTERNAL_INTERRUPT;
        cpu.pc = (csrs.mtvec & !3).wrapping_add(if is_vectored { 4 * 11 } else { 0 });
        Ok(())
    }
}

//! An RV32IM CPU with Zicsr and Zifencei, timed like PicoRV32, behind a [`Bus`] trait.
//!
//! [`Cpu::run`] can stop in any cycle, even in the middle of an instruction, and go on from there.

mod access;
mod alu;
mod bus;
mod cache;
mod cached;
mod csr;
mod decode;
mod disassemble;
mod execute;
mod registers;
mod state;
mod threaded;
mod trap;

pub use bus::{Bus, Link, Width};
pub use cache::DecodeCache;
pub use csr::CSR_NAMES;
pub use decode::{Instruction, Kind};
pub use disassemble::{Disassembly, disassemble};
pub use registers::REGISTER_NAMES;
pub use trap::{Cause, Trap};

/// Cycles that instructions take.
mod cost {
    pub const SIMPLE: i64 = 3;
    pub const CSR: i64 = 4;
    pub const TRAP: i64 = 4;
    pub const ACCESS: i64 = 5;
    pub const BRANCH_TAKEN: i64 = 5;
    pub const INDIRECT_JUMP: i64 = 6;
    pub const MULTIPLY: i64 = 6;
    pub const DIVIDE: i64 = 40;
}

/// Why [`Cpu::run`] returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pause {
    /// The limit was reached, or a store asked for a pause.
    Yielded,
    /// A `wfi` is waiting. Nothing changes until the interrupt line does.
    Asleep,
    /// A trap was taken while `mtvec` was 0.
    Unhandled(Trap),
}

/// The CPU's whole state.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Cpu {
    pc: u32,
    x: registers::Registers,
    csr: csr::Csrs,
    /// Cycles already spent on the instruction at `pc`.
    spent: u8,
    /// An interrupt is being taken instead of that instruction.
    interrupted: bool,
}

impl Cpu {
    /// A CPU that is about to run the instruction at `entry`.
    pub fn new(entry: u32) -> Self {
        Self { pc: entry & !3, ..Self::default() }
    }

    /// The address of the instruction in progress, or of the next one.
    pub fn pc(&self) -> u32 {
        self.pc
    }

    /// Moves to another instruction, which starts afresh.
    pub fn set_pc(&mut self, pc: u32) {
        self.pc = pc & !3;
        self.restart_instruction();
    }

    /// Registers x0 to x31.
    pub fn registers(&self) -> [u32; 32] {
        self.x.clone().into()
    }

    /// Sets one of x1 to x31. The instruction in progress starts afresh.
    pub fn set_register(&mut self, number: usize, value: u32) {
        if (1..32).contains(&number) {
            self.x[number as u8] = value;
            self.restart_instruction();
        }
    }

    /// Whether no cycle has been spent yet on the instruction at the pc.
    pub fn is_between_instructions(&self) -> bool {
        self.spent == 0
    }

    /// Forgets the cycles spent on the instruction in progress, whose cost an edit may have changed.
    pub fn restart_instruction(&mut self) {
        self.spent = 0;
        self.interrupted = false;
    }

    /// Whether the interrupt line at this level ends a `wfi`.
    #[inline]
    pub fn wakes(&self, irq: bool) -> bool {
        irq && self.csr.mie_meie
    }
}

//! Why a machine stops, and saying so.

use slope7_cpu::{Cause, Trap};
use slope7_ppu::BusFault;
use slope7_regs::memory::{self, region_of};
use slope7_regs::timing::Beam;

use crate::Machine;

/// How far below a stack's end its first stray store is likely to be.
const NEAR: u32 = 64 << 10;

/// Why a machine has stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// The ROM wrote this code to `EXIT`.
    Exit(u8),
    /// The ROM broke a rule.
    Fault(Fault),
}

/// A broken rule. [`Machine::describe`] puts it in words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fault {
    /// The last cycle that ran.
    pub cycle: u64,
    /// Where the CPU was.
    pub pc: u32,
    /// What happened.
    pub cause: FaultCause,
}

/// The two kinds of fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FaultCause {
    /// DMA, HDMA or the blitter made an access that it may not.
    Bus(BusFault),
    /// The CPU took a trap while `mtvec` was 0.
    Unhandled(Trap),
}

impl Machine {
    /// One line with the unit, the address, the rule, the beam's position and the pc with its symbol.
    pub fn describe(&self, fault: &Fault) -> String {
        let what = match fault.cause {
            FaultCause::Bus(fault) => fault.to_string(),
            FaultCause::Unhandled(trap) => {
                format!("CPU fault{}, and mtvec names no trap handler", describe_trap(trap))
            }
        };
        let symbol = self.rom().symbol_at(fault.pc).map(|symbol| format!(" in {symbol}")).unwrap_or_default();
        format!("{what}; {}, pc {:#010x}{symbol}", Beam::at(fault.cycle), fault.pc)
    }
}

fn describe_trap(Trap { cause, value, .. }: Trap) -> String {
    let region = region_of(value);
    let at = |rule: &str| {
        format!(" at address {value:#010x} ({}): {rule}", region.map_or("unmapped", |region| region.name))
    };
    match cause {
        Cause::MisalignedJump => at("a jump must go to a multiple of 4"),
        Cause::FetchFault => at("code runs only from ROM and RAM"),
        Cause::MisalignedLoad => at("a load must be aligned to its size"),
        Cause::MisalignedStore => at("a store must be aligned to its size"),
        Cause::LoadFault | Cause::StoreFault if region == Some(memory::REGISTERS) => {
            at("registers take whole words only")
        }
        Cause::StoreFault if region == Some(memory::ROM) => at("ROM cannot be written"),
        Cause::StoreFault if (memory::RAM.base - NEAR..memory::RAM.base).contains(&value) => {
            at("this is just below RAM, so the stack may have overflowed")
        }
        Cause::StoreFault if value > u32::MAX - NEAR => {
            at("this is just below 0, so sp may not have been set")
        }
        Cause::LoadFault => at("there is no memory to load from"),
        Cause::StoreFault => at("there is no memory to store to"),
        Cause::IllegalInstruction => {
            let hint = match value & 0x7F {
                _ if value == 0 => "empty memory; did the program run off its end?",
                opcode if opcode & 3 != 3 => "data, or a compressed instruction; build with -march=rv32im",
                0x07 | 0x27 | 0x43 | 0x47 | 0x4B | 0x4F | 0x53 => "floating point; build with -march=rv32im",
                0x2F => "an atomic; build with -march=rv32im",
                0x73 => "a CSR that is missing or read-only, or a privileged instruction",
                _ => "not part of RV32IM",
            };
            format!(": illegal instruction {value:#010x} ({hint})")
        }
        Cause::Breakpoint => ": ebreak ran".into(),
        Cause::EnvironmentCall => ": ecall ran".into(),
        Cause::Interrupt => ": an interrupt was taken".into(),
    }
}

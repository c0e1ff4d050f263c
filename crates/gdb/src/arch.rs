//! The CPU as GDB numbers and describes its registers.

use std::num::NonZeroUsize;
use std::sync::LazyLock;

use gdbstub::arch::{Arch, RegId, Registers};
use slope7_machine::cpu::{CSR_NAMES, REGISTER_NAMES};

const PC: usize = 32;
/// DWARF has no number for the pc. LLDB needs its own to unwind from a function's first instruction.
const LLDB_PC: u32 = 11451;
/// GDB's own number for CSR 0.
const FIRST_CSR: usize = 65;

static DESCRIPTION: LazyLock<String> = LazyLock::new(|| {
    let register = |name: &str, number: usize| {
        let kind = match name {
            "pc" | "ra" => "code_ptr",
            "sp" | "gp" | "tp" => "data_ptr",
            _ => "int",
        };
        // GDB knows the rest by the names. LLDB must be told, or it shows no locals and no stack.
        let role = match name {
            "pc" | "sp" | "ra" => format!(r#" generic="{name}""#),
            "s0" => r#" generic="fp""#.into(),
            _ => String::new(),
        };
        let dwarf = match name {
            "pc" => format!(r#" dwarf_regnum="{LLDB_PC}""#),
            _ if number < PC => format!(r#" dwarf_regnum="{number}" ehframe_regnum="{number}""#),
            _ => String::new(),
        };
        format!(r#"<reg name="{name}" bitsize="32" regnum="{number}" type="{kind}"{role}{dwarf}/>"#)
    };
    let cpu: String = REGISTER_NAMES
        .into_iter()
        .chain(["pc"])
        .zip(0..)
        .map(|(name, number)| register(name, number))
        .collect();
    let csrs: String =
        CSR_NAMES.iter().map(|&(number, name)| register(name, FIRST_CSR + usize::from(number))).collect();
    format!(
        r#"<?xml version="1.0"?><!DOCTYPE target SYSTEM "gdb-target.dtd"><target version="1.0">
<architecture>riscv:rv32</architecture><osabi>none</osabi>
<feature name="org.gnu.gdb.riscv.cpu">{cpu}</feature>
<feature name="org.gnu.gdb.riscv.csr">{csrs}</feature></target>"#
    )
});

pub enum Rv32 {}

impl Arch for Rv32 {
    type Usize = u32;
    type Registers = CoreRegisters;
    type BreakpointKind = usize;
    type RegId = Register;

    fn target_description_xml() -> Option<&'static str> {
        Some(&DESCRIPTION)
    }
}

/// x0 to x31, and the pc.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct CoreRegisters {
    pub x: [u32; 32],
    pub pc: u32,
}

impl Registers for CoreRegisters {
    type ProgramCounter = u32;

    fn pc(&self) -> u32 {
        self.pc
    }

    fn gdb_serialize(&self, write_byte: impl FnMut(Option<u8>)) {
        self.x.iter().chain([&self.pc]).flat_map(|word| word.to_le_bytes()).map(Some).for_each(write_byte);
    }

    fn gdb_deserialize(&mut self, bytes: &[u8]) -> Result<(), ()> {
        let words = bytes.as_chunks().0.get(..=PC).ok_or(())?;
        self.x
            .iter_mut()
            .chain([&mut self.pc])
            .zip(words)
            .for_each(|(register, &word)| *register = u32::from_le_bytes(word));
        Ok(())
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Register {
    X(usize),
    Pc,
    Csr(u16),
}

impl RegId for Register {
    fn from_raw_id(id: usize) -> Option<(Self, Option<NonZeroUsize>)> {
        let register = match id {
            ..PC => Self::X(id),
            PC => Self::Pc,
            _ => Self::Csr(id.checked_sub(FIRST_CSR)?.try_into().ok()?),
        };
        Some((register, NonZeroUsize::new(4)))
    }
}

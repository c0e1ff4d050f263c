//! An instruction as it is cached, with the numbers of the handlers that can run it.

use bytemuck::Zeroable;

use crate::{Instruction, Kind};

/// Marks an instruction that takes this operand straight from the instruction before it.
pub(crate) const FORWARDS_RS1: u8 = 1;
pub(crate) const FORWARDS_RS2: u8 = 2;
const FORWARDS: u8 = FORWARDS_RS1 | FORWARDS_RS2;

/// What compilers emit most. Any two of these in a row have a handler of their own.
pub(crate) const COMMON: [Kind; 24] = {
    use Kind::*;
    [
        Lui, Jal, Jalr, Beq, Bne, Blt, Bge, Bltu, Bgeu, Lw, Lbu, Sb, Sw, Addi, Andi, Slli, Srli, Srai, Add,
        Sub, Xor, Or, And, Mul,
    ]
};

/// The sizes of the table of single handlers, and of the table that also has the pairs.
pub(crate) const SINGLE_HANDLERS: usize = 256;
pub(crate) const ALL_HANDLERS: usize = pair_handler(COMMON.len(), 0, 0).next_power_of_two();

pub(crate) const fn single_handler(kind: Kind, forwards: u8) -> usize {
    (kind as usize) << 2 | forwards as usize
}

/// The handler of two instructions, given as indices into [`COMMON`]. `forwards` applies to the second.
pub(crate) const fn pair_handler(first: usize, second: usize, forwards: u8) -> usize {
    SINGLE_HANDLERS + (first * COMMON.len() + second) * 3 + forwards as usize
}

/// All zeros is an instruction that has yet to be decoded.
#[derive(Clone, Copy, Zeroable)]
#[repr(C)]
pub(crate) struct Cached {
    /// The handler that runs this instruction and the next, if there is one, or else this one alone.
    pub paired: u16,
    /// The handler that runs it alone, taking an operand from the instruction before if it can.
    pub single: u8,
    pub rd: u8,
    pub rs1: u8,
    pub rs2: u8,
    pub imm: u32,
}

fn forwards(from: Instruction, to: Instruction) -> u8 {
    match from.kind.has_result().then_some(from.rd) {
        Some(written) if written == to.rs1 => FORWARDS_RS1,
        Some(written) if written == to.rs2 && to.kind.reads_rs2() => FORWARDS_RS2,
        _ => 0,
    }
}

impl Cached {
    pub fn new(before: Option<Instruction>, this: Instruction, after: Option<Instruction>) -> Self {
        let place = |kind| COMMON.iter().position(|&common| common == kind);
        let pair = after
            .filter(|_| !this.kind.is_jump())
            .and_then(|next| Some(pair_handler(place(this.kind)?, place(next.kind)?, forwards(this, next))));
        let single = single_handler(this.kind, before.map_or(0, |before| forwards(before, this))) as u8;
        let paired = pair.unwrap_or(single_handler(this.kind, 0)) as u16;
        Self { paired, single, rd: this.rd, rs1: this.rs1, rs2: this.rs2, imm: this.imm }
    }

    #[inline(always)]
    pub fn is_decoded(self) -> bool {
        self.single != 0
    }

    /// Marked as not decoded. The operands stay, as a pair that starts just before it still reads them.
    #[inline(always)]
    pub fn undecoded(self) -> Self {
        Self { paired: 0, single: 0, ..self }
    }

    /// The single handler for when the instruction before has not just run, as after a jump.
    #[inline(always)]
    pub fn unforwarded(self) -> u8 {
        self.single & !FORWARDS
    }
}

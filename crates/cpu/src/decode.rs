//! From instruction words to operations.

use crate::registers::DISCARD;

/// An operation. Each variant is the RISC-V instruction of that name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
#[rustfmt::skip]
pub enum Kind {
    /// Marks an empty slot of the cache; decoding never gives it.
    Undecoded = 0,
    Lui, Auipc, Jal, Jalr,
    Beq, Bne, Blt, Bge, Bltu, Bgeu,
    Lb, Lh, Lw, Lbu, Lhu, Sb, Sh, Sw,
    Addi, Slti, Sltiu, Xori, Ori, Andi, Slli, Srli, Srai,
    Add, Sub, Sll, Slt, Sltu, Xor, Srl, Sra, Or, And,
    Mul, Mulh, Mulhsu, Mulhu, Div, Divu, Rem, Remu,
    Fence, FenceI, Ecall, Ebreak, Mret, Wfi,
    Csrrw, Csrrs, Csrrc, Csrrwi, Csrrsi, Csrrci,
    /// No instruction of this CPU.
    Illegal,
}

/// A decoded instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Instruction {
    /// The operation.
    pub kind: Kind,
    pub(crate) rd: u8,
    /// The first source register, or the immediate of a CSR instruction.
    pub rs1: u8,
    /// The second source register.
    pub rs2: u8,
    /// The sign-extended immediate. CSR and illegal instructions keep their whole word here.
    pub imm: u32,
}

impl Instruction {
    /// Decodes one word.
    pub fn decode(word: u32) -> Self {
        let bits = |low: u32, count: u32| word >> low & ((1 << count) - 1);
        let sign = |from: u32| ((word as i32 >> 31) << from) as u32;
        let kind = kind_of(word);
        let imm = match (kind, bits(0, 7)) {
            (Kind::Illegal, _) | (_, 0x73) => word,
            (Kind::Lui | Kind::Auipc, _) => word & !0xFFF,
            (Kind::Jal, _) => sign(20) | bits(12, 8) << 12 | bits(20, 1) << 11 | bits(21, 10) << 1,
            (Kind::Slli | Kind::Srli | Kind::Srai, _) => bits(20, 5),
            (_, 0x63) => sign(12) | bits(7, 1) << 11 | bits(25, 6) << 5 | bits(8, 4) << 1,
            (_, 0x23) => sign(12) | bits(25, 7) << 5 | bits(7, 5),
            _ => sign(12) | bits(20, 12),
        };
        let rd = if bits(7, 5) == 0 { DISCARD } else { bits(7, 5) as u8 };
        Self { kind, rd, rs1: bits(15, 5) as u8, rs2: bits(20, 5) as u8, imm }
    }

    /// The destination register.
    pub fn rd(&self) -> u8 {
        self.rd % DISCARD
    }
}

fn kind_of(word: u32) -> Kind {
    use Kind::*;
    let funct3 = (word >> 12 & 7) as usize;
    match (word & 0x7F, funct3, word >> 25) {
        (0x37, ..) => Lui,
        (0x17, ..) => Auipc,
        (0x6F, ..) => Jal,
        (0x67, 0, _) => Jalr,
        (0x63, ..) => [Beq, Bne, Illegal, Illegal, Blt, Bge, Bltu, Bgeu][funct3],
        (0x03, ..) => [Lb, Lh, Lw, Illegal, Lbu, Lhu, Illegal, Illegal][funct3],
        (0x23, 0..=2, _) => [Sb, Sh, Sw][funct3],
        (0x13, 1, 0) => Slli,
        (0x13, 5, 0) => Srli,
        (0x13, 5, 0x20) => Srai,
        (0x13, ..) => [Addi, Illegal, Slti, Sltiu, Xori, Illegal, Ori, Andi][funct3],
        (0x33, _, 0) => [Add, Sll, Slt, Sltu, Xor, Srl, Or, And][funct3],
        (0x33, _, 1) => [Mul, Mulh, Mulhsu, Mulhu, Div, Divu, Rem, Remu][funct3],
        (0x33, 0, 0x20) => Sub,
        (0x33, 5, 0x20) => Sra,
        (0x0F, 0, _) => Fence,
        (0x0F, 1, _) => FenceI,
        (0x73, 0, _) => match word {
            0x0000_0073 => Ecall,
            0x0010_0073 => Ebreak,
            0x3020_0073 => Mret,
            0x1050_0073 => Wfi,
            _ => Illegal,
        },
        (0x73, ..) => [Illegal, Csrrw, Csrrs, Csrrc, Illegal, Csrrwi, Csrrsi, Csrrci][funct3],
        _ => Illegal,
    }
}

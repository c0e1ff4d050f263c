//! RV32IM with Zicsr and Zifencei: what each instruction costs and does.

use super::{Trap, cause};
use crate::{Access, Machine, Unit, bit, bits, bus, signed_bits};

const LOAD: u32 = 0x03;
const MISC_MEM: u32 = 0x0F;
const OP_IMM: u32 = 0x13;
const AUIPC: u32 = 0x17;
const STORE: u32 = 0x23;
const OP: u32 = 0x33;
const LUI: u32 = 0x37;
const BRANCH: u32 = 0x63;
const JALR: u32 = 0x67;
const JAL: u32 = 0x6F;
const SYSTEM: u32 = 0x73;

const ECALL: u32 = 0x0000_0073;
const EBREAK: u32 = 0x0010_0073;
const MRET: u32 = 0x3020_0073;
const WFI: u32 = 0x1050_0073;

/// The values of `funct7` that select `sub` and `sra`, and the M extension.
const ALTERNATE: u32 = 0x20;
const MULDIV: u32 = 0x01;

pub(super) struct Instruction {
    pub cycles: u32,
    pub work: Work,
    pub rd: usize,
}

/// What an instruction does in its last cycle.
pub(super) enum Work {
    Nothing,
    /// Writes this value to rd.
    Set(u32),
    Branch(u32),
    /// Like a branch, and writes the return address to rd.
    Jump(u32),
    Load {
        address: u32,
        size: u32,
        is_signed: bool,
    },
    Store {
        address: u32,
        size: u32,
        value: u32,
    },
    Csr {
        number: u32,
        old: u32,
        new: Option<u32>,
    },
    Mret,
    Wfi,
}

impl Machine {
    /// The instruction at the pc, or the exception that it raises.
    pub(super) fn decode(&self) -> Result<Instruction, Trap> {
        let pc = self.cpu.pc;
        if !bus::is_allowed(Unit::Cpu, Access::Execute, pc, 4) {
            return Err(Trap { mcause: cause::FETCH_FAULT, mtval: pc });
        }
        let word = self.memory.read(pc, 4);
        let illegal = Trap { mcause: cause::ILLEGAL_INSTRUCTION, mtval: word };
        let (opcode, funct3, funct7) = (bits(word, 0, 6), bits(word, 12, 14), bits(word, 25, 31));
        let (a, b) = (self.cpu.x[bits(word, 15, 19) as usize], self.cpu.x[bits(word, 20, 24) as usize]);
        let size = 1 << (funct3 & 3);

        let (cycles, work) = match (opcode, funct3, funct7) {
            (LUI, ..) => (3, Work::Set(u_immediate(word))),
            (AUIPC, ..) => (3, Work::Set(pc.wrapping_add(u_immediate(word)))),
            (JAL, ..) => (3, Work::Jump(check_jump(pc.wrapping_add(j_immediate(word)))?)),
            (JALR, 0, _) => (6, Work::Jump(check_jump(a.wrapping_add(i_immediate(word)) & !1)?)),
            (BRANCH, ..) => match is_taken(funct3, a, b).ok_or(illegal)? {
                true => (5, Work::Branch(check_jump(pc.wrapping_add(b_immediate(word)))?)),
                false => (3, Work::Nothing),
            },
            (LOAD, 0 | 1 | 2 | 4 | 5, _) => {
                let address = check_access(Access::Read, a.wrapping_add(i_immediate(word)), size)?;
                (5, Work::Load { address, size, is_signed: funct3 < 4 })
            }
            (STORE, 0..=2, _) => {
                let address = check_access(Access::Write, a.wrapping_add(s_immediate(word)), size)?;
                (5, Work::Store { address, size, value: b })
            }
            (OP_IMM, 5, ALTERNATE) => (3, Work::Set(arithmetic(funct3, true, a, i_immediate(word)))),
            (OP_IMM, 0 | 2 | 3 | 4 | 6 | 7, _) | (OP_IMM, 1 | 5, 0) => {
                (3, Work::Set(arithmetic(funct3, false, a, i_immediate(word))))
            }
            (OP, _, 0) | (OP, 0 | 5, ALTERNATE) => (3, Work::Set(arithmetic(funct3, funct7 != 0, a, b))),
            (OP, 0..=3, MULDIV) => (6, Work::Set(multiply_or_divide(funct3, a, b))),
            (OP, 4..=7, MULDIV) => (40, Work::Set(multiply_or_divide(funct3, a, b))),
            (MISC_MEM, 0 | 1, _) => (3, Work::Nothing), // fence, fence.i
            (SYSTEM, 0, _) => match word {
                ECALL => return Err(Trap { mcause: cause::ENVIRONMENT_CALL, mtval: 0 }),
                EBREAK => return Err(Trap { mcause: cause::BREAKPOINT, mtval: pc }),
                MRET => (6, Work::Mret),
                WFI => (3, Work::Wfi),
                _ => return Err(illegal),
            },
            (SYSTEM, ..) => (4, self.csr_work(word, a).ok_or(illegal)?),
            _ => return Err(illegal),
        };
        Ok(Instruction { cycles, work, rd: bits(word, 7, 11) as usize })
    }

    /// A CSR instruction, unless the CSR is missing, or is read-only and would be written.
    fn csr_work(&self, word: u32, rs1_value: u32) -> Option<Work> {
        let (number, rs1) = (bits(word, 20, 31), bits(word, 15, 19));
        let old = self.read_csr(number)?;
        let operand = if bit(word, 14) { rs1 } else { rs1_value };
        let new = match bits(word, 12, 13) {
            1 => Some(operand),                        // csrrw
            2 => (rs1 != 0).then_some(old | operand),  // csrrs
            3 => (rs1 != 0).then_some(old & !operand), // csrrc
            _ => return None,
        };
        let is_read_only = bits(number, 10, 11) == 3;
        (!is_read_only || new.is_none()).then_some(Work::Csr { number, old, new })
    }
}

fn check_jump(target: u32) -> Result<u32, Trap> {
    if target.is_multiple_of(4) {
        Ok(target)
    } else {
        Err(Trap { mcause: cause::MISALIGNED_JUMP, mtval: target })
    }
}

fn check_access(access: Access, address: u32, size: u32) -> Result<u32, Trap> {
    let (misaligned, fault) = match access {
        Access::Write => (cause::MISALIGNED_STORE, cause::STORE_FAULT),
        _ => (cause::MISALIGNED_LOAD, cause::LOAD_FAULT),
    };
    if !address.is_multiple_of(size) {
        Err(Trap { mcause: misaligned, mtval: address })
    } else if !bus::is_allowed(Unit::Cpu, access, address, size) {
        Err(Trap { mcause: fault, mtval: address })
    } else {
        Ok(address)
    }
}

fn is_taken(funct3: u32, a: u32, b: u32) -> Option<bool> {
    match funct3 {
        0 => Some(a == b),                // beq
        1 => Some(a != b),                // bne
        4 => Some((a as i32) < b as i32), // blt
        5 => Some(a as i32 >= b as i32),  // bge
        6 => Some(a < b),                 // bltu
        7 => Some(a >= b),                // bgeu
        _ => None,
    }
}

fn arithmetic(funct3: u32, is_alternate: bool, a: u32, b: u32) -> u32 {
    match (funct3, is_alternate) {
        (0, false) => a.wrapping_add(b),            // add
        (0, true) => a.wrapping_sub(b),             // sub
        (1, _) => a << (b % 32),                    // sll
        (2, _) => u32::from((a as i32) < b as i32), // slt
        (3, _) => u32::from(a < b),                 // sltu
        (4, _) => a ^ b,                            // xor
        (5, false) => a >> (b % 32),                // srl
        (5, true) => (a as i32 >> (b % 32)) as u32, // sra
        (6, _) => a | b,                            // or
        _ => a & b,                                 // and
    }
}

fn multiply_or_divide(funct3: u32, a: u32, b: u32) -> u32 {
    let (signed_a, signed_b) = (i128::from(a as i32), i128::from(b as i32));
    let (a, b) = (i128::from(a), i128::from(b));
    let result = match funct3 {
        0 => a * b,                                        // mul
        1 => (signed_a * signed_b) >> 32,                  // mulh
        2 => (signed_a * b) >> 32,                         // mulhsu
        3 => (a * b) >> 32,                                // mulhu
        4 => signed_a.checked_div(signed_b).unwrap_or(-1), // div
        5 => a.checked_div(b).unwrap_or(-1),               // divu
        6 => signed_a.checked_rem(signed_b).unwrap_or(a),  // rem
        _ => a.checked_rem(b).unwrap_or(a),                // remu
    };
    result as u32
}

/// Bit 31 of an instruction, extended down to bit `lowest`.
fn sign(word: u32, lowest: u32) -> u32 {
    (signed_bits(word, 31, 31) << lowest) as u32
}

fn i_immediate(word: u32) -> u32 {
    sign(word, 11) | bits(word, 20, 30)
}

fn s_immediate(word: u32) -> u32 {
    sign(word, 11) | bits(word, 25, 30) << 5 | bits(word, 7, 11)
}

fn b_immediate(word: u32) -> u32 {
    sign(word, 12) | bits(word, 7, 7) << 11 | bits(word, 25, 30) << 5 | bits(word, 8, 11) << 1
}

fn u_immediate(word: u32) -> u32 {
    bits(word, 12, 31) << 12
}

fn j_immediate(word: u32) -> u32 {
    sign(word, 20) | bits(word, 12, 19) << 12 | bits(word, 20, 20) << 11 | bits(word, 21, 30) << 1
}

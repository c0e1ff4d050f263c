//! Instructions as text, in the GNU assembler's syntax.

use crate::{CSR_NAMES, Instruction, Kind, REGISTER_NAMES};

/// An instruction as text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Disassembly {
    /// Such as `addi`, or a pseudo-instruction such as `ret`.
    pub mnemonic: String,
    /// Such as `a0, a1, -4`.
    pub operands: String,
    /// Where a branch or `jal` goes, so that the caller can name it.
    pub target: Option<u32>,
}

impl std::fmt::Display for Disassembly {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(format!("{} {}", self.mnemonic, self.operands).trim_end())
    }
}

/// Disassembles `word`, which lies at `pc`.
pub fn disassemble(word: u32, pc: u32) -> Disassembly {
    use Kind::*;
    let op = Instruction::decode(word);
    let [rd, rs1, rs2] = [op.rd(), op.rs1, op.rs2].map(|number| REGISTER_NAMES[usize::from(number)]);
    let (imm, to) = (op.imm as i32, pc.wrapping_add(op.imm));
    let csr = CSR_NAMES.iter().find(|(number, _)| u32::from(*number) == word >> 20);
    let csr = csr.map_or_else(|| format!("{:#x}", word >> 20), |(_, name)| name.to_string());
    let name = format!("{:?}", op.kind).to_lowercase();
    let name = name.as_str();

    let (mnemonic, operands) = match (op.kind, rd, rs1, rs2, imm) {
        (Addi, "zero", "zero", _, 0) => ("nop", String::new()),
        (Addi, _, "zero", ..) => ("li", format!("{rd}, {imm}")),
        (Addi, .., 0) => ("mv", format!("{rd}, {rs1}")),
        (Xori, .., -1) => ("not", format!("{rd}, {rs1}")),
        (Sub, _, "zero", ..) => ("neg", format!("{rd}, {rs2}")),
        (Jal, "zero", ..) => ("j", format!("{to:#x}")),
        (Jalr, "zero", "ra", _, 0) => ("ret", String::new()),
        (Beq, _, _, "zero", _) => ("beqz", format!("{rs1}, {to:#x}")),
        (Bne, _, _, "zero", _) => ("bnez", format!("{rs1}, {to:#x}")),
        (Csrrs, _, "zero", ..) => ("csrr", format!("{rd}, {csr}")),
        (Csrrw, "zero", ..) => ("csrw", format!("{csr}, {rs1}")),
        (Lui | Auipc, ..) => (name, format!("{rd}, {:#x}", op.imm >> 12)),
        (Jal, ..) => (name, format!("{rd}, {to:#x}")),
        _ if op.kind.is_branch() => (name, format!("{rs1}, {rs2}, {to:#x}")),
        _ if op.kind == Jalr || op.kind.is_load() => (name, format!("{rd}, {imm}({rs1})")),
        _ if op.kind.is_store() => (name, format!("{rs2}, {imm}({rs1})")),
        (Addi | Slti | Sltiu | Xori | Ori | Andi | Slli | Srli | Srai, ..) => {
            (name, format!("{rd}, {rs1}, {imm}"))
        }
        (Csrrw | Csrrs | Csrrc, ..) => (name, format!("{rd}, {csr}, {rs1}")),
        (Csrrwi | Csrrsi | Csrrci, ..) => (name, format!("{rd}, {csr}, {}", op.rs1)),
        (Fence | Ecall | Ebreak | Mret | Wfi, ..) => (name, String::new()),
        (FenceI, ..) => ("fence.i", String::new()),
        (Illegal | Undecoded, ..) => (".word", format!("{word:#010x}")),
        _ => (name, format!("{rd}, {rs1}, {rs2}")),
    };
    let target = (op.kind == Jal || op.kind.is_branch()).then_some(to);
    Disassembly { mnemonic: mnemonic.to_string(), operands, target }
}

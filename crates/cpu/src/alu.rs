//! What instructions compute and cost, apart from CSR and system instructions. `a` and `b` are the
//! values of rs1 and rs2.

use crate::Kind::{self, *};
use crate::cost;

impl Kind {
    /// Whether this is a conditional branch.
    #[inline(always)]
    pub const fn is_branch(self) -> bool {
        matches!(self, Beq | Bne | Blt | Bge | Bltu | Bgeu)
    }

    /// Whether this is a load.
    #[inline(always)]
    pub const fn is_load(self) -> bool {
        matches!(self, Lb | Lh | Lw | Lbu | Lhu)
    }

    /// Whether this is a store.
    #[inline(always)]
    pub const fn is_store(self) -> bool {
        matches!(self, Sb | Sh | Sw)
    }

    pub(crate) const fn is_jump(self) -> bool {
        matches!(self, Jal | Jalr)
    }

    /// Whether this writes rd, and is not a CSR instruction.
    pub(crate) const fn has_result(self) -> bool {
        // From `Fence` on, the kinds are fences and system instructions.
        (self as u8) < Fence as u8 && !self.is_branch() && !self.is_store()
    }

    /// Whether this is arithmetic with an immediate in the place of rs2.
    #[inline(always)]
    const fn is_immediate(self) -> bool {
        matches!(self, Addi | Slti | Sltiu | Xori | Ori | Andi | Slli | Srli | Srai)
    }

    /// Whether this reads rs2.
    pub(crate) const fn reads_rs2(self) -> bool {
        !(matches!(self, Lui | Auipc) || self.is_jump() || self.is_load() || self.is_immediate())
    }

    /// The manual's cycles for this, if it does not branch or wait.
    #[inline(always)]
    pub(crate) fn cost(self) -> i64 {
        match self {
            Jalr => cost::INDIRECT_JUMP,
            Mul | Mulh | Mulhsu | Mulhu => cost::MULTIPLY,
            Div | Divu | Rem | Remu => cost::DIVIDE,
            _ if self.is_load() || self.is_store() => cost::ACCESS,
            _ => cost::SIMPLE,
        }
    }
}

/// Where a jump or a taken branch goes.
#[inline(always)]
pub(crate) fn jump_target(kind: Kind, pc: u32, a: u32, b: u32, imm: u32) -> Option<u32> {
    let is_taken = match kind {
        Jalr => return Some(a.wrapping_add(imm) & !1),
        Jal => true,
        Beq => a == b,
        Bne => a != b,
        Blt => (a as i32) < b as i32,
        Bge => a as i32 >= b as i32,
        Bltu => a < b,
        Bgeu => a >= b,
        _ => false,
    };
    is_taken.then_some(pc.wrapping_add(imm))
}

/// What an instruction that reads no memory writes to rd.
#[inline(always)]
pub(crate) fn result(kind: Kind, pc: u32, a: u32, b: u32, imm: u32) -> Option<u32> {
    let b = if kind.is_immediate() { imm } else { b };
    let high_word = |a: i64, b: i64| (a.wrapping_mul(b) >> 32) as u32;
    Some(match kind {
        Lui => imm,
        Auipc => pc.wrapping_add(imm),
        Jal | Jalr => pc.wrapping_add(4),
        Add | Addi => a.wrapping_add(b),
        Sub => a.wrapping_sub(b),
        Slt | Slti => u32::from((a as i32) < b as i32),
        Sltu | Sltiu => u32::from(a < b),
        Xor | Xori => a ^ b,
        Or | Ori => a | b,
        And | Andi => a & b,
        Sll | Slli => a.wrapping_shl(b),
        Srl | Srli => a.wrapping_shr(b),
        Sra | Srai => (a as i32).wrapping_shr(b) as u32,
        Mul => a.wrapping_mul(b),
        Mulh => high_word((a as i32).into(), (b as i32).into()),
        Mulhsu => high_word((a as i32).into(), b.into()),
        Mulhu => high_word(a.into(), b.into()),
        Div | Divu if b == 0 => u32::MAX,
        Rem | Remu if b == 0 => a,
        Div => (a as i32).wrapping_div(b as i32) as u32,
        Divu => a / b,
        Rem => (a as i32).wrapping_rem(b as i32) as u32,
        Remu => a % b,
        _ => return None,
    })
}

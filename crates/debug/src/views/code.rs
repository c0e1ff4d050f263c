//! Disassembly with symbols, register names and source lines.

use slope7_machine::Machine;
use slope7_machine::cpu::{Instruction, Kind, disassemble};
use slope7_regs::memory::{REGISTERS, region_of};

use super::address_name;
use crate::{Program, SourceLine};

/// How many instructions back the `lui` that gives an access its base is looked for.
const LOOK_BACK: u32 = 128;

/// One instruction.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CodeLine {
    /// Where it lies.
    pub address: u32,
    /// Its bits.
    pub word: u32,
    /// The symbol that starts here.
    pub label: Option<String>,
    /// Such as `sw a0, 544(a1)`.
    pub text: String,
    /// Where it jumps to.
    pub target: Option<u32>,
    /// The name of that target, or of the register or variable that it most likely reaches.
    pub comment: Option<String>,
    /// Its line in the program's own source.
    pub line: Option<SourceLine>,
}

/// Up to `count` instructions from `start` on, leaving out addresses with no memory.
pub fn disassembly(machine: &Machine, program: &Program, start: u32, count: u32) -> Vec<CodeLine> {
    let line_at = |address: u32| {
        let word = machine.peek_word(address)?;
        let (text, lines) = (disassemble(word, address), program.lines_at(address));
        let reached = reached(machine, address, Instruction::decode(word));
        let name = |address: u32| match program.rom().symbol_at(address) {
            Some(symbol) => Some(symbol.to_string()),
            None => region_of(address)
                .filter(|region| region.base < slope7_regs::memory::ROM.base)
                .map(|_| address_name(address)),
        };
        Some(CodeLine {
            address,
            word,
            label: program
                .rom()
                .symbol_at(address)
                .filter(|symbol| symbol.offset == 0)
                .map(|symbol| symbol.name.into()),
            text: text.to_string(),
            target: text.target,
            comment: text.target.or(reached).and_then(name),
            line: lines.iter().rfind(|line| line.is_own()).or(lines.last()).cloned(),
        })
    };
    (0..count).filter_map(|index| line_at((start & !3).wrapping_add(4 * index))).collect()
}

/// The address that a load, a store or a `jalr` reaches, as far as the code before it tells.
fn reached(machine: &Machine, pc: u32, instruction: Instruction) -> Option<u32> {
    use Kind::*;
    if !matches!(instruction.kind, Lb | Lh | Lw | Lbu | Lhu | Sb | Sh | Sw | Jalr) {
        return None;
    }
    let now = machine.cpu().registers()[usize::from(instruction.rs1)];
    if pc == machine.cpu().pc() {
        return Some(now.wrapping_add(instruction.imm));
    }
    let (mut base, mut offset) = (instruction.rs1, instruction.imm);
    for at in (1..=LOOK_BACK).map(|back| pc.wrapping_sub(4 * back)) {
        let Some(earlier) = machine.peek_word(at).map(Instruction::decode) else { break };
        match earlier.kind {
            Sb | Sh | Sw | Beq | Bne | Blt | Bge | Bltu | Bgeu => {}
            _ if earlier.rd() != base => {}
            Lui => return Some(earlier.imm.wrapping_add(offset)),
            Auipc => return Some(at.wrapping_add(earlier.imm).wrapping_add(offset)),
            Addi => (base, offset) = (earlier.rs1, offset.wrapping_add(earlier.imm)),
            _ => return None,
        }
    }
    // A base that was set long before, and points at the registers now, most likely always does.
    (base == instruction.rs1 && REGISTERS.contains(now)).then(|| now.wrapping_add(offset))
}

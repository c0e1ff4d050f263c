//! Unwinding a function that has no call frame information, as from zig or in assembly.

use slope7_machine::Machine;
use slope7_machine::cpu::{Instruction, Kind};

use super::unwind::{RA, SP};
use super::{Registers, Saved};

/// A function's prologue is looked for in this many instructions.
const LONGEST_PROLOGUE: usize = 48;
const FP: usize = 8;

/// The caller's registers, by what the function's first instructions have done to the stack by `pc`.
pub(super) fn unwind_by_prologue(pc: u32, registers: &Registers, machine: &Machine) -> Option<Registers> {
    let start = pc - machine.rom().symbol_at(pc)?.offset;
    let decode = |pc: u32| Instruction::decode(machine.peek_word(pc).unwrap_or(0));
    let is_returning =
        matches!(decode(pc), op if (op.kind, op.rd(), usize::from(op.rs1)) == (Kind::Jalr, 0, RA));
    // How far `sp` and `fp` lie below the frame's address, and likewise each saved register.
    let (mut below, mut frame_pointer, mut saved) = (Some(0_u32), None, [None; 32]);
    for op in (start..pc).step_by(4).take(if is_returning { 0 } else { LONGEST_PROLOGUE }).map(decode) {
        match (op.kind, usize::from(op.rd()), usize::from(op.rs1), below) {
            (Kind::Addi, SP, SP, Some(depth)) if (op.imm as i32) < 0 => {
                below = Some(depth.wrapping_sub(op.imm))
            }
            (Kind::Addi, FP, SP, Some(depth)) => {
                frame_pointer = frame_pointer.or(Some(depth.wrapping_sub(op.imm)))
            }
            (Kind::Sub | Kind::Add, SP, ..) => below = None,
            (Kind::Sw, _, SP, Some(depth)) => {
                _ = saved[usize::from(op.rs2)].get_or_insert(depth.wrapping_sub(op.imm))
            }
            _ => {}
        }
    }
    let from =
        |register: usize, depth: Option<u32>| Some(registers.0[register]?.value().wrapping_add(depth?));
    let frame_address = from(SP, below).or_else(|| from(FP, frame_pointer))?;

    let mut caller = registers.kept_by_a_call(frame_address);
    for (number, depth) in saved.into_iter().enumerate().filter(|&(number, _)| Registers::is_kept(number)) {
        if let Some(depth) = depth {
            caller.0[number] = Saved::at(frame_address.wrapping_sub(depth), machine);
        }
    }
    Some(caller)
}

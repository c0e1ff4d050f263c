//! The rare cases of the handlers. They are out of line so that the handlers need no stack frame.

use super::{Counters, Exit, Interpreter, Remaining};
use crate::cached::Cached;
use crate::registers::SP;
use crate::{Bus, Cause, Cpu, Instruction, Kind, cost};

/// A `lw` that is not from ROM or RAM.
#[inline(never)]
pub(super) fn load_word<'a, B: Bus>(
    cpu: &mut Cpu,
    interpreter: &mut Interpreter<'a, B>,
    remaining: Remaining<'a>,
    counters: Counters,
) {
    let [entry, following @ ..] = remaining else { return };
    let (op, pc, after) = (entry.get(), interpreter.pc(remaining), counters.after(cost::ACCESS));
    let (cycle, address) = (interpreter.clock(after).last_cycle_of(0), cpu.x[op.rs1].wrapping_add(op.imm));
    let loaded = if after.0 < 0 { None } else { interpreter.bus.load_register(address, cycle) };
    let Some(value) = loaded else {
        return access::<B, false>(cpu, interpreter, remaining, counters, Kind::Lw);
    };
    cpu.x[op.rd] = value;
    interpreter.bus.retired(pc, pc.wrapping_add(4), cycle);
    interpreter.dispatch(cpu, following, after, Some(value));
}

/// A `sw` that is neither to RAM nor to a register that only keeps its value.
#[inline(never)]
pub(super) fn store_word<'a, B: Bus>(
    cpu: &mut Cpu,
    interpreter: &mut Interpreter<'a, B>,
    remaining: Remaining<'a>,
    counters: Counters,
) {
    let [entry, following @ ..] = remaining else { return };
    let (op, pc, after) = (entry.get(), interpreter.pc(remaining), counters.after(cost::ACCESS));
    let (cycle, address) = (interpreter.clock(after).last_cycle_of(0), cpu.x[op.rs1].wrapping_add(op.imm));
    let spare = u64::try_from(after.cycles()).ok();
    let Some(waited) =
        spare.and_then(|spare| interpreter.bus.store_device(pc, address, cpu.x[op.rs2], cycle, spare))
    else {
        return access::<B, true>(cpu, interpreter, remaining, counters, Kind::Sw);
    };
    interpreter.bus.retired(pc, pc.wrapping_add(4), cycle + waited);
    interpreter.dispatch(cpu, following, counters.after(cost::ACCESS + waited as i64), None);
}

/// Any load or store, including those that wait, fault or do not fit before the limit.
#[inline(never)]
pub(super) fn access<'a, B: Bus, const IS_STORE: bool>(
    cpu: &mut Cpu,
    interpreter: &mut Interpreter<'a, B>,
    remaining: Remaining<'a>,
    counters: Counters,
    kind: Kind,
) {
    let [entry, following @ ..] = remaining else { return };
    if counters.after(cost::ACCESS).0 < 0 && interpreter.clock.left > 0 {
        return out_of_time(cpu, interpreter, remaining, counters);
    }
    let Cached { rd, rs1, rs2, imm, .. } = entry.get();
    let (op, pc, mut clock) =
        (Instruction { kind, rd, rs1, rs2, imm }, interpreter.pc(remaining), interpreter.clock(counters));
    let left = clock.left;
    cpu.pc = pc;
    let flow = if IS_STORE {
        cpu.store(&mut interpreter.bus, &mut clock, op, interpreter.irq)
    } else {
        cpu.load(&mut interpreter.bus, &mut clock, op)
    };
    let counters = Counters(counters.0 - ((left - clock.left) << 16));
    if flow.is_continue() && cpu.pc == pc.wrapping_add(4) {
        interpreter.dispatch(cpu, following, counters, None);
    } else {
        interpreter.stop(cpu, cpu.pc, counters, Exit::Access(flow));
    }
}

/// Finishes an instruction that sets `sp` to `to`, and tells the bus. Its cost is already counted in `after`.
#[cold]
#[inline(never)]
pub(super) fn move_stack<'a, B: Bus>(
    cpu: &mut Cpu,
    interpreter: &mut Interpreter<'a, B>,
    remaining: Remaining<'a>,
    after: Counters,
    to: u32,
) {
    let [entry, following @ ..] = remaining else { return };
    let (pc, cycle) = (interpreter.pc(remaining), interpreter.clock(after).last_cycle_of(0));
    interpreter.bus.stack_moved(pc, entry.get().rs1 == SP, cpu.x[SP], to, cycle);
    cpu.x[SP] = to;
    interpreter.bus.retired(pc, pc.wrapping_add(4), cycle);
    interpreter.dispatch(cpu, following, after, Some(to));
}

/// Follows a store that may have changed a decoded instruction.
#[cold]
#[inline(never)]
pub(super) fn invalidate_code<'a, B: Bus>(
    cpu: &mut Cpu,
    interpreter: &mut Interpreter<'a, B>,
    remaining: Remaining<'a>,
    counters: Counters,
    address: u32,
) {
    interpreter.cache.invalidate(address);
    interpreter.dispatch(cpu, remaining, counters, None);
}

/// The handler of an empty cache entry. It also decodes the next instruction's operands, which a pair reads.
#[inline(never)]
pub(super) fn decode<'a, B: Bus>(
    cpu: &mut Cpu,
    interpreter: &mut Interpreter<'a, B>,
    remaining: Remaining<'a>,
    counters: Counters,
    _: u32,
) {
    let pc = interpreter.pc(remaining);
    let Some((entry, word)) = remaining.first().zip(interpreter.bus.fetch(pc)) else {
        return interpreter.stop(cpu, pc, counters, Exit::Trap(Cause::FetchFault, pc));
    };
    let [before, after] =
        [-4, 4].map(|step| interpreter.bus.fetch(pc.wrapping_add_signed(step)).map(Instruction::decode));
    if let Some((next, after)) = remaining.get(1).filter(|next| !next.get().is_decoded()).zip(after) {
        interpreter.cache.fill(next, pc.wrapping_add(4), Cached::new(None, after, None).undecoded());
    }
    interpreter.cache.fill(entry, pc, Cached::new(before, Instruction::decode(word), after));
    interpreter.dispatch(cpu, remaining, counters, None);
}

/// Runs only the first instruction of a pair, as the second may not fit.
#[cold]
#[inline(never)]
pub(super) fn split_pair<'a, B: Bus>(
    cpu: &mut Cpu,
    interpreter: &mut Interpreter<'a, B>,
    remaining: Remaining<'a>,
    counters: Counters,
) {
    let [entry, ..] = remaining else { return };
    Interpreter::SINGLES[usize::from(entry.get().unforwarded())](cpu, interpreter, remaining, counters, 0);
}

/// The handler of CSR accesses, `ecall`, `ebreak`, `mret`, `wfi` and illegal instructions.
#[inline(never)]
pub(super) fn system<'a, B: Bus>(
    cpu: &mut Cpu,
    interpreter: &mut Interpreter<'a, B>,
    remaining: Remaining<'a>,
    counters: Counters,
    _: u32,
) {
    let end =
        remaining.first().map_or(Exit::Continue, |entry| Exit::System(Instruction::decode(entry.get().imm)));
    interpreter.stop(cpu, interpreter.pc(remaining), counters, end);
}

#[cold]
#[inline(never)]
pub(super) fn out_of_time<'a, B: Bus>(
    cpu: &mut Cpu,
    interpreter: &mut Interpreter<'a, B>,
    remaining: Remaining<'a>,
    counters: Counters,
) {
    let end = if interpreter.clock.left > 0 { Exit::Continue } else { Exit::OutOfTime };
    interpreter.stop(cpu, interpreter.pc(remaining), counters, end);
}

#[cold]
#[inline(never)]
pub(super) fn misaligned_jump<'a, B: Bus>(
    cpu: &mut Cpu,
    interpreter: &mut Interpreter<'a, B>,
    remaining: Remaining<'a>,
    counters: Counters,
    target: u32,
) {
    interpreter.stop(cpu, interpreter.pc(remaining), counters, Exit::Trap(Cause::MisalignedJump, target));
}

#[cold]
#[inline(never)]
pub(super) fn end_of_window<'a, B: Bus>(
    cpu: &mut Cpu,
    interpreter: &mut Interpreter<'a, B>,
    remaining: Remaining<'a>,
    counters: Counters,
) {
    interpreter.stop(cpu, interpreter.pc(remaining), counters, Exit::Continue);
}

#[cold]
#[inline(never)]
pub(super) fn jump_out_of_window<B: Bus>(
    cpu: &mut Cpu,
    interpreter: &mut Interpreter<B>,
    pc: u32,
    counters: Counters,
) {
    interpreter.stop(cpu, pc, counters, Exit::Continue);
}

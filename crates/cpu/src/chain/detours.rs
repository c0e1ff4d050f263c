//! The less usual ways on from an instruction. They are out of line so that the handlers need no stack.

use super::{Chain, End, Meter, Rest};
use crate::op::Op;
use crate::{Bus, Cause, Cpu, Instruction, Kind, cost};

#[inline(never)]
pub(super) fn load_word<'a, B: Bus>(cpu: &mut Cpu, chain: &mut Chain<'a, B>, rest: Rest<'a>, meter: Meter) {
    let [slot, following @ ..] = rest else { return };
    let (op, pc, after) = (slot.get(), chain.pc(rest), meter.after(cost::ACCESS));
    let (cycle, address) = (chain.clock(after).last_cycle_of(0), cpu.x[op.rs1].wrapping_add(op.imm));
    let loaded = if after.0 < 0 { None } else { chain.bus.load_register(address, cycle) };
    let Some(value) = loaded else { return access::<B, false>(cpu, chain, rest, meter, Kind::Lw) };
    cpu.x[op.rd] = value;
    chain.bus.retired(pc, pc.wrapping_add(4), cycle);
    chain.go_on(cpu, following, after, Some(value));
}

#[inline(never)]
pub(super) fn store_word<'a, B: Bus>(cpu: &mut Cpu, chain: &mut Chain<'a, B>, rest: Rest<'a>, meter: Meter) {
    let [slot, following @ ..] = rest else { return };
    let (op, pc, after) = (slot.get(), chain.pc(rest), meter.after(cost::ACCESS));
    let (cycle, address) = (chain.clock(after).last_cycle_of(0), cpu.x[op.rs1].wrapping_add(op.imm));
    let spare = u64::try_from(after.cycles()).ok();
    let Some(waited) =
        spare.and_then(|spare| chain.bus.store_device(pc, address, cpu.x[op.rs2], cycle, spare))
    else {
        return access::<B, true>(cpu, chain, rest, meter, Kind::Sw);
    };
    chain.bus.retired(pc, pc.wrapping_add(4), cycle + waited);
    chain.go_on(cpu, following, meter.after(cost::ACCESS + waited as i64), None);
}

#[inline(never)]
pub(super) fn access<'a, B: Bus, const IS_STORE: bool>(
    cpu: &mut Cpu,
    chain: &mut Chain<'a, B>,
    rest: Rest<'a>,
    meter: Meter,
    kind: Kind,
) {
    let [slot, following @ ..] = rest else { return };
    if meter.after(cost::ACCESS).0 < 0 && chain.clock.left > 0 {
        return out_of_time(cpu, chain, rest, meter);
    }
    let Op { rd, rs1, rs2, imm, .. } = slot.get();
    let (op, pc, mut clock) = (Instruction { kind, rd, rs1, rs2, imm }, chain.pc(rest), chain.clock(meter));
    let left = clock.left;
    cpu.pc = pc;
    let flow = if IS_STORE {
        cpu.store(&mut chain.bus, &mut clock, op, chain.irq)
    } else {
        cpu.load(&mut chain.bus, &mut clock, op)
    };
    let meter = Meter(meter.0 - ((left - clock.left) << 16));
    if flow.is_continue() && cpu.pc == pc.wrapping_add(4) {
        chain.go_on(cpu, following, meter, None);
    } else {
        chain.stop(cpu, cpu.pc, meter, End::Access(flow));
    }
}

#[cold]
#[inline(never)]
pub(super) fn overwrite<'a, B: Bus>(
    cpu: &mut Cpu,
    chain: &mut Chain<'a, B>,
    rest: Rest<'a>,
    meter: Meter,
    address: u32,
) {
    chain.code.invalidate(address);
    chain.go_on(cpu, rest, meter, None);
}

#[inline(never)]
pub(super) fn decode<'a, B: Bus>(
    cpu: &mut Cpu,
    chain: &mut Chain<'a, B>,
    rest: Rest<'a>,
    meter: Meter,
    _: u32,
) {
    let pc = chain.pc(rest);
    let Some((slot, word)) = rest.first().zip(chain.bus.fetch(pc)) else {
        return chain.stop(cpu, pc, meter, End::Trap(Cause::FetchFault, pc));
    };
    let [before, after] =
        [-4, 4].map(|step| chain.bus.fetch(pc.wrapping_add_signed(step)).map(Instruction::decode));
    if let Some((next, after)) = rest.get(1).filter(|next| !next.get().is_decoded()).zip(after) {
        chain.code.fill(next, pc.wrapping_add(4), Op::new(None, after, None).undecoded());
    }
    chain.code.fill(slot, pc, Op::new(before, Instruction::decode(word), after));
    chain.go_on(cpu, rest, meter, None);
}

/// Runs only the first of a pair.
#[cold]
#[inline(never)]
pub(super) fn split_pair<'a, B: Bus>(cpu: &mut Cpu, chain: &mut Chain<'a, B>, rest: Rest<'a>, meter: Meter) {
    let [slot, ..] = rest else { return };
    Chain::SINGLES[usize::from(slot.get().plain())](cpu, chain, rest, meter, 0);
}

#[inline(never)]
pub(super) fn system<'a, B: Bus>(
    cpu: &mut Cpu,
    chain: &mut Chain<'a, B>,
    rest: Rest<'a>,
    meter: Meter,
    _: u32,
) {
    let end = rest.first().map_or(End::Moved, |slot| End::System(Instruction::decode(slot.get().imm)));
    chain.stop(cpu, chain.pc(rest), meter, end);
}

#[cold]
#[inline(never)]
pub(super) fn out_of_time<'a, B: Bus>(cpu: &mut Cpu, chain: &mut Chain<'a, B>, rest: Rest<'a>, meter: Meter) {
    let end = if chain.clock.left > 0 { End::Moved } else { End::OutOfTime };
    chain.stop(cpu, chain.pc(rest), meter, end);
}

#[cold]
#[inline(never)]
pub(super) fn misaligned_jump<'a, B: Bus>(
    cpu: &mut Cpu,
    chain: &mut Chain<'a, B>,
    rest: Rest<'a>,
    meter: Meter,
    target: u32,
) {
    chain.stop(cpu, chain.pc(rest), meter, End::Trap(Cause::MisalignedJump, target));
}

#[cold]
#[inline(never)]
pub(super) fn run_off<'a, B: Bus>(cpu: &mut Cpu, chain: &mut Chain<'a, B>, rest: Rest<'a>, meter: Meter) {
    chain.stop(cpu, chain.pc(rest), meter, End::Moved);
}

#[cold]
#[inline(never)]
pub(super) fn leave<B: Bus>(cpu: &mut Cpu, chain: &mut Chain<B>, pc: u32, meter: Meter) {
    chain.stop(cpu, pc, meter, End::Moved);
}

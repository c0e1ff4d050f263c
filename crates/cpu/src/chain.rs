//! The hot path: each instruction's handler ends by calling the next one's.
//!
//! Optimised, those calls are jumps, and the host predicts each on its own, which makes this about
//! twice as fast as one `match` in a loop. A chain is cut off after a number of cycles, so that the
//! stack stays small where they remain calls.

use std::cell::Cell;

use crate::execute::{Clock, Flow};
use crate::{Bus, Cause, Code, Cpu, Instruction, Kind, Link, alu, cost};

const LONGEST_CHAIN: i64 = if cfg!(debug_assertions) { 256 } else { 2048 };

type Slot = Cell<Instruction>;
/// Takes the current instruction and the slots after it, up to the end of their window.
type Handler<B> = for<'a> fn(&mut Cpu, &mut Chain<'a, B>, &'a Slot, &'a [Slot], Meter);

/// Cycles left above the low 16 bits and instructions done in those, so one addition counts both.
#[derive(Clone, Copy)]
struct Meter(i64);

impl Meter {
    #[inline(always)]
    fn after(self, cost: i64) -> Self {
        Self(self.0 - (cost << 16) + 1)
    }

    #[inline(always)]
    fn cycles(self) -> i64 {
        self.0 >> 16
    }
}

/// Why a chain ended.
pub(crate) enum End {
    /// The next instruction lies in another window or chain.
    Moved,
    /// The instruction at the pc takes more cycles than the run has left.
    OutOfTime,
    Trap(Cause, u32),
    /// The instruction at the pc may change what interrupts are taken.
    System(Instruction),
    /// A load or store did not simply go on to the next instruction.
    Access(Flow),
}

struct Chain<'a, B> {
    bus: &'a mut B,
    code: &'a Code,
    /// The window, and the address just past it.
    slots: &'a [Slot],
    window_end: u32,
    /// Its `left` holds only the cycles that are not on the meter.
    clock: Clock,
    irq: bool,
    end: End,
}

/// Runs instructions from the pc on, inside one window of `code`.
#[inline(always)]
pub(crate) fn run<B: Bus>(cpu: &mut Cpu, bus: &mut B, code: &Code, clock: &mut Clock, irq: bool) -> End {
    let (base, slots) = code.window(cpu.pc);
    let metered = clock.left.min(LONGEST_CHAIN);
    let window_end = base.wrapping_add(4 * slots.len() as u32);
    let reserve = Clock { left: clock.left - metered, ..*clock };
    let mut chain = Chain { bus, code, slots, window_end, clock: reserve, irq, end: End::Moved };
    chain.jump(cpu, cpu.pc, Meter(metered << 16));
    *clock = chain.clock;
    chain.end
}

macro_rules! handlers {
    ($($kind:ident)*) => {{
        let mut table: [Handler<B>; Kind::Illegal as usize + 1] = [system; _];
        table[Kind::Undecoded as usize] = decode;
        $(table[Kind::$kind as usize] = |cpu, chain, slot, rest, meter| chain.execute(Kind::$kind, cpu, slot, rest, meter);)*
        table
    }};
}

impl<'a, B: Bus> Chain<'a, B> {
    const HANDLERS: [Handler<B>; Kind::Illegal as usize + 1] = handlers!(
        Lui Auipc Jal Jalr Beq Bne Blt Bge Bltu Bgeu Lb Lh Lw Lbu Lhu Sb Sh Sw
        Addi Slti Sltiu Xori Ori Andi Slli Srli Srai Add Sub Sll Slt Sltu Xor Srl Sra Or And
        Mul Mulh Mulhsu Mulhu Div Divu Rem Remu Fence FenceI
    );

    /// The address of the instruction before `rest`.
    #[inline(always)]
    fn pc(&self, rest: &[Slot]) -> u32 {
        self.window_end.wrapping_sub(4 * rest.len() as u32 + 4)
    }

    #[inline(always)]
    fn clock(&self, meter: Meter) -> Clock {
        Clock { left: self.clock.left + meter.cycles(), ..self.clock }
    }

    #[inline(always)]
    fn stop(&mut self, cpu: &mut Cpu, pc: u32, meter: Meter, end: End) {
        cpu.pc = pc;
        cpu.csr.instret = cpu.csr.instret.wrapping_add(u64::from(meter.0 as u16));
        (self.clock, self.end) = (self.clock(meter), end);
    }

    #[inline(always)]
    fn go_on(&mut self, cpu: &mut Cpu, rest: &'a [Slot], meter: Meter) {
        match rest {
            [slot, rest @ ..] => Self::HANDLERS[slot.get().kind as usize](cpu, self, slot, rest, meter),
            [] => run_off(cpu, self, meter),
        }
    }

    #[inline(always)]
    fn jump(&mut self, cpu: &mut Cpu, target: u32, meter: Meter) {
        let from_end = (self.window_end.wrapping_sub(target) / 4) as usize;
        match self.slots.get(self.slots.len().wrapping_sub(from_end)..) {
            Some(rest) => self.go_on(cpu, rest, meter),
            None => leave(cpu, self, target, meter),
        }
    }

    #[inline(always)]
    fn jump_by(&mut self, cpu: &mut Cpu, rest: &'a [Slot], distance: u32, meter: Meter) {
        let index = (self.slots.len() - rest.len() - 1).wrapping_add_signed((distance as i32 >> 2) as isize);
        match self.slots.get(index..) {
            Some(rest @ [_, ..]) => self.go_on(cpu, rest, meter),
            _ => leave(cpu, self, self.pc(rest).wrapping_add(distance), meter),
        }
    }

    /// Runs the instruction in `slot`, which is of the constant `kind`, and then the rest.
    #[inline(always)]
    fn execute(&mut self, kind: Kind, cpu: &mut Cpu, slot: &'a Slot, rest: &'a [Slot], meter: Meter) {
        let (op, pc) = (slot.get(), self.pc(rest));
        let (a, b) = (cpu.x[op.rs1], cpu.x[op.rs2]);
        let target = alu::jump_target(kind, pc, a, b, op.imm);
        if let Some(target) =
            target.filter(|&target| if kind == Kind::Jalr { target } else { op.imm } & 2 != 0)
        {
            return misaligned_jump(cpu, self, rest, meter, target);
        }
        let after =
            meter.after(if kind.is_branch() && target.is_some() { cost::BRANCH_TAKEN } else { kind.cost() });
        let (cycle, address) = (self.clock(after).last_cycle_of(0), a.wrapping_add(op.imm));
        if kind.is_load() {
            let loaded = if after.0 < 0 { None } else { self.bus.load_plain(address, kind.width(), cycle) };
            let Some(value) = loaded else { return access::<B, false>(cpu, self, slot, rest, meter) };
            cpu.x[op.rd] = kind.extend(value);
        } else if kind.is_store() {
            if after.0 < 0 || !self.bus.store_plain(address, kind.width(), b, cycle) {
                return if kind == Kind::Sw {
                    store_word::<B, true>(cpu, self, slot, rest, meter)
                } else {
                    access::<B, true>(cpu, self, slot, rest, meter)
                };
            }
        } else if after.0 < 0 {
            return out_of_time(cpu, self, rest, meter);
        } else if let Some(result) = alu::result(kind, pc, a, b, op.imm) {
            cpu.x[op.rd] = result;
        }
        if let (Kind::Jal | Kind::Jalr, Some(target)) = (kind, target)
            && let Some(link) = Link::of(op.rd, if kind == Kind::Jalr { op.rs1 } else { 0 })
        {
            self.bus.linked(link, pc, target);
        }
        self.bus.retired(pc, target.unwrap_or(pc.wrapping_add(4)), cycle);
        match target {
            Some(target) if kind == Kind::Jalr => self.jump(cpu, target, after),
            Some(_) => self.jump_by(cpu, rest, op.imm, after),
            None if kind.is_store() && self.code.may_hold(address) => {
                overwrite(cpu, self, rest, after, address)
            }
            None => self.go_on(cpu, rest, after),
        }
    }
}

// The rest are out of line, so that the handlers above need no stack.

#[inline(never)]
fn store_word<'a, B: Bus, const IS_LATCH: bool>(
    cpu: &mut Cpu,
    chain: &mut Chain<'a, B>,
    slot: &'a Slot,
    rest: &'a [Slot],
    meter: Meter,
) {
    let (op, pc, after) = (slot.get(), chain.pc(rest), meter.after(cost::ACCESS));
    let cycle = chain.clock(after).last_cycle_of(0);
    if after.0 < 0
        || !chain.bus.store_register(IS_LATCH, pc, cpu.x[op.rs1].wrapping_add(op.imm), cpu.x[op.rs2], cycle)
    {
        return if IS_LATCH {
            store_word::<B, false>(cpu, chain, slot, rest, meter)
        } else {
            access::<B, true>(cpu, chain, slot, rest, meter)
        };
    }
    chain.bus.retired(pc, pc.wrapping_add(4), cycle);
    chain.go_on(cpu, rest, after);
}

#[inline(never)]
fn access<'a, B: Bus, const IS_STORE: bool>(
    cpu: &mut Cpu,
    chain: &mut Chain<'a, B>,
    slot: &'a Slot,
    rest: &'a [Slot],
    meter: Meter,
) {
    if meter.after(cost::ACCESS).0 < 0 && chain.clock.left > 0 {
        return out_of_time(cpu, chain, rest, meter);
    }
    let (pc, mut clock) = (chain.pc(rest), chain.clock(meter));
    let left = clock.left;
    cpu.pc = pc;
    let flow = if IS_STORE {
        cpu.store(chain.bus, &mut clock, slot.get(), chain.irq)
    } else {
        cpu.load(chain.bus, &mut clock, slot.get())
    };
    let meter = Meter(meter.0 - ((left - clock.left) << 16));
    if flow.is_continue() && cpu.pc == pc.wrapping_add(4) {
        chain.go_on(cpu, rest, meter);
    } else {
        chain.stop(cpu, cpu.pc, meter, End::Access(flow));
    }
}

#[cold]
#[inline(never)]
fn overwrite<'a, B: Bus>(
    cpu: &mut Cpu,
    chain: &mut Chain<'a, B>,
    rest: &'a [Slot],
    meter: Meter,
    address: u32,
) {
    chain.code.invalidate(address);
    chain.go_on(cpu, rest, meter);
}

#[cold]
#[inline(never)]
fn run_off<B: Bus>(cpu: &mut Cpu, chain: &mut Chain<B>, meter: Meter) {
    chain.stop(cpu, chain.window_end, meter, End::Moved);
}

#[inline(never)]
fn decode<'a, B: Bus>(
    cpu: &mut Cpu,
    chain: &mut Chain<'a, B>,
    slot: &'a Slot,
    rest: &'a [Slot],
    meter: Meter,
) {
    let pc = chain.pc(rest);
    let Some(word) = chain.bus.fetch(pc) else {
        return chain.stop(cpu, pc, meter, End::Trap(Cause::FetchFault, pc));
    };
    chain.code.fill(slot, pc, Instruction::decode(word));
    Chain::HANDLERS[slot.get().kind as usize](cpu, chain, slot, rest, meter);
}

#[inline(never)]
fn system<'a, B: Bus>(
    cpu: &mut Cpu,
    chain: &mut Chain<'a, B>,
    slot: &'a Slot,
    rest: &'a [Slot],
    meter: Meter,
) {
    chain.stop(cpu, chain.pc(rest), meter, End::System(slot.get()));
}

#[cold]
#[inline(never)]
fn out_of_time<'a, B: Bus>(cpu: &mut Cpu, chain: &mut Chain<'a, B>, rest: &'a [Slot], meter: Meter) {
    let end = if chain.clock.left > 0 { End::Moved } else { End::OutOfTime };
    chain.stop(cpu, chain.pc(rest), meter, end);
}

#[cold]
#[inline(never)]
fn misaligned_jump<'a, B: Bus>(
    cpu: &mut Cpu,
    chain: &mut Chain<'a, B>,
    rest: &'a [Slot],
    meter: Meter,
    target: u32,
) {
    chain.stop(cpu, chain.pc(rest), meter, End::Trap(Cause::MisalignedJump, target));
}

#[cold]
#[inline(never)]
fn leave<B: Bus>(cpu: &mut Cpu, chain: &mut Chain<B>, pc: u32, meter: Meter) {
    chain.stop(cpu, pc, meter, End::Moved);
}

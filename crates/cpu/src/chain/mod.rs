//! The hot path: each instruction's handler ends by calling the next one's.
//!
//! Optimised, those calls are jumps, and the host predicts each on its own, which makes this about
//! twice as fast as one `match` in a loop. A handler also passes its result on, so that the next
//! need not wait for it to come back from memory. Where the bus asks for it, common pairs of
//! instructions share one handler. A chain is cut off after a number of cycles, so that the stack
//! stays small where the calls remain calls.

mod detours;
mod handlers;

use detours::{access, leave, load_word, misaligned_jump, out_of_time, overwrite, run_off, store_word};

use crate::code::Slot;
use crate::execute::{Clock, Flow};
use crate::op::{ALL_HANDLERS, FORWARDS_RS1, FORWARDS_RS2};
use crate::{Bus, Cause, Code, Cpu, Instruction, Kind, Link, alu, cost};

const LONGEST_CHAIN: i64 = if cfg!(debug_assertions) { 256 } else { 8192 };

/// The slots from the current instruction to the end of its window.
type Rest<'a> = &'a [Slot];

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

pub(crate) struct Chain<'a, B> {
    /// Held by value, as each level of reference lengthens every load.
    pub bus: B,
    code: &'a Code,
    /// The window, and the address just past it.
    slots: Rest<'a>,
    window_end: u32,
    /// Its `left` holds only the cycles that are not on the meter.
    clock: Clock,
    irq: bool,
    end: End,
}

impl<'a, B: Bus> Chain<'a, B> {
    #[inline(always)]
    pub fn new(bus: B, code: &'a Code, clock: Clock, irq: bool) -> Self {
        Self { bus, code, slots: &[], window_end: 0, clock, irq, end: End::Moved }
    }

    /// Runs instructions from the pc on, inside one window of the code.
    #[inline(always)]
    pub fn run(&mut self, cpu: &mut Cpu, clock: &mut Clock) -> End {
        let (base, slots) = self.code.window(cpu.pc);
        let metered = clock.left.min(LONGEST_CHAIN);
        (self.slots, self.window_end) = (slots, base.wrapping_add(4 * slots.len() as u32));
        self.clock.left = clock.left - metered;
        self.jump(cpu, cpu.pc, Meter(metered << 16));
        clock.left = self.clock.left;
        std::mem::replace(&mut self.end, End::Moved)
    }

    #[inline(always)]
    fn pc(&self, rest: Rest) -> u32 {
        self.window_end.wrapping_sub(4 * rest.len() as u32)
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

    /// Goes on with the first of `rest`, and with the `result` of the instruction just before it.
    #[inline(always)]
    fn go_on(&mut self, cpu: &mut Cpu, rest: Rest<'a>, meter: Meter, result: Option<u32>) {
        let Some(op) = rest.first().map(Slot::get) else { return run_off(cpu, self, rest, meter) };
        let handler = if B::RUNS_PAIRS {
            Self::WIDEST[usize::from(op.widest) % ALL_HANDLERS]
        } else {
            Self::SINGLES[usize::from(if result.is_some() { op.single } else { op.plain() })]
        };
        handler(cpu, self, rest, meter, result.filter(|_| !B::RUNS_PAIRS).unwrap_or(0));
    }

    #[inline(always)]
    fn follow(&mut self, cpu: &mut Cpu, rest: Rest<'a>, meter: Meter, result: u32) {
        self.go_on(cpu, rest, meter, Some(result));
    }

    #[inline(always)]
    fn jump(&mut self, cpu: &mut Cpu, target: u32, meter: Meter) {
        let from_end = (self.window_end.wrapping_sub(target) / 4) as usize;
        match self.slots.get(self.slots.len().wrapping_sub(from_end)..) {
            Some(rest) => self.go_on(cpu, rest, meter, None),
            None => leave(cpu, self, target, meter),
        }
    }

    #[inline(always)]
    fn jump_by(&mut self, cpu: &mut Cpu, rest: Rest<'a>, distance: u32, meter: Meter) {
        let index = (self.slots.len() - rest.len()).wrapping_add_signed((distance as i32 >> 2) as isize);
        match self.slots.get(index..) {
            Some(rest @ [_, ..]) => self.go_on(cpu, rest, meter, None),
            _ => leave(cpu, self, self.pc(rest).wrapping_add(distance), meter),
        }
    }

    /// Runs the first instruction of `rest`, whose `kind` and `forwards` are constants, and then `next`.
    #[allow(clippy::too_many_arguments)]
    #[inline(always)]
    fn execute(
        &mut self,
        kind: Kind,
        forwards: u8,
        cpu: &mut Cpu,
        rest: Rest<'a>,
        meter: Meter,
        last: u32,
        next: impl FnOnce(&mut Self, &mut Cpu, Rest<'a>, Meter, u32),
    ) {
        let [slot, following @ ..] = rest else { return };
        let (op, pc) = (slot.get(), self.pc(rest));
        let a = if forwards == FORWARDS_RS1 { last } else { cpu.x[op.rs1] };
        let b = if forwards == FORWARDS_RS2 { last } else { cpu.x[op.rs2] };
        let target = alu::jump_target(kind, pc, a, b, op.imm);
        if let Some(target) =
            target.filter(|&target| if kind == Kind::Jalr { target } else { op.imm } & 2 != 0)
        {
            return misaligned_jump(cpu, self, rest, meter, target);
        }
        let after =
            meter.after(if kind.is_branch() && target.is_some() { cost::BRANCH_TAKEN } else { kind.cost() });
        let (cycle, address) = (self.clock(after).last_cycle_of(0), a.wrapping_add(op.imm));
        let result = if kind.is_load() {
            let loaded = if after.0 < 0 { None } else { self.bus.load_plain(address, kind.width(), cycle) };
            let Some(value) = loaded else {
                return match kind {
                    Kind::Lw => load_word(cpu, self, rest, meter),
                    _ => access::<B, false>(cpu, self, rest, meter, kind),
                };
            };
            Some(kind.extend(value))
        } else if kind.is_store() {
            let is_stored = after.0 >= 0
                && (self.bus.store_plain(address, kind.width(), b, cycle)
                    || kind == Kind::Sw && self.bus.store_latch(pc, address, b, cycle));
            if !is_stored {
                return match kind {
                    Kind::Sw => store_word(cpu, self, rest, meter),
                    _ => access::<B, true>(cpu, self, rest, meter, kind),
                };
            }
            None
        } else if after.0 < 0 {
            return out_of_time(cpu, self, rest, meter);
        } else {
            alu::result(kind, pc, a, b, op.imm)
        };
        if let Some(result) = result {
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
                overwrite(cpu, self, following, after, address)
            }
            // The next instruction forwards nothing from one that has no result.
            None => next(self, cpu, following, after, result.unwrap_or(last)),
        }
    }
}

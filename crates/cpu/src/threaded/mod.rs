//! The hot path, as threaded code: each instruction's handler ends by calling the next one's.
//!
//! The manual has the CPU spend its cycles one by one and do an instruction's work in the last. Here
//! an instruction runs whole, subtracts its cost, and gives the bus the number of that last cycle.
//! Only one that does not fit before the run's limit is left part-way.
//!
//! Optimised, the calls between handlers are jumps that the host predicts separately, which is about
//! twice as fast as one `match` in a loop. A handler also *forwards* its result to the next in a host
//! register, saving a trip through memory. Where the bus asks for it, common pairs of instructions
//! share one handler.

mod handlers;
mod slow_paths;

use slow_paths::{
    access, end_of_window, invalidate_code, jump_out_of_window, load_word, misaligned_jump, move_stack,
    out_of_time, store_word,
};

use crate::cache::CacheEntry;
use crate::cached::{ALL_HANDLERS, FORWARDS_RS1, FORWARDS_RS2};
use crate::execute::{Clock, Flow};
use crate::registers::SP;
use crate::{Bus, Cause, Cpu, DecodeCache, Instruction, Kind, Link, alu, cost};

/// The handlers return after this many cycles, so that the stack stays small where calls remain calls.
/// Unoptimised, a cycle takes up to 20 KB of a thread's 2 MiB. The slowest instruction must fit in a run.
const LONGEST_RUN: i64 = if cfg!(debug_assertions) { 64 } else { 8192 };
const _: () = assert!(LONGEST_RUN > cost::DIVIDE);

/// In a browser, a call through a table costs several times as much as a `match`. There each handler
/// returns to a loop, instead of calling the next.
const RETURNS_TO_LOOP: bool = cfg!(target_family = "wasm");

/// The cache entries from the current instruction to the end of its window. Its length gives the pc.
type Remaining<'a> = &'a [CacheEntry];

/// The cycles left in bits 16 and up, and the instructions retired in bits 0–15, so that one addition
/// updates both. It is negative once the cycles have run out.
#[derive(Clone, Copy)]
struct Counters(i64);

impl Counters {
    #[inline(always)]
    fn after(self, cost: i64) -> Self {
        Self(self.0 - (cost << 16) + 1)
    }

    #[inline(always)]
    fn cycles(self) -> i64 {
        self.0 >> 16
    }
}

/// Why the handlers returned.
pub(crate) enum Exit {
    /// The next instruction lies in another window, or `LONGEST_RUN` has passed.
    Continue,
    /// The instruction at the pc takes more cycles than the run has left.
    OutOfTime,
    Trap(Cause, u32),
    /// The instruction at the pc may change what interrupts are taken.
    System(Instruction),
    /// A load or store did not simply go on to the next instruction.
    Access(Flow),
}

pub(crate) struct Interpreter<'a, B> {
    /// Held by value, as a reference would add a host load to every guest load.
    pub bus: B,
    cache: &'a DecodeCache,
    /// The window, and the address just past it.
    entries: Remaining<'a>,
    window_end: u32,
    /// Its `left` holds only the cycles that have not been moved into the [`Counters`].
    clock: Clock,
    irq: bool,
    end: Exit,
    /// Where the loop goes on, if handlers return to one.
    next: Option<(Remaining<'a>, Counters)>,
}

impl<'a, B: Bus> Interpreter<'a, B> {
    #[inline(always)]
    pub fn new(bus: B, cache: &'a DecodeCache, clock: Clock, irq: bool) -> Self {
        Self { bus, cache, entries: &[], window_end: 0, clock, irq, end: Exit::Continue, next: None }
    }

    /// Runs instructions from the pc on, inside one window of the code.
    #[inline(always)]
    pub fn run(&mut self, cpu: &mut Cpu, clock: &mut Clock) -> Exit {
        let (base, entries) = self.cache.window(cpu.pc);
        let budget = clock.left.min(LONGEST_RUN);
        (self.entries, self.window_end) = (entries, base.wrapping_add(4 * entries.len() as u32));
        self.clock.left = clock.left - budget;
        self.jump(cpu, cpu.pc, Counters(budget << 16));
        if RETURNS_TO_LOOP {
            self.run_loop(cpu);
        }
        clock.left = self.clock.left;
        std::mem::replace(&mut self.end, Exit::Continue)
    }

    #[inline(always)]
    fn pc(&self, remaining: Remaining) -> u32 {
        self.window_end.wrapping_sub(4 * remaining.len() as u32)
    }

    #[inline(always)]
    fn clock(&self, counters: Counters) -> Clock {
        Clock { left: self.clock.left + counters.cycles(), ..self.clock }
    }

    #[inline(always)]
    fn stop(&mut self, cpu: &mut Cpu, pc: u32, counters: Counters, end: Exit) {
        cpu.pc = pc;
        cpu.csr.instret = cpu.csr.instret.wrapping_add(u64::from(counters.0 as u16));
        (self.clock, self.end) = (self.clock(counters), end);
    }

    /// Calls the handler of the first of `remaining`. `result` is what the instruction just before it
    /// wrote, if that one has just run.
    #[inline(always)]
    fn dispatch(&mut self, cpu: &mut Cpu, remaining: Remaining<'a>, counters: Counters, result: Option<u32>) {
        if RETURNS_TO_LOOP {
            return self.next = Some((remaining, counters));
        }
        let Some(op) = remaining.first().map(CacheEntry::get) else {
            return end_of_window(cpu, self, remaining, counters);
        };
        let handler = if B::RUNS_PAIRS {
            Self::ALL[usize::from(op.paired) % ALL_HANDLERS]
        } else {
            Self::SINGLES[usize::from(if result.is_some() { op.single } else { op.unforwarded() })]
        };
        handler(cpu, self, remaining, counters, result.filter(|_| !B::RUNS_PAIRS).unwrap_or(0));
    }

    #[inline(always)]
    fn dispatch_with_result(
        &mut self,
        cpu: &mut Cpu,
        remaining: Remaining<'a>,
        counters: Counters,
        result: u32,
    ) {
        self.dispatch(cpu, remaining, counters, Some(result));
    }

    #[inline(always)]
    fn jump(&mut self, cpu: &mut Cpu, target: u32, counters: Counters) {
        let from_end = (self.window_end.wrapping_sub(target) / 4) as usize;
        match self.entries.get(self.entries.len().wrapping_sub(from_end)..) {
            Some(remaining) => self.dispatch(cpu, remaining, counters, None),
            None => jump_out_of_window(cpu, self, target, counters),
        }
    }

    #[inline(always)]
    fn jump_by(&mut self, cpu: &mut Cpu, remaining: Remaining<'a>, distance: u32, counters: Counters) {
        let index =
            (self.entries.len() - remaining.len()).wrapping_add_signed((distance as i32 >> 2) as isize);
        match self.entries.get(index..) {
            Some(remaining @ [_, ..]) => self.dispatch(cpu, remaining, counters, None),
            _ => jump_out_of_window(cpu, self, self.pc(remaining).wrapping_add(distance), counters),
        }
    }

    /// Runs the first instruction of `remaining`, and then `next`. Each handler inlines this with `kind` and
    /// `forwards` as constants, so all but a few lines fall away.
    #[allow(clippy::too_many_arguments)]
    #[inline(always)]
    fn execute(
        &mut self,
        kind: Kind,
        forwards: u8,
        cpu: &mut Cpu,
        remaining: Remaining<'a>,
        counters: Counters,
        last: u32,
        next: impl FnOnce(&mut Self, &mut Cpu, Remaining<'a>, Counters, u32),
    ) {
        let [entry, following @ ..] = remaining else { return };
        let (op, pc) = (entry.get(), self.pc(remaining));
        let a = if forwards == FORWARDS_RS1 { last } else { cpu.x[op.rs1] };
        let b = if forwards == FORWARDS_RS2 { last } else { cpu.x[op.rs2] };
        let target = alu::jump_target(kind, pc, a, b, op.imm);
        if let Some(target) =
            target.filter(|&target| if kind == Kind::Jalr { target } else { op.imm } & 2 != 0)
        {
            return misaligned_jump(cpu, self, remaining, counters, target);
        }
        let after = counters.after(if kind.is_branch() && target.is_some() {
            cost::BRANCH_TAKEN
        } else {
            kind.cost()
        });
        let (cycle, address) = (self.clock(after).last_cycle_of(0), a.wrapping_add(op.imm));
        let result = if kind.is_load() {
            let loaded = if after.0 < 0 { None } else { self.bus.load_memory(address, kind.width(), cycle) };
            let Some(value) = loaded else {
                return match kind {
                    Kind::Lw => load_word(cpu, self, remaining, counters),
                    _ => access::<B, false>(cpu, self, remaining, counters, kind),
                };
            };
            Some(kind.extend(value))
        } else if kind.is_store() {
            let is_stored = after.0 >= 0
                && (self.bus.store_ram(address, kind.width(), b, cycle)
                    || kind == Kind::Sw && self.bus.store_simple_register(pc, address, b, cycle));
            if !is_stored {
                return match kind {
                    Kind::Sw => store_word(cpu, self, remaining, counters),
                    _ => access::<B, true>(cpu, self, remaining, counters, kind),
                };
            }
            None
        } else if after.0 < 0 {
            return out_of_time(cpu, self, remaining, counters);
        } else {
            alu::result(kind, pc, a, b, op.imm)
        };
        if let Some(result) = result {
            if matches!(kind, Kind::Addi | Kind::Add | Kind::Sub)
                && op.rd == SP
                && self.bus.watches_stack(result)
            {
                return move_stack(cpu, self, remaining, after, result);
            }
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
            Some(_) => self.jump_by(cpu, remaining, op.imm, after),
            None if kind.is_store() && self.cache.may_hold(address) => {
                invalidate_code(cpu, self, following, after, address)
            }
            // With no result, the value passed on is never used.
            None => next(self, cpu, following, after, result.unwrap_or(last)),
        }
    }
}

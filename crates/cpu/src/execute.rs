//! Running instructions against a limit in cycles.

use std::ops::ControlFlow;

use crate::threaded::{Exit, Interpreter};
use crate::{Bus, Cause, Cpu, DecodeCache, Instruction, Kind, Link, Pause, cost};

pub(crate) type Flow = ControlFlow<Pause>;

/// Counts down to the limit of a run.
#[derive(Clone, Copy)]
pub(crate) struct Clock {
    /// The first cycle of the run, and the first after it.
    pub start: u64,
    pub limit: u64,
    /// Cycles from the start of the current instruction to the limit.
    pub left: i64,
}

impl Clock {
    /// The last cycle of the current instruction, if it takes `cost`.
    #[inline(always)]
    pub fn last_cycle_of(&self, cost: i64) -> u64 {
        // Only a damaged state claims more cycles than an instruction takes.
        self.limit.saturating_add_signed(cost - 1 - self.left).max(self.start)
    }

    /// Lets `cycles` pass, or as many as are left. Returns whether all did.
    #[inline(always)]
    pub fn wait(&mut self, cycles: u64) -> bool {
        let fits = cycles as i64 <= self.left;
        self.left = (self.left - cycles as i64).max(0);
        fits
    }
}

impl Cpu {
    /// Runs from cycle `now` until `limit` at most, which must lie ahead, with the interrupt line
    /// at `irq` all the while. Returns the bus, the first cycle that has not run, and why.
    pub fn run<B: Bus>(
        &mut self,
        bus: B,
        cache: &DecodeCache,
        now: u64,
        limit: u64,
        irq: bool,
    ) -> (B, u64, Pause) {
        // An interrupt is taken as soon as the instruction in progress ends, so that one is finished a
        // cycle at a time, and the handlers cannot run past it.
        let is_finishing = self.spent != 0 && !self.interrupted && self.takes_interrupt(irq);
        let limit = if is_finishing { now + 1 } else { limit };
        let spent = std::mem::take(&mut self.spent);
        let mut clock = Clock { start: now, limit, left: (limit - now) as i64 + i64::from(spent) };
        let (mut interpreter, mut is_first_cycle) = (Interpreter::new(bus, cache, clock, irq), spent == 0);
        let pause = loop {
            if clock.left == 0 {
                break Pause::Yielded;
            }
            self.interrupted |= is_first_cycle && self.takes_interrupt(irq);
            is_first_cycle = true;
            let flow = if self.interrupted {
                self.trap(&mut interpreter.bus, &mut clock, Cause::Interrupt, 0)
            } else {
                self.run_threaded(&mut interpreter, &mut clock, irq)
            };
            if let Flow::Break(pause) = flow {
                break pause;
            }
        };
        (interpreter.bus, clock.last_cycle_of(0) + 1, pause)
    }

    #[inline(always)]
    pub(crate) fn takes_interrupt(&self, irq: bool) -> bool {
        self.wakes(irq) && self.csr.mstatus_mie
    }

    /// Spends an instruction's `cost` and returns its last cycle. If the limit comes first, it records the
    /// cycles that it did spend, and breaks.
    #[inline(always)]
    pub(crate) fn spend(&mut self, clock: &mut Clock, cost: i64) -> ControlFlow<Pause, u64> {
        let (cycle, left) = (clock.last_cycle_of(cost), clock.left);
        if clock.wait(cost as u64) {
            return ControlFlow::Continue(cycle);
        }
        self.spent = left as u8;
        ControlFlow::Break(Pause::Yielded)
    }

    #[inline(always)]
    pub(crate) fn retire(&mut self, bus: &mut impl Bus, next: u32, cycle: u64) -> Flow {
        bus.retired(self.pc, next, cycle);
        self.pc = next;
        self.csr.instret = self.csr.instret.wrapping_add(1);
        Flow::Continue(())
    }

    /// Runs the threaded handlers, and then the instruction that they left, if any.
    #[inline(always)]
    fn run_threaded(
        &mut self,
        interpreter: &mut Interpreter<impl Bus>,
        clock: &mut Clock,
        irq: bool,
    ) -> Flow {
        match interpreter.run(self, clock) {
            Exit::Continue => Flow::Continue(()),
            Exit::OutOfTime => self.spend(clock, clock.left + 1).map_continue(drop),
            Exit::Trap(cause, value) => self.trap(&mut interpreter.bus, clock, cause, value),
            Exit::System(op) => self.system(&mut interpreter.bus, clock, op, irq),
            Exit::Access(flow) => flow,
        }
    }

    fn system(&mut self, bus: &mut impl Bus, clock: &mut Clock, op: Instruction, irq: bool) -> Flow {
        match op.kind {
            Kind::Illegal => self.trap(bus, clock, Cause::IllegalInstruction, op.imm),
            Kind::Ecall => self.trap(bus, clock, Cause::EnvironmentCall, 0),
            Kind::Ebreak => self.trap(bus, clock, Cause::Breakpoint, self.pc),
            Kind::Mret => {
                let cycle = self.spend(clock, cost::INDIRECT_JUMP)?;
                self.csr.mstatus_mie = std::mem::replace(&mut self.csr.mstatus_mpie, true);
                bus.linked(Link::TrapReturn, self.pc, self.csr.mepc);
                self.retire(bus, self.csr.mepc, cycle)
            }
            Kind::Wfi => {
                let cycle = self.spend(clock, cost::SIMPLE)?;
                if !self.wakes(irq) {
                    self.spent = cost::SIMPLE as u8 - 1;
                    return Flow::Break(Pause::Asleep);
                }
                self.retire(bus, self.pc.wrapping_add(4), cycle)
            }
            _ => self.access_csr(bus, clock, op, irq),
        }
    }
}

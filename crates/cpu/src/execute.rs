//! Running instructions against a limit in cycles.

use std::ops::ControlFlow;

use crate::{Bus, Cause, Code, Cpu, Instruction, Kind, Link, Pause, cost};

pub(crate) type Flow = ControlFlow<Pause>;

/// Counts down to the limit of a run.
pub(crate) struct Clock {
    /// The first cycle of the run, and the first after it.
    start: u64,
    pub limit: u64,
    /// Cycles from the start of the current instruction to the limit.
    left: i64,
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
    /// at `irq` all the while. Returns the first cycle that has not run, and why.
    pub fn run(&mut self, bus: &mut impl Bus, code: &Code, now: u64, limit: u64, irq: bool) -> (u64, Pause) {
        // An interrupt waits for the instruction in progress, so that one ends cycle by cycle.
        let is_finishing = self.spent != 0 && !self.interrupted && self.takes_interrupt(irq);
        let limit = if is_finishing { now + 1 } else { limit };
        let spent = std::mem::take(&mut self.spent);
        let mut clock = Clock { start: now, limit, left: (limit - now) as i64 + i64::from(spent) };
        let mut is_fresh = spent == 0;
        let pause = loop {
            if clock.left == 0 {
                break Pause::Yielded;
            }
            self.interrupted |= is_fresh && self.takes_interrupt(irq);
            is_fresh = true;
            let flow = if self.interrupted {
                self.trap(bus, &mut clock, Cause::Interrupt, 0)
            } else {
                self.run_window(bus, code, &mut clock, irq)
            };
            if let Flow::Break(pause) = flow {
                break pause;
            }
        };
        (clock.last_cycle_of(0) + 1, pause)
    }

    #[inline(always)]
    pub(crate) fn takes_interrupt(&self, irq: bool) -> bool {
        self.wakes(irq) && self.csr.enabled
    }

    /// Spends the cycles of an instruction and returns its last, or those that are left and breaks.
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

    /// The hot loop: runs plain instructions inside one window of `code`, then at most one other.
    #[inline(always)]
    fn run_window(&mut self, bus: &mut impl Bus, code: &Code, clock: &mut Clock, irq: bool) -> Flow {
        use Kind::*;
        let (base, slots) = code.window(self.pc);
        let mut index = (self.pc.wrapping_sub(base) / 4) as usize;
        let (mut left, mut instret) = (clock.left, self.csr.instret);
        let x = &mut self.x;
        let address_of = |index: usize| base.wrapping_add((index as u32) << 2);

        let end = 'run: loop {
            let Some(slot) = slots.get(index) else { break End::LeftWindow };
            let (op, pc) = (slot.get(), address_of(index));
            macro_rules! spend {
                ($cost:expr) => {
                    left -= $cost;
                    if left < 0 {
                        left += $cost;
                        break 'run End::OutOfTime;
                    }
                };
            }
            macro_rules! compute {
                ($cost:expr, |$a:pat_param, $b:pat_param| $result:expr) => {{
                    spend!($cost);
                    let ($a, $b) = (x[op.rs1], x[op.rs2]);
                    x[op.rd] = $result;
                    index + 1
                }};
                (|$a:pat_param, $b:pat_param| $result:expr) => {
                    compute!(cost::SIMPLE, |$a, $b| $result)
                };
            }
            macro_rules! jump {
                ($cost:expr, $distance:expr) => {{
                    let distance = $distance;
                    if distance & 2 != 0 {
                        break 'run End::Trap(Cause::MisalignedJump, pc.wrapping_add(distance));
                    }
                    spend!($cost);
                    index.wrapping_add_signed((distance as i32 >> 2) as isize)
                }};
            }
            macro_rules! branch {
                (|$a:ident, $b:ident| $taken:expr) => {{
                    let ($a, $b) = (x[op.rs1], x[op.rs2]);
                    if $taken {
                        jump!(cost::BRANCH_TAKEN, op.imm)
                    } else {
                        spend!(cost::SIMPLE);
                        index + 1
                    }
                }};
            }
            let access_cycle = Clock { left, ..*clock }.last_cycle_of(cost::ACCESS);
            macro_rules! load {
                ($kind:expr) => {{
                    let address = x[op.rs1].wrapping_add(op.imm);
                    if left >= cost::ACCESS
                        && let Some(value) = bus.load_plain(address, $kind.width(), access_cycle)
                    {
                        x[op.rd] = $kind.extend(value);
                        left -= cost::ACCESS;
                        index + 1
                    } else {
                        break 'run End::Load(slot);
                    }
                }};
            }
            macro_rules! store {
                ($kind:expr) => {{
                    let address = x[op.rs1].wrapping_add(op.imm);
                    if left >= cost::ACCESS
                        && bus.store_plain(address, $kind.width(), x[op.rs2], access_cycle)
                    {
                        code.invalidate(address);
                        left -= cost::ACCESS;
                        index + 1
                    } else {
                        break 'run End::Store(slot);
                    }
                }};
            }

            index = match op.kind {
                Undecoded => match bus.fetch(pc) {
                    Some(word) => {
                        slot.set(Instruction::decode(word));
                        continue;
                    }
                    None => break End::Trap(Cause::FetchFault, pc),
                },
                Lui => compute!(|_, _| op.imm),
                Auipc => compute!(|_, _| pc.wrapping_add(op.imm)),
                Jal => {
                    let next = jump!(cost::SIMPLE, op.imm);
                    x[op.rd] = pc.wrapping_add(4);
                    if let Some(link) = Link::of(op.rd, 0) {
                        bus.linked(link, pc, address_of(next));
                    }
                    next
                }
                Jalr => {
                    let next =
                        jump!(cost::INDIRECT_JUMP, (x[op.rs1].wrapping_add(op.imm) & !1).wrapping_sub(pc));
                    x[op.rd] = pc.wrapping_add(4);
                    if let Some(link) = Link::of(op.rd, op.rs1) {
                        bus.linked(link, pc, address_of(next));
                    }
                    next
                }
                Beq => branch!(|a, b| a == b),
                Bne => branch!(|a, b| a != b),
                Blt => branch!(|a, b| (a as i32) < b as i32),
                Bge => branch!(|a, b| a as i32 >= b as i32),
                Bltu => branch!(|a, b| a < b),
                Bgeu => branch!(|a, b| a >= b),
                Lb => load!(Lb),
                Lh => load!(Lh),
                Lw => load!(Lw),
                Lbu => load!(Lbu),
                Lhu => load!(Lhu),
                Sb => store!(Sb),
                Sh => store!(Sh),
                Sw => store!(Sw),
                Addi => compute!(|a, _| a.wrapping_add(op.imm)),
                Slti => compute!(|a, _| u32::from((a as i32) < op.imm as i32)),
                Sltiu => compute!(|a, _| u32::from(a < op.imm)),
                Xori => compute!(|a, _| a ^ op.imm),
                Ori => compute!(|a, _| a | op.imm),
                Andi => compute!(|a, _| a & op.imm),
                Slli => compute!(|a, _| a.wrapping_shl(op.imm)),
                Srli => compute!(|a, _| a.wrapping_shr(op.imm)),
                Srai => compute!(|a, _| (a as i32).wrapping_shr(op.imm) as u32),
                Add => compute!(|a, b| a.wrapping_add(b)),
                Sub => compute!(|a, b| a.wrapping_sub(b)),
                Sll => compute!(|a, b| a.wrapping_shl(b)),
                Slt => compute!(|a, b| u32::from((a as i32) < b as i32)),
                Sltu => compute!(|a, b| u32::from(a < b)),
                Xor => compute!(|a, b| a ^ b),
                Srl => compute!(|a, b| a.wrapping_shr(b)),
                Sra => compute!(|a, b| (a as i32).wrapping_shr(b) as u32),
                Or => compute!(|a, b| a | b),
                And => compute!(|a, b| a & b),
                Mul => compute!(cost::MULTIPLY, |a, b| a.wrapping_mul(b)),
                Mulh => compute!(cost::MULTIPLY, |a, b| high_word((a as i32).into(), (b as i32).into())),
                Mulhsu => compute!(cost::MULTIPLY, |a, b| high_word((a as i32).into(), b.into())),
                Mulhu => compute!(cost::MULTIPLY, |a, b| high_word(a.into(), b.into())),
                Div => compute!(cost::DIVIDE, |a, b| signed(a, b, i32::wrapping_div).unwrap_or(u32::MAX)),
                Divu => compute!(cost::DIVIDE, |a, b| a.checked_div(b).unwrap_or(u32::MAX)),
                Rem => compute!(cost::DIVIDE, |a, b| signed(a, b, i32::wrapping_rem).unwrap_or(a)),
                Remu => compute!(cost::DIVIDE, |a, b| a.checked_rem(b).unwrap_or(a)),
                Fence | FenceI => {
                    spend!(cost::SIMPLE);
                    index + 1
                }
                Ecall | Ebreak | Mret | Wfi | Csrrw | Csrrs | Csrrc | Csrrwi | Csrrsi | Csrrci | Illegal => {
                    break End::System(slot);
                }
            };
            instret = instret.wrapping_add(1);
            bus.retired(pc, address_of(index), Clock { left, ..*clock }.last_cycle_of(0));
        };

        (self.pc, self.csr.instret, clock.left) = (address_of(index), instret, left);
        match end {
            End::LeftWindow => Flow::Continue(()),
            End::OutOfTime => self.spend(clock, left + 1).map_continue(drop),
            End::Trap(cause, value) => self.trap(bus, clock, cause, value),
            End::Load(slot) => self.load(bus, clock, slot.get()),
            End::Store(slot) => self.store(bus, clock, slot.get(), irq),
            End::System(slot) => self.system(bus, clock, slot.get(), irq),
        }
    }

    fn system(&mut self, bus: &mut impl Bus, clock: &mut Clock, op: Instruction, irq: bool) -> Flow {
        match op.kind {
            Kind::Illegal => self.trap(bus, clock, Cause::IllegalInstruction, op.imm),
            Kind::Ecall => self.trap(bus, clock, Cause::EnvironmentCall, 0),
            Kind::Ebreak => self.trap(bus, clock, Cause::Breakpoint, self.pc),
            Kind::Mret => {
                let cycle = self.spend(clock, cost::INDIRECT_JUMP)?;
                self.csr.enabled = std::mem::replace(&mut self.csr.was_enabled, true);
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

/// Why the hot loop ended.
enum End<'a> {
    LeftWindow,
    OutOfTime,
    Trap(Cause, u32),
    Load(&'a std::cell::Cell<Instruction>),
    Store(&'a std::cell::Cell<Instruction>),
    System(&'a std::cell::Cell<Instruction>),
}

#[inline(always)]
fn high_word(a: i64, b: i64) -> u32 {
    (a.wrapping_mul(b) >> 32) as u32
}

/// A signed division or remainder, unless the divisor is 0.
#[inline(always)]
fn signed(a: u32, b: u32, operation: fn(i32, i32) -> i32) -> Option<u32> {
    (b != 0).then(|| operation(a as i32, b as i32) as u32)
}

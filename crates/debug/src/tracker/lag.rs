//! Counting the vblanks that a program misses.
//!
//! A program meets a vblank if it is waiting as that starts: polling `FRAME`, `BEAM` or `IRQ_PENDING`,
//! asleep in `wfi`, or in a loop that only an interrupt handler can end. Waiting for the blitter does
//! not count. From the first vblank that it meets, each one that it does not meet is a dropped frame.

use std::ops::Range;

use slope7_machine::Machine;
use slope7_machine::cpu::{Instruction, Kind};
use slope7_regs::memory::REGISTERS;
use slope7_regs::timing::{FRAME_CYCLES, LINE_CYCLES};
use slope7_regs::{Irq, blit, system};

/// The most cycles from one read to the next in a polling loop, which may be unoptimised.
const LONGEST_POLL: u64 = 400;
/// A handler that was entered this recently may have returned too late for the loop to poll again.
const RECENT_TRAP: u64 = 2 * LINE_CYCLES;
/// The most instructions in a loop that waits for a flag.
const LONGEST_IDLE_LOOP: u32 = 12;

/// A read of a register that programs poll.
#[derive(Clone, Copy, Debug)]
struct Poll {
    offset: u32,
    /// Its cycle, or the end of a sleep that followed it at once.
    cycle: u64,
    /// The same register was read just before.
    is_repeat: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Lag {
    /// The vblanks that have been missed.
    pub missed: u64,
    has_met_one: bool,
    /// The latest in this frame, outside trap handlers.
    poll: Option<Poll>,
    /// The cycle and the pc at which the program itself was last interrupted.
    interrupted: Option<(u64, u32)>,
}

impl Lag {
    /// The program, and not a handler, has read a register.
    #[inline]
    pub fn note_read(&mut self, offset: u32, cycle: u64) {
        if matches!(offset, system::FRAME | system::BEAM | system::IRQ_PENDING | blit::BUSY) {
            let is_repeat = self.poll.is_some_and(|last| last.offset == offset && self.follows(last, cycle));
            self.poll = Some(Poll { offset, cycle, is_repeat });
        }
    }

    /// Whether the program has done little since `poll`, leaving aside a handler that interrupted it.
    fn follows(&self, poll: Poll, cycle: u64) -> bool {
        let is_soon = |later: u64| later <= poll.cycle + LONGEST_POLL;
        is_soon(cycle) || self.interrupted.is_some_and(|(at, _)| is_soon(at) && cycle <= at + RECENT_TRAP)
    }

    pub fn note_sleep(&mut self, cycles: &Range<u64>) {
        if let Some(poll) = &mut self.poll
            && cycles.start <= poll.cycle + LONGEST_POLL
        {
            poll.cycle = cycles.end;
        }
    }

    /// A trap has interrupted the program itself, and not another handler.
    pub fn note_trap(&mut self, cycle: u64, pc: u32) {
        self.interrupted = Some((cycle, pc));
    }

    /// Judges the vblank that starts in `machine`'s next cycle. Returns whether it is missed.
    pub fn judge(&mut self, machine: &Machine, is_in_handler: bool) -> bool {
        let now = machine.cycle();
        let (cycle, pc) = self.interrupted.filter(|_| is_in_handler).unwrap_or((now, machine.cpu().pc()));
        let poll = self.poll.filter(|&poll| poll.is_repeat && self.follows(poll, cycle));
        let register = |offset| machine.peek_word(REGISTERS.base + offset).unwrap_or(0);
        let enabled = Irq::from_bits_truncate(register(system::IRQ_ENABLE));
        let is_waiting = match poll {
            // The handler of the last vblank is still at work.
            _ if now - cycle > FRAME_CYCLES - LINE_CYCLES => false,
            Some(poll) => poll.offset != blit::BUSY,
            None => {
                let awaits_blit =
                    enabled & (Irq::BLIT | Irq::VBLANK) == Irq::BLIT && register(blit::BUSY) != 0;
                !awaits_blit && is_idle(machine, pc)
            }
        };
        self.has_met_one |= is_waiting && (poll.is_some() || enabled.contains(Irq::VBLANK));
        self.poll = None;
        let is_missed = self.has_met_one && !is_waiting;
        self.missed += u64::from(is_missed);
        is_missed
    }
}

/// Whether the code at `pc` is at a `wfi`, or in a short loop that does the same thing on every turn.
fn is_idle(machine: &Machine, pc: u32) -> bool {
    use Kind::*;
    let decode = |pc: u32| Instruction::decode(machine.peek_word(pc).unwrap_or(0));
    // An interrupt that ends a `wfi` is taken at the next instruction.
    if decode(pc).kind == Wfi || decode(pc.wrapping_sub(4)).kind == Wfi {
        return true;
    }
    let is_branch = |op: Instruction| matches!(op.kind, Beq | Bne | Blt | Bge | Bltu | Bgeu);
    let mut ahead = (0..LONGEST_IDLE_LOOP).map(|index| pc.wrapping_add(4 * index));
    let body = ahead.find_map(|end| {
        let op = decode(end);
        let start = end.wrapping_add(op.imm);
        let goes_back = (is_branch(op) || (op.kind, op.rd()) == (Jal, 0)) && start <= pc;
        (goes_back && end.wrapping_sub(start) < 4 * LONGEST_IDLE_LOOP).then_some(start..=end)
    });
    let Some(body) = body else { return false };
    // A register that is read before the loop writes it carries progress from turn to turn.
    let (mut read_first, mut written) = (0_u32, 0_u32);
    for op in body.step_by(4).map(decode) {
        let (sources, target) = match op.kind {
            _ if is_branch(op) => (1 << op.rs1 | 1 << op.rs2, 0),
            Jal if op.rd() == 0 => (0, 0),
            Wfi | Fence | Csrrsi | Csrrci => (0, 0),
            Lui | Auipc => (0, op.rd()),
            Lb | Lh | Lw | Lbu | Lhu | Addi | Andi | Xori | Ori | Slti | Sltiu | Slli | Srli | Srai => {
                (1 << op.rs1, op.rd())
            }
            Add | Sub | And | Or | Xor | Slt | Sltu => (1 << op.rs1 | 1 << op.rs2, op.rd()),
            _ => return false,
        };
        read_first |= sources & !written;
        written |= 1 << target & !1;
    }
    read_first & written == 0
}

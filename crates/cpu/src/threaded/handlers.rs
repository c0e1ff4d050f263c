//! The tables of handlers, each of which is [`Interpreter::execute`] with its kind as a constant.

use super::slow_paths::{decode, end_of_window, split_pair, system};
use super::{Counters, Interpreter, Remaining};
use crate::cached::{
    ALL_HANDLERS, COMMON, FORWARDS_RS1, FORWARDS_RS2, SINGLE_HANDLERS, pair_handler, single_handler,
};
use crate::{Bus, Cpu, Kind, cost};

/// The last argument is what the instruction before wrote to its register.
type Handler<B> = for<'a> fn(&mut Cpu, &mut Interpreter<'a, B>, Remaining<'a>, Counters, u32);

/// Adds the kinds that [`Interpreter::execute`] runs to a macro's arguments.
macro_rules! with_kinds {
    ($each:ident!($($argument:tt)*)) => {
        $each!($($argument)*
            Lui Auipc Jal Jalr Beq Bne Blt Bge Bltu Bgeu Lb Lh Lw Lbu Lhu Sb Sh Sw
            Addi Slti Sltiu Xori Ori Andi Slli Srli Srai Add Sub Sll Slt Sltu Xor Srl Sra Or And
            Mul Mulh Mulhsu Mulhu Div Divu Rem Remu Fence FenceI
        )
    };
}

macro_rules! singles {
    ($table:ident: $($kind:ident)*) => {
        $(singles!($table, $kind, 0);
        singles!($table, $kind, FORWARDS_RS1);
        if Kind::$kind.reads_rs2() {
            singles!($table, $kind, FORWARDS_RS2);
        })*
    };
    ($table:ident, $kind:ident, $forwards:expr) => {
        $table[single_handler(Kind::$kind, $forwards)] = |cpu, interpreter, remaining, counters, last| {
            interpreter.execute(Kind::$kind, $forwards, cpu, remaining, counters, last, Interpreter::dispatch_with_result)
        }
    };
}

/// Expands `$each!` for every place in [`COMMON`].
macro_rules! for_common {
    ($each:ident!($($argument:tt)*)) => {
        for_common!($each, ($($argument)*), 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23)
    };
    ($each:ident, $arguments:tt, $($place:literal)*) => {{
        assert!([$($place),*].len() == COMMON.len());
        $($each!($arguments $place);)*
    }};
}

macro_rules! pairs {
    (($table:ident) $first:literal) => {
        if !COMMON[$first].is_jump() {
            for_common!(pairs!($table $first));
        }
    };
    (($table:ident $first:literal) $second:literal) => {
        add_pairs::<B, $first, $second>(&mut $table)
    };
}

impl<B: Bus> Interpreter<'_, B> {
    pub(super) const SINGLES: [Handler<B>; SINGLE_HANDLERS] = {
        let mut table: [Handler<B>; _] = [system; _];
        table[single_handler(Kind::Undecoded, 0)] = decode;
        with_kinds!(singles!(table:));
        table
    };

    pub(super) const ALL: [Handler<B>; ALL_HANDLERS] = {
        let mut table: [Handler<B>; _] = [system; _];
        table.split_at_mut(SINGLE_HANDLERS).0.copy_from_slice(&Self::SINGLES);
        // Without this test, the pairs would be compiled for every bus.
        if B::RUNS_PAIRS {
            for_common!(pairs!(table));
        }
        table
    };
}

impl<B: Bus> Interpreter<'_, B> {
    /// Runs the handlers in turn, where they [return to a loop](super::RETURNS_TO_LOOP).
    #[inline(never)]
    pub(super) fn run_loop(&mut self, cpu: &mut Cpu) {
        while let Some((remaining, counters)) = self.next.take() {
            let [entry, ..] = remaining else { return end_of_window(cpu, self, remaining, counters) };
            let handler = usize::from(entry.get().unforwarded());
            macro_rules! choose {
                ($($kind:ident)*) => {
                    match handler >> 2 {
                        $(kind if kind == Kind::$kind as usize => {
                            self.execute(Kind::$kind, 0, cpu, remaining, counters, 0, Self::dispatch_with_result)
                        })*
                        kind if kind == Kind::Undecoded as usize => decode(cpu, self, remaining, counters, 0),
                        _ => system(cpu, self, remaining, counters, 0),
                    }
                };
            }
            with_kinds!(choose!());
        }
    }
}

const fn add_pairs<B: Bus, const FIRST: usize, const SECOND: usize>(table: &mut [Handler<B>; ALL_HANDLERS]) {
    table[pair_handler(FIRST, SECOND, 0)] = pair::<B, FIRST, SECOND, 0>;
    if COMMON[FIRST].has_result() {
        table[pair_handler(FIRST, SECOND, FORWARDS_RS1)] = pair::<B, FIRST, SECOND, FORWARDS_RS1>;
        if COMMON[SECOND].reads_rs2() {
            table[pair_handler(FIRST, SECOND, FORWARDS_RS2)] = pair::<B, FIRST, SECOND, FORWARDS_RS2>;
        }
    }
}

fn pair<'a, B: Bus, const FIRST: usize, const SECOND: usize, const FORWARDS: u8>(
    cpu: &mut Cpu,
    interpreter: &mut Interpreter<'a, B>,
    remaining: Remaining<'a>,
    counters: Counters,
    last: u32,
) {
    // This one test lets the compiler drop both instructions' own tests of the window and the limit.
    if remaining.len() < 3 || counters.cycles() < 2 * cost::MULTIPLY {
        return split_pair(cpu, interpreter, remaining, counters);
    }
    let second = {
        #[inline(always)]
        |interpreter: &mut Interpreter<'a, B>, cpu: &mut Cpu, remaining, counters, last| {
            interpreter.execute(
                const { COMMON[SECOND] },
                FORWARDS,
                cpu,
                remaining,
                counters,
                last,
                Interpreter::dispatch_with_result,
            )
        }
    };
    interpreter.execute(const { COMMON[FIRST] }, 0, cpu, remaining, counters, last, second);
}

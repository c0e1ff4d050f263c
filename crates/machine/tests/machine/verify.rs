//! The comparison with the reference fails when it should, and names the first cycle.

use slope7_machine::{Machine, Rom, Start};
use slope7_regs::memory::{PALETTE, RAM, ROM, VRAM};
use slope7_regs::timing::{FRAME_CYCLES, LINE_CYCLES};
use slope7_regs::{display, system};
use slope7_verify::{Comparison, Divergence, reference_at};

use crate::assembler::*;

const DATA: u32 = ROM.base + 0x1_0000;

/// Compares a program whose word at `DATA` is `values[0]` in the engine and `values[1]` in the reference.
/// ROM is not compared, so the two differ only once the program has used that word.
fn divergence(values: [u32; 2], write: impl Fn(&mut Program)) -> Divergence {
    let [engine, reference] = values.map(|value| {
        let mut program = Program::default();
        write(program.place(DATA, &[value]));
        Rom::parse(&program.halt().elf()).unwrap()
    });
    let mut comparison =
        Comparison::between(move || Machine::new(&engine), reference_at(&Start::from(&reference)));
    comparison.run_until(3 * FRAME_CYCLES, 0).unwrap_err()
}

fn load_data(program: &mut Program) -> &mut Program {
    program.li(T0, DATA).emit(&[i_type(0x03, 2, A0, T0, 0)])
}

#[test]
fn a_register_that_is_soon_overwritten_is_still_the_first_difference() {
    let found = divergence([1, 2], |program| {
        // Two instructions of 3 cycles and a load of 5; then a0 is cleared long before it is used again.
        load_data(program).li(A0, 0).emit(&[NOP; 3000]);
        load_data(program);
    });
    assert_eq!((found.cycle, found.pc), (10, ROM.base + 8));
    let text = found.to_string();
    assert!(text.contains("after cycle 10 (frame 0, line 0, dot 2"), "{text}");
    assert!(text.ends_with("\n  a0: 0x00000001 in the engine, 0x00000002 in the reference"), "{text}");
}

#[test]
fn a_difference_in_a_later_frame_is_found_to_the_cycle() {
    let found = divergence([0x1F, 0x3E0], |program| {
        program.place(RAM.base, &[1 | 1 << 17, DATA, 0]);
        program.set(0x600, RAM.base).set(0x604, 0x1000_0000 + display::BACKDROP).set(0x520, 1);
    });
    // The pass for line 0 spends an idle cycle, then reads the header, the address and the word.
    assert_eq!(found.cycle, 261 * LINE_CYCLES + 1024 + 3);
    assert_eq!(found.differences[0].what, "HDMA's turn");
}

#[test]
fn the_kind_of_fault_is_compared() {
    // A misaligned load and a load from nowhere take the same cycles, and change no register.
    let (misaligned, unmapped) = (i_type(0x03, 2, A0, 0, 2), i_type(0x03, 2, A0, 0, 4));
    let found = divergence([misaligned, unmapped], |program| _ = program.jump(DATA));
    assert_eq!(found.differences.len(), 1, "{found}");
    assert!(found.to_string().contains("mcause: 4") && found.to_string().contains("mcause: 5"), "{found}");
}

#[test]
fn memories_registers_and_pictures_are_compared() {
    let rom = Rom::parse(&Program::default().halt().elf()).unwrap();
    let what_differs = |address: u32, until: u64| {
        let (mut engine, mut reference) = (Machine::new(&rom), reference_at(&Start::from(&rom)));
        engine.poke(address, &[1, 0, 0, 0]);
        engine.run_until(until);
        reference.run_until(until);
        let differences = slope7_verify::differences(&mut engine, &reference);
        differences.into_iter().map(|difference| difference.what).collect::<Vec<_>>()
    };
    assert_eq!(what_differs(RAM.base + 8, 0), ["RAM at 0x80000008"]);
    assert_eq!(what_differs(VRAM.base, 0), ["video memory at 0x40000000"]);
    assert_eq!(what_differs(PALETTE.base + 4, 0), ["palette at 0x10001004"]);
    assert_eq!(what_differs(0x1000_0000 + system::CONSOLE, 0), ["the console"]);
    let backdrop = 0x1000_0000 + display::BACKDROP;
    assert_eq!(what_differs(backdrop, 1), ["BACKDROP", "pixel 0,0 of the picture being drawn"]);
    assert_eq!(what_differs(backdrop, FRAME_CYCLES), ["BACKDROP", "pixel 0,0 of the picture"]);
}

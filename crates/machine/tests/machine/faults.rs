//! Faults stop the machine in the right cycle, and say why.

use slope7_machine::Stop;
use slope7_regs::memory::{RAM, REGISTERS, ROM, VRAM};
use slope7_regs::{blit, hdma, hdma_channel};

use crate::assembler::*;
use crate::properties::assert_matches_reference;

#[track_caller]
fn assert_fault(program: &mut Program, cycles: u64, phrases: &[&str]) {
    let machine = program.halt().run();
    let Some(Stop::Fault(fault)) = machine.stop() else { panic!("no fault: {:?}", machine.stop()) };
    let text = machine.describe(&fault);
    assert!(phrases.iter().all(|phrase| text.contains(phrase)), "{text}");
    assert_eq!(machine.cycle(), cycles, "{text}");
    assert_matches_reference(&program.elf(), cycles + 1, &text);
}

#[test]
fn a_trap_with_no_handler() {
    assert_fault(
        Program::default().poke(ROM.base, 4, 0),
        16,
        &["CPU", "0x20000000", "ROM cannot be written", "line 0, dot 3", "pc 0x20000010"],
    );
    assert_fault(Program::default().poke(REGISTERS.base, 1, 0), 16, &["whole words only"]);
    assert_fault(Program::default().jump(VRAM.base), 16, &["0x40000000 (VRAM)", "only from ROM and RAM"]);
    assert_fault(Program::default().poke(RAM.base - 4, 4, 0), 16, &["stack may have overflowed"]);
    assert_fault(Program::default().poke(!3, 4, 0), 16, &["sp may not have been set"]);
    assert_fault(Program::default().emit(&[0x4501]), 4, &["illegal instruction 0x00004501", "compressed"]);
}

#[test]
fn dma_out_of_bounds_or_misaligned() {
    assert_fault(
        Program::default().dma(REGISTERS.base, RAM.base, 1, 2),
        69,
        &["DMA", "0x10000000", "reads only"],
    );
    assert_fault(
        Program::default().dma(RAM.base, RAM.base + 1, 1, 1),
        70,
        &["DMA", "0x80000001", "aligned to 2"],
    );
    assert_fault(
        Program::default().dma(RAM.base, RAM.end() - 8, 9, 2),
        74,
        &["0x80100000 (unmapped)", "writes only"],
    );
    assert_fault(
        Program::default().dma(RAM.base, REGISTERS.base + blit::CTRL, 1, 2),
        70,
        &["display registers"],
    );
}

#[test]
fn hdma_names_its_channel() {
    let pass = 261 * 1364 + 1024;
    assert_fault(
        Program::default().set(hdma::ENABLE, 32),
        pass + 2,
        &["HDMA channel 5", "ROM and RAM", "frame 0, line 261, dot 256"],
    );
    let mut program = Program::default();
    program
        .place(RAM.base, &[1])
        .set(hdma_channel::at(0, hdma_channel::TABLE), RAM.base)
        .set(hdma_channel::at(0, hdma_channel::DST), VRAM.base);
    assert_fault(program.set(hdma::ENABLE, 1), pass + 4, &["HDMA channel 0", "0x40000000", "writes only"]);
}

#[test]
fn the_blitter_faults_in_the_first_slot_of_a_shape_or_list() {
    assert_fault(Program::default().set(blit::GO, 0), 18, &["blitter", "BLIT_DST"]);
    assert_fault(Program::default().set(blit::LIST, RAM.base), 18, &["0x80000000 (RAM)", "BLIT_LIST"]);
    let list = [1 << 31 | 0b11, 1, VRAM.base, 1 << 31 | 1, 0];
    assert_fault(
        Program::default().place(VRAM.base, &list).set(blit::LIST, VRAM.base),
        17 + 7 + 3,
        &["BLIT_SRC"],
    );
}

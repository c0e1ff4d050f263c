//! Checks all of Mode 7 that a program can see: its registers, its matrix for each line and its share
//! of the video port. No program can read the picture.
#![no_std]
#![no_main]

#[macro_use]
mod probe;

use probe::{load_cycles, show, wait_for_beam};
use slope7_sdk::prelude::*;
use slope7_sdk::regs::{BlitCtrl, ONE, memory};

const MATRIX: [u32; 4] = [layer::A, layer::B, layer::C, layer::D];
const PLACE: [u32; 4] = [layer::SCROLL_X, layer::SCROLL_Y, layer::CENTER_X, layer::CENTER_Y];

fn read(number: u32, registers: [u32; 4]) -> [u32; 4] {
    registers.map(|register| hw::read(layer::at(number, register)))
}

entry!(main);

fn main() {
    let mut checks = Checks::new("Mode 7");
    registers(&mut checks);
    perspective(&mut checks);
    video_port(&mut checks);
    checks.finish()
}

fn registers(checks: &mut Checks) {
    let layers = [0, 1, 2, 3];
    checks.equal("starts as the identity", layers.map(|number| read(number, MATRIX)), [[ONE, 0, 0, ONE]; 4]);
    checks.equal("starts unscrolled", layers.map(|number| read(number, PLACE)), [[0; 4]; 4]);

    let value = |number, register| 0x8765_4321_u32.wrapping_mul(layer::at(number, register) + 1);
    for number in layers {
        for register in MATRIX.into_iter().chain(PLACE) {
            hw::write(layer::at(number, register), value(number, register));
        }
    }
    let keeps = |number, registers: [u32; 4]| {
        read(number, registers) == registers.map(|register| value(number, register))
    };
    checks.that("the matrix keeps 32 bits", keeps(0, MATRIX) && keeps(1, MATRIX));
    checks.that("so do scroll and centre", keeps(0, PLACE) && keeps(1, PLACE));
    checks.that(
        "layers 2, 3 store them",
        [2, 3].iter().all(|&number| keeps(number, MATRIX) && keeps(number, PLACE)),
    );
    hw::write(layer::at(0, layer::CTRL), u32::MAX);
    checks.equal("CTRL keeps its fields", hw::read(layer::at(0, layer::CTRL)), 0x00FF_F3FF);
}

/// A floor from 32 pixels up, with the horizon on line 64.
fn perspective(checks: &mut Checks) {
    let scale = |line: u32| 32 * ONE / (line - 63);
    let mut words = [0; 1024];
    hdma::Table::new(&mut words).hold(64, [0; 4]).each_line(160, |line| [scale(line as u32), 1, 2, 3]);
    hdma::start(0, hw::address(layer::at(0, layer::A)), 4, &words);
    show(0b0001, 0b0001);
    irq::wait_for_vblank();
    let is_right = |line| {
        wait_for_beam(line, 0);
        read(0, MATRIX) == [scale(line), 1, 2, 3]
    };
    checks.that("a matrix for each line", (64..224).all(is_right));
    hdma::stop(0);
}

fn video_port(checks: &mut Checks) {
    // The load would end in the second cycle of a dot, and each matrix takes one more from there.
    for (name, layers, with_matrix, cycles) in [
        ("scrolled layers are free", 0b1111, 0b0000, 5),
        ("a matrix takes a cycle", 0b0001, 0b0001, 6),
        ("on layer 1 too", 0b0010, 0b0010, 6),
        ("two take two", 0b0011, 0b0011, 7),
        ("not while hidden", 0b0100, 0b0011, 5),
        ("not on layers 2 and 3", 0b1100, 0b1100, 5),
    ] {
        show(layers, with_matrix);
        checks.equal(name, load_cycles(100), cycles);
    }
    show(0, 0b0001);
    hw::write(display::SUB, 0b0001);
    checks.equal("on the sub screen too", load_cycles(100), 6);
    hw::write(display::SUB, 0);

    // A shape of 48 empty rows takes 100 slots. It starts in cycle 6, with a slot in every fourth from 7.
    show(0b0011, 0b0011);
    hw::write(blit::DST, memory::VRAM.base);
    hw::write(blit::CTRL, BlitCtrl::FILL.bits());
    hw::write(blit::ROWS, 48);
    let start = probe::arm_beam(150, 0);
    let end = ending!("sw zero, 0(a0)\nsw zero, 0(a0)", hw::address(blit::GO), 0);
    checks.equal("the blitter gets the rest", end - start, 7 + 4 * 99 + 1);
}

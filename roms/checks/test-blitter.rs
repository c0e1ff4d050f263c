//! Checks the blitter's pixels, and measures what its shapes cost.
#![no_std]
#![no_main]

#[macro_use]
mod probe;

use slope7_sdk::prelude::*;
use slope7_sdk::regs::memory::{TILES, VRAM};
use slope7_sdk::regs::{BlitCtrl as Mode, ONE};

const TARGET: u32 = VRAM.base;
const SOURCE: u32 = TILES.base;
const LIST: u32 = TILES.base + 0x1000;

/// Registers, each with its value.
type Settings<'a> = &'a [(u32, u32)];

const fn point(x: u32, y: u32) -> u32 {
    y << 16 | x
}

/// Sets up a copy of 3 by 2 pixels to (0, 0), and then `changes`.
fn set(mode: Mode, changes: Settings) {
    for register in
        blit::BLOCK.registers.iter().filter(|register| ![blit::GO, blit::LIST].contains(&register.offset))
    {
        hw::write(register.offset, register.reset);
    }
    let plain = [
        (blit::CTRL, mode.bits()),
        (blit::DST, TARGET),
        (blit::SRC, SOURCE),
        (blit::ROWS, 2),
        (blit::END, 3 * ONE),
    ];
    plain.iter().chain(changes).for_each(|&(register, value)| hw::write(register, value));
}

/// The target's first three rows after a write to `start`. A row is eight hexadecimal digits, one for each
/// pixel, and E is a pixel that was left alone.
fn rows_after(start: u32, value: u32) -> [u32; 3] {
    video::fill(TARGET, 3 * 256, 0xE);
    hw::write(start, value);
    irq::wait_for_blitter();
    [0, 1, 2].map(|y| (0..8).fold(0, |row, x| row << 4 | u32::from(video::read::<u8>(TARGET + 256 * y + x))))
}

fn draw(mode: Mode, changes: Settings) -> [u32; 3] {
    set(mode, changes);
    rows_after(blit::GO, 0)
}

/// The slots of a shape. With the display off, every cycle is one.
fn cost(mode: Mode, width: u32, height: u32, changes: Settings) -> u32 {
    set(mode, &[(blit::END, width * ONE), (blit::ROWS, height)]);
    changes.iter().for_each(|&(register, value)| hw::write(register, value));
    probe::arm(Irq::BLIT);
    // The store takes 5 cycles, and `wfi` sees the end in the cycle after the last slot.
    cycles!("sw zero, 0(a0)\nwfi", hw::address(blit::GO), 0) - 6
}

entry!(main);

fn main() {
    let mut checks = Checks::new("Blitter");
    video::upload(SOURCE, &[1u8, 2, 3, 7]);
    video::upload(SOURCE + 256, &[4u8, 0, 6, 8]);
    pixels(&mut checks);
    lists(&mut checks);
    costs(&mut checks);
    checks.finish()
}

fn pixels(checks: &mut Checks) {
    const BLANK: u32 = 0xEEEE_EEEE;
    let (copy, fill) = (Mode::empty(), Mode::FILL.with(Mode::COLOR, 5));
    let mut check = |name, mode, changes: Settings, rows| checks.equal(name, draw(mode, changes), rows);
    let spread = [
        (blit::START, 2 * ONE),
        (blit::SLOPE, ONE.wrapping_neg()),
        (blit::END_INC, 2 * ONE),
        (blit::ROWS, 3),
    ];
    let lean = [(blit::SLOPE, ONE), (blit::END_INC, ONE)];
    let by_halves = [(blit::SLOPE, ONE / 2), (blit::END_INC, ONE / 2), (blit::ROWS, 3)];

    check("a filled trapezoid", fill, &spread, [0xEE5E_EEEE, 0xE555_5EEE, 0x5555_555E]);
    check("edges round down", fill, &by_halves, [0x555E_EEEE, 0x555E_EEEE, 0xE555_EEEE]);
    check("a copy", copy, &[(blit::ORIGIN, point(2, 1))], [BLANK, 0xEE12_3EEE, 0xEE40_6EEE]);
    check("keyed, with a colour", Mode::KEYED.with(Mode::COLOR, 1), &[], [0x234E_EEEE, 0x5E7E_EEEE, BLANK]);
    check(
        "flips",
        Mode::FLIP_X | Mode::FLIP_Y,
        &[(blit::ORIGIN, point(3, 2))],
        [0x604E_EEEE, 0x321E_EEEE, BLANK],
    );
    check("transposed", Mode::TRANSPOSE, &[], [0x14EE_EEEE, 0x20EE_EEEE, 0x36EE_EEEE]);
    check("a slope shears", copy, &lean, [0x123E_EEEE, 0xE406_EEEE, BLANK]);
    check("with GRID it cuts", Mode::GRID, &lean, [0x123E_EEEE, 0xE068_EEEE, BLANK]);
    check("scaled", copy, &[(blit::END, 6 * ONE), (blit::U_COL, ONE / 2)], [0x1122_33EE, 0x4400_66EE, BLANK]);
    check(
        "a mask repeats",
        copy,
        &[(blit::END, 5 * ONE), (blit::SRC_MASK, point(1, 0))],
        [0x1212_1EEE, 0x1212_1EEE, BLANK],
    );
    check(
        "clipped",
        copy,
        &[(blit::CLIP_MIN, point(1, 1)), (blit::CLIP_MAX, point(2, 9))],
        [BLANK, 0xE0EE_EEEE, BLANK],
    );
}

fn lists(checks: &mut Checks) {
    // Each command loads ORIGIN, which is register 5, and draws.
    let command = 1 << 31 | 1 << 5;
    video::upload(LIST, &[command, point(0, 0), command, point(4, 1), 0]);
    set(Mode::empty(), &[(blit::OFFSET, point(1, 0))]);
    checks.equal(
        "a list, with an offset",
        rows_after(blit::LIST, LIST),
        [0xE123_EEEE, 0xE406_E123, 0xEEEE_E406],
    );
    checks.equal("it leaves the registers", hw::read(blit::ORIGIN), 0);
}

fn costs(checks: &mut Checks) {
    let copy = Mode::empty();
    let straight = cost(copy, 32, 32, &[]);
    let slanted = cost(copy, 32, 32, &[(blit::SLOPE, 3 * ONE / 4), (blit::END_INC, 3 * ONE / 4)]);
    let (wide, tall) = (cost(copy, 128, 8, &[]), cost(copy, 8, 128, &[]));
    println!("cycles: straight {straight}, slanted {slanted}, wide {wide}, tall {tall}");
    checks.equal("4, 2 a row and 1 a pixel", straight, 4 + 32 * (2 + 32));
    checks.equal("slanted costs as straight", slanted, straight);
    checks.equal("wide is cheaper than tall", tall.checked_sub(wide), Some(2 * (128 - 8)));
    checks.equal("a fill writes whole words", cost(Mode::FILL, 32, 8, &[]), 4 + 8 * (2 + 8));
    checks.equal("unless transposed", cost(Mode::FILL | Mode::TRANSPOSE, 32, 8, &[]), 4 + 8 * (2 + 32));
    checks.equal(
        "clipped pixels are free",
        cost(copy, 32, 8, &[(blit::CLIP_MAX, point(10, 4))]),
        4 + 8 * 2 + 40,
    );
}

//! Checks what DMA moves, where it can reach, and how long it takes.
#![no_std]
#![no_main]

#[macro_use]
mod probe;

use probe::{arm_beam, show};
use slope7_sdk::prelude::*;
use slope7_sdk::regs::dma;
use slope7_sdk::regs::memory::{PALETTE, SPRITES, TILES, VRAM};

const BYTE: u32 = 0;
const HALF: u32 = 1;
const WORD: u32 = 2;
const FILL: u32 = 4;

static SOURCE: [u32; 3] = [0x0403_0201, 0x0807_0605, 0x0C0B_0A09];

fn prepare(source: u32, destination: u32, count: u32) {
    hw::write(dma::SRC, source);
    hw::write(dma::DST, destination);
    hw::write(dma::COUNT, count);
}

/// Moves the units, and gives the cycles for which the CPU stood still.
fn transfer(source: u32, destination: u32, count: u32, mode: u32) -> u32 {
    prepare(source, destination, count);
    cycles!("sw a1, 0(a0)", hw::address(dma::GO), mode) - 5
}

/// Three words of RAM, once zero, after a transfer to `offset` in them.
fn into_ram(source: u32, offset: u32, count: u32, mode: u32) -> [u32; 3] {
    let mut words = [0; 3];
    transfer(source, words.as_mut_ptr() as u32 + offset, count, mode);
    words
}

entry!(main);

fn main() {
    let mut checks = Checks::new("DMA");
    let source = hw::address_of(&SOURCE);
    checks.equal("words", into_ram(source, 0, 2, WORD), [SOURCE[0], SOURCE[1], 0]);
    checks.equal("unit 3 is a word too", into_ram(source, 4, 1, 3), [0, SOURCE[0], 0]);
    checks.equal("halfwords", into_ram(source, 2, 2, HALF), [0x0201_0000, 0x0403, 0]);
    checks.equal("bytes", into_ram(source + 1, 3, 3, BYTE), [0x0200_0000, 0x0403, 0]);
    checks.equal("a fill", into_ram(source + 2, 0, 5, HALF | FILL), [0x0403_0403, 0x0403_0403, 0x0403]);
    checks.equal("a count of 0", into_ram(source, 0, 0, WORD), [0; 3]);

    let registers = || [dma::SRC, dma::DST, dma::COUNT].map(hw::read);
    transfer(source, VRAM.base, 3, WORD);
    checks.equal("the registers advance", registers(), [source + 12, VRAM.base + 12, 0]);
    transfer(source, TILES.base, 3, HALF | FILL);
    checks.equal("a fill's source stays", registers(), [source, TILES.base + 6, 0]);
    transfer(VRAM.base, VRAM.base + 2, 6, BYTE);
    checks.equal(
        "an overlap repeats",
        into_ram(VRAM.base, 0, 3, WORD),
        [0x0201_0201, 0x0201_0201, SOURCE[2]],
    );

    for (name, region) in [("tile memory", TILES), ("the palette", PALETTE), ("the sprite table", SPRITES)] {
        transfer(source, region.end() - 12, 3, WORD);
        checks.equal(name, into_ram(region.end() - 12, 0, 3, WORD), SOURCE);
    }
    transfer(source, hw::address(layer::at(2, layer::A)), 2, WORD);
    checks.equal(
        "display registers",
        [layer::A, layer::B].map(|at| hw::read(layer::at(2, at))),
        [SOURCE[0], SOURCE[1]],
    );

    checks.equal("nothing takes no time", transfer(source, VRAM.base, 0, WORD), 0);
    checks.equal(
        "a unit takes 2 cycles",
        [BYTE, WORD].map(|unit| transfer(source, VRAM.base, 100, unit | FILL)),
        [200; 2],
    );

    // With two matrices, only the last cycle of a dot is a slot. The store to GO ends in cycle 5, and the
    // first slot after that is cycle 7.
    show(0b0011, 0b0011);
    for (name, from, slots) in
        [("a write waits for a slot", source, 100), ("a read does too", TILES.base, 200)]
    {
        irq::wait_for_vblank();
        prepare(from, VRAM.base, 100);
        let start = arm_beam(20, 0);
        checks.equal(
            name,
            ending!("sw a1, 0(a0)", hw::address(dma::GO), WORD | FILL) - start,
            7 + 4 * (slots - 1),
        );
    }
    checks.finish()
}

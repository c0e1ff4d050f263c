//! Checks what HDMA writes before which line, and how many cycles it takes from the CPU.
#![no_std]
#![no_main]

#[macro_use]
mod probe;

use probe::{arm_beam, wait_for_beam};
use slope7_sdk::prelude::*;
use slope7_sdk::regs::{HdmaHeader, hdma_channel};

const EACH_LINE: u32 = HdmaHeader::EACH_LINE.bits();
const INDIRECT: u32 = HdmaHeader::INDIRECT.bits();

/// The first of four registers that keep all 32 bits and show nothing.
const TARGET: u32 = layer::at(2, layer::A);

/// Starts the next frame with only these tables, for channels 0 and up, all with records of `words`.
fn start(tables: &[&[u32]], words: u32) {
    irq::wait_for_vblank();
    hw::write(regs::hdma::ENABLE, 0);
    hw::write(TARGET, 0);
    for (channel, table) in (0..).zip(tables) {
        hdma::start(channel, hw::address(TARGET), words, table);
    }
}

/// The target while `line` is drawn.
fn on_line(line: u32) -> u32 {
    wait_for_beam(line, 20);
    hw::read(TARGET)
}

/// The cycles taken from the CPU in the hblank after `line`, which begins during a division.
fn stolen_after(line: u32) -> u32 {
    let start = arm_beam(line, 250);
    ending!("div t0, t0, t0") - start - 40
}

entry!(main);

fn main() {
    let mut checks = Checks::new("HDMA");
    tables(&mut checks);
    channels(&mut checks);

    let records = [0; 8];
    let table = [10, 0, 0, 0, 0, 2 | EACH_LINE | INDIRECT, hw::address_of(&records), 0];
    start(&[&table], 4);
    let [idle, entry, record, end, after] = [5, 9, 10, 11, 12].map(stolen_after);
    checks.equal("an idle channel costs 1", idle, 1);
    checks.equal("a word costs 2", record, 1 + 4 * 2);
    checks.equal("header and address cost 2", entry, 1 + 2 + 4 * 2);
    checks.equal("an ended table is free", [end, after], [2, 0]);
    checks.finish()
}

fn tables(checks: &mut Checks) {
    start(&[&[10, 1, 20, 2, 0]], 1);
    checks.equal("entries last their lines", [0, 9, 10, 29].map(on_line), [1, 1, 2, 2]);
    checks.equal("the last value stays", on_line(200), 2);
    checks.equal("each frame starts over", on_line(0), 1);
    hw::write(TARGET, 7);
    checks.equal("a record is written once", on_line(5), 7);

    start(&[&[3 | EACH_LINE, 4, 5, 6, 0]], 1);
    checks.equal("a record for each line", [0, 1, 2].map(on_line), [4, 5, 6]);
    let [before, after] = [220, 270].map(|dot| {
        irq::wait_for_vblank();
        wait_for_beam(0, dot);
        hw::read(TARGET)
    });
    checks.equal("written in hblank", [before, after], [4, 5]);

    let records = [8, 9];
    let address = hw::address_of(&records);
    let table = [2 | EACH_LINE | INDIRECT, address, 5 | INDIRECT, address, 1, 3, 0];
    start(&[&table], 1);
    checks.equal("indirect records", [0, 1, 2, 6, 7].map(on_line), [8, 9, 8, 8, 3]);

    start(&[&[1, 1, 2, 3, 4, 0]], 4);
    on_line(0);
    checks.equal(
        "a record of four words",
        [0, 4, 8, 12].map(|offset| hw::read(TARGET + offset)),
        [1, 2, 3, 4],
    );

    start(&[], 1);
    hdma::start(0, palette::address(2), 1, &[1, 0x7C00_001F, 0]);
    on_line(0);
    checks.equal("into the palette", [2, 3].map(palette::get), [Color::rgb(31, 0, 0), Color::rgb(0, 0, 31)]);
}

fn channels(checks: &mut Checks) {
    static STEPS: [u32; 7] = [50, 1, 50, 2, 50, 3, 0];
    static OTHER: [u32; 3] = [1, 9, 0];
    start(&[&STEPS, &OTHER], 1);
    checks.equal("channels go in order", [0, 50].map(on_line), [9, 2]);

    start(&[&STEPS], 1);
    on_line(10);
    hw::write(hdma_channel::at(0, hdma_channel::TABLE), hw::address_of(&OTHER));
    checks.equal("a new table waits a frame", [50, 0].map(on_line), [2, 9]);

    start(&[&STEPS], 1);
    on_line(10);
    hdma::stop(0);
    checks.equal("disabling stops at once", on_line(60), 1);
    hw::write(regs::hdma::ENABLE, 1);
    checks.equal("enabling waits a frame", [120, 60].map(on_line), [1, 2]);
}

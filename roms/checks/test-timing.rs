//! Checks the cycles of each kind of instruction, the raster's dimensions and the waits for the video port.
#![no_std]
#![no_main]

#[macro_use]
mod probe;

use probe::{FRAME, LINE, arm, arm_beam, load_cycles, show};
use slope7_sdk::prelude::*;
use slope7_sdk::regs::system;

entry!(main);

fn main() {
    let mut checks = Checks::new("Timing");
    instructions(&mut checks);
    raster(&mut checks);

    show(0b0001, 0);
    checks.equal("VRAM: a free slot", load_cycles(100), 5);
    show(0b0011, 0b0011);
    checks.equal("VRAM: waiting for a slot", load_cycles(100), 7);
    checks.equal("VRAM: free in vblank", load_cycles(230), 5);
    checks.finish()
}

fn instructions(checks: &mut Checks) {
    let plain =
        [cycles!("add t0, t0, t0"), cycles!("srai t0, t0, 31"), cycles!("lui t0, 1"), cycles!("fence")];
    checks.equal("arithmetic takes 3", plain, [3; 4]);
    checks.equal("jal takes 3", cycles!("j 2f\n2:"), 3);
    checks.equal("branch not taken takes 3", cycles!("bnez zero, 2f\n2:"), 3);
    checks.equal("branch taken takes 5", cycles!("beqz zero, 2f\n2:"), 5);
    checks.equal("a CSR access takes 4", cycles!("csrr t0, mscratch"), 4);
    let mut word = 0u32;
    let accesses = [cycles!("lw t0, 0(a0)", &raw mut word, 0), cycles!("sw a1, 0(a0)", &raw mut word, 0)];
    checks.equal("load and store take 5", accesses, [5; 2]);
    checks.equal("jalr takes 6", cycles!("jr t0\n2:" after "la t0, 2f"), 6);
    checks.equal("multiply takes 6", [cycles!("mul t0, t0, t0"), cycles!("mulhu t0, t0, t0")], [6; 2]);
    checks.equal("divide takes 40", [cycles!("div t0, t0, t0"), cycles!("remu t0, t0, zero")], [40; 2]);
    let exception = cycles!("ecall\n2: csrw mtvec, zero" after "la t0, 2f\ncsrw mtvec, t0");
    checks.equal("an exception takes 4", exception - 4, 4);
    checks.equal("mret takes 6", cycles!("mret\n2:" after "la t0, 2f\ncsrw mepc, t0"), 6);
}

fn raster(checks: &mut Checks) {
    irq::wait_for_vblank();
    arm(Irq::VBLANK);
    checks.equal("vblank starts line 224", ending!(""), 224 * LINE);
    arm(Irq::HBLANK);
    checks.equal("hblank starts at 1024", ending!(""), 1024);
    arm_beam(100, 50);
    checks.equal("a dot is 4, a line 1364", ending!(""), 100 * 1364 + 50 * 4);

    arm_beam(120, 340);
    // The load ends 5 cycles after the line's last dot began.
    let mut beam = 0u32;
    _ = ending!("lw t0, 0(a0)\nsw t0, 0(a1)", hw::address(system::BEAM), &raw mut beam);
    checks.equal("BEAM wraps after dot 340", beam, 121 << 16);

    arm_beam(200, 0);
    let frame =
        cycles!("sw a1, 0(a0)\nwfi" after "wfi", hw::address(system::IRQ_PENDING), Irq::RASTER.bits());
    // The first reading of the time ended 4 cycles after the first `wfi`.
    checks.equal("a frame is 262 lines", frame + 4, FRAME);
}

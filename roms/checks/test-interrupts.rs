//! Checks the four causes of an interrupt, and how the CPU takes one.
#![no_std]
#![no_main]

#[macro_use]
mod probe;

use core::arch::asm;
use core::sync::atomic::{AtomicU32, Ordering::Relaxed};
use probe::{FRAME, arm, arm_beam, wait_for_beam};
use slope7_sdk::prelude::*;
use slope7_sdk::regs::{BlitCtrl, memory, system};

/// How often the handler has seen each cause.
static COUNTS: [AtomicU32; 4] = [const { AtomicU32::new(0) }; 4];

/// What a handler finds.
struct Entry {
    /// The frame's cycle in which its first instruction, of 4 cycles, ends.
    cycle: u32,
    cause: u32,
    status: u32,
    /// `mepc`, counted from the instruction that was waiting.
    offset: u32,
}

/// Lets an interrupt in while one instruction waits.
macro_rules! interrupt {
    ($code:literal, $address:expr) => {{
        let (time, cause, status, offset): (u32, _, _, _);
        // SAFETY: the handler is the next instruction, and it leaves interrupts off.
        unsafe {
            asm!(
                "la t0, 3f", "csrw mtvec, t0", "csrsi mstatus, 8", "2:", $code,
                "3: csrr {time}, time", "csrr {cause}, mcause", "csrrw {status}, mstatus, zero",
                "csrw mtvec, zero", "csrr {offset}, mepc", "la t0, 2b", "sub {offset}, {offset}, t0",
                time = out(reg) time, cause = out(reg) cause, status = out(reg) status,
                offset = out(reg) offset, out("t0") _, in("a0") $address,
            );
        }
        Entry { cycle: time % FRAME, cause, status, offset }
    }};
}

entry!(main);

fn main() {
    let mut checks = Checks::new("Interrupts");
    hw::write(blit::DST, memory::VRAM.base);
    hw::write(blit::CTRL, BlitCtrl::FILL.bits());
    pending_bits(&mut checks);
    taking(&mut checks);
    counting(&mut checks);
    checks.finish()
}

fn pending_bits(checks: &mut Checks) {
    let pending = || hw::read(system::IRQ_PENDING);
    let mip = || {
        let value: u32;
        // SAFETY: it only reads.
        unsafe { asm!("csrr {}, mip", out(reg) value) }
        value
    };
    while irq::frame() == 0 {}
    checks.equal("pending though disabled", (pending(), mip()), (0b0011, 0));
    hw::write(system::IRQ_ENABLE, Irq::VBLANK.bits());
    checks.equal("enabling sets mip", mip(), 1 << 11);
    hw::write(system::IRQ_PENDING, Irq::VBLANK.bits());
    checks.equal("writing 1 clears one bit", (pending(), mip()), (0b0010, 0));
    hw::write(blit::GO, 0);
    while hw::read(blit::BUSY) != 0 {}
    checks.equal("a blit's end is pending", pending(), 0b1010);
    checks.equal(
        "wfi ends at once",
        cycles!("wfi" after "csrs mie, a0\nsw a0, 0(a1)", 1 << 11 | 8, hw::address(system::IRQ_ENABLE)),
        3,
    );
}

fn taking(checks: &mut Checks) {
    let start = arm_beam(50, 20);
    let entry = interrupt!("wfi", 0);
    checks.equal("taking one costs 4", entry.cycle - start, 4 + 4);
    checks.equal("mcause is external", entry.cause, 1 << 31 | 11);
    checks.equal("MIE moves to MPIE", entry.status, 0x1880);
    checks.equal("mepc follows the wfi", entry.offset, 4);

    arm(Irq::HBLANK);
    let mut skipped = 11;
    // SAFETY: the handler is among the next instructions, and it leaves interrupts off.
    unsafe {
        asm!(
            "la t0, 2f + 1", "csrw mtvec, t0", "csrsi mstatus, 8", "wfi",
            "2: .rept 11", "addi {0}, {0}, -1", ".endr", "csrw mstatus, zero", "csrw mtvec, zero",
            inout(reg) skipped, out("t0") _,
        );
    }
    checks.equal("vectored: entry 11", skipped, 11);

    // This shape takes 4 + 224 * (2 + 64) slots, which is over ten lines.
    wait_for_beam(10, 0);
    hw::write(blit::ROWS, 224);
    hw::write(blit::END, 256 << 16);
    hw::write(blit::GO, 0);
    arm_beam(14, 0);
    let entry = interrupt!("sw zero, 0(a0)", hw::address(blit::GO));
    checks.equal("a waiting GO gives way", (entry.offset, entry.cycle / probe::LINE), (0, 14));
    hw::write(blit::ROWS, 0);
}

fn counting(checks: &mut Checks) {
    irq::set_raster(200, 100);
    irq::wait_for_vblank();
    irq::set_handler(Irq::all(), |causes| {
        for (bit, count) in COUNTS.iter().enumerate() {
            count.store(count.load(Relaxed) + (causes.bits() >> bit & 1), Relaxed);
        }
    });
    hw::write(blit::GO, 0);
    irq::wait_for_vblank();
    let [vblanks, hblanks, rasters, blits] = COUNTS.each_ref().map(|count| count.load(Relaxed));
    checks.equal("one vblank a frame", vblanks, 1);
    checks.equal("224 hblanks a frame", hblanks, 224);
    checks.equal("one raster a frame", rasters, 1);
    checks.equal("one for each blit", blits, 1);

    let during = irq::masked(|| {
        let before = COUNTS[1].load(Relaxed);
        while hw::read(system::BEAM) >> 16 != 20 {}
        COUNTS[1].load(Relaxed) - before
    });
    checks.equal("masking holds them back", during, 0);
}

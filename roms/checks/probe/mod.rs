//! What the test ROMs measure with. A cycle count is exact only for known instructions, so each
//! measurement is one block of assembly.
#![allow(dead_code, unused_macros, reason = "each test ROM uses some of these")]

use slope7_sdk::prelude::*;
use slope7_sdk::regs::{LayerCtrl, memory, system};

pub const LINE: u32 = 1364;
pub const FRAME: u32 = 262 * LINE;

/// The cycles that some instructions take. They may use `t0`, and get `a` and `b` in `a0` and `a1`.
macro_rules! cycles {
    ($code:literal $(after $setup:literal)? $(, $a:expr, $b:expr)?) => {{
        let (start, end): (u32, u32);
        // SAFETY: the instructions touch only `t0`, CSRs and the hardware under test.
        unsafe {
            core::arch::asm!(
                $($setup,)? "csrr {start}, time", $code, "csrr {end}, time",
                start = out(reg) start, end = out(reg) end, out("t0") _, $(in("a0") $a, in("a1") $b,)?
            );
        }
        // The second `csrr` takes 4 of them.
        end - start - 4
    }};
}

/// Sleeps until the armed cause occurs, runs some instructions, and gives the frame's cycle in which they
/// end. With no instructions, that is the cycle of the cause itself.
macro_rules! ending {
    ($code:literal $(, $a:expr, $b:expr)?) => {{
        let end: u32;
        // SAFETY: the instructions touch only `t0` and the hardware under test.
        unsafe {
            core::arch::asm!(
                "wfi", $code, "csrr {end}, time", end = out(reg) end, out("t0") _, $(in("a0") $a, in("a1") $b,)?
            );
        }
        (end - 4) % $crate::probe::FRAME
    }};
}

/// Makes the next `cause` end `wfi`.
pub fn arm(cause: Irq) {
    hw::write(system::IRQ_ENABLE, cause.bits());
    hw::write(system::IRQ_PENDING, cause.bits());
    // SAFETY: with interrupts off in `mstatus`, this only lets `wfi` end.
    unsafe { core::arch::asm!("csrs mie, {}", in(reg) 1 << 11) }
}

/// Makes `wfi` end when the beam next comes to a place, and gives that place's cycle in the frame.
pub fn arm_beam(line: u32, dot: u32) -> u32 {
    irq::set_raster(line, dot);
    arm(Irq::RASTER);
    line * LINE + dot * 4
}

/// Sleeps until the beam next comes to a place.
pub fn wait_for_beam(line: u32, dot: u32) {
    arm_beam(line, dot);
    // SAFETY: it only waits.
    unsafe { core::arch::asm!("wfi") }
}

/// Sets which layers are on the main screen, and which have `MATRIX`; each is a set of bits.
pub fn show(layers: u32, with_matrix: u32) {
    for number in 0..4 {
        hw::write(layer::at(number, layer::CTRL), (with_matrix >> number & 1) * LayerCtrl::MATRIX.bits());
    }
    hw::write(display::MAIN, layers);
}

/// The cycles of a load from VRAM that starts in the second cycle of a dot of `line`. Its own last cycle
/// is then the second of the next dot.
pub fn load_cycles(line: u32) -> u32 {
    irq::wait_for_vblank();
    let start = arm_beam(line, 10);
    ending!("lw t0, 0(a0)", memory::VRAM.base, 0) - start
}

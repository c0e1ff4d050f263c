//! Interrupts, and sleeping until something happens.
//!
//! The waits need no handler, and leave one undisturbed.

use crate::regs::{BeamPosition, Irq, blit, system};
use crate::{cpu, hw, pad};
use core::sync::atomic::{AtomicPtr, Ordering::Relaxed};

static HANDLER: AtomicPtr<()> = AtomicPtr::new(core::ptr::null_mut());

/// Calls `handler` for each of `causes` from now on, in place of any earlier handler. It is told which
/// have occurred, and they are already cleared. Share variables with it through atomics.
pub fn set_handler(causes: Irq, handler: fn(Irq)) {
    masked(|| {
        HANDLER.store(handler as *mut (), Relaxed);
        hw::write(system::IRQ_PENDING, causes.bits());
        hw::write(system::IRQ_ENABLE, causes.bits());
    });
    cpu::take_interrupts(trap_entry as *const () as u32);
}

/// Says where the beam raises [`Irq::RASTER`].
pub fn set_raster(line: u32, dot: u32) {
    hw::write(system::RASTER, BeamPosition::LINE.put(line) | BeamPosition::DOT.put(dot));
}

/// Runs `work` with interrupts held back.
#[inline(always)]
pub fn masked<T>(work: impl FnOnce() -> T) -> T {
    let before = cpu::mask_interrupts();
    let result = work();
    cpu::restore_interrupts(before);
    result
}

/// How many vblanks have started.
#[inline]
pub fn frame() -> u32 {
    hw::read(system::FRAME)
}

/// Sleeps until the next vblank starts.
pub fn wait_for_vblank() {
    let start = frame();
    sleep_until(Irq::VBLANK, || frame() != start);
    pad::latch();
}

/// Sleeps until the blitter has drawn all that it was given.
pub fn wait_for_blitter() {
    sleep_until(Irq::BLIT, || hw::read(blit::BUSY) == 0);
}

/// Masked from the test to the sleep, or a handler could take the wake-up in between.
#[inline(always)]
fn sleep_until(cause: Irq, done: impl Fn() -> bool) {
    let nap = || {
        let handled = hw::read(system::IRQ_ENABLE);
        hw::write(system::IRQ_PENDING, cause.bits() & !handled);
        if !done() {
            hw::write(system::IRQ_ENABLE, handled | cause.bits());
            cpu::sleep();
            hw::write(system::IRQ_ENABLE, handled);
        }
    };
    while !done() {
        masked(nap);
    }
}

#[cfg(target_os = "none")]
extern "C" fn dispatch() {
    let causes = hw::read(system::IRQ_PENDING) & hw::read(system::IRQ_ENABLE);
    hw::write(system::IRQ_PENDING, causes);
    // SAFETY: traps come here only after `set_handler` has stored a `fn(Irq)`.
    let handler = unsafe { core::mem::transmute::<*mut (), fn(Irq)>(HANDLER.load(Relaxed)) };
    handler(Irq::from_bits_retain(causes));
}

/// An exception is run again with `mtvec` at 0, which makes it a fault that the emulator explains.
#[cfg(target_os = "none")]
#[unsafe(naked)]
extern "C" fn trap_entry() {
    core::arch::naked_asm!(
        ".macro slope7_each_caller_saved operation",
        ".set .Lslot, 0",
        ".irp register, ra, t0, t1, t2, t3, t4, t5, t6, a0, a1, a2, a3, a4, a5, a6, a7",
        "    \\operation \\register, .Lslot(sp)",
        "    .set .Lslot, .Lslot + 4",
        ".endr",
        ".endm",
        "    csrw mscratch, t0",
        "    csrr t0, mcause",
        "    bltz t0, 1f",
        "    csrr t0, mscratch",
        "    csrw mtvec, zero",
        "    mret",
        "1:  csrr t0, mscratch",
        "    addi sp, sp, -64",
        "    slope7_each_caller_saved sw",
        "2:  call {dispatch}",
        "3:  slope7_each_caller_saved lw",
        "    addi sp, sp, 64",
        "    mret",
        // Frame information for the call, which leads a debugger on to the interrupted instruction.
        // It is spelled out because the assembler's directives cannot name `mepc` as the return address.
        ".pushsection .debug_frame",
        "4:  .4byte 16, -1",   // The common entry's length and mark,
        "    .byte 3, 'S', 0", // its version, and that this frame is a signal's.
        "    .byte 1, 0x7C",   // Code counts in bytes, and the stack in words downward.
        "    .uleb128 0x1341", // The return address is in CSR 0x341.
        "    .byte 0x0C, 2, 64, 0x81, 16", // The frame ends at sp + 64, with ra 16 words below that.
        "    .4byte 12, 4b, 2b, 3b - 2b + 4", // The code that it applies to.
        ".popsection",
        dispatch = sym dispatch,
    )
}

#[cfg(not(target_os = "none"))]
use hw::not_on_the_machine as trap_entry;

//! From the first cycle to `main`, and the end of a program that panics.

use crate::regs::memory::{RAM, REGISTERS};
use crate::regs::system;

// `_start` is weak, so that an assembly program may bring its own and still link the helpers. So is
// `__slope7_exit`, which a C library replaces in order to run `atexit` functions and destructors.
core::arch::global_asm!(
    ".section .text.slope7_start, \"ax\"",
    ".cfi_sections .debug_frame",
    ".weak _start",
    ".type _start, @function",
    "_start:",
    "    .cfi_startproc",
    // With no return address, debuggers end their stack here.
    "    .cfi_undefined ra",
    "    la sp, __stack_top",
    // The linker script puts thread-local variables at the start of RAM.
    "    li tp, {ram}",
    "    la s0, __init_array_start",
    "    la s1, __init_array_end",
    "1:  beq s0, s1, 2f",
    "    lw t1, 0(s0)",
    "    addi s0, s0, 4",
    "    jalr t1",
    "    j 1b",
    "2:  call main",
    "    call __slope7_exit",
    "    unimp",
    "    .cfi_endproc",
    ".size _start, . - _start",
    ".weak __slope7_exit",
    ".type __slope7_exit, @function",
    "__slope7_exit:",
    "    .cfi_startproc",
    "    li t0, {registers}",
    "    sw a0, {exit}(t0)",
    "    .cfi_endproc",
    ".size __slope7_exit, . - __slope7_exit",
    ram = const RAM.base,
    registers = const REGISTERS.base,
    exit = const system::EXIT,
);

#[panic_handler]
fn panic(info: &core::panic::PanicInfo) -> ! {
    crate::println!("{info}");
    crate::console::exit(crate::console::PANIC_CODE)
}

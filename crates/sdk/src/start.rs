//! From the first cycle to `main`, and the end of a program that panics.

use crate::regs::{memory::REGISTERS, system};

// Weak, so that an assembly program may bring its own `_start` and still link the helpers.
core::arch::global_asm!(
    ".section .text.slope7_start, \"ax\"",
    ".weak _start",
    ".type _start, @function",
    "_start:",
    "    la sp, __stack_top",
    "    la s0, __init_array_start",
    "    la s1, __init_array_end",
    "1:  beq s0, s1, 2f",
    "    lw t0, 0(s0)",
    "    addi s0, s0, 4",
    "    jalr t0",
    "    j 1b",
    "2:  call main",
    "    li t0, {registers}",
    "    sw a0, {exit}(t0)",
    ".size _start, . - _start",
    registers = const REGISTERS.base,
    exit = const system::EXIT,
);

#[panic_handler]
fn panic(info: &core::panic::PanicInfo) -> ! {
    crate::println!("{info}");
    crate::console::exit(crate::console::PANIC_CODE)
}

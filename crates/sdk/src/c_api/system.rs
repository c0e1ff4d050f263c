//! The console, checks, pads and interrupts.

use super::string;
use crate::regs::Irq;
use crate::{Checks, Fixed, Pad, console, cpu, irq, print};
use core::ffi::{CStr, c_char};

static mut CHECKS: Checks = Checks::new("Checks");
static mut HANDLER: Option<extern "C" fn(u32)> = None;

fn checks() -> &'static mut Checks {
    let checks = &raw mut CHECKS;
    unsafe { &mut *checks }
}

/// Prints to the console.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn s7_print(text: *const c_char) {
    console::write_bytes(unsafe { CStr::from_ptr(text) }.to_bytes());
}

/// Prints a whole number.
#[unsafe(no_mangle)]
pub extern "C" fn s7_print_int(value: i32) {
    print!("{value}");
}

/// Prints eight hexadecimal digits.
#[unsafe(no_mangle)]
pub extern "C" fn s7_print_hex(value: u32) {
    print!("{value:08x}");
}

/// Prints a fixed-point number with four decimals.
#[unsafe(no_mangle)]
pub extern "C" fn s7_print_fixed(value: Fixed) {
    print!("{value}");
}

/// Stops the machine.
#[unsafe(no_mangle)]
pub extern "C" fn s7_exit(code: u8) -> ! {
    console::exit(code)
}

/// Prints a line and exits with 101.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn s7_panic(message: *const c_char) -> ! {
    unsafe { s7_print(message) };
    crate::println!();
    console::exit(console::PANIC_CODE)
}

/// Records and prints one result of a test ROM. The name must last.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn s7_check(name: *const c_char, passed: bool) {
    checks().that(unsafe { string(name) }, passed);
}

/// Checks that two values are equal, and prints both if not.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn s7_check_equal(name: *const c_char, actual: i32, expected: i32) {
    checks().equal(unsafe { string(name) }, actual, expected);
}

/// Shows the results, and exits with the number of failures.
#[unsafe(no_mangle)]
pub extern "C" fn s7_finish_checks() -> ! {
    checks().finish()
}

/// The `BUTTON_` bits of pad 1 or 2.
#[unsafe(no_mangle)]
pub extern "C" fn s7_pad(number: u32) -> Pad {
    if number == 2 { Pad::two() } else { Pad::one() }
}

/// How many vblanks have started.
#[unsafe(no_mangle)]
pub extern "C" fn s7_frame() -> u32 {
    irq::frame()
}

/// The low 32 bits of the cycle counter.
#[unsafe(no_mangle)]
pub extern "C" fn s7_cycles() -> u32 {
    cpu::cycles()
}

/// Sleeps until the next vblank starts.
#[unsafe(no_mangle)]
pub extern "C" fn s7_wait_for_vblank() {
    irq::wait_for_vblank();
}

/// Sleeps until the blitter has drawn all that it was given.
#[unsafe(no_mangle)]
pub extern "C" fn s7_wait_for_blitter() {
    irq::wait_for_blitter();
}

/// Calls an ordinary function for each of the `IRQ_` causes, which are already cleared.
#[unsafe(no_mangle)]
pub extern "C" fn s7_set_handler(causes: u32, handler: extern "C" fn(causes: u32)) {
    unsafe { HANDLER = Some(handler) };
    irq::set_handler(Irq::from_bits_retain(causes), |causes| {
        if let Some(handler) = unsafe { HANDLER } {
            handler(causes.bits());
        }
    });
}

/// Says where the beam raises `IRQ_RASTER`.
#[unsafe(no_mangle)]
pub extern "C" fn s7_set_raster(line: u32, dot: u32) {
    irq::set_raster(line, dot);
}

/// Holds interrupts back, and returns what `s7_restore_interrupts` needs.
#[unsafe(no_mangle)]
pub extern "C" fn s7_mask_interrupts() -> u32 {
    cpu::mask_interrupts()
}

/// Undoes `s7_mask_interrupts`.
#[unsafe(no_mangle)]
pub extern "C" fn s7_restore_interrupts(before: u32) {
    cpu::restore_interrupts(before);
}

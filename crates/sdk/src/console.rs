//! Printing to the emulator's standard output, and ending the program.

use crate::hw;
use crate::regs::system;

/// What a program that panics exits with, as on a host.
pub const PANIC_CODE: u8 = 101;

/// The console, for `write!`. [`println!`](crate::println) is shorter.
pub struct Console;

impl core::fmt::Write for Console {
    fn write_str(&mut self, text: &str) -> core::fmt::Result {
        write_bytes(text.as_bytes());
        Ok(())
    }
}

/// Prints bytes as they are.
pub fn write_bytes(bytes: &[u8]) {
    for &byte in bytes {
        hw::write(system::CONSOLE, byte.into());
    }
}

/// Stops the machine. A headless run exits with `code`.
pub fn exit(code: u8) -> ! {
    loop {
        hw::write(system::EXIT, code.into());
    }
}

/// Prints to the console, as `std::print!` does.
#[macro_export]
macro_rules! print {
    ($($argument:tt)*) => {{
        let _ = ::core::fmt::Write::write_fmt(&mut $crate::console::Console, format_args!($($argument)*));
    }};
}

/// Prints a line to the console, as `std::println!` does.
#[macro_export]
macro_rules! println {
    () => { $crate::console::write_bytes(b"\n") };
    ($($argument:tt)*) => {{
        $crate::print!($($argument)*);
        $crate::println!();
    }};
}

//! The C library for compilers that have none. `libm`, `dlmalloc` and `tinyrlibc` supply what they
//! have, and `slope7.o` the compiler's helpers, `sbrk`, `abort` and `_exit`.
//!
//! Each function's contract is the C standard's, which is also why its use of pointers is sound.
#![no_std]
#![allow(unsafe_op_in_unsafe_fn, static_mut_refs, reason = "C's rules apply, and there is one thread")]

extern crate tinyrlibc;

/// Defines functions that C can call.
macro_rules! export {
    ($($(#[$attribute:meta])* fn $name:ident($($parameter:tt)*) $(-> $result:ty)? $body:block)*) => {
        $($(#[$attribute])* #[unsafe(no_mangle)] pub(crate) unsafe extern "C" fn $name($($parameter)*) $(-> $result)? $body)*
    };
}

mod ctype;
mod errno;
mod exit;
mod malloc;
mod math;
mod parse;
mod printf;
mod scanf;
mod setjmp;
mod stdio;
mod stdlib;
mod string;
mod time;
mod variadic;

unsafe extern "C" {
    safe fn abort() -> !;
}

/// The bytes of a C string, but no more than `most`.
unsafe fn bytes_up_to<'a>(text: *const u8, most: usize) -> &'a [u8] {
    core::slice::from_raw_parts(text, (0..most).take_while(|&index| *text.add(index) != 0).count())
}

/// The bytes of a C string.
unsafe fn bytes<'a>(text: *const u8) -> &'a [u8] {
    bytes_up_to(text, usize::MAX)
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    abort()
}

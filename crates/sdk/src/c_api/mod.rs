//! The SDK as C and assembly call it. `cargo xtask generate` makes `c/slope7.h` and `c/slope7.o` from
//! these functions, which only pass their arguments on. Pointers must be valid, as anywhere in C.
#![expect(clippy::undocumented_unsafe_blocks, reason = "one rule, given above")]

mod draw;
mod game;
mod math;
mod screen;
mod space;
mod system;
mod video;

use core::ffi::{CStr, c_char};

unsafe fn string(text: *const c_char) -> &'static str {
    unsafe { CStr::from_ptr(text) }.to_str().unwrap_or("(not UTF-8)")
}

unsafe fn slice<T>(first: *const T, count: u32) -> &'static [T] {
    if count == 0 { &[] } else { unsafe { core::slice::from_raw_parts(first, count as usize) } }
}

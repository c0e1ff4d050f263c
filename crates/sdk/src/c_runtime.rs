//! What C libraries and C++ compilers expect of the system. All of it is weak in `slope7.o`, so a
//! program may bring its own.
#![expect(clippy::undocumented_unsafe_blocks, reason = "pointers must be valid, as anywhere in C")]

use core::ffi::{CStr, c_char, c_void};

use crate::{console, heap};

unsafe extern "C" {
    fn malloc(bytes: usize) -> *mut c_void;
    fn aligned_alloc(alignment: usize, bytes: usize) -> *mut c_void;
    fn free(block: *mut c_void);
}

/// Prints a line and ends as a panic does. Unlike `panic!`, it links no formatting code.
fn fail(parts: &[&[u8]]) -> ! {
    parts.iter().for_each(|part| console::write_bytes(part));
    console::write_bytes(b"\n");
    console::exit(console::PANIC_CODE)
}

#[unsafe(no_mangle)]
extern "C" fn sbrk(bytes: isize) -> *mut u8 {
    heap::move_top(bytes).unwrap_or(core::ptr::without_provenance_mut(usize::MAX))
}

#[unsafe(no_mangle)]
extern "C" fn _exit(code: i32) -> ! {
    console::exit(code as u8)
}

#[unsafe(no_mangle)]
extern "C" fn abort() -> ! {
    fail(&[b"aborted"])
}

/// What `assert` calls in picolibc, newlib and the SDK's library.
#[unsafe(no_mangle)]
unsafe extern "C" fn __assert_func(
    file: *const c_char,
    line: u32,
    _function: *const c_char,
    condition: *const c_char,
) -> ! {
    let [file, condition] = [file, condition].map(|text| unsafe { CStr::from_ptr(text) }.to_bytes());
    let digits: [u8; 9] =
        core::array::from_fn(|place| b'0' + (line / 10u32.pow(8 - place as u32) % 10) as u8);
    let zeros = digits.iter().take_while(|&&digit| digit == b'0').count();
    fail(&[file, b":", digits.get(zeros..).unwrap_or_default(), b": assertion failed: ", condition])
}

#[unsafe(no_mangle)]
extern "C" fn __cxa_pure_virtual() -> ! {
    fail(&[b"a pure virtual function was called"])
}

/// Only its address matters.
#[unsafe(no_mangle)]
static __dso_handle: u8 = 0;

/// There are no exceptions for `new` to throw.
fn or_fail(block: *mut c_void) -> *mut c_void {
    if block.is_null() { fail(&[b"out of memory in `new`"]) } else { block }
}

/// Defines an operator under each of its mangled names. Arguments that it does not name are ignored.
macro_rules! operator {
    ([$($name:literal),*] $parameters:tt -> $result:ty $body:block) => {
        $(const _: () = {
            #[unsafe(export_name = $name)]
            unsafe extern "C" fn operator $parameters -> $result $body
        };)*
    };
}

operator!(["_Znwj", "_Znaj"] (bytes: usize) -> *mut c_void { or_fail(unsafe { malloc(bytes.max(1)) }) });
operator!(["_ZnwjRKSt9nothrow_t", "_ZnajRKSt9nothrow_t"] (bytes: usize) -> *mut c_void { unsafe { malloc(bytes.max(1)) } });
operator!(["_ZnwjSt11align_val_t", "_ZnajSt11align_val_t"] (bytes: usize, alignment: usize) -> *mut c_void {
    or_fail(unsafe { aligned_alloc(alignment, bytes.max(alignment)) })
});
operator!([
    "_ZdlPv", "_ZdaPv", "_ZdlPvj", "_ZdaPvj",
    "_ZdlPvSt11align_val_t", "_ZdaPvSt11align_val_t", "_ZdlPvjSt11align_val_t", "_ZdaPvjSt11align_val_t"
] (block: *mut c_void) -> () { unsafe { free(block) } });

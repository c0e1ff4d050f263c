//! The end of a program: `atexit` functions, then destructors.

use core::mem::transmute;

type Handler = unsafe extern "C" fn(*mut u8);

/// C promises room for 32. Each static object in C++ takes one too.
const MOST_HANDLERS: usize = 128;

static mut HANDLERS: [(Option<Handler>, *mut u8); MOST_HANDLERS] = [(None, core::ptr::null_mut()); _];
static mut COUNT: usize = 0;
/// Set only by `__cxa_atexit`, so that a program without handlers does not link their table.
static mut RUN_HANDLERS: Option<unsafe fn()> = None;

unsafe extern "C" {
    static __fini_array_start: unsafe extern "C" fn();
    static __fini_array_end: unsafe extern "C" fn();
    safe fn _exit(code: i32) -> !;
}

#[inline(never)]
unsafe fn run_handlers() {
    // A handler may add another.
    while let Some(&(Some(handler), argument)) = HANDLERS.get(COUNT.wrapping_sub(1)) {
        COUNT -= 1;
        handler(argument);
    }
}

export! {
    fn __cxa_atexit(handler: Handler, argument: *mut u8) -> i32 {
        let Some(entry) = HANDLERS.get_mut(COUNT) else { return -1 };
        (*entry, COUNT) = ((Some(handler), argument), COUNT + 1);
        (&raw mut RUN_HANDLERS).write_volatile(Some(run_handlers));
        0
    }

    fn __cxa_thread_atexit(handler: Handler, argument: *mut u8) -> i32 {
        __cxa_atexit(handler, argument)
    }

    fn atexit(handler: unsafe extern "C" fn()) -> i32 {
        __cxa_atexit(transmute::<unsafe extern "C" fn(), Handler>(handler), core::ptr::null_mut())
    }

    fn exit(code: i32) -> ! {
        if let Some(run) = (&raw const RUN_HANDLERS).read_volatile() {
            run();
        }
        let (first, mut next) = core::hint::black_box((&raw const __fini_array_start, &raw const __fini_array_end));
        while next != first {
            next = next.wrapping_sub(1);
            (*next)();
        }
        _exit(code)
    }

    /// Start-up calls this when `main` returns.
    fn __slope7_exit(code: i32) -> ! {
        exit(code)
    }

    fn _Exit(code: i32) -> ! {
        _exit(code)
    }
}

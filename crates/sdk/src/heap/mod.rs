//! The heap, which grows from the end of the variables toward the stack.

#[cfg(feature = "heap")]
mod allocator;
#[cfg(feature = "heap")]
mod arena;

/// The heap keeps this far below the stack pointer, for the calls that are still to come.
const STACK_GAP: usize = 1024;

unsafe extern "C" {
    static mut __heap_start: u8;
    static mut __heap_end: u8;
}

/// The first byte that the heap does not use. The emulator reads it to catch a stack that runs past it.
#[unsafe(export_name = "__heap_top")]
static mut TOP: *mut u8 = &raw mut __heap_start;

/// Moves the top of the heap, as `sbrk` does, and returns the old top. Interrupts must not call it meanwhile.
pub(crate) fn move_top(bytes: isize) -> Option<*mut u8> {
    let stack: usize;
    // SAFETY: it only reads `sp`.
    unsafe { core::arch::asm!("mv {}, sp", out(reg) stack, options(nomem, nostack)) };
    // SAFETY: there is one thread, and only this function touches `TOP`. The read is volatile so that the
    // compiler does not take the heap for the one byte that `__heap_start` is declared as.
    let old = unsafe { (&raw const TOP).read_volatile() };
    let (start, mut end) = ((&raw const __heap_start).addr(), (&raw const __heap_end).addr());
    // A stack below the top is a coroutine's, in a variable or on the heap.
    if stack > old.addr() {
        end = end.min(stack - STACK_GAP).max(old.addr());
    }
    let new = old.addr().checked_add_signed(bytes).filter(|new| (start..=end).contains(new))?;
    // SAFETY: as above. The write is volatile, so that the emulator sees it when it happens.
    unsafe { (&raw mut TOP).write_volatile(old.with_addr(new)) };
    Some(old)
}

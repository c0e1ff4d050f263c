//! What `Box`, `Vec` and `format!` allocate from.

use core::alloc::{GlobalAlloc, Layout};

use super::arena::Arena;
use crate::irq;

struct Heap;

#[global_allocator]
static HEAP: Heap = Heap;

fn with_arena<T>(work: impl FnOnce(&mut Arena) -> T) -> T {
    static mut ARENA: Arena = Arena::new();
    let arena = &raw mut ARENA;
    // SAFETY: there is one thread, interrupts are masked, and the arena does not allocate.
    irq::masked(|| work(unsafe { &mut *arena }))
}

// SAFETY: each call is passed on to an allocator with the same contract.
unsafe impl GlobalAlloc for Heap {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: see above.
        with_arena(|arena| arena.allocate(|heap| unsafe { heap.malloc(layout.size(), layout.align()) }))
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: see above.
        with_arena(|arena| unsafe { arena.0.free(block, layout.size(), layout.align()) })
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        with_arena(|arena| {
            // SAFETY: see above.
            arena.allocate(|heap| unsafe { heap.realloc(block, layout.size(), layout.align(), size) })
        })
    }
}

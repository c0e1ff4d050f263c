//! `malloc` and its kin.

#[path = "../../src/heap/arena.rs"]
mod arena;

use core::ptr::null_mut;

use arena::Arena;

use crate::errno::{EINVAL, ENOMEM, fail};

static mut ARENA: Arena = Arena::new();

unsafe extern "C" {
    safe fn sbrk(bytes: isize) -> *mut u8;
}

fn move_top(bytes: isize) -> Option<*mut u8> {
    Some(sbrk(bytes)).filter(|old| old.addr() != usize::MAX)
}

unsafe fn checked(block: *mut u8) -> *mut u8 {
    if block.is_null() { fail(ENOMEM, block) } else { block }
}

export! {
    #[inline(never)]
    fn malloc(bytes: usize) -> *mut u8 {
        checked(ARENA.allocate(|heap| heap.c_malloc(bytes)))
    }

    fn calloc(count: usize, size: usize) -> *mut u8 {
        let bytes = count.saturating_mul(size);
        let block = malloc(bytes);
        if !block.is_null() {
            block.write_bytes(0, bytes);
        }
        block
    }

    fn aligned_alloc(alignment: usize, bytes: usize) -> *mut u8 {
        if !alignment.is_power_of_two() {
            return fail(EINVAL, null_mut());
        }
        checked(ARENA.allocate(|heap| heap.c_memalign(alignment, bytes)))
    }

    fn realloc(block: *mut u8, bytes: usize) -> *mut u8 {
        if block.is_null() { malloc(bytes) } else { checked(ARENA.allocate(|heap| heap.c_realloc(block, bytes))) }
    }

    fn free(block: *mut u8) {
        if !block.is_null() {
            ARENA.0.c_free(block);
        }
    }
}

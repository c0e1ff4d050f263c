//! Doug Lea's `malloc`, on memory from the top of the heap. The SDK's C library shares this file.

use core::ptr::null_mut;

use dlmalloc::Dlmalloc;

use super::move_top;

/// The heap grows in steps of this many bytes.
const STEP: usize = 1024;

pub struct Arena(pub Dlmalloc<HeapTop>);

impl Arena {
    pub const fn new() -> Self {
        let mut malloc = Dlmalloc::new_with_allocator(HeapTop);
        malloc.set_granularity(STEP);
        Self(malloc)
    }

    /// Makes `attempt`, and once more if it fails. Growing ignores the free space at the top, so that
    /// is given back in between.
    pub fn allocate(&mut self, mut attempt: impl FnMut(&mut Dlmalloc<HeapTop>) -> *mut u8) -> *mut u8 {
        loop {
            let block = attempt(&mut self.0);
            // SAFETY: trimming touches only free memory.
            if !block.is_null() || !unsafe { self.0.trim(0) } {
                return block;
            }
        }
    }
}

pub struct HeapTop;

// SAFETY: `move_top` hands out each byte once.
unsafe impl dlmalloc::Allocator for HeapTop {
    fn alloc(&self, size: usize) -> (*mut u8, usize, u32) {
        let block = isize::try_from(size).ok().and_then(move_top);
        block.map_or((null_mut(), 0, 0), |block| (block, size, 0))
    }

    fn remap(&self, _: *mut u8, _: usize, _: usize, _: bool) -> *mut u8 {
        null_mut()
    }

    fn free_part(&self, block: *mut u8, old_size: usize, new_size: usize) -> bool {
        let is_last = move_top(0) == Some(block.wrapping_add(old_size));
        is_last && move_top(new_size as isize - old_size as isize).is_some()
    }

    fn free(&self, block: *mut u8, size: usize) -> bool {
        self.free_part(block, size, 0)
    }

    fn can_release_part(&self, _: u32) -> bool {
        true
    }

    fn allocates_zeros(&self) -> bool {
        false
    }

    fn page_size(&self) -> usize {
        STEP
    }
}

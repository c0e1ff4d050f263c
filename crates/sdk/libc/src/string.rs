//! What `tinyrlibc` and `slope7.o` lack of `<string.h>`.

use core::ptr::null_mut;

use crate::malloc::malloc;
use crate::{bytes, bytes_up_to};

unsafe extern "C" {
    fn strcmp(a: *const u8, b: *const u8) -> i32;
    fn strncasecmp(a: *const u8, b: *const u8, most: usize) -> i32;
    fn strspn(text: *const u8, characters: *const u8) -> usize;
    fn strcspn(text: *const u8, characters: *const u8) -> usize;
}

/// Copies `text` and a NUL, and returns where the NUL is.
unsafe fn put(to: *mut u8, text: &[u8]) -> *mut u8 {
    to.copy_from_nonoverlapping(text.as_ptr(), text.len());
    to.add(text.len()).write(0);
    to.add(text.len())
}

export! {
    fn strnlen(text: *const u8, most: usize) -> usize { bytes_up_to(text, most).len() }
    fn stpcpy(to: *mut u8, from: *const u8) -> *mut u8 { put(to, bytes(from)) }
    fn strcoll(a: *const u8, b: *const u8) -> i32 { strcmp(a, b) }
    fn strcasecmp(a: *const u8, b: *const u8) -> i32 { strncasecmp(a, b, usize::MAX) }
    fn strdup(text: *const u8) -> *mut u8 { strndup(text, usize::MAX) }

    fn strndup(text: *const u8, most: usize) -> *mut u8 {
        let text = bytes_up_to(text, most);
        let copy = malloc(text.len() + 1);
        if !copy.is_null() {
            put(copy, text);
        }
        copy
    }

    fn strncat(to: *mut u8, from: *const u8, most: usize) -> *mut u8 {
        put(to.add(bytes(to).len()), bytes_up_to(from, most));
        to
    }

    fn strlcpy(to: *mut u8, from: *const u8, size: usize) -> usize {
        if size > 0 {
            put(to, bytes_up_to(from, size - 1));
        }
        bytes(from).len()
    }

    fn strlcat(to: *mut u8, from: *const u8, size: usize) -> usize {
        let used = strnlen(to, size);
        used + strlcpy(to.add(used), from, size - used)
    }

    fn strpbrk(text: *mut u8, characters: *const u8) -> *mut u8 {
        let found = text.add(strcspn(text, characters));
        if *found == 0 { null_mut() } else { found }
    }

    fn strtok(text: *mut u8, separators: *const u8) -> *mut u8 {
        static mut REST: *mut u8 = null_mut();
        strtok_r(text, separators, &raw mut REST)
    }

    fn strtok_r(text: *mut u8, separators: *const u8, rest: *mut *mut u8) -> *mut u8 {
        let text = if text.is_null() { *rest } else { text };
        if text.is_null() {
            return text;
        }
        let token = text.add(strspn(text, separators));
        let end = token.add(strcspn(token, separators));
        *rest = if end.replace(0) == 0 { null_mut() } else { end.add(1) };
        if token == end { null_mut() } else { token }
    }
}

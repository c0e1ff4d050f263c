//! `<stdlib.h>`, apart from memory, sorting and the end of the program.

use core::ptr::null;

use crate::errno::{ERANGE, fail};
use crate::parse::{Cursor, Integer, Real};

type End<'a> = Option<&'a mut *const u8>;

static mut RANDOM: u64 = 1;

#[repr(C)]
pub struct Division<T>(T, T);

/// Reads with `parse`, and tells where that stopped.
unsafe fn read<T>(text: *const u8, end: End, parse: impl FnOnce(&mut Cursor) -> T) -> T {
    let mut cursor = Cursor::new(text);
    let value = parse(&mut cursor);
    end.into_iter().for_each(|end| *end = cursor.at);
    value
}

unsafe fn integer(text: *const u8, end: End, base: u32) -> Integer {
    read(text, end, |cursor| cursor.integer(base))
        .unwrap_or(Integer { is_negative: false, magnitude: Some(0) })
}

unsafe fn signed(text: *const u8, end: End, base: u32, most: i64) -> i64 {
    let Integer { is_negative, magnitude } = integer(text, end, base);
    let limit = most as u64 + u64::from(is_negative);
    let magnitude = magnitude.filter(|&magnitude| magnitude <= limit).unwrap_or_else(|| fail(ERANGE, limit));
    (if is_negative { magnitude.wrapping_neg() } else { magnitude }) as i64
}

unsafe fn unsigned(text: *const u8, end: End, base: u32, most: u64) -> u64 {
    match integer(text, end, base) {
        Integer { is_negative: true, magnitude: Some(value) } if value <= most => value.wrapping_neg(),
        Integer { magnitude: Some(value), .. } if value <= most => value,
        _ => fail(ERANGE, most),
    }
}

unsafe fn real<T: Real>(text: *const u8, end: End) -> T {
    match read(text, end, |cursor| cursor.real()).unwrap_or_default() {
        (value, true) => fail(ERANGE, value),
        (value, false) => value,
    }
}

export! {
    fn strtol(text: *const u8, end: End, base: u32) -> i32 { signed(text, end, base, i32::MAX.into()) as i32 }
    fn strtoll(text: *const u8, end: End, base: u32) -> i64 { signed(text, end, base, i64::MAX) }
    fn strtoimax(text: *const u8, end: End, base: u32) -> i64 { strtoll(text, end, base) }
    fn strtoul(text: *const u8, end: End, base: u32) -> u32 { unsigned(text, end, base, u32::MAX.into()) as u32 }
    fn strtoull(text: *const u8, end: End, base: u32) -> u64 { unsigned(text, end, base, u64::MAX) }
    fn strtoumax(text: *const u8, end: End, base: u32) -> u64 { strtoull(text, end, base) }
    fn strtof(text: *const u8, end: End) -> f32 { real(text, end) }
    fn strtod(text: *const u8, end: End) -> f64 { real(text, end) }
    fn atoi(text: *const u8) -> i32 { strtol(text, None, 10) }
    fn atol(text: *const u8) -> i32 { strtol(text, None, 10) }
    fn atoll(text: *const u8) -> i64 { strtoll(text, None, 10) }
    fn atof(text: *const u8) -> f64 { strtod(text, None) }

    fn labs(value: i32) -> i32 { value.wrapping_abs() }
    fn llabs(value: i64) -> i64 { value.wrapping_abs() }
    fn div(a: i32, b: i32) -> Division<i32> { Division(a.wrapping_div(b), a.wrapping_rem(b)) }
    fn ldiv(a: i32, b: i32) -> Division<i32> { div(a, b) }
    fn lldiv(a: i64, b: i64) -> Division<i64> { Division(a.wrapping_div(b), a.wrapping_rem(b)) }

    /// Knuth's generator, as in picolibc and newlib, so that a game plays the same with every compiler.
    fn rand() -> i32 {
        RANDOM = RANDOM.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (RANDOM >> 32) as i32 & i32::MAX
    }

    fn srand(seed: u32) {
        RANDOM = seed.into();
    }

    fn bsearch(
        key: *const u8,
        items: *const u8,
        count: usize,
        size: usize,
        compare: unsafe extern "C" fn(*const u8, *const u8) -> i32,
    ) -> *const u8 {
        let (mut low, mut high) = (0, count);
        while low < high {
            let middle = low.midpoint(high);
            let item = items.add(middle * size);
            match compare(key, item) {
                0 => return item,
                ..0 => high = middle,
                1.. => low = middle + 1,
            }
        }
        null()
    }

    fn getenv(_name: *const u8) -> *const u8 { null() }
}

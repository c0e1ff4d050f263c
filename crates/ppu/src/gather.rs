//! Filling a vector from scattered places, by scalar loads, which beat gather instructions.

use fearless_simd::prelude::*;
use fearless_simd::{u16x8, u16x16, u16x32};

/// An index. A gather is limited by the number of loads, so indices are loaded two at a time.
pub(crate) trait Key: Sized {
    fn load_two(keys: &[Self; 2]) -> [usize; 2];
}

impl Key for u16 {
    #[inline(always)]
    fn load_two(keys: &[Self; 2]) -> [usize; 2] {
        let both: u32 = bytemuck::cast(*keys);
        [both as usize & 0xFFFF, both as usize >> 16]
    }
}

impl Key for u32 {
    #[inline(always)]
    fn load_two(keys: &[Self; 2]) -> [usize; 2] {
        let both: u64 = bytemuck::cast(*keys);
        [both as u32 as usize, (both >> 32) as usize]
    }
}

/// The values of the first 32 `keys`.
#[inline(always)]
pub(crate) fn gather<S: Simd, K: Key>(
    simd: S,
    keys: &[K],
    value_of: impl Fn(usize) -> u16 + Copy,
) -> u16x32<S> {
    let keys = keys[..32].as_chunks().0;
    gather_sixteen(simd, &keys[0], value_of).combine(gather_sixteen(simd, &keys[1], value_of))
}

#[inline(always)]
pub(crate) fn gather_sixteen<S: Simd, K: Key>(
    simd: S,
    keys: &[K; 16],
    value_of: impl Fn(usize) -> u16 + Copy,
) -> u16x16<S> {
    let keys = keys.as_chunks().0;
    eight(simd, &keys[0], value_of).combine(eight(simd, &keys[1], value_of))
}

#[inline(always)]
fn eight<S: Simd, K: Key>(simd: S, keys: &[K; 8], value_of: impl Fn(usize) -> u16) -> u16x8<S> {
    let mut values = u16x8::splat(simd, 0);
    for (two, keys) in keys.as_chunks().0.iter().enumerate() {
        let [first, second] = K::load_two(keys);
        (values[2 * two], values[2 * two + 1]) = (value_of(first), value_of(second));
    }
    values
}

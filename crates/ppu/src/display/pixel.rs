//! A source's pixel packed in 16 bits, and a line of them.
//!
//! | bits | field |
//! | --- | --- |
//! | 0–9 | [`ENTRY`] |
//! | 10 | [`BLENDS`] |
//! | 11–15 | [`DEPTH`] |

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use fearless_simd::prelude::*;
use slope7_regs::timing::WIDTH;

/// The palette entry.
pub(super) const ENTRY: u16 = 0x03FF;
/// Set if the pixel's source is in `BLEND.SOURCES` and, for a sprite, that sprite has `BLEND`.
pub(super) const BLENDS: u16 = 0x0400;
/// The depth plus 1, or 0 if the pixel is transparent. It is in the top bits so that comparing two
/// pixels compares their depths.
pub(super) const DEPTH: u16 = 0xF800;
pub(super) const DEPTH_SHIFT: u32 = DEPTH.trailing_zeros();

/// The depth of a pixel, if it is opaque.
pub(super) fn depth_of(pixel: u16) -> Option<u8> {
    ((pixel >> DEPTH_SHIFT) as u8).checked_sub(1)
}

/// Spare values after the last dot, so that a pass may always work on whole vectors.
pub(super) const SLACK: usize = 64;

/// One value for each dot of a line, aligned for vectors.
#[derive(Clone, Copy, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Line<T>(pub [T; WIDTH + SLACK]);

impl<T: Pod> Default for Line<T> {
    fn default() -> Self {
        Self([Zeroable::zeroed(); WIDTH + SLACK])
    }
}

/// The first dots of the vectors that cover `dots`.
#[inline(always)]
pub(super) fn vectors<S: Simd>(dots: &Range<usize>) -> impl Iterator<Item = usize> + use<S> {
    let (mut x, end) = (dots.start, dots.end.min(WIDTH));
    std::iter::from_fn(move || {
        let first = (x < end).then_some(x)?;
        x += S::u16s::LEN;
        Some(first)
    })
}

#[inline(always)]
pub(super) fn load<S: Simd>(simd: S, line: &[u16], i: usize) -> S::u16s {
    S::u16s::from_slice(simd, &line[i..i + S::u16s::LEN])
}

#[inline(always)]
pub(super) fn store<S: Simd>(vector: S::u16s, line: &mut Line<u16>, i: usize) {
    vector.store_slice(&mut line.0[i..i + S::u16s::LEN]);
}

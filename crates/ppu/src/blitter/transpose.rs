//! Drawing 16 rows of a `TRANSPOSE` copy at once.
//!
//! Its rows run down the target, so pixel by pixel each store would go to another cache line. A
//! 16×16 block is transposed in vectors instead, and stored across.

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u32x16};

use super::geometry::{Geometry, PixelRun};
use crate::lanes::consecutive;
use crate::video::{self, VideoMemory};

const SIDE: usize = 16;

/// Draws a batch of rows with consecutive sources, if they make a rectangle whose pixels may be
/// drawn in any order. Returns whether it did.
#[inline(always)]
pub(super) fn draw_rectangle<S: Simd>(
    simd: S,
    geometry: &Geometry,
    runs: PixelRun<u32x16<S>>,
    video: &mut VideoMemory,
) -> bool {
    let (shape, count, step) = (&geometry.shape, runs.count[0], geometry.column_step);
    let (lanes, is_mirrored) = (consecutive(simd, 0), geometry.row_step < 0);
    let is_rectangle =
        runs.target.simd_eq(lanes * geometry.row_step as u32 + runs.target[0]) & runs.count.simd_eq(count);
    if (count as usize) < SIDE
        || geometry.row_step.unsigned_abs() != 1
        || step.unsigned_abs() < SIDE as u32
        || !is_rectangle.all_true()
    {
        return false;
    }
    let (sources, extents) = (shape.source(runs.u, runs.v), geometry.extent(runs));
    let (lowest, highest) = (extents.first.reduce_min(), extents.last.reduce_max());
    let repeats = ((runs.u >> 16 & shape.u_period_mask()) + (count - 1)).simd_gt(shape.u_period_mask());
    let is_overwritten = sources.simd_le(highest) & (sources + count).simd_gt(lowest);
    if (repeats | is_overwritten | (sources + count).simd_gt(video::MASK)).any_true()
        || highest - lowest >= video::MASK - SIDE as u32
    {
        return false;
    }

    let mut target = runs.target[if is_mirrored { SIDE - 1 } else { 0 }];
    let sources = if is_mirrored { sources.reverse() } else { sources }.to_array();
    for first in (0..count).step_by(SIDE) {
        let mut block = [u8x16::splat(simd, 0); SIDE];
        for (row, source) in block.iter_mut().zip(sources) {
            *row = u8x16::load_array(simd, video.array(source + first));
        }
        for texels in transposed(block).into_iter().take((count - first) as usize) {
            shape.draw_vector(simd, texels, u8x16::splat(simd, 0xFF), video.array_mut(target));
            target = target.wrapping_add_signed(step);
        }
    }
    true
}

/// Transposes a 16×16 block. Each round of interleaving swaps one bit of a byte's row number with one
/// of its column number.
#[inline(always)]
fn transposed<S: Simd>(mut rows: [u8x16<S>; SIDE]) -> [u8x16<S>; SIDE] {
    for _ in 0..SIDE.ilog2() {
        let before = rows;
        for i in 0..SIDE / 2 {
            (rows[2 * i], rows[2 * i + 1]) = before[i].interleave(before[i + SIDE / 2]);
        }
    }
    rows
}

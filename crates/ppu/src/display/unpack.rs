//! Eight packed pixels at a time, as tiles and sprites are read.

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u16x8, u64x2};
use slope7_regs::Bpp;

use crate::video::VideoMemory;

/// For each lane, the byte that holds its pixel, and the factor that moves the pixel to the top.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
struct Recipe {
    bytes: [u8; 16],
    factors: [u16; 8],
}

/// By depth, then by order.
static RECIPES: [[Recipe; 4]; 4] = {
    let mut recipes = [[Recipe { bytes: [0; 16], factors: [0; 8] }; 4]; 4];
    let mut i = 0;
    while i < 4 * 2 * 8 {
        let (depth, order, lane) = (i / 16, i / 8 % 2, i % 8);
        let first_bit = (if order == MIRRORED { 7 - lane } else { lane }) << depth;
        let recipe = &mut recipes[depth][order];
        (recipe.bytes[2 * lane], recipe.bytes[2 * lane + 1]) = (first_bit as u8 / 8, first_bit as u8 / 8);
        recipe.factors[lane] = 1 << (16 - (1 << depth) - first_bit % 8);
        i += 1;
    }
    recipes
};

/// The bits of an order: last pixel first, and all pixels transparent.
pub(super) const MIRRORED: usize = 1;
pub(super) const BLANK: usize = 2;

/// The aligned group of eight pixels that holds the byte at `address`, one to a lane.
#[inline(always)]
pub(super) fn eight_pixels<S: Simd>(
    simd: S,
    video: &VideoMemory,
    address: u32,
    bpp: Bpp,
    order: usize,
) -> u16x8<S> {
    let recipe = &RECIPES[bpp as usize][order % 4];
    let packed = u64::from_le_bytes(video.array(address & !(bpp.bits() - 1)));
    let bytes = u64x2::splat(simd, packed).bitcast::<u8x16<S>>().swizzle_dyn_within_blocks(recipe.bytes);
    (bytes.bitcast::<u16x8<S>>() * u16x8::load_array(simd, recipe.factors)) >> (16 - bpp.bits())
}

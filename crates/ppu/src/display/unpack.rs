//! Unpacking one row of a tile: eight pixels of 1, 2, 4 or 8 bits.
//!
//! The manual: pixels are packed row by row, the leftmost in a byte's lowest bits. Most vector
//! instruction sets cannot shift each 16-bit lane by its own amount. So a shuffle gives each lane
//! its pixel's byte, a multiplication moves the pixel to the top, and one shift brings all down.

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u16x8, u64x2};
use slope7_regs::Bpp;

use crate::video::VideoMemory;

/// For each lane, the byte that holds its pixel, and the factor that moves the pixel to the top.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
struct Shuffle {
    bytes: [u8; 16],
    factors: [u16; 8],
}

/// Indexed by `BPP`, then by the flags below. Those with `BLANK` have factors of 0.
static SHUFFLES: [[Shuffle; 4]; 4] = {
    let mut shuffles = [[Shuffle { bytes: [0; 16], factors: [0; 8] }; 4]; 4];
    let mut i = 0;
    while i < 4 * 2 * 8 {
        let (depth, flags, lane) = (i / 16, i / 8 % 2, i % 8);
        let first_bit = (if flags == MIRRORED { 7 - lane } else { lane }) << depth;
        let shuffle = &mut shuffles[depth][flags];
        (shuffle.bytes[2 * lane], shuffle.bytes[2 * lane + 1]) = (first_bit as u8 / 8, first_bit as u8 / 8);
        shuffle.factors[lane] = 1 << (16 - (1 << depth) - first_bit % 8);
        i += 1;
    }
    shuffles
};

/// A flag for [`eight_pixels`]: the last pixel comes first.
pub(super) const MIRRORED: usize = 1;
/// A flag for [`eight_pixels`]: every pixel is 0.
pub(super) const BLANK: usize = 2;

/// The aligned group of eight pixels that holds the byte at `address`, one to a lane.
#[inline(always)]
pub(super) fn eight_pixels<S: Simd>(
    simd: S,
    video: &VideoMemory,
    address: u32,
    bpp: Bpp,
    flags: usize,
) -> u16x8<S> {
    let shuffle = &SHUFFLES[bpp as usize][flags % 4];
    let packed = u64::from_le_bytes(video.array(address & !(bpp.bits() - 1)));
    let bytes = u64x2::splat(simd, packed).bitcast::<u8x16<S>>().swizzle_dyn_within_blocks(shuffle.bytes);
    (bytes.bitcast::<u16x8<S>>() * u16x8::load_array(simd, shuffle.factors)) >> (16 - bpp.bits())
}

//! The usual Mode 7 plane: a repeating tile map small enough for offsets of 16 bits, which halves
//! the vector work and needs no wrapping of addresses.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{u16x32, u32x16};
use slope7_regs::Outside;

use super::Scan;
use super::span::{BLOCK, Scratch, blocks, load};
use crate::video::{self, BANK_MASK, VideoMemory};

impl Scan {
    /// Where the map and the tiles start in video memory, if this plane is of the usual kind.
    #[inline(always)]
    pub(super) fn narrow_bases(&self) -> Option<(u32, u32)> {
        let (map, tiles) = (self.entry_address(0, 0), self.texel_address(0));
        let entries = (self.last_u / 8 + 1) * (self.last_v / 8 + 1);
        let fits = entries <= 1 << 16
            && map + 2 * entries <= BANK_MASK + 1
            && tiles + (8192 << self.bpp as u32) <= video::MASK + 1;
        (fits && !self.is_bitmap && self.outside == Outside::Wrap && self.mosaic == 1).then_some((map, tiles))
    }

    /// Leaves each dot's map entry, the byte that holds its pixel, and its place in `scratch`.
    #[inline(always)]
    pub(super) fn read_narrowly<S: Simd>(
        &self,
        simd: S,
        video: &VideoMemory,
        (map, tiles): (u32, u32),
        dots: &Range<usize>,
        scratch: &mut Scratch,
    ) {
        // With 16 fraction bits, the upper half of each lane is the position.
        let lanes = u32x16::from_fn(simd, |lane| lane as u32) + dots.start as u32;
        let scale = 16 - self.fraction;
        let (mut u, mut v) = (self.u.at(lanes) << scale, self.v.at(lanes) << scale);
        let [u_step, v_step] =
            [self.u.step, self.v.step].map(|step| (step as u32).wrapping_mul(BLOCK as u32 / 2) << scale);
        for i in blocks(dots.len()) {
            let column = upper_halves(u, u + u_step) & self.last_u as u16;
            let row = upper_halves(v, v + v_step) & self.last_v as u16;
            self.entry_number(column, row).store_slice(&mut scratch.offsets.0[i..i + BLOCK]);
            Self::place_in_tile::<u16, _>(column, row).store_slice(&mut scratch.places.0[i..i + BLOCK]);
            (u, v) = (u + u_step.wrapping_mul(2), v + v_step.wrapping_mul(2));
        }
        video.gather_near(map, &scratch.offsets.0, &mut scratch.entries.0, dots.len());
        for i in blocks(dots.len()) {
            let texels =
                Self::tile_texel(load(simd, &scratch.entries.0, i), load(simd, &scratch.places.0, i));
            texels.store_slice(&mut scratch.places.0[i..i + BLOCK]);
            (texels >> (3 - self.bpp as u32)).store_slice(&mut scratch.offsets.0[i..i + BLOCK]);
        }
        video.gather_near(tiles, &scratch.offsets.0, &mut scratch.bytes.0, dots.len());
    }
}

#[inline(always)]
fn upper_halves<S: Simd>(first: u32x16<S>, second: u32x16<S>) -> u16x32<S> {
    first.bitcast::<u16x32<S>>().unzip_high(second.bitcast::<u16x32<S>>())
}

//! Fetching the usual Mode 7 plane: one that wraps, with at most 65,536 map entries or bitmap pixels.
//!
//! The steps are those of [`super::span`]. But every offset into the map or the tiles fits in 16
//! bits and no address wraps, so a vector holds twice as many dots.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{u16x32, u32x16};
use slope7_regs::Outside;

use super::LayerSettings;
use super::mapping::LineMapping;
use super::span::{BLOCK, Scratch, blocks, load};
use crate::video::{self, BANK_MASK, VideoMemory};

impl LayerSettings {
    /// Where the map and the texels start in video memory, if the plane is of that kind.
    #[inline(always)]
    pub(super) fn bases_for_16bit(&self) -> Option<(u32, u32)> {
        let (map, tiles) = (self.entry_address(0_u32, 0), self.texel_address(0_u32));
        let entries = (self.last_u / 8 + 1) * (self.last_v / 8 + 1);
        let fits = match self.is_bitmap() {
            true => 64 * entries <= 1 << 16 && tiles + ((8 * entries) << self.bpp() as u32) <= BANK_MASK + 1,
            false => {
                entries <= 1 << 16
                    && map + 2 * entries <= BANK_MASK + 1
                    && tiles + (8192 << self.bpp() as u32) <= video::MASK + 1
            }
        };
        (fits && self.outside() == Outside::Wrap && self.mapping.mosaic.side == 1).then_some((map, tiles))
    }

    /// Writes the pixels for `dots`.
    #[inline(always)]
    pub(super) fn fetch_matrix_16bit<S: Simd>(
        &self,
        simd: S,
        video: &VideoMemory,
        (map, tiles): (u32, u32),
        dots: &Range<usize>,
        scratch: &mut Scratch,
        pixels: &mut [u16],
    ) {
        // u = (start + step·x) >> 16, after scaling to 16 fraction bits. That is the upper half of a
        // 32-bit lane, so even and odd dots are stepped apart and their halves merged.
        let evens = u32x16::from_fn(simd, |lane| 2 * lane as u32) + dots.start as u32;
        let (LineMapping { u, v, .. }, scale) = (self.mapping, 16 - self.mapping.fraction);
        let (mut us, mut vs, u_step, v_step) =
            (u.at(evens) << scale, v.at(evens) << scale, u.step << scale, v.step << scale);
        for i in blocks(dots.len()) {
            let column = upper_halves(us, us + u_step) & self.last_u as u16;
            let row = upper_halves(vs, vs + v_step) & self.last_v as u16;
            let offsets = match self.is_bitmap() {
                true => self.texel_offset(self.bitmap_texel::<u16, _>(column, row)),
                false => self.entry_number(column, row),
            };
            offsets.store_slice(&mut scratch.offsets.0[i..i + BLOCK]);
            Self::pixel_in_tile::<u16, _>(column, row).store_slice(&mut scratch.in_tile.0[i..i + BLOCK]);
            (us, vs) = (us + u_step.wrapping_mul(BLOCK as u32), vs + v_step.wrapping_mul(BLOCK as u32));
        }
        for i in blocks(dots.len()) {
            if self.is_bitmap() {
                scratch.entries.0[i..i + BLOCK].fill(0);
                continue;
            }
            let entries = video.gather_near::<_, 2>(simd, map, &scratch.offsets.0[i..]);
            let texels = Self::tile_texel::<u16, _>(entries, load(simd, &scratch.in_tile.0, i));
            entries.store_slice(&mut scratch.entries.0[i..i + BLOCK]);
            texels.store_slice(&mut scratch.in_tile.0[i..i + BLOCK]);
            self.texel_offset(texels).store_slice(&mut scratch.offsets.0[i..i + BLOCK]);
        }
        for i in blocks(dots.len()) {
            let bytes = video.gather_near::<_, 1>(simd, tiles, &scratch.offsets.0[i..]);
            let indices = self.unpack::<u16, _>(bytes, load(simd, &scratch.in_tile.0, i));
            self.pixel_of(indices, self.pixel_base::<u16, _>(load(simd, &scratch.entries.0, i)))
                .store_slice(&mut pixels[i..i + BLOCK]);
        }
    }
}

#[inline(always)]
fn upper_halves<S: Simd>(evens: u32x16<S>, odds: u32x16<S>) -> u16x32<S> {
    (evens >> 16 | odds & 0xFFFF_0000).bitcast()
}

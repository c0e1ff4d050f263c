//! A plane that only scrolls is read eight pixels at a time, as if by a layer an eighth as wide.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u16x8, u16x16};
use slope7_regs::Outside;
use slope7_regs::memory::VRAM;

use super::Scan;
use super::aim::Ramp;
use super::span::{BLOCK, OUTSIDE, Scratch, load};
use crate::display::unpack::{BLANK, MIRRORED, eight_pixels};
use crate::lanes::Lanes;
use crate::video::VideoMemory;

impl Scan {
    #[inline(always)]
    pub(super) fn is_in_eights(&self) -> bool {
        self.aim.only_scrolls() && self.texels.is_multiple_of(self.bpp().bits())
    }

    /// Writes the pixels for `dots`.
    #[inline(always)]
    pub(super) fn fetch_eights<S: Simd>(
        &self,
        simd: S,
        video: &VideoMemory,
        dots: &Range<usize>,
        scratch: &mut Scratch,
        pixels: &mut [u16],
    ) {
        // The dots up to the first edge of a group come apart, so that the rest fit in one block.
        let ((u, v), step) = (self.aim.block_position(dots.start as u32), self.aim.u.step);
        let skipped = (if step == 1 { u } else { !u } & 7) as usize;
        let count = (dots.len() + skipped).saturating_sub(8).div_ceil(8).min(BLOCK);
        let first = self.read(video, (u & !7, v));
        let mut coarse = *self;
        coarse.aim.u = Ramp { start: u & !7, step: step.wrapping_mul(8) };
        coarse.find_texels(simd, video, 1, count, scratch);
        (scratch.addresses.0[count], scratch.entry_addresses.0[count]) =
            (first.texel_address, first.entry_address);
        scratch.count += 1;

        let (order, base) = (
            self.order(first.texel as u16, u16::from(first.lacks_texel != 0)),
            self.base::<u16, _>(first.entry as u16),
        );
        let head: u8x16<S> = self.group(simd, video, first.texel_address, order, base).bitcast();
        let shifted = (u8x16::from_fn(simd, |byte| byte as u8) + 2 * skipped as u8) & 15;
        head.swizzle_dyn_within_blocks(shifted).store_slice(bytemuck::cast_slice_mut(&mut pixels[..8]));

        let places = load(simd, &scratch.places.0, 0);
        let orders = self.order(places, places & OUTSIDE).to_array();
        let bases = self.base::<u16, _>(load(simd, &scratch.entries.0, 0)).to_array();
        let targets = pixels[8 - skipped..].as_chunks_mut().0[..count].iter_mut();
        let groups = targets.zip(&scratch.addresses.0).zip(&orders).zip(&bases);
        let store = {
            #[inline(always)]
            |scan: &Self| {
                for (((target, &address), &order), &base) in groups {
                    scan.group(simd, video, address, order, base).store_array(target);
                }
            }
        };
        match self.without_index_priority() {
            Some(scan) => store(&scan),
            None => store(self),
        }
    }

    /// How to unpack a group. Its position is a multiple of 8, so its place is odd only under a flip.
    #[inline(always)]
    fn order<V: Lanes<u16>>(&self, place: V, beyond: V) -> V {
        let mirrored = if self.aim.u.step == 1 { 0 } else { MIRRORED as u16 };
        let blank = if self.outside() == Outside::Transparent { BLANK as u16 } else { 0 };
        place & 1 ^ place.all(mirrored) | beyond.if_zero(beyond, place.all(blank))
    }

    #[inline(always)]
    fn group<S: Simd>(&self, simd: S, video: &VideoMemory, address: u32, order: u16, base: u16) -> u16x8<S> {
        self.shade(eight_pixels(simd, video, address, self.bpp(), order.into()), u16x8::splat(simd, base))
    }

    /// Whether the line's row of the map repeats eight transparent pixels, as on most lines of text.
    #[inline(always)]
    pub(super) fn is_blank<S: Simd>(&self, simd: S, video: &VideoMemory) -> bool {
        if !self.is_in_eights() || self.is_bitmap() || self.outside() == Outside::Tile0 {
            return false;
        }
        let (v, entries) = (self.confine(0, self.aim.v.start).1, self.last_u / 8 + 1);
        let row = self.entry_address(0, v);
        let entry = video.pair(row);
        let repeats = {
            #[inline(always)]
            |i| {
                u16x16::load_array(simd, bytemuck::cast::<[u8; 32], _>(video.array(row + 2 * i)))
                    .simd_eq(entry)
                    .all_true()
            }
        };
        let texel = Self::tile_texel::<u32, u32>(entry.into(), Self::place_in_tile::<u32, u32>(0, v));
        row + 2 * entries <= VRAM.size
            && (0..entries).step_by(16).all(repeats)
            && !eight_pixels(simd, video, self.texel_address(texel), self.bpp(), 0).any()
    }
}

//! Fetching a scrolled layer one tile row, or *group* of eight pixels, at a time.
//!
//! The manual has `u = x + (SCROLL_X >> 16)` with v fixed, so eight dots in a row share a map entry
//! and a run of bytes. The general passes find those for every eighth dot only, and each group is
//! then unpacked as one vector.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u16x8, u16x16};
use slope7_regs::Outside;
use slope7_regs::memory::VRAM;

use super::LayerSettings;
use super::mapping::Coordinate;
use super::span::{BLOCK, OUTSIDE, Scratch, load};
use crate::display::unpack::{BLANK, MIRRORED, eight_pixels};
use crate::lanes::Lanes;
use crate::video::VideoMemory;

impl LayerSettings {
    /// Whether the layer only scrolls, and its groups are aligned so that none wraps inside memory.
    #[inline(always)]
    pub(super) fn reads_whole_tile_rows(&self) -> bool {
        self.mapping.only_scrolls() && self.texels.is_multiple_of(self.bpp().bits())
    }

    /// Writes the pixels for `dots`.
    #[inline(always)]
    pub(super) fn fetch_tile_rows<S: Simd>(
        &self,
        simd: S,
        video: &VideoMemory,
        dots: &Range<usize>,
        scratch: &mut Scratch,
        pixels: &mut [u16],
    ) {
        // A line touches 33 groups. The first is fetched on its own, so that the rest fit in one block.
        let ((u, v), step) = (self.mapping.block_position(dots.start as u32), self.mapping.u.step);
        let skipped = (if step == 1 { u } else { !u } & 7) as usize;
        let count = (dots.len() + skipped).saturating_sub(8).div_ceil(8).min(BLOCK);
        let first = self.read(video, (u & !7, v));
        let mut every_eighth = *self;
        every_eighth.mapping.u = Coordinate { start: u & !7, step: step.wrapping_mul(8) };
        every_eighth.find_texels(simd, video, 1, count, scratch);
        (scratch.addresses.0[count], scratch.entry_addresses.0[count]) =
            (first.texel_address, first.entry_address);
        scratch.count += 1;

        let (flags, base) = (
            self.unpack_flags(first.texel as u16, u16::from(first.ignores_texel != 0)),
            self.pixel_base::<u16, _>(first.entry as u16),
        );
        let head: u8x16<S> = self.group(simd, video, first.texel_address, flags, base).bitcast();
        let shifted = (u8x16::from_fn(simd, |byte| byte as u8) + 2 * skipped as u8) & 15;
        head.swizzle_dyn_within_blocks(shifted).store_slice(bytemuck::cast_slice_mut(&mut pixels[..8]));

        let in_tile = load(simd, &scratch.in_tile.0, 0);
        let all_flags = self.unpack_flags(in_tile, in_tile & OUTSIDE).to_array();
        let bases = self.pixel_base::<u16, _>(load(simd, &scratch.entries.0, 0)).to_array();
        let targets = pixels[8 - skipped..].as_chunks_mut().0[..count].iter_mut();
        let groups = targets.zip(&scratch.addresses.0).zip(&all_flags).zip(&bases);
        for (((target, &address), &flags), &base) in groups {
            self.group(simd, video, address, flags, base).store_array(target);
        }
    }

    /// The flags for [`eight_pixels`]. A group's u is a multiple of 8, so its texel number is odd only
    /// if the map entry has `FLIP_X`.
    #[inline(always)]
    fn unpack_flags<V: Lanes<u16>>(&self, place: V, is_outside: V) -> V {
        let mirrored = if self.mapping.u.step == 1 { 0 } else { MIRRORED as u16 };
        let blank = if self.outside() == Outside::Transparent { BLANK as u16 } else { 0 };
        place & 1 ^ place.filled_with(mirrored) | is_outside.if_zero(is_outside, place.filled_with(blank))
    }

    /// The layer's eight pixels from the group at `address`.
    #[inline(always)]
    fn group<S: Simd>(&self, simd: S, video: &VideoMemory, address: u32, flags: u16, base: u16) -> u16x8<S> {
        self.pixel_of(eight_pixels(simd, video, address, self.bpp(), flags.into()), u16x8::splat(simd, base))
    }

    /// Whether the line is transparent because its row of the map repeats one entry whose tile is
    /// empty there. Most lines of a text layer are.
    #[inline(always)]
    pub(super) fn is_blank<S: Simd>(&self, simd: S, video: &VideoMemory) -> bool {
        if !self.reads_whole_tile_rows() || self.is_bitmap() || self.outside() == Outside::Tile0 {
            return false;
        }
        let (v, entries) = (self.apply_outside(0, self.mapping.v.start).1, self.last_u / 8 + 1);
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
        let texel = Self::tile_texel::<u32, u32>(entry.into(), Self::pixel_in_tile::<u32, u32>(0, v));
        row + 2 * entries <= VRAM.size
            && (0..entries).step_by(16).all(repeats)
            && !eight_pixels(simd, video, self.texel_address(texel), self.bpp(), 0).any()
    }
}

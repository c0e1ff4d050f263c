//! A layer's pixels for a span of dots, in passes.
//!
//! Each pass applies some steps of [`Scan`] to every dot.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{u8x32, u16x32, u32x16};
use slope7_regs::memory::VRAM;
use slope7_regs::timing::WIDTH;
use slope7_regs::{Bpp, Outside};

use super::Scan;
use crate::display::pixel::Line;
use crate::lanes::{Lanes, counting};
use crate::video::{self, Extent, VideoMemory};

/// Passes work on blocks of this many.
pub(super) const BLOCK: usize = 32;
/// Marks a place whose position lay outside the plane.
pub(super) const OUTSIDE: u16 = 0x8000;

/// What one pass leaves for the next.
#[derive(Default)]
pub(crate) struct Scratch {
    pub(super) entry_addresses: Line<u32>,
    pub(super) addresses: Line<u32>,
    /// Instead of those two, where 16 bits are enough.
    pub(super) offsets: Line<u16>,
    /// Each pixel's place in its tile or among its neighbours in a bitmap, with `OUTSIDE`.
    pub(super) places: Line<u16>,
    pub(super) entries: Line<u16>,
    /// What a watched span has read: a row of a bitmap, or else around this many of the addresses.
    row: Option<Extent>,
    pub(super) count: usize,
}

/// The first dots of the blocks that cover `count` dots.
#[inline(always)]
pub(super) fn blocks(count: usize) -> impl Iterator<Item = usize> {
    (0..count.min(WIDTH).div_ceil(BLOCK)).map(|block| block * BLOCK)
}

#[inline(always)]
pub(super) fn load<S: Simd>(simd: S, line: &[u16], i: usize) -> u16x32<S> {
    u16x32::from_slice(simd, &line[i..i + BLOCK])
}

#[inline(always)]
fn store_addresses<S: Simd>((low, high): (u32x16<S>, u32x16<S>), line: &mut Line<u32>, i: usize) {
    low.store_slice(&mut line.0[i..i + BLOCK / 2]);
    high.store_slice(&mut line.0[i + BLOCK / 2..i + BLOCK]);
}

#[inline(always)]
fn any_near<S: Simd>(simd: S, addresses: &Line<u32>, count: usize, extent: Extent) -> bool {
    for (i, addresses) in (0..count).step_by(16).zip(addresses.0.as_chunks().0) {
        if extent.is_near_any(u32x16::load_array_ref(simd, addresses), count - i) {
            return true;
        }
    }
    false
}

impl Scan {
    /// Writes the pixels for `dots` into `line`, and may overwrite what follows them. Returns
    /// whether it may have read any of `watched`.
    #[inline(always)]
    pub(super) fn fetch_span<S: Simd>(
        self,
        simd: S,
        video: &VideoMemory,
        dots: Range<usize>,
        watched: Option<Extent>,
        scratch: &mut Scratch,
        line: &mut Line<u16>,
    ) -> bool {
        let (pixels, count) = (&mut line.0[dots.start.min(WIDTH)..], dots.len());
        if let Some(address) = self.plain_row(&dots) {
            let base = u16x32::splat(simd, self.base::<u16, u16>(0));
            for i in blocks(count) {
                let (low, high) = u8x32::load_array(simd, video.array(address + i as u32)).widen();
                self.shade(low.combine(high), base).store_slice(&mut pixels[i..i + BLOCK]);
            }
            scratch.row = Some(Extent { first: address, last: address + count as u32 });
            return self.has_read(simd, watched, scratch);
        }
        if watched.is_none() && self.is_blank(simd, video) {
            blocks(count).for_each(|i| pixels[i..i + BLOCK].fill(0));
        } else if self.is_in_eights() {
            self.fetch_eights(simd, video, &dots, scratch, pixels);
        } else if let Some(bases) = self.narrow_bases().filter(|_| watched.is_none()) {
            self.fetch_narrowly(simd, video, bases, &dots, scratch, pixels);
        } else {
            self.find_texels(simd, video, dots.start as u32, count, scratch);
            self.read_texels(simd, video, count, scratch, pixels);
        }
        self.has_read(simd, watched, scratch)
    }

    /// Whether the watched span that left `scratch` may have read any of `watched`.
    #[inline(always)]
    pub(super) fn has_read<S: Simd>(&self, simd: S, watched: Option<Extent>, scratch: &Scratch) -> bool {
        let Some(extent) = watched else { return false };
        if let Some(row) = scratch.row {
            return row.overlaps(extent);
        }
        (self.is_bitmap() || extent.last >= video::TILES)
            && any_near(simd, &scratch.addresses, scratch.count, extent)
            || !self.is_bitmap()
                && extent.first < video::TILES
                && any_near(simd, &scratch.entry_addresses, scratch.count, extent)
    }

    /// The address of the first of `dots`, if their pixels are simply consecutive bytes.
    #[inline(always)]
    fn plain_row(&self, dots: &Range<usize>) -> Option<u32> {
        if !self.is_bitmap() || self.bpp() != Bpp::Eight || !self.aim.only_scrolls() || self.aim.u.step != 1 {
            return None;
        }
        let (u, v) = self.aim.block_position(dots.start as u32);
        let [first, last] =
            [u, u.wrapping_add(dots.len() as u32).wrapping_sub(1)].map(|u| self.confine(u, v));
        let address = self.texel_address(self.bitmap_texel(first.0, first.1));
        let is_folded = self.outside() == Outside::Fold && (u as i32) < 0;
        let is_straight = !is_folded && first.2 | last.2 == 0 && first.0 + dots.len() as u32 == last.0 + 1;
        (is_straight && address + dots.len() as u32 <= VRAM.size).then_some(address)
    }

    /// Finds the map entries, addresses and places of the pixels of `count` dots from `first` on.
    #[inline(always)]
    pub(super) fn find_texels<S: Simd>(
        &self,
        simd: S,
        video: &VideoMemory,
        first: u32,
        count: usize,
        scratch: &mut Scratch,
    ) {
        let lanes = counting(simd, first);
        let positions = {
            #[inline(always)]
            |i| self.aim.position(lanes + i as u32)
        };
        // Each rule gets a loop of its own, with the others left out.
        match self.outside() {
            Outside::Wrap => self.with_outside(Outside::Wrap).locate(count, scratch, positions),
            Outside::Transparent => self.with_outside(Outside::Transparent).locate(count, scratch, positions),
            Outside::Tile0 => self.with_outside(Outside::Tile0).locate(count, scratch, positions),
            Outside::Fold => self.with_outside(Outside::Fold).locate(count, scratch, positions),
        }
        self.enter_tiles(simd, video, count, scratch);
    }

    /// Finds the address of each dot's map entry, or of its pixel in a bitmap, and its place.
    /// `positions` gives those of 16 dots from the `i`th on.
    #[inline(always)]
    pub(super) fn locate<S: Simd>(
        &self,
        count: usize,
        scratch: &mut Scratch,
        positions: impl Fn(usize) -> (u32x16<S>, u32x16<S>),
    ) {
        (scratch.row, scratch.count) = (None, count);
        let addresses = if self.is_bitmap() { &mut scratch.addresses } else { &mut scratch.entry_addresses };
        for i in (0..count.min(WIDTH).div_ceil(BLOCK / 2)).map(|half| half * BLOCK / 2) {
            let (u, v) = positions(i);
            let (u, v, beyond) = self.confine(u, v);
            let address = if self.is_bitmap() {
                self.texel_address(self.bitmap_texel(u, v))
            } else {
                self.entry_address(u, v)
            };
            address.store_slice(&mut addresses.0[i..i + BLOCK / 2]);
            let place = Self::place_in_tile::<u32, _>(u, v);
            let (low, high) = beyond.if_zero(place, place | u32::from(OUTSIDE)).split();
            low.relaxed_narrow(high).store_slice(&mut scratch.places.0[i..i + BLOCK / 2]);
        }
    }

    /// From map entries to the addresses of pixels, with the places flipped as the entries say.
    /// A bitmap has its addresses already.
    #[inline(always)]
    pub(super) fn enter_tiles<S: Simd>(
        &self,
        simd: S,
        video: &VideoMemory,
        count: usize,
        scratch: &mut Scratch,
    ) {
        if self.is_bitmap() {
            return blocks(count).for_each(|i| scratch.entries.0[i..i + BLOCK].fill(0));
        }
        for i in blocks(count) {
            let (mut entries, places) =
                (video.gather(simd, &scratch.entry_addresses.0[i..]), load(simd, &scratch.places.0, i));
            if self.outside() == Outside::Tile0 {
                entries = (places & OUTSIDE).if_zero(entries, entries.all(0));
            }
            entries.store_slice(&mut scratch.entries.0[i..i + BLOCK]);
            let texels = Self::tile_texel::<u16, _>(entries, places & !OUTSIDE);
            (texels & !OUTSIDE | places & OUTSIDE).store_slice(&mut scratch.places.0[i..i + BLOCK]);
            let (low, high) = texels.widen();
            store_addresses((self.texel_address(low), self.texel_address(high)), &mut scratch.addresses, i);
        }
    }

    /// From the addresses of pixels to the layer's pixels.
    #[inline(always)]
    pub(super) fn read_texels<S: Simd>(
        &self,
        simd: S,
        video: &VideoMemory,
        count: usize,
        scratch: &Scratch,
        pixels: &mut [u16],
    ) {
        for i in blocks(count) {
            let places = load(simd, &scratch.places.0, i);
            let mut indices = self.unpack::<u16, _>(video.gather(simd, &scratch.addresses.0[i..]), places);
            if self.outside() == Outside::Transparent {
                indices = (places & OUTSIDE).if_zero(indices, indices.all(0));
            }
            self.shade(indices, self.base::<u16, _>(load(simd, &scratch.entries.0, i)))
                .store_slice(&mut pixels[i..i + BLOCK]);
        }
    }
}

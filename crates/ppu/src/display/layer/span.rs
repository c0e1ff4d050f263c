//! Fetching a span of dots during which the layer's registers stay the same.
//!
//! The manual takes each dot through all its steps. Here each step is a pass over the whole span:
//! addresses of map entries, the entries, addresses of texels, the texels. Loads that do not depend
//! on each other overlap in the host. Three common kinds of layer have shorter ways.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{u8x32, u16x32, u32x16};
use slope7_regs::memory::VRAM;
use slope7_regs::timing::WIDTH;
use slope7_regs::{Bpp, Outside};

use super::LayerSettings;
use crate::display::pixel::Line;
use crate::lanes::{Lanes, consecutive};
use crate::video::{self, Extent, VideoMemory};

/// Passes work on blocks of this many dots.
pub(super) const BLOCK: usize = 32;
/// Set in [`Scratch::in_tile`] where the position lay outside the plane.
pub(super) const OUTSIDE: u16 = 0x8000;

/// What one pass leaves for the next.
#[derive(Default)]
pub(crate) struct Scratch {
    pub(super) entry_addresses: Line<u32>,
    /// The addresses of the texels.
    pub(in crate::display) addresses: Line<u32>,
    /// Takes the place of both addresses in [`LayerSettings::fetch_matrix_16bit`].
    pub(super) offsets: Line<u16>,
    /// Each texel's number within its tile, or the low bits of its number in a bitmap, with `OUTSIDE`.
    pub(super) in_tile: Line<u16>,
    pub(in crate::display) entries: Line<u16>,
    /// The bytes that the span read, if they were consecutive.
    row: Option<Extent>,
    /// Otherwise, how many of the addresses it read.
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

impl LayerSettings {
    /// Writes the pixels for `dots` into `line`, and may overwrite what follows them. Returns whether
    /// it may have read any byte of `watched`, which is about to be written.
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
        if let Some(address) = self.consecutive_bytes(&dots) {
            let base = u16x32::splat(simd, self.pixel_base::<u16, u16>(0));
            for i in blocks(count) {
                let (low, high) = u8x32::load_array(simd, video.array(address + i as u32)).widen();
                self.pixel_of(low.combine(high), base).store_slice(&mut pixels[i..i + BLOCK]);
            }
            scratch.row = Some(Extent { first: address, last: address + count as u32 });
            return self.may_have_read(simd, watched, scratch);
        }
        if watched.is_none() && self.is_blank(simd, video) {
            blocks(count).for_each(|i| pixels[i..i + BLOCK].fill(0));
        } else if self.reads_whole_tile_rows() {
            self.fetch_tile_rows(simd, video, &dots, scratch, pixels);
        } else if let Some(bases) = self.bases_for_16bit().filter(|_| watched.is_none()) {
            self.fetch_matrix_16bit(simd, video, bases, &dots, scratch, pixels);
        } else {
            self.find_texels(simd, video, dots.start as u32, count, scratch);
            self.read_texels(simd, video, count, scratch, pixels);
        }
        self.may_have_read(simd, watched, scratch)
    }

    /// Whether the span whose addresses are in `scratch` may have read any byte of `watched`.
    #[inline(always)]
    pub(super) fn may_have_read<S: Simd>(&self, simd: S, watched: Option<Extent>, scratch: &Scratch) -> bool {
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

    /// The address of the first of `dots`, if their pixels are consecutive bytes of an 8 bpp bitmap.
    #[inline(always)]
    fn consecutive_bytes(&self, dots: &Range<usize>) -> Option<u32> {
        if !self.is_bitmap()
            || self.bpp() != Bpp::Eight
            || !self.mapping.only_scrolls()
            || self.mapping.u.step != 1
        {
            return None;
        }
        let (u, v) = self.mapping.block_position(dots.start as u32);
        let [first, last] =
            [u, u.wrapping_add(dots.len() as u32).wrapping_sub(1)].map(|u| self.apply_outside(u, v));
        let address = self.texel_address(self.bitmap_texel(first.0, first.1));
        let is_folded = self.outside() == Outside::Fold && (u as i32) < 0;
        let is_straight = !is_folded && first.2 | last.2 == 0 && first.0 + dots.len() as u32 == last.0 + 1;
        (is_straight && address + dots.len() as u32 <= VRAM.size).then_some(address)
    }

    /// Finds the map entries and the texels' addresses for `count` dots from `first` on.
    #[inline(always)]
    pub fn find_texels<S: Simd>(
        &self,
        simd: S,
        video: &VideoMemory,
        first: u32,
        count: usize,
        scratch: &mut Scratch,
    ) {
        let lanes = consecutive(simd, first);
        let positions = {
            #[inline(always)]
            |i| self.mapping.position(lanes + i as u32)
        };
        self.with_known_outside(
            #[inline(always)]
            |settings| settings.find_addresses(count, scratch, positions),
        );
        self.read_map_entries(simd, video, count, scratch);
    }

    /// The first pass: the address of each dot's map entry, or of its texel in a bitmap. `positions(i)`
    /// gives (u, v) for the 16 dots from the `i`th on.
    #[inline(always)]
    pub(super) fn find_addresses<S: Simd>(
        &self,
        count: usize,
        scratch: &mut Scratch,
        positions: impl Fn(usize) -> (u32x16<S>, u32x16<S>),
    ) {
        (scratch.row, scratch.count) = (None, count);
        let addresses = if self.is_bitmap() { &mut scratch.addresses } else { &mut scratch.entry_addresses };
        for i in (0..count.min(WIDTH).div_ceil(BLOCK / 2)).map(|half| half * BLOCK / 2) {
            let (u, v) = positions(i);
            let (u, v, is_outside) = self.apply_outside(u, v);
            let address = if self.is_bitmap() {
                self.texel_address(self.bitmap_texel(u, v))
            } else {
                self.entry_address(u, v)
            };
            address.store_slice(&mut addresses.0[i..i + BLOCK / 2]);
            let place = Self::pixel_in_tile::<u32, _>(u, v);
            let (low, high) = is_outside.if_zero(place, place | u32::from(OUTSIDE)).split();
            low.relaxed_narrow(high).store_slice(&mut scratch.in_tile.0[i..i + BLOCK / 2]);
        }
    }

    /// The second pass: reads the map entries, and finds the texels' addresses from them. A bitmap has
    /// those already.
    #[inline(always)]
    pub(super) fn read_map_entries<S: Simd>(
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
            let (mut entries, in_tile) =
                (video.gather(simd, &scratch.entry_addresses.0[i..]), load(simd, &scratch.in_tile.0, i));
            if self.outside() == Outside::Tile0 {
                entries = (in_tile & OUTSIDE).if_zero(entries, entries.filled_with(0));
            }
            entries.store_slice(&mut scratch.entries.0[i..i + BLOCK]);
            let texels = Self::tile_texel::<u16, _>(entries, in_tile & !OUTSIDE);
            (texels & !OUTSIDE | in_tile & OUTSIDE).store_slice(&mut scratch.in_tile.0[i..i + BLOCK]);
            let (low, high) = texels.widen();
            store_addresses((self.texel_address(low), self.texel_address(high)), &mut scratch.addresses, i);
        }
    }

    /// The last pass: reads the texels and makes pixels of them.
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
            // The mask keeps the compiler from loading all 32 bytes before it builds the first vector.
            let bytes = video.gather(simd, &scratch.addresses.0[i..]) & 0xFF;
            self.store_pixels(simd, bytes, scratch, i, pixels);
        }
    }

    /// The same with the texels' bytes given.
    #[inline(always)]
    pub fn use_texels<S: Simd>(
        &self,
        simd: S,
        bytes: &[u8; WIDTH],
        count: usize,
        scratch: &Scratch,
        pixels: &mut [u16],
    ) {
        for i in blocks(count) {
            let (low, high) = u8x32::from_slice(simd, &bytes[i..i + BLOCK]).widen();
            self.store_pixels(simd, low.combine(high), scratch, i, pixels);
        }
    }

    /// Makes the pixels of the block at `i` from the low bytes of `bytes`.
    #[inline(always)]
    fn store_pixels<S: Simd>(
        &self,
        simd: S,
        bytes: u16x32<S>,
        scratch: &Scratch,
        i: usize,
        pixels: &mut [u16],
    ) {
        let in_tile = load(simd, &scratch.in_tile.0, i);
        let mut indices = self.unpack::<u16, _>(bytes, in_tile);
        if self.outside() == Outside::Transparent {
            indices = (in_tile & OUTSIDE).if_zero(indices, indices.filled_with(0));
        }
        self.pixel_of(indices, self.pixel_base::<u16, _>(load(simd, &scratch.entries.0, i)))
            .store_slice(&mut pixels[i..i + BLOCK]);
    }
}

//! A layer's pixels for a span of dots, in passes.
//!
//! Each pass applies some steps of [`Scan`] to every dot. Arithmetic is done in vectors, but video
//! memory is read by scalar loads, which are faster than gather instructions.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{mask32x16, u16x8, u16x32, u32x16};
use slope7_regs::memory::VRAM;
use slope7_regs::timing::WIDTH;
use slope7_regs::{Bpp, Outside};

use super::Scan;
use crate::display::pixel::Line;
use crate::display::unpack::{BLANK, MIRRORED, eight_pixels};
use crate::lanes::Lanes;
use crate::video::{Extent, VideoMemory};

/// Passes work on blocks of this many.
pub(super) const BLOCK: usize = 32;
/// Marks a place whose position lay outside the plane.
const OUTSIDE: u16 = 0x8000;

/// What one pass leaves for the next.
#[derive(Default)]
pub(crate) struct Scratch {
    entry_addresses: Line<u32>,
    addresses: Line<u32>,
    /// Instead of those two, where 16 bits are enough.
    pub(super) offsets: Line<u16>,
    /// Each pixel's place in its tile or among its neighbours in a bitmap, with `OUTSIDE`.
    pub(super) places: Line<u16>,
    pub(super) entries: Line<u16>,
    pub(super) bytes: Line<u8>,
    /// The indices and the entries of groups of eight pixels, pixel by pixel.
    eights: [Line<u16>; 2],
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
fn load_bytes<S: Simd>(simd: S, line: &[u8], i: usize) -> u16x32<S> {
    let (low, high) = fearless_simd::u8x32::from_slice(simd, &line[i..i + BLOCK]).widen();
    low.combine(high)
}

#[inline(always)]
fn store_addresses<S: Simd>((low, high): (u32x16<S>, u32x16<S>), line: &mut Line<u32>, i: usize) {
    low.store_slice(&mut line.0[i..i + BLOCK / 2]);
    high.store_slice(&mut line.0[i + BLOCK / 2..i + BLOCK]);
}

/// Whether a read of up to eight bytes around one of the first `count` addresses touches `extent`.
#[inline(always)]
fn any_near<S: Simd>(simd: S, addresses: &Line<u32>, count: usize, extent: Extent) -> bool {
    let (first, length) = (extent.first & !7, (extent.last | 7) - (extent.first & !7));
    any_address(
        simd,
        addresses,
        count,
        #[inline(always)]
        |addresses| (addresses - first).simd_le(length),
    )
}

#[inline(always)]
fn any_address<S: Simd>(
    simd: S,
    addresses: &Line<u32>,
    count: usize,
    test: impl Fn(u32x16<S>) -> mask32x16<S>,
) -> bool {
    for (i, addresses) in (0..count).step_by(16).zip(addresses.0.as_chunks().0) {
        if (test(u32x16::load_array_ref(simd, addresses)).to_bitmask().trailing_zeros() as usize)
            < (count - i).min(16)
        {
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
        mut self,
        simd: S,
        video: &VideoMemory,
        dots: Range<usize>,
        watched: Option<Extent>,
        scratch: &mut Scratch,
        line: &mut Line<u16>,
    ) -> bool {
        let pixels = &mut line.0[dots.start.min(WIDTH)..];
        if let Some(address) = self.plain_row(&dots) {
            for i in blocks(dots.len()) {
                let indices = load_bytes(simd, &video.0[address as usize..], i);
                self.shade(indices, indices.all(0)).store_slice(&mut pixels[i..i + BLOCK]);
            }
            return watched.is_some_and(|extent| {
                extent.overlaps(Extent { first: address, last: address + dots.len() as u32 })
            });
        }
        // A plane that only scrolls is read eight pixels at a time, as if by a layer an eighth as wide.
        let by_eights = self.fraction == 0 && self.mosaic == 1 && self.texels.is_multiple_of(self.bpp.bits());
        if let Some(bases) = self.narrow_bases().filter(|_| !by_eights && watched.is_none()) {
            self.read_narrowly(simd, video, bases, &dots, scratch);
            self.shade_bytes(simd, dots.len(), scratch, pixels);
            return false;
        }
        let (mut first, mut count, mut skip) = (dots.start as u32, dots.len(), 0);
        if by_eights {
            let u = self.position(first).0;
            skip = (if self.u.step < 0 { !u } else { u } & 7) as usize;
            (self.u.start, self.u.step, first, count) =
                (u & !7, 8 * self.u.step, 0, (skip + count).div_ceil(8));
        }
        match self.outside {
            Outside::Wrap => self.locate(simd, Outside::Wrap, first, count, scratch),
            Outside::Transparent => self.locate(simd, Outside::Transparent, first, count, scratch),
            Outside::Tile0 => self.locate(simd, Outside::Tile0, first, count, scratch),
            Outside::Fold => self.locate(simd, Outside::Fold, first, count, scratch),
        }
        if self.is_bitmap {
            blocks(count).for_each(|i| scratch.entries.0[i..i + BLOCK].fill(0));
        } else {
            video.gather(&scratch.entry_addresses.0, &mut scratch.entries.0, count);
            self.enter_tiles(simd, count, scratch);
        }
        if by_eights && self.is_blank(simd, video, count, scratch) {
            blocks(dots.len()).for_each(|i| pixels[i..i + BLOCK].fill(0));
        } else if by_eights {
            self.read_eights(simd, video, count, scratch);
            let (indices, entries) = (&scratch.eights[0].0[skip..], &scratch.eights[1].0[skip..]);
            for i in blocks(dots.len()) {
                self.shade(load(simd, indices, i), load(simd, entries, i))
                    .store_slice(&mut pixels[i..i + BLOCK]);
            }
        } else {
            video.gather(&scratch.addresses.0, &mut scratch.bytes.0, count);
            self.shade_bytes(simd, count, scratch, pixels);
        }
        watched.is_some_and(
            #[inline(always)]
            |extent| {
                any_near(simd, &scratch.addresses, count, extent)
                    || !self.is_bitmap && any_near(simd, &scratch.entry_addresses, count, extent)
            },
        )
    }

    /// The address of the first of `dots`, if their pixels are simply consecutive bytes.
    #[inline(always)]
    fn plain_row(&self, dots: &Range<usize>) -> Option<u32> {
        if !self.is_bitmap || self.bpp != Bpp::Eight || (self.fraction, self.mosaic, self.u.step) != (0, 1, 1)
        {
            return None;
        }
        let (u, v) = self.block_position(dots.start as u32);
        let [first, last] =
            [u, u.wrapping_add(dots.len() as u32).wrapping_sub(1)].map(|u| self.confine(self.outside, u, v));
        let address = self.texel_address(self.bitmap_texel(first.0, first.1));
        let is_folded = self.outside == Outside::Fold && (u as i32) < 0;
        let is_straight = !is_folded && first.2 | last.2 == 0 && first.0 + dots.len() as u32 == last.0 + 1;
        (is_straight && address + dots.len() as u32 <= VRAM.size).then_some(address)
    }

    /// Finds the address of each dot's map entry, or of its pixel in a bitmap, and its place.
    #[inline(always)]
    fn locate<S: Simd>(&self, simd: S, outside: Outside, first: u32, count: usize, scratch: &mut Scratch) {
        let lanes = u32x16::from_fn(simd, |lane| lane as u32) + first;
        for i in blocks(count) {
            let (low, high) =
                (self.positions(lanes + i as u32), self.positions(lanes + (i + BLOCK / 2) as u32));
            let ((low, low_places), (high, high_places)) =
                (self.locate_dots(outside, low), self.locate_dots(outside, high));
            store_addresses(
                (low, high),
                if self.is_bitmap { &mut scratch.addresses } else { &mut scratch.entry_addresses },
                i,
            );
            low_places.relaxed_narrow(high_places).store_slice(&mut scratch.places.0[i..i + BLOCK]);
        }
    }

    #[inline(always)]
    fn positions<S: Simd>(&self, x: u32x16<S>) -> (u32x16<S>, u32x16<S>) {
        self.block_position(if self.mosaic == 1 { x } else { self.block_start(x) })
    }

    #[inline(always)]
    fn locate_dots<S: Simd>(
        &self,
        outside: Outside,
        (u, v): (u32x16<S>, u32x16<S>),
    ) -> (u32x16<S>, u32x16<S>) {
        let (u, v, beyond) = self.confine(outside, u, v);
        let address = if self.is_bitmap {
            self.texel_address(self.bitmap_texel(u, v))
        } else {
            self.entry_address(u, v)
        };
        let place = Self::place_in_tile(u, v);
        (address, beyond.if_zero(place, place | u32::from(OUTSIDE)))
    }

    /// From map entries to the addresses of pixels, with the places flipped as the entries say.
    #[inline(always)]
    fn enter_tiles<S: Simd>(&self, simd: S, count: usize, scratch: &mut Scratch) {
        for i in blocks(count) {
            let (mut entries, places) = (load(simd, &scratch.entries.0, i), load(simd, &scratch.places.0, i));
            if self.outside == Outside::Tile0 {
                entries = (places & OUTSIDE).if_zero(entries, entries.all(0));
                entries.store_slice(&mut scratch.entries.0[i..i + BLOCK]);
            }
            let texels = Self::tile_texel(entries, places);
            (texels & !OUTSIDE | places & OUTSIDE).store_slice(&mut scratch.places.0[i..i + BLOCK]);
            let (low, high) = texels.widen();
            store_addresses((self.texel_address(low), self.texel_address(high)), &mut scratch.addresses, i);
        }
    }

    /// Whether every address is that of the same eight transparent pixels, as on most lines of text.
    #[inline(always)]
    fn is_blank<S: Simd>(&self, simd: S, video: &VideoMemory, count: usize, scratch: &Scratch) -> bool {
        let first = scratch.addresses.0[0];
        !any_address(
            simd,
            &scratch.addresses,
            count,
            #[inline(always)]
            |addresses| addresses.simd_ne(first),
        ) && eight_pixels(simd, video, first, self.bpp, 0).simd_eq(0).all_true()
    }

    /// Reads the eight pixels around each address, in the order of the screen.
    #[inline(always)]
    fn read_eights<S: Simd>(&self, simd: S, video: &VideoMemory, count: usize, scratch: &mut Scratch) {
        let blank = if self.outside == Outside::Transparent { BLANK } else { 0 };
        let mirrored = if self.u.step < 0 { MIRRORED } else { 0 };
        let [indices, entries] = &mut scratch.eights;
        for i in 0..count.min(WIDTH / 8 + 1) {
            // The position is a multiple of 8, so its place is odd only if something has flipped it.
            let place = usize::from(scratch.places.0[i]);
            let order = (place & MIRRORED ^ mirrored) | ((place / usize::from(OUTSIDE) * BLANK) & blank);
            eight_pixels(simd, video, scratch.addresses.0[i], self.bpp, order)
                .store_slice(&mut indices.0[8 * i..][..8]);
            u16x8::splat(simd, scratch.entries.0[i]).store_slice(&mut entries.0[8 * i..][..8]);
        }
    }

    /// From the bytes that hold the dots' pixels to the layer's pixels.
    #[inline(always)]
    fn shade_bytes<S: Simd>(&self, simd: S, count: usize, scratch: &Scratch, pixels: &mut [u16]) {
        for i in blocks(count) {
            let (mut indices, places) =
                (load_bytes(simd, &scratch.bytes.0, i), load(simd, &scratch.places.0, i));
            if self.bpp != Bpp::Eight {
                indices = self.unpack(indices, places);
            }
            if self.outside == Outside::Transparent {
                indices = (places & OUTSIDE).if_zero(indices, indices.all(0));
            }
            self.shade(indices, load(simd, &scratch.entries.0, i)).store_slice(&mut pixels[i..i + BLOCK]);
        }
    }
}

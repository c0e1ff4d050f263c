//! A layer's pixels for a span of dots, in passes.
//!
//! Each pass applies some steps of [`Scan`] to every dot. Arithmetic is done in vectors, but video
//! memory is read by scalar loads, which are faster than gather instructions.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{u16x32, u32x16};
use slope7_regs::timing::WIDTH;
use slope7_regs::{Bpp, Outside};

use super::Scan;
use crate::display::pixel::Line;
use crate::lanes::Lanes;
use crate::video::VideoMemory;

/// Passes work on blocks of this many.
const BLOCK: usize = 32;
/// Marks a place whose position lay outside the plane.
const OUTSIDE: u16 = 0x8000;

/// What one pass leaves for the next.
#[derive(Default)]
pub(crate) struct Scratch {
    /// Of map entries, then of pixels.
    addresses: Line<u32>,
    /// Each pixel's place in its tile or among its neighbours in a bitmap, with `OUTSIDE`.
    places: Line<u16>,
    entries: Line<u16>,
    indices: Line<u8>,
    /// `entries`, each repeated for the eight pixels of a scrolled tile.
    repeated: Line<u16>,
}

/// The first dots of the blocks that cover `count` dots.
#[inline(always)]
fn blocks(count: usize) -> impl Iterator<Item = usize> {
    (0..count.min(WIDTH).div_ceil(BLOCK)).map(|block| block * BLOCK)
}

#[inline(always)]
fn load<S: Simd>(simd: S, line: &[u16], i: usize) -> u16x32<S> {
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

impl Scan {
    /// Writes the pixels for `dots` into `line`, and may overwrite what follows them.
    #[inline(always)]
    pub(super) fn fetch_span<S: Simd>(
        mut self,
        simd: S,
        video: &VideoMemory,
        dots: Range<usize>,
        scratch: &mut Scratch,
        line: &mut Line<u16>,
    ) {
        // A plane that only scrolls is read eight pixels at a time, as if by a layer an eighth as wide.
        let by_eights = self.fraction == 0 && self.mosaic == 1;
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
        if !self.is_bitmap {
            video.gather(&scratch.addresses.0, &mut scratch.entries.0, count);
            self.enter_tiles(simd, count, scratch);
        }
        let pixels = &mut line.0[dots.start.min(WIDTH)..];
        if by_eights {
            match self.bpp {
                Bpp::One => self.read_eights(video, Bpp::One, count, scratch),
                Bpp::Two => self.read_eights(video, Bpp::Two, count, scratch),
                Bpp::Four => self.read_eights(video, Bpp::Four, count, scratch),
                Bpp::Eight => self.read_eights(video, Bpp::Eight, count, scratch),
            }
            for i in blocks(dots.len()) {
                let (indices, entries) = (&scratch.indices.0[skip..], &scratch.repeated.0[skip..]);
                self.shade(load_bytes(simd, indices, i), load(simd, entries, i))
                    .store_slice(&mut pixels[i..i + BLOCK]);
            }
        } else {
            video.gather(&scratch.addresses.0, &mut scratch.indices.0, count);
            self.shade_bytes(simd, count, scratch, pixels);
        }
    }

    /// Finds the address of each dot's map entry, or of its pixel in a bitmap, and its place.
    #[inline(always)]
    fn locate<S: Simd>(&self, simd: S, outside: Outside, first: u32, count: usize, scratch: &mut Scratch) {
        let lanes = u32x16::from_fn(simd, |lane| lane as u32) + first;
        for i in blocks(count) {
            let (low, low_places) = self.locate_dots(outside, lanes + i as u32);
            let (high, high_places) = self.locate_dots(outside, lanes + (i + BLOCK / 2) as u32);
            store_addresses((low, high), &mut scratch.addresses, i);
            low_places.relaxed_narrow(high_places).store_slice(&mut scratch.places.0[i..i + BLOCK]);
        }
    }

    #[inline(always)]
    fn locate_dots<S: Simd>(&self, outside: Outside, x: u32x16<S>) -> (u32x16<S>, u32x16<S>) {
        let (u, v) = self.block_position(if self.mosaic == 1 { x } else { self.block_start(x) });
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

    /// Reads the eight pixels around each address, in the order of the screen.
    #[inline(always)]
    fn read_eights(&self, video: &VideoMemory, bpp: Bpp, count: usize, scratch: &mut Scratch) {
        let hidden = if self.outside == Outside::Transparent { OUTSIDE } else { 0 };
        let targets =
            scratch.indices.0.as_chunks_mut().0.iter_mut().zip(scratch.repeated.0.as_chunks_mut().0);
        for (i, (indices, entries)) in targets.take(count).enumerate() {
            // The position is a multiple of 8, so its place is the last of a row if something flipped it.
            let place = scratch.places.0[i];
            let is_flipped = place & 1 != 0;
            let pixels =
                video.eight_pixels(scratch.addresses.0[i], u32::from(place & 7) * bpp.bits() / 8, bpp);
            let pixels =
                std::hint::select_unpredictable(is_flipped != (self.u.step < 0), pixels.swap_bytes(), pixels);
            *indices = std::hint::select_unpredictable(place & hidden == 0, pixels, 0).to_le_bytes();
            *entries = [if self.is_bitmap { 0 } else { scratch.entries.0[i] }; 8];
        }
    }

    /// From the bytes that hold the dots' pixels to the layer's pixels.
    #[inline(always)]
    fn shade_bytes<S: Simd>(&self, simd: S, count: usize, scratch: &Scratch, pixels: &mut [u16]) {
        for i in blocks(count) {
            let (mut indices, places) =
                (load_bytes(simd, &scratch.indices.0, i), load(simd, &scratch.places.0, i));
            if self.bpp != Bpp::Eight {
                indices = self.unpack(indices, places);
            }
            if self.outside == Outside::Transparent {
                indices = (places & OUTSIDE).if_zero(indices, indices.all(0));
            }
            let entries = if self.is_bitmap { indices.all(0) } else { load(simd, &scratch.entries.0, i) };
            self.shade(indices, entries).store_slice(&mut pixels[i..i + BLOCK]);
        }
    }
}

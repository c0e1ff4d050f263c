//! A layer's pixels for a span of dots, in passes.
//!
//! Each pass applies one step of [`Scan`] to every dot. The compiler turns the arithmetic ones into
//! vector code, while those that read video memory stay scalar, which is faster than gathering.

use std::ops::Range;

use slope7_regs::{Bpp, MapEntry, Outside};

use super::Scan;
use crate::display::pixel::Line;
use crate::video::VideoMemory;

/// Arithmetic passes cover a whole number of these.
const BLOCK: usize = 32;

/// What one pass leaves for the next.
#[derive(Default)]
pub(crate) struct Scratch {
    addresses: Line<u32>,
    texels: Line<u32>,
    places: Line<u16>,
    /// All ones, except where the position lay outside the plane.
    inside: Line<u16>,
    entries: Line<u16>,
    indices: Line<u8>,
}

impl Scan {
    /// Writes the pixels for `dots` into `line`, and may overwrite what follows them.
    #[inline(always)]
    pub(super) fn fetch_span(
        &self,
        video: &VideoMemory,
        dots: Range<usize>,
        scratch: &mut Scratch,
        line: &mut Line<u16>,
    ) {
        let count = dots.len().next_multiple_of(BLOCK).min(256);
        let is_scrolled = self.fraction == 0 && self.mosaic == 1;
        let skip = if is_scrolled {
            self.read_by_eights(video, dots.clone(), scratch)
        } else {
            self.read_by_dots(video, dots.start as u32, count, scratch);
            0
        };
        let (indices, entries) = (&scratch.indices.0[skip..][..count], &scratch.entries.0[skip..][..count]);
        for ((pixel, &index), &entry) in line.0[dots.start..][..count].iter_mut().zip(indices).zip(entries) {
            *pixel = self.shade(index, entry);
        }
    }

    /// Reads a scrolled plane a tile's width at a time. Returns where the first dot landed.
    #[inline(always)]
    fn read_by_eights(&self, video: &VideoMemory, dots: Range<usize>, scratch: &mut Scratch) -> usize {
        let (mut u, v) = self.position(dots.start as u32);
        let is_mirrored = self.u.step < 0;
        let skip = (if is_mirrored { !u } else { u } & 7) as usize;
        let groups = scratch.indices.0.as_chunks_mut().0.iter_mut().zip(scratch.entries.0.as_chunks_mut().0);
        for (indices, entries) in groups.take((skip + dots.len()).div_ceil(8)) {
            // Pixel 0 of the eight on the plane is pixel 7 in memory if something has mirrored them.
            let (column, row, is_outside) = self.confine(self.outside, u & !7, v);
            let entry = if self.is_bitmap || is_outside {
                0
            } else {
                u16::from_le_bytes(video.array(self.entry_address(column, row)))
            };
            let texel = if self.is_bitmap {
                self.bitmap_texel(column, row)
            } else {
                Self::tile_texel(entry, Self::place_in_tile(column, row)).into()
            };
            let pixels = video.eight_pixels(self.texel_address(texel & !7), self.bpp);
            let pixels =
                std::hint::select_unpredictable((texel & 1 != 0) != is_mirrored, pixels.swap_bytes(), pixels);
            *indices =
                if is_outside && self.outside == Outside::Transparent { 0 } else { pixels }.to_le_bytes();
            *entries = [entry & !(MapEntry::TILE.mask() as u16); 8];
            u += 8 * self.u.step;
        }
        skip
    }

    /// Reads `count` dots from `first` on, each from its own position.
    #[inline(always)]
    fn read_by_dots(&self, video: &VideoMemory, first: u32, count: usize, scratch: &mut Scratch) {
        match self.outside {
            Outside::Wrap => self.locate(Outside::Wrap, first, count, scratch),
            Outside::Transparent => self.locate(Outside::Transparent, first, count, scratch),
            Outside::Tile0 => self.locate(Outside::Tile0, first, count, scratch),
            Outside::Fold => self.locate(Outside::Fold, first, count, scratch),
        }
        let Scratch { addresses, texels, places, inside, entries, indices } = scratch;
        let (addresses, texels, places) =
            (&mut addresses.0[..count], &mut texels.0[..count], &places.0[..count]);
        let (inside, entries, indices) =
            (&inside.0[..count], &mut entries.0[..count], &mut indices.0[..count]);
        if self.is_bitmap {
            entries.fill(0);
        } else {
            read_entries(video, addresses, entries);
            if self.outside == Outside::Tile0 {
                entries.iter_mut().zip(inside).for_each(|(entry, inside)| *entry &= inside);
            }
            for i in 0..count {
                texels[i] = Self::tile_texel(entries[i], places[i]).into();
            }
        }
        for i in 0..count {
            addresses[i] = self.texel_address(texels[i]);
        }
        read_bytes(video, addresses, indices);
        if self.bpp != Bpp::Eight {
            indices.iter_mut().zip(texels).for_each(|(index, texel)| *index = self.unpack(*index, *texel));
        }
        if self.outside == Outside::Transparent {
            indices.iter_mut().zip(inside).for_each(|(index, inside)| *index &= *inside as u8);
        }
    }

    /// Finds each dot's pixel in a bitmap, or its map entry and its place in the tile.
    #[inline(always)]
    fn locate(&self, outside: Outside, first: u32, count: usize, scratch: &mut Scratch) {
        let keeps_inside = matches!(outside, Outside::Transparent | Outside::Tile0);
        let Scratch { addresses, texels, places, inside, .. } = scratch;
        let (addresses, texels) = (&mut addresses.0[..count], &mut texels.0[..count]);
        let (places, inside) = (&mut places.0[..count], &mut inside.0[..count]);
        let mut confined = |i: usize| {
            let (u, v) = self.position(first + i as u32);
            let (u, v, is_outside) = self.confine(outside, u, v);
            if keeps_inside {
                inside[i] = if is_outside { 0 } else { !0 };
            }
            (u, v)
        };
        if self.is_bitmap {
            for (i, texel) in texels.iter_mut().enumerate() {
                let (u, v) = confined(i);
                *texel = self.bitmap_texel(u, v);
            }
        } else {
            for i in 0..count {
                let (u, v) = confined(i);
                (addresses[i], places[i]) = (self.entry_address(u, v), Self::place_in_tile(u, v));
            }
        }
    }
}

// These two are kept out of line, and so out of the vector code around them.

#[inline(never)]
fn read_entries(video: &VideoMemory, addresses: &[u32], entries: &mut [u16]) {
    entries
        .iter_mut()
        .zip(addresses)
        .for_each(|(entry, &address)| *entry = u16::from_le_bytes(video.array(address)));
}

#[inline(never)]
fn read_bytes(video: &VideoMemory, addresses: &[u32], bytes: &mut [u8]) {
    bytes.iter_mut().zip(addresses).for_each(|(byte, &address)| *byte = video.byte(address));
}

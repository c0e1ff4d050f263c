//! The palette, and looking pixels up in it.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64};

use super::pixel::{ENTRY, Line, load, store, vectors};

const COLORS: usize = 1024;
const PAGE: usize = 256;
const VECTOR: usize = 64;

#[repr(C, align(64))]
pub(crate) struct Palette {
    colors: [u16; COLORS],
    /// The colours' low bytes and their high bytes.
    planes: [[u8; COLORS]; 2],
    /// Writes that came after dots which are still to be looked up, oldest first.
    pub replaced: Vec<Replaced>,
}

/// A pair of colours as the dots before `end` must see it.
pub(crate) struct Replaced {
    pub end: usize,
    pub index: usize,
    pub word: u32,
}

impl Palette {
    pub fn new() -> Self {
        Self { colors: [0; _], planes: [[0; _]; 2], replaced: Vec::new() }
    }

    pub fn colors(&self) -> &[u16; COLORS] {
        &self.colors
    }

    /// A pair of colours. The index wraps.
    #[inline(always)]
    pub fn word(&self, index: usize) -> u32 {
        u32::from(self.colors[2 * index % COLORS]) | u32::from(self.colors[(2 * index + 1) % COLORS]) << 16
    }

    #[inline(always)]
    pub fn set_word(&mut self, index: usize, word: u32) {
        for (entry, color) in
            [(2 * index % COLORS, word as u16), ((2 * index + 1) % COLORS, (word >> 16) as u16)]
        {
            self.colors[entry] = color;
            [self.planes[0][entry], self.planes[1][entry]] = color.to_le_bytes();
        }
    }

    /// Looks up the pixels of `dots`, and perhaps a few more. Transparent ones get some colour too.
    #[inline(always)]
    pub(super) fn look_up(
        &self,
        level: Level,
        pixels: &Line<u16>,
        colors: &mut Line<u16>,
        dots: Range<usize>,
    ) {
        let (from, to, count) = (&pixels.0[dots.start..], &mut colors.0[dots.start..], dots.len());
        if count <= VECTOR / 4 || !dispatch!(level, simd => self.shuffle(simd, from, to, count)) {
            self.index(from, to, count);
        }
        if !self.replaced.is_empty() {
            dispatch!(level, simd => self.undo_writes(simd, pixels, colors, dots.start));
        }
    }

    /// Gives the dots from `first` on the colours that they had before later writes.
    #[inline(always)]
    fn undo_writes<S: Simd>(&self, simd: S, pixels: &Line<u16>, colors: &mut Line<u16>, first: usize) {
        let (splat, lanes) =
            (|value: u32| S::u16s::splat(simd, value as u16), S::u16s::from_fn(simd, |lane| lane as u16));
        for &Replaced { end, index, word } in self.replaced.iter().rev() {
            for x in vectors::<S>(&(first..end)) {
                let pixel = load(simd, &pixels.0, x);
                let is_affected = (pixel & (ENTRY - 1)).simd_eq((2 * index % COLORS) as u16)
                    & (lanes + x as u16).simd_lt(end as u16);
                if is_affected.any_true() {
                    let old = (pixel & 1).simd_eq(0).select(splat(word), splat(word >> 16));
                    store::<S>(is_affected.select(old, load(simd, &colors.0, x)), colors, x);
                }
            }
        }
    }

    #[inline(never)] // As for `VideoMemory::gather`.
    fn index(&self, pixels: &[u16], colors: &mut [u16], count: usize) {
        crate::video::look_up(pixels, colors, count, |pixel| self.colors[usize::from(pixel & ENTRY)]);
    }

    /// Where one shuffle reaches 128 bytes, that beats loading: each page of 256 entries takes four.
    /// Elsewhere this does nothing and returns false.
    #[inline(always)]
    fn shuffle<S: Simd>(&self, simd: S, pixels: &[u16], colors: &mut [u16], count: usize) -> bool {
        if S::u8s::LEN < VECTOR {
            return false;
        }
        let groups = pixels.as_chunks::<VECTOR>().0.iter().zip(colors.as_chunks_mut::<VECTOR>().0);
        for (pixels, colors) in groups.take(count.div_ceil(VECTOR)) {
            let (first, second) = bytemuck::bytes_of(pixels).split_at(VECTOR);
            let (entries, pages) =
                u8x64::from_slice(simd, first).deinterleave(u8x64::from_slice(simd, second));
            let pages = pages & (ENTRY >> 8) as u8;
            let [mut low, mut high] = self.shuffle_page(0, entries);
            if pages.simd_ne(0).any_true() {
                for page in 1..COLORS / PAGE {
                    let (is_here, bytes) = (pages.simd_eq(page as u8), self.shuffle_page(page, entries));
                    (low, high) = (is_here.select(bytes[0], low), is_here.select(bytes[1], high));
                }
            }
            let (first, second) = bytemuck::bytes_of_mut(colors).split_at_mut(VECTOR);
            let halves = low.interleave(high);
            halves.0.store_slice(first);
            halves.1.store_slice(second);
        }
        true
    }

    #[inline(always)]
    fn shuffle_page<S: Simd>(&self, page: usize, entries: u8x64<S>) -> [u8x64<S>; 2] {
        let mut bytes = [entries; 2];
        for (bytes, plane) in bytes.iter_mut().zip(&self.planes) {
            let table = &plane.as_chunks::<VECTOR>().0[page * PAGE / VECTOR..];
            let (simd, inside) = (entries.simd, entries & 127);
            let lower = u8x64::load_array(simd, table[0]).concat_swizzle_dyn(table[1], inside);
            let upper = u8x64::load_array(simd, table[2]).concat_swizzle_dyn(table[3], inside);
            *bytes = entries.simd_lt(128).select(lower, upper);
        }
        bytes
    }
}

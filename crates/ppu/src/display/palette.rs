//! The palette, and looking pixels up in it.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64};

use super::pixel::{ENTRY, Line};

const COLORS: usize = 1024;
const PAGE: usize = 256;
const VECTOR: usize = 64;

#[repr(C, align(64))]
pub(crate) struct Palette {
    colors: [u16; COLORS],
    /// The colours' low bytes and their high bytes.
    planes: [[u8; COLORS]; 2],
}

impl Palette {
    pub fn new() -> Self {
        Self { colors: [0; _], planes: [[0; _]; 2] }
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
        let (pixels, colors, count) = (&pixels.0[dots.start..], &mut colors.0[dots.start..], dots.len());
        if count <= VECTOR / 4 || !dispatch!(level, simd => self.shuffle(simd, pixels, colors, count)) {
            self.index(pixels, colors, count);
        }
    }

    #[inline(always)]
    fn index(&self, pixels: &[u16], colors: &mut [u16], count: usize) {
        let groups = pixels.as_chunks::<4>().0.iter().zip(colors.as_chunks_mut::<4>().0);
        for (pixels, colors) in groups.take(count.div_ceil(4)) {
            for (pixel, color) in pixels.iter().zip(colors) {
                *color = self.colors[usize::from(pixel & ENTRY)];
            }
        }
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

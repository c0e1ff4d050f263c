//! The palette, and looking pixels up in it.
//!
//! The manual reads the palette at each dot. A write in mid-line is queued with its dot, and the
//! lookup applies the queue as it moves along the line.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64};
use slope7_regs::timing::WIDTH;

use super::pixel::{ENTRY, Line};
use super::rgba_palette::RgbaPalette;
use crate::gather::gather;

pub(super) const COLORS: usize = 1024;
const PAGE: usize = 256;
const VECTOR: usize = 64;
/// A span of up to this many dots is looked up one dot at a time.
const SHORT_SPAN: usize = 4;

pub(crate) struct Palette {
    colors: [u16; COLORS],
    /// The palette as it was at the first dot that has not been drawn.
    shown: Table,
    /// The writes since then, oldest first.
    pending: Vec<Write>,
}

/// A pair of colours that shows from dot `x` on.
#[derive(Clone, Copy)]
struct Write {
    x: u16,
    index: u16,
    word: u32,
}

#[repr(C, align(64))]
struct Table {
    colors: [u16; COLORS],
    /// The colours' low bytes and their high bytes, for [`Table::shuffle`].
    planes: [[u8; COLORS]; 2],
    rgba: RgbaPalette,
}

/// Pair number `index`, which wraps.
#[inline(always)]
fn pair<T>(values: &mut [T; COLORS], index: usize) -> &mut [T; 2] {
    &mut values.as_chunks_mut().0[index % (COLORS / 2)]
}

#[inline(always)]
fn has_short_vectors<S: Simd>(_: S) -> bool {
    S::u8s::LEN == 16
}

impl Palette {
    pub fn new() -> Self {
        Self {
            colors: [0; _],
            shown: Table { colors: [0; _], planes: [[0; _]; 2], rgba: RgbaPalette::new() },
            pending: Vec::new(),
        }
    }

    pub fn colors(&self) -> &[u16; COLORS] {
        &self.colors
    }

    /// A copy with the queued writes applied.
    pub fn with_all_writes(&self) -> Self {
        let mut copy = Self::new();
        copy.load(&self.colors);
        copy
    }

    /// Takes the colours that the first undrawn dot of `other` sees.
    pub fn copy_from(&mut self, other: &Self) {
        if self.shown.colors != other.shown.colors {
            (self.shown.colors, self.shown.planes) = (other.shown.colors, other.shown.planes);
            self.shown.rgba.invalidate();
        }
    }

    /// Replaces every colour, for all the dots that are still to be drawn.
    pub fn load(&mut self, colors: &[u16; COLORS]) {
        self.pending.clear();
        for (index, &[low, high]) in colors.as_chunks().0.iter().enumerate() {
            self.set_word(index, u32::from(low) | u32::from(high) << 16, None);
        }
    }

    /// A pair of colours. The index wraps.
    #[inline(always)]
    pub fn word(&self, index: usize) -> u32 {
        u32::from(self.colors[2 * index % COLORS]) | u32::from(self.colors[(2 * index + 1) % COLORS]) << 16
    }

    /// Changes a pair of colours from dot `x` on, or at once if no dot is waiting.
    #[inline(always)]
    pub fn set_word(&mut self, index: usize, word: u32, x: Option<usize>) {
        *pair(&mut self.colors, index) = [word as u16, (word >> 16) as u16];
        match x {
            Some(x) => self.pending.push(Write { x: x as u16, index: index as u16, word }),
            None => self.shown.set_word(index, word),
        }
    }

    /// The palette as bytes, for a line with no effects, if that is the faster way to draw it. With
    /// vectors of more than 16 bytes, the two passes are as fast.
    #[inline(always)]
    pub(super) fn as_rgba(&mut self, level: Level) -> Option<&mut RgbaPalette> {
        let Table { colors, rgba, .. } = &mut self.shown;
        let is_faster = dispatch!(level, simd => has_short_vectors(simd)) && self.pending.is_empty();
        (is_faster && rgba.prepare(level, colors)).then_some(rgba)
    }

    /// Looks up `dots` of each line of pixels, and perhaps a few more, each as the palette was at
    /// its time. Transparent pixels get some colour too.
    #[inline(always)]
    pub(super) fn look_up(
        &mut self,
        level: Level,
        pixels: &[&Line<u16>],
        colors: &mut [Line<u16>],
        mut dots: Range<usize>,
    ) {
        if !self.pending.is_empty() {
            dots.start = self.look_up_between_writes(level, pixels, colors, dots.start);
        }
        self.shown.look_up(level, pixels, colors, dots);
    }

    /// Looks up the dots from `first` to the last write, and returns where that is.
    #[inline(never)]
    fn look_up_between_writes(
        &mut self,
        level: Level,
        pixels: &[&Line<u16>],
        colors: &mut [Line<u16>],
        mut first: usize,
    ) -> usize {
        for Write { x, index, word } in self.pending.drain(..) {
            let end = usize::from(x).clamp(first, WIDTH);
            self.shown.look_up(level, pixels, colors, std::mem::replace(&mut first, end)..end);
            self.shown.set_word(index.into(), word);
        }
        first
    }
}

impl Table {
    #[inline(always)]
    fn set_word(&mut self, index: usize, word: u32) {
        let [a, b, c, d] = word.to_le_bytes();
        *pair(&mut self.colors, index) = [word as u16, (word >> 16) as u16];
        (*pair(&mut self.planes[0], index), *pair(&mut self.planes[1], index)) = ([a, c], [b, d]);
        self.rgba.invalidate();
    }

    #[inline(always)]
    fn look_up(&self, level: Level, pixels: &[&Line<u16>], colors: &mut [Line<u16>], dots: Range<usize>) {
        let (first, count) = (dots.start.min(WIDTH), dots.len());
        for (pixels, colors) in pixels.iter().zip(colors).filter(|_| count != 0) {
            let (from, to) = (&pixels.0[first..], &mut colors.0[first..]);
            if count <= SHORT_SPAN {
                (0..SHORT_SPAN).for_each(|i| to[i] = self.color_of(from[i]));
            } else {
                dispatch!(level, simd => self.look_up_span(simd, from, to, count));
            }
        }
    }

    #[inline(always)]
    fn look_up_span<S: Simd>(&self, simd: S, pixels: &[u16], colors: &mut [u16], count: usize) {
        if S::u8s::LEN < VECTOR {
            self.index(simd, pixels, colors, count);
        } else {
            self.shuffle(simd, pixels, colors, count);
        }
    }

    #[inline(always)]
    fn color_of(&self, pixel: u16) -> u16 {
        self.colors[usize::from(pixel & ENTRY)]
    }

    /// Looks up each pixel with a load of its own.
    #[inline(always)]
    fn index<S: Simd>(&self, simd: S, pixels: &[u16], colors: &mut [u16], count: usize) {
        for (pixels, colors) in
            pixels.as_chunks::<32>().0.iter().zip(colors.as_chunks_mut().0).take(count.div_ceil(32))
        {
            // Bit 15 has no effect, but masking it keeps the compiler from storing lane by lane.
            (gather(
                simd,
                pixels,
                #[inline(always)]
                |pixel| self.color_of(pixel as u16),
            ) & 0x7FFF)
                .store_array(colors);
        }
    }

    /// Looks up 64 pixels at a time with byte shuffles. With AVX-512 one shuffle indexes 128 bytes, so
    /// a page of 256 colours takes four, which is faster than 64 loads.
    #[inline(always)]
    fn shuffle<S: Simd>(&self, simd: S, pixels: &[u16], colors: &mut [u16], count: usize) {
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

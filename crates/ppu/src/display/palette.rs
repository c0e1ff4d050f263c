//! The palette, and looking pixels up in it.

use fearless_simd::prelude::*;

use super::pixel::ENTRY;

const COLORS: usize = 1024;

#[repr(C, align(64))]
pub(crate) struct Palette {
    colors: [u16; COLORS],
}

impl Palette {
    pub fn new() -> Self {
        Self { colors: [0; COLORS] }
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
        self.colors[2 * index % COLORS] = word as u16;
        self.colors[(2 * index + 1) % COLORS] = (word >> 16) as u16;
    }

    /// Looks up the first `count` pixels. Transparent ones get some colour too.
    #[inline(always)]
    pub(super) fn look_up<S: Simd>(&self, _simd: S, pixels: &[u16], colors: &mut [u16], count: usize) {
        for (color, pixel) in colors[..count].iter_mut().zip(pixels) {
            *color = self.colors[usize::from(pixel & ENTRY)];
        }
    }
}

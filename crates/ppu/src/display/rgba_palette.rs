//! The palette as the picture's bytes, for lines with no effects.
//!
//! On such a line a dot shows its source's colour as it is, so one lookup does the work of two passes.
//! The table is only made once the palette has stayed the same for long enough to pay for that.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use slope7_regs::timing::WIDTH;

use super::blend::Channels;
use super::finish::rgba;
use super::palette::COLORS;
use super::pixel::{DEPTH, ENTRY, Line, load, store, vectors};
use crate::lanes::Choose;

/// Making the table costs about what this many lines save.
const LINES_TO_PAY: u32 = 8;
/// The lookup is limited by the number of loads, so this many entries are loaded at once.
const GROUP: usize = 4;
/// The entry after the palette's own.
const BACKDROP: u16 = COLORS as u16;

pub(super) struct RgbaPalette {
    /// Its length is a power of two, so that an entry is masked and not tested.
    pixels: [[u8; 4]; 2 * COLORS],
    /// How many more lines with the same palette until `pixels` is made. At 0, it is up to date.
    lines_to_wait: u32,
}

impl RgbaPalette {
    pub fn new() -> Self {
        Self { pixels: [[0; 4]; _], lines_to_wait: LINES_TO_PAY }
    }

    /// Call this when a colour changes.
    #[inline(always)]
    pub fn invalidate(&mut self) {
        self.lines_to_wait = LINES_TO_PAY;
    }

    /// Counts a line with no effects, and returns whether [`RgbaPalette::draw`] can draw it.
    #[inline(always)]
    pub fn prepare(&mut self, level: Level, colors: &[u16; COLORS]) -> bool {
        if self.lines_to_wait == 1 {
            dispatch!(level, simd => self.fill(simd, colors));
        }
        self.lines_to_wait = self.lines_to_wait.saturating_sub(1);
        self.lines_to_wait == 0
    }

    #[inline(always)]
    fn fill<S: Simd>(&mut self, simd: S, colors: &[u16; COLORS]) {
        let targets = self.pixels.as_flattened_mut().chunks_exact_mut(4 * S::u16s::LEN);
        for (colors, bytes) in colors.chunks_exact(S::u16s::LEN).zip(targets) {
            Channels::<S>::of(S::u16s::from_slice(simd, colors)).store_rgba(bytes);
        }
    }

    /// Draws `dots` of the line that `picture` starts with, and perhaps a few more. `entries` is scratch.
    #[inline(always)]
    pub fn draw<S: Simd>(
        &mut self,
        simd: S,
        winners: &Line<u16>,
        backdrop: u16,
        dots: &Range<usize>,
        entries: &mut Line<u16>,
        picture: &mut [u8],
    ) {
        self.pixels[usize::from(BACKDROP)] = rgba(backdrop);
        for i in vectors::<S>(dots) {
            let winner = load(simd, &winners.0, i);
            store::<S>(
                (winner & DEPTH).simd_eq(0).choose(BACKDROP.simd_into(simd), winner & ENTRY),
                entries,
                i,
            );
        }
        let (first, groups) = (dots.start.min(WIDTH), dots.len().div_ceil(GROUP));
        let targets = picture[4 * first..].as_chunks_mut::<4>().0.as_chunks_mut::<GROUP>().0;
        for (&entries, targets) in entries.0[first..].as_chunks::<GROUP>().0.iter().zip(targets).take(groups)
        {
            let entries = bytemuck::cast::<_, u64>(entries);
            for (place, target) in targets.iter_mut().enumerate() {
                *target = self.pixels[(entries >> (16 * place)) as usize % (2 * COLORS)];
            }
        }
    }
}

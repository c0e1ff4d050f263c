//! Fetching dots during which the layer's registers changed.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u32x16};
use slope7_regs::layer;
use slope7_regs::timing::WIDTH;

use super::span::BLOCK;
use super::{Fetcher, Layer, SHORT_SPAN, Scan};
use crate::display::pixel::Line;
use crate::video::Extent;

/// Where a layer's registers have changed on this line.
#[derive(Clone, Copy)]
pub(super) struct Changes {
    /// The first dot that sees them as they are now.
    pub last: usize,
    /// A bit for each block of dots that holds a change.
    blocks: u32,
    /// The plane has been moved, but is the same plane.
    pub only_move: bool,
}

impl Default for Changes {
    fn default() -> Self {
        Self { last: 0, blocks: 0, only_move: true }
    }
}

impl Changes {
    #[inline(always)]
    pub fn add(&mut self, x: usize, only_moves: bool) {
        *self =
            Self { last: x, blocks: self.blocks | 1 << (x / BLOCK), only_move: self.only_move & only_moves };
    }
}

impl Layer {
    /// As [`Layer::fetch_span`]. Blocks with no change are spans like any other.
    #[inline(never)]
    pub(super) fn fetch_varying(
        &mut self,
        fetcher: &mut Fetcher,
        mut dots: Range<usize>,
        watched: Option<Extent>,
    ) -> bool {
        let (settings, number, y, mut is_read) = (fetcher.settings, self.number % 4, fetcher.y, false);
        while !dots.is_empty() {
            let (first, blocks) = (dots.start, self.changes.blocks >> (dots.start / BLOCK));
            let alike = blocks.trailing_ones().max(blocks.trailing_zeros()) as usize;
            dots.start = ((first / BLOCK + alike) * BLOCK).min(dots.end);
            let (part, pixels) = (first..dots.start, &mut self.pixels);
            is_read |= if blocks & 1 == 0 && part.len() > SHORT_SPAN {
                let scan = Scan::new(
                    |register| settings.get(layer::at(number as u32, register)).at(first),
                    number,
                    y,
                );
                fetcher.span(&scan, part, watched, pixels)
            } else {
                dispatch!(fetcher.level, simd => fetcher.each_dot(simd, number, part, watched, pixels))
            };
        }
        is_read
    }
}

impl Fetcher<'_> {
    /// Applies every rule to each dot under its own registers, a vector at a time.
    #[inline(always)]
    fn each_dot<S: Simd>(
        &self,
        simd: S,
        number: usize,
        dots: Range<usize>,
        watched: Option<Extent>,
        pixels: &mut Line<u16>,
    ) -> bool {
        let mut is_read = false;
        for x in (dots.start..dots.end.min(WIDTH)).step_by(16) {
            let scan = Scan::new(
                #[inline(always)]
                |register| self.settings.get(layer::at(number as u32 % 4, register)).words(simd, x),
                number,
                self.y,
            );
            let xs = u32x16::from_fn(simd, |lane| lane as u32) + x as u32;
            let reading = scan.read(self.video, scan.aim.position(xs));
            let (low, high) = reading.pixel.split();
            low.relaxed_narrow(high).store_slice(&mut pixels.0[x..x + 16]);
            if let Some(extent) = watched {
                let are_near = extent.is_near(reading.entry_address) | extent.is_near(reading.texel_address);
                is_read |= (are_near.to_bitmask().trailing_zeros() as usize) < (dots.end - x).min(16);
            }
        }
        is_read
    }
}

//! Fetching ahead of the beam while the bus keeps writing inside a layer's footprint.
//!
//! Each such write would make the layer fetch the few dots before it, one at a time. It is cheaper
//! to fetch a whole block early, and compare each write with the addresses that the block read.

use fearless_simd::dispatch;
use slope7_regs::timing::WIDTH;

use super::span::{BLOCK, Scratch};
use super::{Fetcher, Layer, SHORT_SPAN};
use crate::video::Extent;

#[derive(Default)]
pub(super) struct Prefetch {
    /// The dots before this one have been fetched, and are right unless a write hits what they read.
    pub end: usize,
    /// The addresses that they read.
    scratch: Box<Scratch>,
    /// After a hit more are likely, so nothing is prefetched before this dot.
    pub disabled_until: usize,
}

impl Layer {
    /// Call this before writing to `extent`. Dot `x` is the first to see the write.
    #[inline(always)]
    pub fn prepare_for_write(&mut self, fetcher: &mut Fetcher, x: usize, extent: Extent) {
        let is_dense = x <= self.fetched.max(self.prefetch.end) + SHORT_SPAN;
        let is_hit = if x < self.prefetch.end {
            dispatch!(fetcher.level, simd => self.settings.may_have_read(simd, Some(extent), &self.prefetch.scratch))
        } else if is_dense && x >= self.prefetch.disabled_until && self.changes.last == 0 {
            self.prefetch_block(fetcher, extent)
        } else {
            return self.fetch_for_write(fetcher, x);
        };
        self.fetched = x;
        if is_hit {
            (self.prefetch.end, self.prefetch.disabled_until) = (0, x + BLOCK);
        }
    }

    /// Fetches a block. Returns whether it may have read `extent`.
    fn prefetch_block(&mut self, fetcher: &mut Fetcher, extent: Extent) -> bool {
        let first = self.fetched.max(self.prefetch.end);
        self.prefetch.end = (first + BLOCK).min(WIDTH);
        self.current_settings(fetcher.registers.current, fetcher.y);
        let mut fetcher = Fetcher { scratch: &mut self.prefetch.scratch, ..*fetcher };
        fetcher.span(&self.settings, first..self.prefetch.end, Some(extent), &mut self.pixels)
    }
}

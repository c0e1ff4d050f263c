//! Fetching ahead of the beam while the bus keeps writing near what a layer reads.
//!
//! Comparing each write with a block's addresses is cheaper than fetching the few dots before it.

use fearless_simd::dispatch;
use slope7_regs::timing::WIDTH;

use super::span::{BLOCK, Scratch};
use super::{Fetcher, Layer, SHORT_SPAN};
use crate::video::Extent;

#[derive(Default)]
pub(super) struct Lookout {
    /// The pixels before this dot are right, unless something that they read changes first.
    pub end: usize,
    /// What they read.
    scratch: Box<Scratch>,
    /// A write has hit, so the dots before this one are fetched in step with the writes.
    pub wary_until: usize,
}

impl Layer {
    /// Makes ready for `extent` to change from dot `x` on.
    #[inline(always)]
    pub fn expect_write(&mut self, fetcher: &mut Fetcher, x: usize, extent: Extent) {
        let is_dense = x <= self.fetched.max(self.lookout.end) + SHORT_SPAN;
        let is_hit = if x < self.lookout.end {
            dispatch!(fetcher.level, simd => self.scan.has_read(simd, Some(extent), &self.lookout.scratch))
        } else if is_dense && x >= self.lookout.wary_until && self.changes.last == 0 {
            self.look_ahead(fetcher, extent)
        } else {
            return self.fetch_for_write(fetcher, x);
        };
        self.fetched = x;
        if is_hit {
            (self.lookout.end, self.lookout.wary_until) = (0, x + BLOCK);
        }
    }

    /// Fetches a block. Returns whether it may have read `extent`.
    fn look_ahead(&mut self, fetcher: &mut Fetcher, extent: Extent) -> bool {
        let first = self.fetched.max(self.lookout.end);
        self.lookout.end = (first + BLOCK).min(WIDTH);
        self.prepare(fetcher.settings.registers, fetcher.y);
        let mut fetcher = Fetcher { scratch: &mut self.lookout.scratch, ..*fetcher };
        fetcher.span(&self.scan, first..self.lookout.end, Some(extent), &mut self.pixels)
    }
}

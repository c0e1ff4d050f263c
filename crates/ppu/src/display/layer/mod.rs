//! A layer on the current line. It fetches on its own, behind or ahead of the dots being composed.

mod dot;
mod narrow;
mod scan;
mod span;

use std::ops::Range;

use fearless_simd::{Level, dispatch};
use slope7_regs::timing::WIDTH;

pub use dot::LayerSample;
pub(crate) use dot::plane_sampler;
pub(crate) use scan::Scan;
pub(super) use span::Scratch;
use span::Span;

use super::pixel::Line;
use crate::DisplayRegisters;
use crate::video::{Extent, VideoMemory};

/// Spans up to this long are fetched dot by dot.
const SHORT_SPAN: usize = 8;
/// Longer spans are fetched rather than having their positions noted.
const LONGEST_NOTE: usize = 32;

/// What fetching needs besides the layer.
pub(super) struct Fetcher<'a> {
    pub level: Level,
    pub video: &'a VideoMemory,
    pub scratch: &'a mut Scratch,
}

pub(super) struct Layer {
    pub pixels: Line<u16>,
    /// The dots before this one are in `pixels`, or are no longer needed.
    pub fetched: usize,
    /// The plane positions of the dots from `fetched` to `trail_end`, which the layer has moved from.
    trail: [Line<u32>; 2],
    trail_end: usize,
    scan: Scan,
    /// Whether `scan` follows the registers that say what the plane is, and those that move it.
    pub is_decoded: bool,
    pub is_aimed: bool,
}

impl Layer {
    pub fn new() -> Self {
        let (pixels, trail, scan) =
            (Line::default(), Default::default(), Scan::new(&DisplayRegisters::default(), 0, 0));
        Self { pixels, fetched: 0, trail, trail_end: 0, scan, is_decoded: false, is_aimed: false }
    }

    /// Starts over from dot `x`, perhaps of another line.
    #[inline(always)]
    pub fn restart(&mut self, x: usize) {
        (self.fetched, self.trail_end, self.is_aimed) = (x, 0, false);
    }

    /// Brings the scan up to date, as everything below needs.
    #[inline(always)]
    pub fn prepare(&mut self, registers: &DisplayRegisters, number: usize, y: usize) -> &Scan {
        if !(self.is_decoded && self.is_aimed) {
            self.update_scan(registers, number, y as u32);
        }
        &self.scan
    }

    /// The scan, right in all but its aim.
    #[inline(always)]
    pub fn decode(&mut self, registers: &DisplayRegisters, number: usize) -> &Scan {
        if !self.is_decoded {
            self.update_scan(registers, number, 0);
            self.is_aimed = false;
        }
        &self.scan
    }

    fn update_scan(&mut self, registers: &DisplayRegisters, number: usize, y: u32) {
        if self.is_decoded {
            self.scan.aim(registers, number, y);
        } else {
            self.scan = Scan::new(registers, number, y);
        }
        (self.is_decoded, self.is_aimed) = (true, true);
    }

    /// Lets the plane move from dot `end` on. If few dots are due, only their positions are noted,
    /// so that a line with many such writes is still fetched in one go.
    #[inline(always)]
    pub fn release(&mut self, fetcher: &mut Fetcher, end: usize) {
        let start = self.fetched.max(self.trail_end);
        if end - start > LONGEST_NOTE {
            return self.fetch(fetcher, end);
        }
        for x in start..end.min(WIDTH) {
            (self.trail[0].0[x], self.trail[1].0[x]) =
                self.scan.block_position(self.scan.block_start(x as u32));
        }
        self.trail_end = end;
    }

    /// Fetches the dots whose positions have been noted.
    #[inline(always)]
    pub fn fetch_trail(&mut self, fetcher: &mut Fetcher) {
        if self.fetched < self.trail_end {
            self.fetch_dots(fetcher, self.fetched..self.trail_end, true);
        }
    }

    /// Fetches the dots up to `end`, which is not before the end of the trail.
    #[inline(always)]
    pub fn fetch(&mut self, fetcher: &mut Fetcher, end: usize) {
        self.fetch_trail(fetcher);
        self.fetch_dots(fetcher, self.fetched..end, false);
    }

    /// Fetches the dots up to `end`, and on to `ahead` unless the plane is likely to move again.
    #[inline(always)]
    pub fn fetch_ahead(&mut self, fetcher: &mut Fetcher, end: usize, ahead: usize) {
        if self.fetched < self.trail_end {
            self.release(fetcher, end);
            self.fetch_trail(fetcher);
        } else {
            self.fetch_dots(fetcher, self.fetched..ahead, false);
        }
    }

    /// Fetches the dots up to `end` too, if none of them reads `extent`. Returns whether it did.
    pub fn fetch_around(&mut self, mut fetcher: Fetcher, end: usize, extent: Extent) -> bool {
        let is_clear = !self.fetch_span(&mut fetcher, self.fetched..end, false, Some(extent));
        if is_clear {
            self.fetched = end;
        }
        is_clear
    }

    #[inline(always)]
    fn fetch_dots(&mut self, fetcher: &mut Fetcher, dots: Range<usize>, is_trail: bool) {
        self.fetched = dots.end;
        if dots.len() > SHORT_SPAN {
            self.fetch_span(fetcher, dots, is_trail, None);
            return;
        }
        for x in dots.map(|x| x % WIDTH) {
            let position = if is_trail {
                (self.trail[0].0[x] as i32, self.trail[1].0[x] as i32)
            } else {
                self.scan.position(x as u32)
            };
            self.pixels.0[x] = self.scan.sample_at(fetcher.video, self.scan.outside, position).pixel;
        }
    }

    #[inline(never)]
    fn fetch_span(
        &mut self,
        fetcher: &mut Fetcher,
        dots: Range<usize>,
        is_trail: bool,
        watched: Option<Extent>,
    ) -> bool {
        let span = Span { dots, positions: is_trail.then_some(&self.trail), watched };
        dispatch!(fetcher.level, simd => self.scan.fetch_span(simd, fetcher.video, span, fetcher.scratch, &mut self.pixels))
    }
}

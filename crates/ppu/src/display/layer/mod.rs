//! A layer on the current line. It fetches on its own, when what it reads is about to change.

mod aim;
mod dot;
mod eights;
mod footprint;
mod lookout;
mod narrow;
mod scan;
mod span;
mod varying;

use std::ops::Range;

use fearless_simd::{Level, dispatch};
use slope7_regs::timing::WIDTH;

use aim::Aim;
pub(super) use aim::uses_matrix;
pub use dot::LayerSample;
pub(crate) use dot::plane_sampler;
pub(super) use footprint::Footprint;
pub(crate) use scan::Scan;
pub(super) use span::Scratch;

use super::journal::Settings;
use super::pixel::Line;
use crate::DisplayRegisters;
use crate::video::{Extent, VideoMemory};

/// Spans up to this long are fetched dot by dot.
const SHORT_SPAN: usize = 8;

/// What fetching needs besides the layer.
pub(super) struct Fetcher<'a> {
    pub level: Level,
    pub settings: Settings<'a, true>,
    pub y: u32,
    pub video: &'a VideoMemory,
    pub scratch: &'a mut Scratch,
}

pub(super) struct Layer {
    pub pixels: Line<u16>,
    /// The dots before this one are in `pixels`, or are no longer needed.
    pub fetched: usize,
    number: usize,
    changes: varying::Changes,
    lookout: lookout::Lookout,
    scan: Scan,
    /// Whether `scan` follows the registers that say what the plane is, and those that move it.
    is_decoded: bool,
    is_aimed: bool,
}

impl Layer {
    pub fn new(number: usize) -> Self {
        let (pixels, changes, lookout) = Default::default();
        let scan = Scan::of(&DisplayRegisters::default(), number, 0);
        Self { pixels, fetched: 0, number, changes, lookout, scan, is_decoded: false, is_aimed: false }
    }

    /// Starts over from dot `x`, perhaps of another line, with nothing in the journal.
    #[inline(always)]
    pub fn restart(&mut self, x: usize) {
        (self.fetched, self.changes, self.is_aimed) = (x, Default::default(), false);
        (self.lookout.end, self.lookout.wary_until) = (0, 0);
    }

    /// Hears that a register has changed, from dot `x` on if a line is being drawn.
    #[inline(always)]
    pub fn hear_of_write(&mut self, only_moves: bool, x: Option<usize>) {
        (self.is_decoded, self.is_aimed) = (self.is_decoded & only_moves, false);
        if let Some(x) = x {
            self.changes.add(x, only_moves);
            self.lookout.end = 0;
        }
    }

    /// Whether dots that are still to be fetched saw other values in the registers.
    #[inline(always)]
    pub fn lags(&self) -> bool {
        self.fetched < self.changes.last
    }

    /// The scan for the registers as they are now.
    #[inline(always)]
    fn prepare(&mut self, registers: &DisplayRegisters, y: u32) -> &Scan {
        if !(self.is_decoded && self.is_aimed) {
            self.update_scan(registers, y);
        }
        &self.scan
    }

    /// That scan, right in all but its aim.
    #[inline(always)]
    pub fn decode(&mut self, registers: &DisplayRegisters) -> &Scan {
        if !self.is_decoded {
            self.update_scan(registers, 0);
            self.is_aimed = false;
        }
        &self.scan
    }

    fn update_scan(&mut self, registers: &DisplayRegisters, y: u32) {
        if self.is_decoded {
            self.scan.aim = Aim::new(|register| registers.layer(self.number, register), self.number, y);
        } else {
            self.scan = Scan::of(registers, self.number, y);
        }
        (self.is_decoded, self.is_aimed) = (true, true);
    }

    /// Covers all that the rest of the line can read.
    #[inline(always)]
    pub fn footprint(&mut self, registers: &DisplayRegisters, y: u32) -> Footprint {
        if !self.lags() {
            self.prepare(registers, y).footprint()
        } else if self.changes.only_move {
            self.decode(registers).plane_footprint()
        } else {
            (Extent::ALL, None)
        }
    }

    /// Fetches the dots up to `end`.
    #[inline(always)]
    pub fn fetch(&mut self, fetcher: &mut Fetcher, end: usize) {
        let dots = self.fetched.max(self.lookout.end)..end.min(WIDTH);
        if self.lags() {
            self.fetch_varying(fetcher, dots, None);
        } else if dots.len() > SHORT_SPAN {
            self.fetch_span(fetcher, dots, None);
        } else {
            let scan = *self.prepare(fetcher.settings.registers, fetcher.y);
            for x in dots {
                self.pixels.0[x] = scan.sample(fetcher.video, x as u32).pixel;
            }
        }
        self.fetched = end;
    }

    /// Fetches the dots up to `end`, and no more, as what it reads is about to change.
    #[inline(always)]
    pub fn fetch_for_write(&mut self, fetcher: &mut Fetcher, end: usize) {
        if self.fetched < end {
            self.fetch(fetcher, end);
        }
        self.lookout.end = 0;
    }

    /// Fetches through `dots`, unless one of them may read `extent`, which changes meanwhile.
    /// Returns whether it did.
    pub fn fetch_around(&mut self, fetcher: &mut Fetcher, dots: Range<usize>, extent: Extent) -> bool {
        // The dots that are still due come along if they fit in the same block.
        let end = dots.end.max(self.fetched);
        self.fetch_for_write(fetcher, if end - self.fetched > span::BLOCK { dots.start } else { 0 });
        let fetch = if self.lags() { Self::fetch_varying } else { Self::fetch_span };
        let is_clear = !fetch(self, fetcher, self.fetched..end, Some(extent));
        if is_clear {
            self.fetched = end;
        }
        is_clear
    }

    /// Writes the pixels of `dots`. Returns whether they may have read any of `watched`.
    #[inline(always)]
    fn fetch_span(&mut self, fetcher: &mut Fetcher, dots: Range<usize>, watched: Option<Extent>) -> bool {
        self.prepare(fetcher.settings.registers, fetcher.y);
        fetcher.span(&self.scan, dots, watched, &mut self.pixels)
    }
}

impl Fetcher<'_> {
    #[inline(never)]
    fn span(
        &mut self,
        scan: &Scan,
        dots: Range<usize>,
        watched: Option<Extent>,
        pixels: &mut Line<u16>,
    ) -> bool {
        dispatch!(self.level, simd => scan.fetch_span(simd, self.video, dots, watched, self.scratch, pixels))
    }
}

//! A layer on the current line.
//!
//! The manual's steps 1 and 2 are in [`mapping`], and 3 and 4 in [`settings`]. The other modules
//! apply those rules to many dots at once, and [`span`] chooses among them. A layer fetches at the
//! end of the line, or earlier if video memory that it reads is about to change.

mod decoded;
mod dot;
mod footprint;
mod mapping;
mod matrix_16bit;
mod mid_line;
mod plane_cache;
mod prefetch;
mod settings;
mod span;
mod tile_rows;

use std::ops::Range;

use fearless_simd::{Level, dispatch};
use slope7_regs::timing::WIDTH;

pub(crate) use dot::plane_sampler;
pub use dot::{LayerSample, PixelPacking};
pub(super) use footprint::Footprint;
use mapping::LineMapping;
pub use mapping::PlaneMapping;
pub(super) use mapping::uses_matrix;
pub(super) use plane_cache::PlaneCache;
pub(crate) use settings::LayerSettings;
pub(super) use span::Scratch;

use super::journal::LineRegisters;
use super::pixel::Line;
use crate::DisplayRegisters;
use crate::video::{Extent, VideoMemory};

/// Spans up to this long are fetched dot by dot.
const SHORT_SPAN: usize = 8;

/// What fetching needs besides the layer.
pub(super) struct Fetcher<'a> {
    pub level: Level,
    pub registers: LineRegisters<'a, true>,
    pub y: u32,
    pub video: &'a VideoMemory,
    pub scratch: &'a mut Scratch,
}

pub(super) struct Layer {
    pub pixels: Line<u16>,
    /// The dots before this one are in `pixels`, or are no longer needed.
    pub fetched: usize,
    number: usize,
    changes: mid_line::Changes,
    prefetch: prefetch::Prefetch,
    settings: LayerSettings,
    /// `settings` matches the registers from `CTRL` to `DEPTH`, which say what the plane is.
    plane_is_current: bool,
    /// `settings.mapping` matches the current line and the scroll, matrix and centre registers.
    mapping_is_current: bool,
}

impl Layer {
    pub fn new(number: usize) -> Self {
        let (pixels, changes, prefetch) = Default::default();
        let settings = LayerSettings::of(&DisplayRegisters::default(), number, 0);
        Self {
            pixels,
            fetched: 0,
            number,
            changes,
            prefetch,
            settings,
            plane_is_current: false,
            mapping_is_current: false,
        }
    }

    /// Discards what has been fetched from dot `x` on. The journal must be empty.
    #[inline(always)]
    pub fn restart(&mut self, x: usize) {
        (self.fetched, self.changes, self.mapping_is_current) = (x, Default::default(), false);
        (self.prefetch.end, self.prefetch.disabled_until) = (0, 0);
    }

    /// Notes a write to one of the layer's registers, which dot `x` is the first to see if a line is
    /// being drawn. `is_position` says that it is a scroll, matrix or centre register.
    #[inline(always)]
    pub fn register_written(&mut self, is_position: bool, x: Option<usize>) {
        (self.plane_is_current, self.mapping_is_current) = (self.plane_is_current & is_position, false);
        if let Some(x) = x {
            self.changes.add(x, is_position);
            self.prefetch.end = 0;
        }
    }

    /// Whether dots that are still to be fetched saw other values in the registers.
    #[inline(always)]
    pub fn has_mid_line_changes(&self) -> bool {
        self.fetched < self.changes.last
    }

    /// The layer's settings for line `y`, from the registers as they are now.
    #[inline(always)]
    fn current_settings(&mut self, registers: &DisplayRegisters, y: u32) -> &LayerSettings {
        if !(self.plane_is_current && self.mapping_is_current) {
            self.update_settings(registers, y);
        }
        &self.settings
    }

    /// The layer's settings. Their mapping may be stale.
    #[inline(always)]
    pub fn plane_settings(&mut self, registers: &DisplayRegisters) -> &LayerSettings {
        if !self.plane_is_current {
            self.update_settings(registers, 0);
            self.mapping_is_current = false;
        }
        &self.settings
    }

    fn update_settings(&mut self, registers: &DisplayRegisters, y: u32) {
        if self.plane_is_current {
            self.settings.mapping =
                LineMapping::new(|register| registers.layer(self.number, register), self.number, y);
        } else {
            self.settings = LayerSettings::of(registers, self.number, y);
        }
        (self.plane_is_current, self.mapping_is_current) = (true, true);
    }

    /// Covers all that the rest of the line can read.
    #[inline(always)]
    pub fn footprint(&mut self, registers: &DisplayRegisters, y: u32) -> Footprint {
        if !self.has_mid_line_changes() {
            self.current_settings(registers, y).footprint()
        } else if self.changes.only_position {
            self.plane_settings(registers).plane_footprint()
        } else {
            (Extent::ALL, None)
        }
    }

    /// Fetches the dots up to `end`.
    #[inline(always)]
    pub fn fetch(&mut self, fetcher: &mut Fetcher, end: usize) {
        let dots = self.fetched.max(self.prefetch.end)..end.min(WIDTH);
        if self.has_mid_line_changes() {
            self.fetch_with_changes(fetcher, dots, None);
        } else if dots.len() > SHORT_SPAN {
            self.fetch_span(fetcher, dots, None);
        } else {
            let settings = *self.current_settings(fetcher.registers.current, fetcher.y);
            for x in dots {
                self.pixels.0[x] = settings.sample(fetcher.video, x as u32).pixel;
            }
        }
        self.fetched = end;
    }

    /// Like [`Layer::fetch`], but a whole line with no write in it may come from a decoded plane. No
    /// write to video memory may be under way.
    #[inline(always)]
    pub fn fetch_to_compose(&mut self, fetcher: &mut Fetcher, planes: &mut PlaneCache, end: usize) {
        if (self.fetched, self.prefetch.end, self.changes.last, end) == (0, 0, 0, WIDTH) {
            self.current_settings(fetcher.registers.current, fetcher.y);
            if let Some(plane) =
                planes.show_line(fetcher.level, &self.settings, fetcher.video, fetcher.scratch)
            {
                plane.fetch(fetcher.level, &self.settings, 0..WIDTH, fetcher.scratch, &mut self.pixels);
                self.fetched = end;
                return;
            }
        }
        self.fetch(fetcher, end);
    }

    /// Fetches the dots up to `end` and discards any prefetched after it, as video memory is about to change.
    #[inline(always)]
    pub fn fetch_for_write(&mut self, fetcher: &mut Fetcher, end: usize) {
        if self.fetched < end {
            self.fetch(fetcher, end);
        }
        self.prefetch.end = 0;
    }

    /// Fetches up to the end of `dots`, during which `extent` is being written, unless one of them may
    /// read it. Returns whether it did.
    pub fn fetch_unless_reading(
        &mut self,
        fetcher: &mut Fetcher,
        dots: Range<usize>,
        extent: Extent,
    ) -> bool {
        // Earlier dots that have not been fetched join these if all fit in one block.
        let end = dots.end.max(self.fetched);
        self.fetch_for_write(fetcher, if end - self.fetched > span::BLOCK { dots.start } else { 0 });
        let fetch = if self.has_mid_line_changes() { Self::fetch_with_changes } else { Self::fetch_span };
        let is_clear = !fetch(self, fetcher, self.fetched..end, Some(extent));
        if is_clear {
            self.fetched = end;
        }
        is_clear
    }

    /// Writes the pixels of `dots`. Returns whether they may have read any of `watched`.
    #[inline(always)]
    fn fetch_span(&mut self, fetcher: &mut Fetcher, dots: Range<usize>, watched: Option<Extent>) -> bool {
        self.current_settings(fetcher.registers.current, fetcher.y);
        fetcher.span(&self.settings, dots, watched, &mut self.pixels)
    }
}

impl Fetcher<'_> {
    #[inline(always)]
    fn span(
        &mut self,
        settings: &LayerSettings,
        dots: Range<usize>,
        watched: Option<Extent>,
        pixels: &mut Line<u16>,
    ) -> bool {
        settings.fetch_into(self.level, self.video, dots, watched, self.scratch, pixels)
    }
}

impl LayerSettings {
    /// [`LayerSettings::fetch_span`] at the host's vector level, compiled once for all callers.
    #[inline(never)]
    pub(super) fn fetch_into(
        &self,
        level: Level,
        video: &VideoMemory,
        dots: Range<usize>,
        watched: Option<Extent>,
        scratch: &mut Scratch,
        pixels: &mut Line<u16>,
    ) -> bool {
        dispatch!(level, simd => self.fetch_span(simd, video, dots, watched, scratch, pixels))
    }
}

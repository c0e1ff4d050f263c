//! A layer on the current line. It fetches on its own, behind or ahead of the dots being composed.

mod dot;
mod scan;
mod span;

use fearless_simd::{Level, dispatch};

pub use dot::LayerSample;
pub(crate) use dot::plane_sampler;
pub(crate) use scan::Scan;
pub(super) use span::Scratch;

use super::pixel::Line;
use crate::video::{Extent, VideoMemory};

/// Spans up to this long are fetched dot by dot.
const SHORT_SPAN: usize = 8;

#[derive(Default)]
pub(super) struct Layer {
    pub pixels: Line<u16>,
    /// The dots before this one are in `pixels`, or are no longer needed.
    pub fetched: usize,
    /// Worked out when first needed, and dropped when the line or a register changes.
    pub scan: Option<Scan>,
}

impl Layer {
    /// Fetches the dots up to `end`, which must lie ahead, by `self.scan`.
    #[inline(always)]
    pub fn fetch(&mut self, level: Level, video: &VideoMemory, end: usize, scratch: &mut Scratch) {
        let dots = std::mem::replace(&mut self.fetched, end)..end;
        let Some(scan) = &self.scan else { return };
        if dots.len() <= SHORT_SPAN {
            for x in dots {
                self.pixels.0[x % 256] = scan.sample(video, x as u32).pixel;
            }
        } else {
            fetch_span(level, scan, video, dots, scratch, &mut self.pixels, None);
        }
    }

    /// Fetches the dots up to `end` too, if none of them reads `extent`. Returns whether it did.
    pub fn fetch_around(&mut self, level: Level, video: &VideoMemory, end: usize, scratch: &mut Scratch, extent: Extent) -> bool {
        let Some(scan) = &self.scan else { return false };
        let is_clear = !fetch_span(level, scan, video, self.fetched..end, scratch, &mut self.pixels, Some(extent));
        if is_clear {
            self.fetched = end;
        }
        is_clear
    }
}

#[inline(never)]
fn fetch_span(
    level: Level,
    scan: &Scan,
    video: &VideoMemory,
    dots: std::ops::Range<usize>,
    scratch: &mut Scratch,
    pixels: &mut Line<u16>,
    watched: Option<Extent>,
) -> bool {
    // The copy tells the compiler that writing the buffers cannot change it.
    dispatch!(level, simd => { *scan }.fetch_span(simd, video, dots, scratch, pixels, watched))
}

//! What the accelerator reports to an observer.

use std::ops::Range;

use crate::{Agent, DisplayRegisters, Shape};

/// One read or write on the system bus, or the blitter's read of a list word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Access {
    /// When.
    pub cycle: u64,
    /// By whom.
    pub agent: Agent,
    /// A write, not a read.
    pub is_write: bool,
    /// The bus address.
    pub address: u32,
    /// 1, 2 or 4.
    pub bytes: u8,
    /// What was read or written.
    pub value: u32,
}

/// One pixel of a shape, inside the clip rectangle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BlitPixel {
    /// The cycle of its slot.
    pub cycle: u64,
    /// The bus address of the target byte.
    pub target: u32,
    /// The bus address of the source byte, unless the shape is a fill.
    pub source: Option<u32>,
    /// What was written, unless the pixel was keyed out.
    pub value: Option<u8>,
}

/// An observer. It cannot change a run, and `()` observes nothing at no cost.
///
/// Each unit reports in its own order of time, but the blitter and the display report late: merge
/// events by their cycles.
#[allow(unused_variables)]
pub trait Probe {
    /// Whether to report [`Probe::blit_pixel`], which takes the blitter off its fast paths.
    const WANTS_PIXELS: bool = false;

    /// Whether to report what DMA does to ROM, RAM and video memory, which makes it go unit by unit.
    const WANTS_TRANSFERS: bool = true;

    /// Narrows [`Probe::WANTS_PIXELS`] to some shapes.
    fn wants_pixels_of(&self, shape: &Shape) -> bool {
        true
    }

    /// A read or write happened.
    fn access(&mut self, access: Access) {}

    /// A picture line began with these registers.
    fn line_started(&mut self, cycle: u64, line: u8, registers: &DisplayRegisters) {}

    /// Sprite `first` and all after it did not fit on the line that began in `cycle`.
    fn sprites_dropped(&mut self, cycle: u64, line: u8, first: u8) {}

    /// An HDMA channel had the bus. A turn may come in several pieces.
    fn hdma_turn(&mut self, channel: u8, cycles: Range<u64>) {}

    /// A shape's first slot. `command` is the address of its header, if it comes from a list.
    fn shape_started(&mut self, cycle: u64, shape: &Shape, command: Option<u32>) {}

    /// The first slot of a row of a shape whose pixels are wanted, with video memory as it stands then.
    fn row_started(&mut self, shape: &Shape, row: u32, video: &[u8]) {}

    /// A pixel was drawn; see [`Probe::WANTS_PIXELS`].
    fn blit_pixel(&mut self, pixel: BlitPixel) {}

    /// A shape's last slot.
    fn shape_finished(&mut self, cycle: u64) {}

    /// The last slot of a list or of a lone shape, which raises blit done.
    fn blit_done(&mut self, cycle: u64) {}
}

impl Probe for () {
    const WANTS_TRANSFERS: bool = false;
}

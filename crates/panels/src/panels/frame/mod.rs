//! The panels about one frame: its picture, and all that went into it.

mod blitter;
mod events;
mod hdma;
mod mode7;
mod picture;
mod pixel;
mod raster;
mod shape;

pub use blitter::Blitter;
pub use events::Events;
pub use hdma::Hdma;
pub use mode7::Mode7;
pub use picture::Picture;
pub use pixel::Pixel;

use slope7_debug::FrameRecord;
use slope7_regs::timing::{Beam, FRAME_CYCLES};

use crate::context::PanelContext;

/// A moment in a frame, in columns that line up.
fn line_and_dot(cycle: u64) -> String {
    let Beam { line, dot, .. } = Beam::at(cycle);
    format!("{line:3},{dot:<3}")
}

/// The line that the pointer is on in some panel, or else the one that the beam is on.
fn marked_line(context: &PanelContext, record: &FrameRecord) -> Option<u32> {
    let beam = Beam::at(context.session().cycle());
    context.shared.highlights.line.or((beam.frame == record.frame).then_some(beam.line))
}

/// Goes to `cycle`, but not to the frame's very first, where the panels would show the frame before.
fn jump_within(context: &mut PanelContext, record: &FrameRecord, cycle: u64) {
    context.transport.jump(cycle.max(record.frame * FRAME_CYCLES + 1));
}

//! Spending slots on a shape's rows, in step with the beam where that shows.

use fearless_simd::{Simd, dispatch};

use super::shape::{Geometry, ROW_SETUP, Run, Shape};
use super::{Slots, paint};
use crate::display::Display;
use crate::video::VideoMemory;
use crate::{Port, Probe};

/// A run that comes near what the beam reads is looked at again in pieces of this many slots.
const PIECE: u32 = 32;

/// Goes on from `spent` slots into row `row`. Returns where it stopped, unless the shape is done.
#[inline(always)]
pub(super) fn draw<P: Probe>(
    shape: &Shape,
    row: u32,
    spent: u32,
    slots: &mut Slots,
    video: &mut VideoMemory,
    display: &mut Display,
    probe: &mut P,
) -> Option<(u32, u32)> {
    if !(P::WANTS_PIXELS && probe.wants_pixels_of(shape)) {
        return draw_unobserved(shape, row, spent, slots, video, display);
    }
    let (geometry, port) = (Geometry::new(shape), slots.port);
    each_run(&geometry, row, spent, slots, |run, slot| {
        let readers = display.readers(geometry.extent(run));
        slot_by_slot(&geometry, run, port, slot, readers, video, display, probe);
    })
}

fn draw_unobserved(
    shape: &Shape,
    row: u32,
    spent: u32,
    slots: &mut Slots,
    video: &mut VideoMemory,
    display: &mut Display,
) -> Option<(u32, u32)> {
    dispatch!(display.level, simd => {
        let (geometry, port) = (Geometry::new(shape), slots.port);
        each_run(
            &geometry,
            row,
            spent,
            slots,
            #[inline(always)]
            |run, slot| {
                if display.readers(geometry.extent(run)) == 0 {
                    paint::run(simd, &geometry, run, video);
                } else {
                    under_the_beam(simd, shape, run, port, slot, video, display);
                }
            },
        )
    })
}

/// Hands `paint` the pixels that `slots` pay for, a row at a time, each with its first slot.
#[inline(always)]
fn each_run(
    geometry: &Geometry,
    first_row: u32,
    mut spent: u32,
    slots: &mut Slots,
    mut paint: impl FnMut(Run, u64),
) -> Option<(u32, u32)> {
    for row in first_row..geometry.rows {
        let mut run = geometry.row(row);
        let cost = ROW_SETUP + geometry.slots(run);
        let first_slot = slots.next + u64::from(ROW_SETUP.saturating_sub(spent));
        let reached = spent + slots.take(cost - spent);
        if reached < cost {
            run = geometry.split_at_slot(run, reached.saturating_sub(ROW_SETUP)).0;
        }
        if spent > ROW_SETUP {
            run = geometry.split_at_slot(run, spent - ROW_SETUP).1;
        }
        if run.count != 0 {
            paint(run, first_slot);
        }
        if reached < cost {
            return Some((row, reached));
        }
        spent = 0;
    }
    None
}

#[inline(never)]
fn under_the_beam<S: Simd>(
    simd: S,
    shape: &Shape,
    mut run: Run,
    port: Port,
    mut slot: u64,
    video: &mut VideoMemory,
    display: &mut Display,
) {
    simd.vectorize(
        #[inline(always)]
        || {
            let geometry = Geometry::new(shape);
            while run.count != 0 {
                let (piece, rest) = geometry.split_at_slot(run, PIECE);
                match display.readers(geometry.extent(piece)) {
                    0 => paint::run(simd, &geometry, piece, video),
                    readers => slot_by_slot(&geometry, piece, port, slot, readers, video, display, &mut ()),
                }
                (run, slot) = (rest, slot + u64::from(PIECE));
            }
        },
    );
}

/// Draws `run` from slot number `slot` on, letting the layers in `readers` read before each slot.
#[inline(always)]
#[allow(clippy::too_many_arguments)]
fn slot_by_slot(
    geometry: &Geometry,
    mut run: Run,
    port: Port,
    slot: u64,
    readers: u8,
    video: &mut VideoMemory,
    display: &mut Display,
    probe: &mut impl Probe,
) {
    let mut cycle = port.cycle_of(slot);
    while run.count != 0 {
        let (pixels, rest) = geometry.split_at_slot(run, 1);
        display.fetch_before(readers, cycle + 1, video);
        paint::pixel_by_pixel(geometry, pixels, video, cycle, probe);
        (run, cycle) = (rest, port.next_slot(cycle + 1));
    }
}

//! Spending slots on a shape's rows, in step with the beam where that shows.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u32x16};

use super::paint::{self, DOWN, FILL, LEFT, PIECE, Painter, RESAMPLED, RIGHT, STRAIGHT};
use super::queue::Queue;
use super::shape::{Geometry, ROW_SETUP, Run, Shape};
use super::{Slots, transpose};
use crate::Probe;
use crate::display::{Display, LOOK_AHEAD_DOTS};
use crate::lanes::counting;
use crate::video::{Extent, VideoMemory};

/// Rows are worked out this many at a time.
const BATCH: u32 = 16;

/// A row, and the slots that have been spent on it.
pub(super) type Progress = (u32, u32);

#[inline(always)]
fn batch<S: Simd>(simd: S, geometry: &Geometry, first: u32) -> Run<u32x16<S>> {
    geometry.row(counting(simd, first))
}

/// At least how many slots the pixels of the rows from `first` on take: exactly, up to `enough`.
pub(super) fn pixel_slots(level: fearless_simd::Level, shape: &Shape, first: u32, enough: u32) -> u32 {
    dispatch!(level, simd => {
        let (geometry, mut slots, mut row) = (Geometry::new(shape), 0, first);
        while row < geometry.rows && slots + (row - first) * ROW_SETUP <= enough {
            slots += geometry.slots(batch(simd, &geometry, row)).reduce_sum();
            row += BATCH;
        }
        slots
    })
}

/// A shape being drawn, with all that it touches.
pub(super) struct Drawing<'a, 'b> {
    pub shape: &'a Shape,
    pub slots: &'a mut Slots<'b>,
    pub video: &'a mut VideoMemory,
    pub display: &'a mut Display,
    pub queue: &'a mut Queue,
    pub is_unseen: bool,
}

impl Drawing<'_, '_> {
    /// Goes on from `from`. Returns where the slots ran out, unless the shape is done.
    #[inline(always)]
    pub fn draw<P: Probe>(mut self, from: Progress, probe: &mut P) -> Option<Progress> {
        if P::WANTS_PIXELS && probe.wants_pixels_of(self.shape) {
            return self.draw_observed(from, probe);
        }
        self.draw_unobserved(from)
    }

    fn draw_observed(&mut self, (first, mut spent): Progress, probe: &mut impl Probe) -> Option<Progress> {
        let geometry = Geometry::new(self.shape);
        for row in first..geometry.rows {
            let (run, slot, reached) =
                self.slots.pay_for(&geometry, geometry.row(row), std::mem::take(&mut spent));
            if run.count != 0 {
                let readers = self.display.readers(geometry.extent(run));
                slot_by_slot(&geometry, run, self.slots, slot, readers, self.video, self.display, probe);
            }
            if let Some(spent) = reached {
                return Some((row, spent));
            }
        }
        None
    }

    fn draw_unobserved(&mut self, from: Progress) -> Option<Progress> {
        let (shape, step) = (self.shape, self.shape.column_step());
        match shape.source_kind() {
            FILL => self.draw_from::<FILL>(step, from),
            STRAIGHT => self.draw_from::<STRAIGHT>(step, from),
            // Vectors pay only where they are mostly full.
            _ if shape.columns(shape.rows / 2).len() > PIECE as usize => {
                self.draw_from::<RESAMPLED>(step, from)
            }
            _ => self.draw_from::<RESAMPLED>(DOWN, from),
        }
    }

    #[inline(always)]
    fn draw_from<const SOURCE: u8>(&mut self, step: i32, from: Progress) -> Option<Progress> {
        // Each kind of shape gets a function of its own, so that its loop stays in registers.
        match step {
            RIGHT => {
                dispatch!(self.display.level, simd => self.draw_batches::<_, SOURCE, RIGHT>(simd, from))
            }
            LEFT => {
                dispatch!(self.display.level, simd => self.draw_batches::<_, SOURCE, LEFT>(simd, from))
            }
            _ => dispatch!(self.display.level, simd => self.draw_batches::<_, SOURCE, DOWN>(simd, from)),
        }
    }

    #[inline(always)]
    fn draw_batches<S: Simd, const SOURCE: u8, const STEP: i32>(
        &mut self,
        simd: S,
        (mut first, mut spent): Progress,
    ) -> Option<Progress> {
        let geometry = Geometry::new(self.shape);
        let mut painter = Painter::<S, SOURCE, STEP>::new(simd, &geometry);
        let mut needs_care = spent != 0;
        while first < geometry.rows {
            if needs_care {
                painter.flush(self.queue, self.video);
                if let Some(progress) =
                    self.draw_part::<S, SOURCE, STEP>(simd, first, std::mem::take(&mut spent))
                {
                    return Some(progress);
                }
                (first, needs_care) = (first + 1, false);
                continue;
            }
            let (runs, rows) = (batch(simd, &geometry, first), (geometry.rows - first).min(BATCH));
            let near_the_beam =
                if self.is_unseen { 0 } else { self.rows_near_the_beam(geometry.extent(runs)) };
            let easy = self.slots.pay_for_rows(geometry.slots(runs), rows, near_the_beam.trailing_zeros());
            (first, needs_care) = (first + easy, easy < rows);
            if SOURCE == STRAIGHT && STEP == DOWN && easy == BATCH {
                painter.flush(self.queue, self.video);
                if transpose::draw_rectangle(simd, &geometry, runs, self.video) {
                    continue;
                }
            }
            let [counts, targets, us, vs] =
                [runs.count.to_array(), runs.target.to_array(), runs.u.to_array(), runs.v.to_array()];
            for i in 0..easy.min(BATCH) as usize {
                painter.run(
                    Run { count: counts[i], target: targets[i], u: us[i], v: vs[i] },
                    self.queue,
                    self.video,
                );
            }
        }
        painter.flush(self.queue, self.video);
        None
    }

    /// A bit for each row that may write what the layers read on this line.
    #[inline(always)]
    fn rows_near_the_beam<S: Simd>(&mut self, rows: Extent<u32x16<S>>) -> u64 {
        let mut near = 0;
        for footprint in self.display.footprints() {
            near |= (rows.first.simd_le(footprint.last) & rows.last.simd_ge(footprint.first)).to_bitmask();
        }
        near
    }

    /// Draws as much of a row as the slots pay for, in step with the beam.
    #[inline(never)]
    fn draw_part<S: Simd, const SOURCE: u8, const STEP: i32>(
        &mut self,
        simd: S,
        row: u32,
        spent: u32,
    ) -> Option<Progress> {
        simd.vectorize(
            #[inline(always)]
            || {
                let geometry = Geometry::new(self.shape);
                let mut painter = Painter::<S, SOURCE, STEP>::new(simd, &geometry);
                let (mut run, mut slot, reached) = self.slots.pay_for(&geometry, geometry.row(row), spent);
                let is_near = run.count != 0 && self.display.readers(geometry.extent(run)) != 0;
                while run.count != 0 {
                    let length =
                        if is_near { self.slots.within_dots(slot, LOOK_AHEAD_DOTS) } else { run.count };
                    let (piece, rest) = geometry.split_at_slot(run, length);
                    let cycles = self.slots.cycle_of(slot)
                        ..self.slots.cycle_of(slot + u64::from(geometry.slots(piece)) - 1) + 1;
                    match self.display.make_way(geometry.extent(piece), cycles, self.video) {
                        0 => painter.run(piece, self.queue, self.video),
                        readers => slot_by_slot(
                            &geometry,
                            piece,
                            self.slots,
                            slot,
                            readers,
                            self.video,
                            self.display,
                            &mut (),
                        ),
                    }
                    painter.flush(self.queue, self.video);
                    (run, slot) = (rest, slot + u64::from(length));
                }
                reached.map(|spent| (row, spent))
            },
        )
    }
}

/// Draws `run` from slot number `slot` on, letting the layers in `readers` read before each slot.
#[inline(never)]
#[allow(clippy::too_many_arguments)]
fn slot_by_slot(
    geometry: &Geometry,
    mut run: Run,
    slots: &Slots,
    mut slot: u64,
    readers: u8,
    video: &mut VideoMemory,
    display: &mut Display,
    probe: &mut impl Probe,
) {
    let geometry = &geometry.clone();
    while run.count != 0 {
        let (first, mut cycles) = (slots.cycle_of(slot), 0);
        display.fetch_before(readers, first + 1, video);
        while cycles < slots.left_in_dot(first) {
            let (pixels, rest) = geometry.split_at_slot(run, 1);
            paint::pixel_by_pixel(geometry, pixels, video, first + cycles, probe);
            (run, cycles) = (rest, cycles + 1);
        }
        slot += cycles;
    }
}

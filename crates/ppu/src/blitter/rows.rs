//! Spending slots on a shape's rows.
//!
//! The manual spends 2 slots on each row and then one on each pixel, and the display sees each
//! pixel land. Here whole rows are drawn at once, 16 to a batch. Only a row in which the slots run
//! out, or one that *races* the beam by writing inside a layer's footprint, is drawn in parts.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u32x16};

use super::geometry::{Geometry, PixelRun};
use super::paint::{self, CONSECUTIVE, FILL, LEFT, Painter, RESAMPLED, RIGHT, STRIDED};
use super::queue::Queue;
use super::shape::{ROW_SETUP, Shape};
use super::{Slots, transpose};
use crate::Probe;
use crate::display::{Display, PREFETCH_DOTS};
use crate::lanes::consecutive;
use crate::video::{Extent, VideoMemory};

/// Rows are worked out this many at a time.
const BATCH: u32 = 16;

/// A row, and the slots that have been spent on it.
pub(super) type Progress = (u32, u32);

#[inline(always)]
fn batch<S: Simd>(simd: S, geometry: &Geometry, first: u32) -> PixelRun<u32x16<S>> {
    geometry.row(consecutive(simd, first))
}

/// The slots that the pixels of the rows from `first` on take. Counting may stop once it passes `enough`.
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
    pub is_off_screen: bool,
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

    /// Draws slot by slot, reporting each pixel.
    fn draw_observed(&mut self, (first, mut spent): Progress, probe: &mut impl Probe) -> Option<Progress> {
        let geometry = Geometry::new(self.shape);
        self.display.planes.invalidate(|| geometry.bounds());
        for row in first..geometry.rows {
            if spent == 0 && self.slots.next < self.slots.end {
                probe.row_started(self.shape, row, self.video.bytes());
            }
            let (run, slot, spent_so_far) =
                self.slots.spend_on_row(&geometry, geometry.row(row), std::mem::take(&mut spent));
            if run.count != 0 {
                let readers = self.display.readers(geometry.extent(run));
                slot_by_slot(&geometry, run, self.slots, slot, readers, self.video, self.display, probe);
            }
            if let Some(spent) = spent_so_far {
                return Some((row, spent));
            }
        }
        None
    }

    fn draw_unobserved(&mut self, from: Progress) -> Option<Progress> {
        let (shape, step) = (self.shape, self.shape.column_step());
        match shape.source_kind() {
            FILL => self.draw_from::<FILL>(step, from),
            CONSECUTIVE => self.draw_from::<CONSECUTIVE>(step, from),
            _ => self.draw_from::<RESAMPLED>(step, from),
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
            _ => dispatch!(self.display.level, simd => self.draw_batches::<_, SOURCE, STRIDED>(simd, from)),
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
        self.display.planes.invalidate(|| geometry.bounds());
        let mut is_partial_or_racing = spent != 0;
        while first < geometry.rows {
            if is_partial_or_racing {
                painter.flush(self.queue, self.video);
                if let Some(progress) =
                    self.draw_row_with_beam::<S, SOURCE, STEP>(simd, first, std::mem::take(&mut spent))
                {
                    return Some(progress);
                }
                (first, is_partial_or_racing) = (first + 1, false);
                continue;
            }
            let (runs, rows) = (batch(simd, &geometry, first), (geometry.rows - first).min(BATCH));
            let racing = if self.is_off_screen { 0 } else { self.racing_rows(geometry.extent(runs)) };
            let whole_rows = self.slots.spend_on_rows(geometry.slots(runs), rows, racing.trailing_zeros());
            (first, is_partial_or_racing) = (first + whole_rows, whole_rows < rows);
            if SOURCE == CONSECUTIVE && STEP == STRIDED && whole_rows == BATCH {
                painter.flush(self.queue, self.video);
                if transpose::draw_rectangle(simd, &geometry, runs, self.video) {
                    continue;
                }
            }
            let [counts, targets, us, vs] =
                [runs.count.to_array(), runs.target.to_array(), runs.u.to_array(), runs.v.to_array()];
            for i in 0..whole_rows.min(BATCH) as usize {
                painter.run(
                    PixelRun { count: counts[i], target: targets[i], u: us[i], v: vs[i] },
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
    fn racing_rows<S: Simd>(&mut self, rows: Extent<u32x16<S>>) -> u64 {
        let mut near = 0;
        for footprint in self.display.footprints() {
            near |= (rows.first.simd_le(footprint.last) & rows.last.simd_ge(footprint.first)).to_bitmask();
        }
        near
    }

    /// Draws as much of a row as the slots allow. If it races the beam, the layers fetch between its parts.
    #[inline(never)]
    fn draw_row_with_beam<S: Simd, const SOURCE: u8, const STEP: i32>(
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
                let (mut run, mut slot, spent_so_far) =
                    self.slots.spend_on_row(&geometry, geometry.row(row), spent);
                let is_racing = run.count != 0 && self.display.readers(geometry.extent(run)) != 0;
                while run.count != 0 {
                    let length =
                        if is_racing { self.slots.within_dots(slot, PREFETCH_DOTS) } else { run.count };
                    let (chunk, rest) = geometry.split_at_slot(run, length);
                    let cycles = self.slots.cycle_of(slot)
                        ..self.slots.cycle_of(slot + u64::from(geometry.slots(chunk)) - 1) + 1;
                    match self.display.prepare_for_writes(geometry.extent(chunk), cycles, self.video) {
                        0 => painter.run(chunk, self.queue, self.video),
                        readers => slot_by_slot(
                            &geometry,
                            chunk,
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
                spent_so_far.map(|spent| (row, spent))
            },
        )
    }
}

/// Draws `run` from slot number `slot` on, letting the layers in `readers` read before each slot.
#[inline(never)]
#[allow(clippy::too_many_arguments)]
fn slot_by_slot(
    geometry: &Geometry,
    mut run: PixelRun,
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

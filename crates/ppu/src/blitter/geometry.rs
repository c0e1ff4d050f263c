//! A shape's rows as runs of pixels.
//!
//! The manual tests each pixel against the clip rectangle. The pixels of a row that pass are always
//! consecutive, so here the rectangle is turned into a range of rows and a range of columns once for
//! the shape. The target address then only steps.

use std::ops::Range;

use slope7_regs::{BlitCtrl, BlitRows};

use super::shape::{ROW_SETUP, Shape};
use crate::lanes::Lanes;

/// The pixels of one row of a shape that lie inside the clip rectangle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DrawnRow {
    /// How many there are.
    pub count: u32,
    /// The first one's address before it wraps inside video memory.
    pub target: u32,
    /// The step from that address to the next one's.
    pub step: i32,
    /// The first one's source position (u, v), fixed-point and not yet masked.
    pub source: (i32, i32),
    /// The last one's.
    pub last_source: (i32, i32),
    /// The slots that the row takes, with its set-up.
    pub slots: u32,
}

impl DrawnRow {
    /// Each pixel's address before it wraps inside video memory.
    pub fn targets(self) -> impl Iterator<Item = u32> {
        (0..self.count).map(move |index| self.target.wrapping_add(index.wrapping_mul(self.step as u32)))
    }
}

impl Shape {
    /// What each row draws and costs.
    #[inline]
    pub fn drawn_rows(&self) -> impl Iterator<Item = DrawnRow> {
        let geometry = Geometry::new(self);
        (0..geometry.rows).map(move |row| {
            let first = geometry.row(row);
            let last = geometry.skip(first, first.count.saturating_sub(1));
            DrawnRow {
                count: first.count,
                target: first.target,
                step: geometry.column_step,
                source: (first.u as i32, first.v as i32),
                last_source: (last.u as i32, last.v as i32),
                slots: ROW_SETUP + geometry.slots(first),
            }
        })
    }

    /// The columns and the rows that land inside the clip rectangle, wherever the edges are.
    #[inline]
    pub fn visible_area(&self) -> (Range<i32>, Range<i32>) {
        let geometry = Geometry::new(self);
        (geometry.visible_columns, geometry.visible_rows)
    }
}

/// A shape with its clipping and orientation worked out.
#[derive(Clone)]
pub(super) struct Geometry {
    pub shape: Shape,
    pub rows: u32,
    /// Those that land inside the clip rectangle.
    pub visible_columns: Range<i32>,
    pub visible_rows: Range<i32>,
    /// The address of column 0 of row 0, and its steps.
    pub corner: u32,
    pub row_step: i32,
    pub column_step: i32,
    /// A `FILL` without `TRANSPOSE` writes all the pixels that share an aligned word in one slot.
    fills_words: bool,
}

/// Consecutive pixels of one row, or of each of several.
#[derive(Clone, Copy)]
pub(super) struct PixelRun<V = u32> {
    pub count: V,
    /// The first pixel's address, not yet wrapped, and its source position.
    pub target: V,
    pub u: V,
    pub v: V,
}

impl Geometry {
    #[inline(always)]
    pub fn new(shape: &Shape) -> Self {
        let [x, y] = shape.axes();
        let (column_step, row_step) = shape.steps();
        let row_count = BlitRows::COUNT.get(shape.rows);
        let (columns, rows) = shape.transposed(x, y);
        Self {
            shape: *shape,
            rows: row_count,
            visible_columns: columns.visible(),
            visible_rows: rows.visible().start.max(0)..rows.visible().end.min(row_count as i32),
            corner: shape.target_address(shape.position(0, 0)),
            row_step,
            column_step,
            fills_words: shape.is_fill() && !shape.mode().contains(BlitCtrl::TRANSPOSE),
        }
    }

    /// The pixels of row `row` inside the clip rectangle, which are always one run.
    #[inline(always)]
    pub fn row<V: Lanes<u32>>(&self, row: V) -> PixelRun<V> {
        let (shape, columns, rows) = (&self.shape, &self.visible_columns, &self.visible_rows);
        let (start, end) = shape.edges(row);
        let (first, end) = (
            start.signed_max(row.filled_with(columns.start as u32)),
            end.signed_min(row.filled_with(columns.end as u32)),
        );
        // Lanes cannot branch: one of the two differences is negative if the row is out of range.
        let is_clipped = (row.minus(row.filled_with(rows.start as u32))
            | row.filled_with((rows.end - 1) as u32).minus(row))
            >> 31;
        let (u, v) = shape.source_positions(first, row, start);
        PixelRun {
            count: is_clipped.if_zero(end.minus(first).signed_max(row.filled_with(0)), row.filled_with(0)),
            target: row
                .times(self.row_step as u32)
                .plus(first.times(self.column_step as u32))
                .offset(self.corner),
            u,
            v,
        }
    }

    /// How many bytes of its word come before a run's first pixel, in the direction of drawing.
    #[inline(always)]
    fn bytes_before<V: Lanes<u32>>(&self, run: PixelRun<V>) -> V {
        (run.target ^ run.target.filled_with((self.column_step >> 31) as u32)) & 3
    }

    /// The slots that the pixels of `run` take.
    #[inline(always)]
    pub fn slots<V: Lanes<u32>>(&self, run: PixelRun<V>) -> V {
        if self.fills_words {
            run.count.if_zero(run.count, self.bytes_before(run).plus(run.count).offset(3) >> 2)
        } else {
            run.count
        }
    }

    /// The pixels that the first `slots` slots of `run` draw, and the rest.
    #[inline(always)]
    pub fn split_at_slot(&self, run: PixelRun, slots: u32) -> (PixelRun, PixelRun) {
        let count = if self.fills_words { (4 * slots).saturating_sub(self.bytes_before(run)) } else { slots }
            .min(run.count);
        (PixelRun { count, ..run }, self.skip(run, count))
    }

    /// `run` without its first `count` pixels.
    #[inline(always)]
    pub fn skip(&self, run: PixelRun, count: u32) -> PixelRun {
        let after = |first: u32, step: i32| first.wrapping_add(count.wrapping_mul(step as u32));
        PixelRun {
            count: run.count - count,
            target: after(run.target, self.column_step),
            u: after(run.u, self.shape.u_col),
            v: after(run.v, self.shape.v_col),
        }
    }
}

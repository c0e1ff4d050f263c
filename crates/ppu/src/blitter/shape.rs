//! A trapezoid, and the rows that it is made of.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use slope7_regs::{BlitCtrl, BlitRows, Point, SourceMask, memory};

use crate::Rule;
use crate::lanes::Lanes;
use crate::video;

/// Slots spent before a shape's first row, and before each row's first pixel.
pub(super) const SHAPE_SETUP: u32 = 4;
pub(super) const ROW_SETUP: u32 = 2;

/// The registers `CTRL` to `V_ROW` in their order, then `OFFSET`: all that defines a shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Shape {
    pub ctrl: u32,
    pub dst: u32,
    pub dst_stride: i32,
    pub clip_min: u32,
    pub clip_max: u32,
    pub origin: u32,
    pub rows: u32,
    pub start: i32,
    pub slope: i32,
    pub end: i32,
    pub end_inc: i32,
    pub src: u32,
    pub src_stride: i32,
    pub src_mask: u32,
    pub u: i32,
    pub v: i32,
    pub u_col: i32,
    pub v_col: i32,
    pub u_row: i32,
    pub v_row: i32,
    pub offset: u32,
}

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
    /// The slots that the row takes, with its set-up.
    pub slots: u32,
}

impl Shape {
    /// The slots that a shape takes before its first row.
    pub const SETUP_SLOTS: u32 = SHAPE_SETUP;

    /// What each row draws and costs.
    #[inline]
    pub fn drawn_rows(&self) -> impl Iterator<Item = DrawnRow> {
        let geometry = Geometry::new(self);
        (0..geometry.rows).map(move |row| {
            let run = geometry.row(row);
            let (step, slots) = (geometry.column_step, ROW_SETUP + geometry.slots(run));
            DrawnRow {
                count: run.count,
                target: run.target,
                step,
                source: (run.u as i32, run.v as i32),
                slots,
            }
        })
    }

    /// The registers in the order of their offsets, then `OFFSET`.
    #[inline(always)]
    pub fn words(&self) -> &[u32; 21] {
        bytemuck::cast_ref(self)
    }

    #[inline(always)]
    pub(super) fn words_mut(&mut self) -> &mut [u32; 21] {
        bytemuck::cast_mut(self)
    }

    /// `CTRL`.
    #[inline(always)]
    pub fn mode(&self) -> BlitCtrl {
        BlitCtrl::from_bits_retain(self.ctrl)
    }

    /// The columns of row `row`, before clipping. It is empty if the edges have crossed.
    #[inline(always)]
    pub fn columns(&self, row: u32) -> Range<i32> {
        let (start, end) = self.edges(row);
        start as i32..end as i32
    }

    #[inline(always)]
    fn edges<V: Lanes<u32>>(&self, row: V) -> (V, V) {
        let start = row.times(self.slope as u32).offset(self.start as u32);
        (start.signed_shr(16), row.times(self.end_inc as u32).offset(self.end as u32).signed_shr(16))
    }

    /// Where a column of a row lands on the target, as (x, y).
    #[inline(always)]
    pub fn position(&self, column: i32, row: i32) -> (i32, i32) {
        let [x, y] = self.axes();
        let (dx, dy) = if self.mode().contains(BlitCtrl::TRANSPOSE) { (row, column) } else { (column, row) };
        (x.place(dx), y.place(dy))
    }

    #[inline(always)]
    fn axes(&self) -> [Axis; 2] {
        [(Point::X, BlitCtrl::FLIP_X), (Point::Y, BlitCtrl::FLIP_Y)].map(|(field, flip)| Axis {
            origin: field.get_signed(self.origin) + field.get_signed(self.offset),
            clip: (field.get_signed(self.clip_min), field.get_signed(self.clip_max)),
            is_flipped: self.mode().contains(flip),
        })
    }

    /// From the target address of a column to that of the next.
    #[inline(always)]
    pub(super) fn column_step(&self) -> i32 {
        self.steps().0
    }

    /// That step, and the one from row to row.
    #[inline(always)]
    fn steps(&self) -> (i32, i32) {
        let step = |flip, size: i32| if self.mode().contains(flip) { size.wrapping_neg() } else { size };
        let (across, down) = (step(BlitCtrl::FLIP_X, 1), step(BlitCtrl::FLIP_Y, self.dst_stride));
        if self.mode().contains(BlitCtrl::TRANSPOSE) { (down, across) } else { (across, down) }
    }

    /// The address and the rule that make drawing this shape a fault.
    #[inline(always)]
    pub(super) fn fault(&self) -> Option<(u32, Rule)> {
        if !memory::VIDEO.contains(self.dst) {
            return Some((self.dst, Rule::BlitTarget));
        }
        let is_bad = !self.mode().contains(BlitCtrl::FILL) && !memory::VIDEO.contains(self.src);
        is_bad.then_some((self.src, Rule::BlitSource))
    }

    /// The address of the source pixel at the fixed-point position (`u`, `v`).
    #[inline(always)]
    pub(super) fn source<V: Lanes<u32>>(&self, u: V, v: V) -> V {
        let (u, v) = (u >> 16 & SourceMask::U.get(self.src_mask), v >> 16 & SourceMask::V.get(self.src_mask));
        v.times(self.src_stride as u32).plus(u).offset(self.src) & video::MASK
    }
}

/// The target's x or y.
#[derive(Clone, Copy)]
struct Axis {
    origin: i32,
    clip: (i32, i32),
    is_flipped: bool,
}

impl Axis {
    #[inline(always)]
    fn place(self, distance: i32) -> i32 {
        self.origin.wrapping_add(if self.is_flipped { !distance } else { distance })
    }

    /// The distances from the origin that land inside the clip rectangle.
    #[inline(always)]
    fn unclipped(self) -> Range<i32> {
        let (min, max) = self.clip;
        if self.is_flipped {
            self.origin - max..self.origin - min
        } else {
            min - self.origin..max - self.origin
        }
    }
}

/// A shape with its clipping and orientation worked out.
#[derive(Clone)]
pub(super) struct Geometry {
    pub shape: Shape,
    pub rows: u32,
    pub unclipped_columns: Range<i32>,
    pub unclipped_rows: Range<i32>,
    /// The address of column 0 of row 0, and its steps.
    pub corner: u32,
    pub row_step: i32,
    pub column_step: i32,
    /// A slot writes a whole aligned word.
    is_packed: bool,
}

/// Consecutive pixels of one row, or of each of several.
#[derive(Clone, Copy)]
pub(super) struct Run<V = u32> {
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
        let is_transposed = shape.mode().contains(BlitCtrl::TRANSPOSE);
        let row_count = BlitRows::COUNT.get(shape.rows);
        let (columns, rows) = if is_transposed { (y, x) } else { (x, y) };
        Self {
            shape: *shape,
            rows: row_count,
            unclipped_columns: columns.unclipped(),
            unclipped_rows: rows.unclipped().start.max(0)..rows.unclipped().end.min(row_count as i32),
            corner: shape
                .dst
                .wrapping_add_signed(y.place(0).wrapping_mul(shape.dst_stride).wrapping_add(x.place(0))),
            row_step,
            column_step,
            is_packed: shape.mode().contains(BlitCtrl::FILL) && !is_transposed,
        }
    }

    /// The pixels of row `row` inside the clip rectangle, which are always one run.
    #[inline(always)]
    pub fn row<V: Lanes<u32>>(&self, row: V) -> Run<V> {
        let (shape, columns, rows) = (&self.shape, &self.unclipped_columns, &self.unclipped_rows);
        let (start, end) = shape.edges(row);
        let (first, end) =
            (start.signed_max(row.all(columns.start as u32)), end.signed_min(row.all(columns.end as u32)));
        let is_clipped =
            (row.minus(row.all(rows.start as u32)) | row.all((rows.end - 1) as u32).minus(row)) >> 31;
        let k = if shape.mode().contains(BlitCtrl::GRID) { first } else { first.minus(start) };
        Run {
            count: is_clipped.if_zero(end.minus(first).signed_max(row.all(0)), row.all(0)),
            target: row
                .times(self.row_step as u32)
                .plus(first.times(self.column_step as u32))
                .offset(self.corner),
            u: row.times(shape.u_row as u32).plus(k.times(shape.u_col as u32)).offset(shape.u as u32),
            v: row.times(shape.v_row as u32).plus(k.times(shape.v_col as u32)).offset(shape.v as u32),
        }
    }

    /// The bytes of its word that a packed run's first pixel leaves behind it.
    #[inline(always)]
    fn lead<V: Lanes<u32>>(&self, run: Run<V>) -> V {
        (run.target ^ run.target.all((self.column_step >> 31) as u32)) & 3
    }

    /// The slots that the pixels of `run` take.
    #[inline(always)]
    pub fn slots<V: Lanes<u32>>(&self, run: Run<V>) -> V {
        if self.is_packed {
            run.count.if_zero(run.count, self.lead(run).plus(run.count).offset(3) >> 2)
        } else {
            run.count
        }
    }

    /// The pixels that the first `slots` slots of `run` draw, and the rest.
    #[inline(always)]
    pub fn split_at_slot(&self, run: Run, slots: u32) -> (Run, Run) {
        let count =
            if self.is_packed { (4 * slots).saturating_sub(self.lead(run)) } else { slots }.min(run.count);
        (Run { count, ..run }, self.skip(run, count))
    }

    /// `run` without its first `count` pixels.
    #[inline(always)]
    pub fn skip(&self, run: Run, count: u32) -> Run {
        let after = |first: u32, step: i32| first.wrapping_add(count.wrapping_mul(step as u32));
        Run {
            count: run.count - count,
            target: after(run.target, self.column_step),
            u: after(run.u, self.shape.u_col),
            v: after(run.v, self.shape.v_col),
        }
    }
}

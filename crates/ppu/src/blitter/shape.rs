//! A shape, and the manual's rules for its rows and pixels:
//!
//! ```text
//! for row i in 0 .. ROWS:
//!     s = (START + i·SLOPE) >> 16
//!     e = (END + i·END_INC) >> 16
//!     for column c in s .. e:
//!         (dx, dy) = (i, c) if TRANSPOSE else (c, i)
//!         x = ORIGIN.x + OFFSET.x + (−1 − dx if FLIP_X else dx)
//!         y = ORIGIN.y + OFFSET.y + (−1 − dy if FLIP_Y else dy)
//!         skip the pixel if (x, y) is outside the clip rectangle
//!         k = c if GRID else c − s
//!         u = (U + i·U_ROW + k·U_COL) >> 16 & SRC_MASK.u
//!         v = (V + i·V_ROW + k·V_COL) >> 16 & SRC_MASK.v
//! ```
//!
//! [`Shape`] has each of these lines as a method. [`super::geometry`] applies them to whole rows.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use slope7_regs::{BlitCtrl, Point, SourceMask, blit, memory};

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

impl Shape {
    /// The slots that a shape takes before its first row.
    pub const SETUP_SLOTS: u32 = SHAPE_SETUP;

    /// The offsets of a shape's registers, in the order of [`Shape::words`].
    pub fn offsets() -> impl Iterator<Item = u32> {
        (blit::CTRL..=blit::V_ROW).step_by(4).chain([blit::OFFSET])
    }

    /// The place in [`Shape::words`] of the register at `offset`, if it is part of a shape.
    #[inline(always)]
    pub fn word_index(offset: u32) -> Option<usize> {
        match offset {
            blit::CTRL..=blit::V_ROW if offset.is_multiple_of(4) => Some((offset - blit::CTRL) as usize / 4),
            blit::OFFSET => Some(20),
            _ => None,
        }
    }

    /// The shape's value of the register at `offset`, if that is part of a shape.
    #[inline(always)]
    pub fn register(&self, offset: u32) -> Option<u32> {
        Self::word_index(offset).map(|index| self.words()[index])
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

    /// s and e.
    #[inline(always)]
    pub(super) fn edges<V: Lanes<u32>>(&self, row: V) -> (V, V) {
        let start = row.times(self.slope as u32).offset(self.start as u32);
        (start.signed_shr(16), row.times(self.end_inc as u32).offset(self.end as u32).signed_shr(16))
    }

    /// `ORIGIN` plus `OFFSET`.
    #[inline(always)]
    pub fn placed_at(&self) -> (i32, i32) {
        self.axes().map(|axis| axis.origin).into()
    }

    /// Where a column of a row lands on the target, as (x, y).
    #[inline(always)]
    pub fn position(&self, column: i32, row: i32) -> (i32, i32) {
        let ([x, y], (dx, dy)) = (self.axes(), self.transposed(column, row));
        (x.place(dx), y.place(dy))
    }

    /// The same for a point between pixels. Pixel (x, y) reaches from x to x + 1.
    pub fn point(&self, column: f32, row: f32) -> (f32, f32) {
        let place = |axis: Axis, distance: f32| {
            let direction = axis.place(1) - axis.place(0);
            axis.place(0) as f32 + 0.5 + direction as f32 * (distance - 0.5)
        };
        let ([x, y], (dx, dy)) = (self.axes(), self.transposed(column, row));
        (place(x, dx), place(y, dy))
    }

    /// `FLIP_X` and `FLIP_Y`.
    #[inline(always)]
    pub fn flips(&self) -> [bool; 2] {
        self.axes().map(|axis| axis.is_flipped)
    }

    /// The shape as it would be with neither flip.
    pub fn without_flips(&self) -> Self {
        Self { ctrl: (self.mode() - BlitCtrl::FLIP_X - BlitCtrl::FLIP_Y).bits(), ..*self }
    }

    /// Swaps the two with `TRANSPOSE`: from (column, row) to (x, y), or back.
    #[inline(always)]
    pub(super) fn transposed<T>(&self, first: T, second: T) -> (T, T) {
        if self.mode().contains(BlitCtrl::TRANSPOSE) { (second, first) } else { (first, second) }
    }

    #[inline(always)]
    pub(super) fn axes(&self) -> [Axis; 2] {
        [(Point::X, BlitCtrl::FLIP_X), (Point::Y, BlitCtrl::FLIP_Y)].map(|(field, flip)| Axis {
            origin: field.get_signed(self.origin) + field.get_signed(self.offset),
            clip: (field.get_signed(self.clip_min), field.get_signed(self.clip_max)),
            is_flipped: self.mode().contains(flip),
        })
    }

    /// The address of the target's pixel (`x`, `y`), before it wraps inside video memory.
    #[inline(always)]
    pub fn target_address(&self, (x, y): (i32, i32)) -> u32 {
        self.dst.wrapping_add_signed(y.wrapping_mul(self.dst_stride).wrapping_add(x))
    }

    /// From the target address of a column to that of the next.
    #[inline(always)]
    pub(super) fn column_step(&self) -> i32 {
        self.steps().0
    }

    /// That step, and the one from row to row.
    #[inline(always)]
    pub(super) fn steps(&self) -> (i32, i32) {
        let [x, y] = self.axes();
        let step = |axis: Axis, size: i32| if axis.is_flipped { size.wrapping_neg() } else { size };
        self.transposed(step(x, 1), step(y, self.dst_stride))
    }

    /// The address and the rule that make drawing this shape a fault.
    #[inline(always)]
    pub(super) fn fault(&self) -> Option<(u32, Rule)> {
        if !memory::VIDEO.contains(self.dst) {
            return Some((self.dst, Rule::BlitTarget));
        }
        let is_bad = !self.is_fill() && !memory::VIDEO.contains(self.src);
        is_bad.then_some((self.src, Rule::BlitSource))
    }

    /// Whether the source slides with the first edge, which it does without `GRID`.
    #[inline(always)]
    pub fn source_slides(&self) -> bool {
        !self.mode().contains(BlitCtrl::GRID)
    }

    /// The fixed-point source position (u, v) for a column of a row, before it is masked.
    #[inline(always)]
    pub fn source_position(&self, column: i32, row: u32) -> (i32, i32) {
        let (u, v) = self.source_positions(column as u32, row, self.edges(row).0);
        (u as i32, v as i32)
    }

    /// The same for rows whose first edges are at `start`.
    #[inline(always)]
    pub(super) fn source_positions<V: Lanes<u32>>(&self, column: V, row: V, start: V) -> (V, V) {
        let k = if self.source_slides() { column.minus(start) } else { column };
        (
            row.times(self.u_row as u32).plus(k.times(self.u_col as u32)).offset(self.u as u32),
            row.times(self.v_row as u32).plus(k.times(self.v_col as u32)).offset(self.v as u32),
        )
    }

    /// The offset in video memory of the texel at a fixed-point source position.
    #[inline(always)]
    pub fn source_offset(&self, u: i32, v: i32) -> u32 {
        self.source(u as u32, v as u32)
    }

    /// `SRC + v·SRC_STRIDE + u` after masking, wrapped inside video memory.
    #[inline(always)]
    pub(super) fn source<V: Lanes<u32>>(&self, u: V, v: V) -> V {
        let (u, v) = (u >> 16 & SourceMask::U.get(self.src_mask), v >> 16 & SourceMask::V.get(self.src_mask));
        v.times(self.src_stride as u32).plus(u).offset(self.src) & video::MASK
    }

    /// Whether the shape writes `COLOR` and reads no source.
    #[inline(always)]
    pub fn is_fill(&self) -> bool {
        self.mode().contains(BlitCtrl::FILL)
    }

    /// Whether a texel of 0 leaves the target as it was. `FILL` overrides `KEYED`.
    #[inline(always)]
    pub fn is_keyed(&self) -> bool {
        self.mode() & (BlitCtrl::KEYED | BlitCtrl::FILL) == BlitCtrl::KEYED
    }

    #[inline(always)]
    pub(super) fn color(&self) -> u8 {
        self.mode().get(BlitCtrl::COLOR) as u8
    }

    /// What a pixel whose source byte is `texel` writes, unless it is keyed out.
    #[inline(always)]
    pub fn drawn_value(&self, texel: u8) -> Option<u8> {
        drawn_value(if self.is_fill() { 0 } else { texel }, self.color(), self.is_keyed())
    }
}

/// The manual's rule for the target byte:
///
/// ```text
/// COLOR                if FILL
/// what it was          else if KEYED and t = 0
/// (t + COLOR) mod 256  otherwise
/// ```
///
/// A fill is drawn as an unkeyed copy of zeros, so that it needs no case of its own.
#[inline(always)]
pub(super) fn drawn_value(texel: u8, color: u8, is_keyed: bool) -> Option<u8> {
    (!is_keyed || texel != 0).then_some(texel.wrapping_add(color))
}

/// The target's x or y.
#[derive(Clone, Copy)]
pub(super) struct Axis {
    origin: i32,
    clip: (i32, i32),
    is_flipped: bool,
}

impl Axis {
    /// `origin + (−1 − distance if flipped else distance)`. −1 − n is `!n`.
    #[inline(always)]
    fn place(self, distance: i32) -> i32 {
        self.origin.wrapping_add(if self.is_flipped { !distance } else { distance })
    }

    /// The distances from the origin that land inside the clip rectangle.
    #[inline(always)]
    pub fn visible(self) -> Range<i32> {
        let (min, max) = self.clip;
        if self.is_flipped {
            self.origin - max..self.origin - min
        } else {
            min - self.origin..max - self.origin
        }
    }
}

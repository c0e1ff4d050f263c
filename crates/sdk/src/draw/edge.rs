//! A straight line as the blitter steps it.

use crate::Fixed;

/// Makes the blitter's rounding down find the first pixel whose centre is at or past the edge. The
/// few 65536ths short of a half also absorb the rounding of the slope.
pub(super) const TO_CENTERS: Fixed = Fixed(Fixed::HALF.0 - 4);

/// `START` and `SLOPE`, or `END` and `END_INC`.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub(super) start: Fixed,
    pub(super) slope: Fixed,
}

impl Edge {
    /// From the corner `from` on, moving by `slope` in each row.
    #[inline(always)]
    pub(super) fn sloped(from: i32, slope: Fixed) -> Self {
        Self { start: Fixed::int(from) + Fixed(slope.0 >> 1) + TO_CENTERS, slope }
    }

    /// From the corner `from` to the corner `to`, `rows` further down. Up to 176 rows it is exact.
    /// Past that a centre within 1/100 of a pixel may change sides, alike for both shapes that share it.
    #[inline(always)]
    pub(super) fn between(from: i32, to: i32, rows: i32) -> Self {
        Self::sloped(from, Fixed::int(to - from).over(rows))
    }

    /// An edge of a transposed shape, whose rows are the screen's columns. A centre on an edge that
    /// runs down to the right belongs to the shape above it, so that edge is made as a mirror image.
    #[inline(always)]
    pub(super) fn transposed(descends: bool, make: impl FnOnce(i32) -> Self) -> Self {
        let edge = make(if descends { -1 } else { 1 });
        if descends {
            Self { start: Fixed::ONE - Fixed::EPSILON - edge.start, slope: -edge.slope }
        } else {
            edge
        }
    }

    /// The same edge from `rows` further down.
    #[inline(always)]
    pub(super) fn after(self, rows: i32) -> Self {
        Self { start: self.start + self.slope * rows, ..self }
    }

    /// The same edge `columns` to the right.
    #[inline(always)]
    pub(super) fn moved(self, columns: i32) -> Self {
        Self { start: self.start + Fixed::int(columns), ..self }
    }
}

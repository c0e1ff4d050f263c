//! Shapes with upright sides: transposed trapezoids, whose rows are the screen's columns.

use super::edge::{Edge, TO_CENTERS};
use super::trapezoid::draw;
use super::{Canvas, Image, Mapping, Orientation, Paint, Trapezoid};
use crate::{Fixed, Point, Rect, Vec2};

/// One end of a wall.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct Upright {
    /// Its column.
    pub x: i32,
    /// Its upper corner's row.
    pub top: i32,
    /// Its lower corner's row.
    pub bottom: i32,
}

/// Walls: one blit each.
pub trait Walls: Canvas {
    /// `area` with its left edge in place and its top and bottom moving down by `slope` in each
    /// column: ±½ in 2:1 isometric. A texture is stretched over it, upright.
    fn iso_wall(&mut self, area: Rect, slope: Fixed, paint: Paint) {
        let top = Edge::transposed(slope > Fixed::ZERO, |sign| Edge::sloped(0, slope * sign));
        let shape =
            Trapezoid::between(area.min(), area.width, top, top.moved(area.height), Orientation::Transpose);
        draw(self, &shape, paint, |image| {
            let plain = Mapping::stretched(image, area.width, area.height);
            Mapping { per_column: plain.per_row, per_row: plain.per_column, ..plain }
        });
    }

    /// A wall of one colour in perspective. Nothing is drawn unless `left` is left of `right`, so the
    /// far side of a solid drops out by itself.
    fn wall(&mut self, left: Upright, right: Upright, color: u8) {
        let columns = right.x - left.x;
        if columns > 0 {
            let edge =
                |from, to| Edge::transposed(to > from, |sign| Edge::between(from * sign, to * sign, columns));
            let (top, bottom) = (edge(left.top, right.top), edge(left.bottom, right.bottom));
            let shape =
                Trapezoid::between(Point::new(left.x, 0), columns, top, bottom, Orientation::Transpose);
            draw(self, &shape, Paint::Color(color), |_| Mapping::SHEARED);
        }
    }

    /// Column `u` of `image`, which is under 1,024 high, stretched from `top` to `bottom` in column `x`.
    /// A row of these is a wall in true perspective.
    #[inline]
    fn wall_column(&mut self, x: i32, top: Fixed, bottom: Fixed, image: &Image, u: i32) {
        if bottom <= top {
            return;
        }
        let (start, end, orientation) = (top + TO_CENTERS, bottom + TO_CENTERS, Orientation::Transpose);
        let shape =
            Trapezoid { origin: Point::new(x, 0), rows: 1, start, end, orientation, ..Trapezoid::default() };
        // The height is rounded up, so that the last pixel never reads past the image.
        let step = Fixed((((image.height as u32) << 22) / (((bottom - top).bits() >> 10) + 1)) as i32);
        let first = Vec2::new(Fixed::int(u), step * (Fixed::ONE - start.fraction()));
        let mapping = Mapping {
            first,
            per_column: Vec2::new(Fixed::ZERO, step),
            per_row: Vec2::default(),
            grid: false,
        };
        draw(self, &shape, Paint::Texture(image), |_| mapping);
    }
}

impl<C: Canvas> Walls for C {}

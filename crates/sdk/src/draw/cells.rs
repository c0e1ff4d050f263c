//! Shapes that tile the plane, as an upper and a lower trapezoid.

use super::edge::Edge;
use super::trapezoid::draw;
use super::{Canvas, Image, Mapping, Orientation, Paint, Trapezoid};
use crate::{Fixed, Point, Rect, Vec2};

/// Hexagons and diamonds: two blits each.
pub trait Cells: Canvas {
    /// The hexagon in `area` whose level top and bottom are `inset` shorter at each end. With an even
    /// height, hexagons tile in columns `width - inset` apart, every other one half a height down.
    /// A texture is cut out of the image's top left.
    fn hexagon(&mut self, area: Rect, inset: i32, paint: Paint) {
        cell(self, area, inset, paint, |_| Mapping { grid: true, ..Mapping::SHEARED });
    }

    /// The diamond in `area`. With even sides, diamonds tile half a width and half a height apart.
    /// A texture is cut out of the image's top left.
    fn diamond(&mut self, area: Rect, paint: Paint) {
        self.hexagon(area, area.width / 2, paint);
    }

    /// The diamond in `area` as a floor tile seen from a corner: the whole of a rectangular `image`,
    /// with its top left corner at the top and its top edge running down to the right.
    fn iso_floor(&mut self, area: Rect, image: &Image) {
        cell(self, area, area.width / 2, Paint::Texture(image), |image| {
            let step = |side| Vec2::new(Fixed::ratio(image.width, side), Fixed::ratio(image.height, side));
            let (across, per_row) = (step(area.width), step(area.height));
            let per_column = Vec2::new(across.x, -across.y);
            let first = per_column * (Fixed::HALF - Fixed::int(area.width / 2)) + per_row * Fixed::HALF;
            // A centre on the edge would read just outside the image.
            Mapping { first: first + Vec2::new(NUDGE, NUDGE), per_column, per_row, grid: true }
        });
    }
}

impl<C: Canvas> Cells for C {}

/// More than the rounding of a mapping's steps can add up to, and too little to see.
pub(super) const NUDGE: Fixed = Fixed(1 << 10);

#[inline(always)]
fn cell(canvas: &mut impl Canvas, area: Rect, inset: i32, paint: Paint, texture: impl Fn(&Image) -> Mapping) {
    let mut row = 0;
    for (rows, from, to) in [(area.height / 2, inset, 0), (area.height - area.height / 2, 0, inset)] {
        if rows > 0 {
            let (left, right) =
                (Edge::between(from, to, rows), Edge::between(area.width - from, area.width - to, rows));
            let half =
                Trapezoid::between(area.min() + Point::new(0, row), rows, left, right, Orientation::Normal);
            draw(canvas, &half, paint, |image| {
                let whole = texture(image);
                Mapping { first: whole.first + whole.per_row * Fixed::int(row), ..whole }
            });
            row += rows;
        }
    }
}

//! Any triangle, as two trapezoids that meet at the height of its middle corner.

use super::cells::NUDGE;
use super::edge::Edge;
use super::trapezoid::{aim, outline, set_pair, use_color, use_image};
use super::{Canvas, Image, Mapping, Orientation, Trapezoid};
use crate::regs::blit;
use crate::{Fixed, Point, Vec2};

/// A corner of a textured polygon.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct Vertex {
    /// Where it is on the target.
    pub at: Point,
    /// The corner of the texture that lies there.
    pub texel: Point,
}

/// Triangles and convex quads, with their corners in either direction: two blits a triangle.
pub trait Polygons: Canvas {
    /// A triangle of one colour.
    #[inline]
    fn triangle(&mut self, corners: [Point; 3], color: u8) {
        let corners = from_the_top(corners, |corner| corner.y);
        aim(self);
        use_color(self, color, Orientation::Normal);
        sweep(self, corners, corners[0].winding(corners[1], corners[2]), |_, _| ());
    }

    /// A triangle with `image` mapped evenly between its corners.
    #[inline]
    fn textured_triangle(&mut self, corners: [&Vertex; 3], image: &Image) {
        let [top, middle, bottom] = from_the_top(corners, |corner| corner.at.y);
        let area = top.at.winding(middle.at, bottom.at);
        if area == 0 {
            return;
        }
        let (near, far) = (middle.at - top.at, bottom.at - top.at);
        let (to_middle, to_bottom) = (middle.texel - top.texel, bottom.texel - top.texel);
        let [per_column, per_row] =
            divide([to_middle * far.y - to_bottom * near.y, to_bottom * near.x - to_middle * far.x], area);
        let start = |texel, across: Fixed, down: Fixed| {
            Fixed::int(texel) - across * top.at.x + Fixed((across + down).0 >> 1) + NUDGE
        };
        let first = Vec2::new(
            start(top.texel.x, per_column.x, per_row.x),
            start(top.texel.y, per_column.y, per_row.y),
        );
        aim(self);
        use_image(self, image, &Mapping { first, per_column, per_row, grid: true }, Orientation::Normal);
        sweep(self, [top.at, middle.at, bottom.at], area, |canvas, rows| {
            set_pair(canvas, blit::U, first + Vec2::new(per_row.x * rows, per_row.y * rows));
        });
    }

    /// A quad of one colour.
    fn quad(&mut self, [a, b, c, d]: [Point; 4], color: u8) {
        for corner in [b, d] {
            self.triangle([a, corner, c], color);
        }
    }

    /// A quad with `image` mapped evenly over each of its two triangles.
    fn textured_quad(&mut self, [a, b, c, d]: &[Vertex; 4], image: &Image) {
        for corner in [b, d] {
            self.textured_triangle([a, corner, c], image);
        }
    }

    /// A quad that shows all of `image`, whose corners go clockwise from its top left.
    fn image_quad(&mut self, [a, b, c, d]: [Point; 4], image: &Image) {
        let vertex = |at, u, v| Vertex { at, texel: Point::new(u, v) };
        let (right, bottom) = (image.width, image.height);
        self.textured_quad(
            &[vertex(a, 0, 0), vertex(b, right, 0), vertex(c, right, bottom), vertex(d, 0, bottom)],
            image,
        );
    }
}

impl<C: Canvas> Polygons for C {}

#[inline(always)]
fn from_the_top<T: Copy>([a, b, c]: [T; 3], y: impl Fn(T) -> i32) -> [T; 3] {
    let (a, b) = if y(a) <= y(b) { (a, b) } else { (b, a) };
    if y(b) <= y(c) {
        [a, b, c]
    } else if y(a) <= y(c) {
        [a, c, b]
    } else {
        [c, a, b]
    }
}

/// Each of `sums` over `area`. One division serves all four numbers while its result has bits enough.
#[inline(always)]
fn divide([a, b]: [Point; 2], area: i32) -> [Vec2; 2] {
    if area.unsigned_abs() < 1 << 16 {
        let inverse = i64::from(i32::MAX / area);
        let over = |sum: i32| Fixed(((i64::from(sum) * inverse) >> 15) as i32);
        [Vec2::new(over(a.x), over(a.y)), Vec2::new(over(b.x), over(b.y))]
    } else {
        divide_exactly([a, b], area)
    }
}

#[cold]
fn divide_exactly(sums: [Point; 2], area: i32) -> [Vec2; 2] {
    sums.map(|sum| Vec2::new(Fixed(sum.x) / Fixed(area), Fixed(sum.y) / Fixed(area)))
}

/// Draws the two halves. `before_lower` is told how many rows the upper one had.
#[inline(always)]
fn sweep<C: Canvas>(
    canvas: &mut C,
    [top, middle, bottom]: [Point; 3],
    area: i32,
    before_lower: impl FnOnce(&mut C, i32),
) {
    if area == 0 {
        return;
    }
    let long = Edge::between(top.x, bottom.x, bottom.y - top.y);
    let half = |canvas: &mut C, long, from: Point, to: Point| {
        let (origin, rows) = (Point::new(0, from.y), to.y - from.y);
        let short = Edge::between(from.x, to.x, rows);
        if area > 0 {
            outline(canvas, &Trapezoid::between(origin, rows, long, short, Orientation::Normal));
        } else {
            outline(canvas, &Trapezoid::between(origin, rows, short, long, Orientation::Normal));
        }
    };
    if middle.y > top.y {
        half(canvas, long, top, middle);
    }
    if bottom.y > middle.y {
        before_lower(canvas, middle.y - top.y);
        half(canvas, long.after(middle.y - top.y), middle, bottom);
    }
}

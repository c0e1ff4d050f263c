//! Any triangle, as two trapezoids that meet at the height of its middle corner.

use super::cells::NUDGE;
use super::edge::Edge;
use super::trapezoid::{aim, set_pair, use_color, use_source};
use super::{Canvas, Image, Orientation};
use crate::regs::{BlitCtrl, blit};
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
    #[inline(always)]
    fn triangle(&mut self, [a, b, c]: [Point; 3], color: u8) {
        flat(self, a, b, c, color);
    }

    /// A triangle with `image`, of at most 512 by 512, mapped evenly between its corners.
    #[inline(always)]
    fn textured_triangle(&mut self, [a, b, c]: [&Vertex; 3], image: &Image) {
        textured(self, a, b, c, image);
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
    // Written out, since this CPU branches faster than it selects.
    match (y(a) <= y(b), y(b) <= y(c)) {
        (true, true) => [a, b, c],
        (true, false) if y(a) <= y(c) => [a, c, b],
        (true, false) => [c, a, b],
        (false, false) => [c, b, a],
        (false, true) if y(a) <= y(c) => [b, a, c],
        (false, true) => [b, c, a],
    }
}

/// A triangle from its top corner. The blitter's origin goes there, which saves work on every edge.
#[derive(Clone, Copy)]
struct Outline {
    origin: u32,
    to_middle: Point,
    to_bottom: Point,
    /// Twice the area; positive if the middle corner is on the right.
    area: i32,
}

impl Outline {
    #[inline(always)]
    fn new([top, middle, bottom]: [Point; 3]) -> Self {
        Self {
            origin: top.bits(),
            to_middle: middle - top,
            to_bottom: bottom - top,
            area: top.winding(middle, bottom),
        }
    }

    /// Draws the two halves, whose area must not be 0. `before` is given 0 for the upper and 1 for the lower.
    #[inline(always)]
    fn sweep<C: Canvas>(self, canvas: &mut C, before: impl Fn(&mut C, usize)) {
        if self.area > 0 {
            self.halves(canvas, [blit::START, blit::END], before);
        } else {
            self.halves(canvas, [blit::END, blit::START], before);
        }
    }

    /// `sides` are the registers of the long edge and of the two short ones; each has its slope next.
    #[inline(always)]
    fn halves<C: Canvas>(self, canvas: &mut C, sides: [u32; 2], before: impl Fn(&mut C, usize)) {
        let long = Edge::between(0, self.to_bottom.x, self.to_bottom.y);
        canvas.set(sides[0] + 4, long.slope.bits());
        // The CPU waits for the first half, but works on while the second is drawn. So the smaller goes first.
        if self.to_middle.y <= self.to_bottom.y - self.to_middle.y {
            self.half(canvas, sides, long, 0, &before);
            self.half(canvas, sides, long, 1, &before);
        } else {
            self.half(canvas, sides, long, 1, &before);
            self.half(canvas, sides, long, 0, &before);
        }
    }

    #[inline(always)]
    fn half<C: Canvas>(
        self,
        canvas: &mut C,
        [long_side, short_side]: [u32; 2],
        long: Edge,
        half: usize,
        before: impl Fn(&mut C, usize),
    ) {
        let (from, to) = [(Point::new(0, 0), self.to_middle), (self.to_middle, self.to_bottom)][half];
        if to.y == from.y {
            return;
        }
        before(canvas, half);
        canvas.set(blit::ORIGIN, self.origin.wrapping_add(Point::new(0, from.y).bits()));
        canvas.set(blit::ROWS, (to.y - from.y) as u32);
        canvas.set(long_side, long.after(from.y).start.bits());
        let short = Edge::between(from.x, to.x, to.y - from.y);
        set_pair(canvas, short_side, Vec2::new(short.start, short.slope));
        canvas.go();
    }
}

// The corners come one by one, since an array would be passed through memory.
#[inline(never)]
fn flat(canvas: &mut impl Canvas, a: Point, b: Point, c: Point, color: u8) {
    aim(canvas);
    use_color(canvas, color, Orientation::Normal);
    let outline = Outline::new(from_the_top([a, b, c], |corner| corner.y));
    if outline.area != 0 {
        outline.sweep(canvas, |_, _| ());
    }
}

#[inline(never)]
fn textured(canvas: &mut impl Canvas, a: &Vertex, b: &Vertex, c: &Vertex, image: &Image) {
    aim(canvas);
    use_source(canvas, image, BlitCtrl::GRID.bits());
    let corners @ [top, middle, bottom] = from_the_top([a, b, c], |corner| corner.at.y);
    let outline = Outline::new([top.at, middle.at, bottom.at]);
    if !(-1024..1024).contains(&outline.area) {
        large_textured(canvas, top, middle, bottom);
    } else if outline.area != 0 {
        // In a small triangle 1/area has bits enough for 32-bit products. A sliver's steps may wrap,
        // but only by whole textures.
        let inverse = (1 << 22) / outline.area;
        map_and_sweep(canvas, corners, outline, |sum| Fixed(sum.wrapping_mul(inverse) >> 6));
    }
}

#[inline(never)]
fn large_textured(canvas: &mut impl Canvas, top: &Vertex, middle: &Vertex, bottom: &Vertex) {
    let outline = Outline::new([top.at, middle.at, bottom.at]);
    let (huge, inverse) = (outline.area.unsigned_abs() >= 1 << 16, i64::from(i32::MAX / outline.area));
    map_and_sweep(canvas, [top, middle, bottom], outline, |sum| {
        if huge { Fixed(sum) / Fixed(outline.area) } else { Fixed(((i64::from(sum) * inverse) >> 15) as i32) }
    });
}

/// Each step goes to its register as soon as it is known, which keeps the rest off the stack.
#[inline(always)]
fn map_and_sweep(
    canvas: &mut impl Canvas,
    corners: [&Vertex; 3],
    outline: Outline,
    over_area: impl Fn(i32) -> Fixed,
) {
    let (near, far) = (outline.to_middle, outline.to_bottom);
    let mut starts = [[Fixed::ZERO; 2]; 2];
    // The registers for v follow those for u.
    for (axis, offset) in [(0, 0), (1, 4)] {
        let [top, middle, bottom] = corners.map(|corner| [corner.texel.x, corner.texel.y][axis]);
        let per_column = over_area((middle - top) * far.y - (bottom - top) * near.y);
        canvas.set(blit::U_COL + offset, per_column.bits());
        let per_row = over_area((bottom - top) * near.x - (middle - top) * far.x);
        canvas.set(blit::U_ROW + offset, per_row.bits());
        let first = Fixed::int(top) + Fixed((per_column + per_row).0 >> 1) + NUDGE;
        starts[axis] = [first, first + per_row * near.y];
    }
    outline
        .sweep(canvas, |canvas, half| set_pair(canvas, blit::U, Vec2::new(starts[0][half], starts[1][half])));
}

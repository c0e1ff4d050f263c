//! The shapes that are one blit of plain rows.

use super::edge::Edge;
use super::trapezoid::draw;
use super::{Canvas, Image, Mapping, Orientation, Paint, Trapezoid};
use crate::regs::BlitCtrl;
use crate::{Fixed, Point, Rect};

/// Trapezoids, parallelograms, rectangles and copies: one blit each.
pub trait Shapes: Canvas {
    /// A trapezoid. A texture's rows start at the first edge, and turn with the shape.
    fn trapezoid(&mut self, shape: &Trapezoid, paint: Paint) {
        draw(self, shape, paint, |_| Mapping::SHEARED);
    }

    /// A trapezoid with any affine mapping of `image`: all that one blit can do.
    fn mapped(&mut self, shape: &Trapezoid, image: &Image, mapping: &Mapping) {
        draw(self, shape, Paint::Texture(image), |_| *mapping);
    }

    /// `area` with its top edge in place and its sides moving right by `slope` in each row. A texture
    /// is stretched over it.
    fn parallelogram(&mut self, area: Rect, slope: Fixed, paint: Paint) {
        let left = Edge::sloped(0, slope);
        let shape =
            Trapezoid::between(area.min(), area.height, left, left.moved(area.width), Orientation::Normal);
        draw(self, &shape, paint, |image| Mapping::stretched(image, area.width, area.height));
    }

    /// A rectangle. A texture repeats from its top left corner.
    #[inline]
    fn rectangle(&mut self, area: Rect, paint: Paint) {
        draw(self, &Trapezoid::rectangle(area.min(), area.width, area.height), paint, |_| Mapping::SHEARED);
    }

    /// A rectangle of one colour, which the blitter fills four pixels at a time.
    fn fill(&mut self, area: Rect, color: u8) {
        self.rectangle(area, Paint::Color(color));
    }

    /// Fills all that may be drawn.
    fn clear(&mut self, color: u8) {
        self.fill(self.target().clip(), color);
    }

    /// `image`, with its top left corner at `corner`.
    fn copy(&mut self, corner: Point, image: &Image) {
        self.rectangle(Rect::new(corner.x, corner.y, image.width, image.height), Paint::Texture(image));
    }

    /// `image` flipped or turned in place: the result's top left corner is at `corner`.
    fn oriented(&mut self, corner: Point, image: &Image, orientation: Orientation) {
        let transposed = orientation.has(BlitCtrl::TRANSPOSE);
        let (width, height) =
            if transposed { (image.height, image.width) } else { (image.width, image.height) };
        let past = |flip, side| if orientation.has(flip) { side } else { 0 };
        let origin = corner + Point::new(past(BlitCtrl::FLIP_X, width), past(BlitCtrl::FLIP_Y, height));
        let shape = Trapezoid { orientation, ..Trapezoid::rectangle(origin, image.width, image.height) };
        draw(self, &shape, Paint::Texture(image), |_| Mapping::SHEARED);
    }

    /// `image` stretched over `area`.
    fn scale(&mut self, area: Rect, image: &Image) {
        let shape = Trapezoid::rectangle(area.min(), area.width, area.height);
        draw(self, &shape, Paint::Texture(image), |image| Mapping::stretched(image, area.width, area.height));
    }

    /// `image` as [`copy`](Self::copy) would place it, but leaning right by `lean` for each row above
    /// its foot, like grass in the wind.
    fn shear(&mut self, corner: Point, image: &Image, lean: Fixed) {
        let left = Edge::sloped(0, -lean).after(-image.height);
        let shape =
            Trapezoid::between(corner, image.height, left, left.moved(image.width), Orientation::Normal);
        draw(self, &shape, Paint::Texture(image), |_| Mapping::SHEARED);
    }
}

impl<C: Canvas> Shapes for C {}

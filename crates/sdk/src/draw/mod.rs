//! The blitter's shapes.
//!
//! Every shape sets every register that it depends on, so shapes may be drawn in any order. A pixel
//! belongs to a shape when its centre does, and a centre on an edge belongs to the shape on its right
//! or, on a level edge, below it. So shapes that share an edge leave no gap and no overlap.

mod cells;
mod edge;
mod image;
mod list;
mod polygons;
mod shapes;
mod trapezoid;
mod walls;

pub use cells::Cells;
pub use image::{Image, Target};
pub use list::BlitList;
pub use polygons::{Polygons, Vertex};
pub use shapes::Shapes;
pub use trapezoid::{Mapping, Orientation, Paint, Trapezoid};
pub use walls::{Upright, Walls};

/// Where shapes go: a [`Target`] draws them now, and a [`BlitList`] keeps them for later. The shapes
/// themselves are in [`Shapes`], [`Cells`], [`Walls`] and [`Polygons`].
pub trait Canvas: Sized {
    /// The pixels that shapes land on.
    fn target(&self) -> &Target;
    /// Sets a blitter register, given by its offset.
    fn set(&mut self, register: u32, value: u32);
    /// Draws the shape that the registers describe.
    fn go(&mut self);
}

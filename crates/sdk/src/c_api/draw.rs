//! The blitter's shapes.

use super::screen::screen;
use crate::draw::*;
use crate::{Fixed, Point, Rect};

/// Where shapes go: onto a target now, or into a list for later.
#[repr(C)]
pub struct Surface<'a> {
    /// The pixels that shapes land on, if there is no list.
    target: Target,
    /// The list that keeps them, or null.
    list: Option<&'a mut BlitList>,
}

/// Calls a shape on whichever canvas the surface has.
macro_rules! draw {
    ($surface:ident.$shape:ident($($argument:expr),*)) => {
        match &mut $surface.list {
            None => $surface.target.$shape($($argument),*),
            Some(list) => list.$shape($($argument),*),
        }
    };
}

/// The page of the screen's bitmap that the next frame will show.
#[unsafe(no_mangle)]
pub extern "C" fn s7_canvas() -> Surface<'static> {
    Surface { target: screen().canvas(), list: None }
}

/// An image as something to draw into.
#[unsafe(no_mangle)]
pub extern "C" fn s7_image_canvas(image: &Image) -> Surface<'static> {
    Surface { target: image.target(), list: None }
}

/// Narrows what may be drawn.
#[unsafe(no_mangle)]
pub extern "C" fn s7_clip(canvas: &mut Surface, x: i32, y: i32, width: i32, height: i32) {
    canvas.target = canvas.target.clipped(Rect::new(x, y, width, height));
}

/// An empty blit list with room for `bytes` of shapes, each of at most 84.
#[unsafe(no_mangle)]
pub extern "C" fn s7_list_new(bytes: u32) -> BlitList {
    BlitList::new(bytes)
}

/// A list as something to draw into.
#[unsafe(no_mangle)]
pub extern "C" fn s7_list_canvas(list: &mut BlitList) -> Surface<'_> {
    Surface { target: *list.target(), list: Some(list) }
}

/// Empties a list, once the blitter is done with it.
#[unsafe(no_mangle)]
pub extern "C" fn s7_list_reset(list: &mut BlitList) {
    list.reset();
}

/// Starts drawing a list onto a canvas that is not itself a list, moved by (x, y).
#[unsafe(no_mangle)]
pub extern "C" fn s7_list_run(list: &BlitList, canvas: &Surface, x: i32, y: i32) {
    list.run(&canvas.target, Point::new(x, y));
}

/// A trapezoid. A texture's rows start at the first edge.
#[unsafe(no_mangle)]
pub extern "C" fn s7_trapezoid(canvas: &mut Surface, shape: &Trapezoid, paint: Paint) {
    draw!(canvas.trapezoid(shape, paint));
}

/// A trapezoid with any affine mapping of an image.
#[unsafe(no_mangle)]
pub extern "C" fn s7_mapped(canvas: &mut Surface, shape: &Trapezoid, image: &Image, mapping: &Mapping) {
    draw!(canvas.mapped(shape, image, mapping));
}

/// A rectangle whose sides move right by `slope` in each row. A texture is stretched over it.
#[unsafe(no_mangle)]
pub extern "C" fn s7_parallelogram(
    canvas: &mut Surface,
    x: i32,
    y: i32,
    width: i32,
    height: i32,
    slope: Fixed,
    paint: Paint,
) {
    draw!(canvas.parallelogram(Rect::new(x, y, width, height), slope, paint));
}

/// A rectangle. A texture repeats from its top left corner.
#[unsafe(no_mangle)]
pub extern "C" fn s7_rectangle(canvas: &mut Surface, x: i32, y: i32, width: i32, height: i32, paint: Paint) {
    draw!(canvas.rectangle(Rect::new(x, y, width, height), paint));
}

/// A rectangle of one colour.
#[unsafe(no_mangle)]
pub extern "C" fn s7_fill(canvas: &mut Surface, x: i32, y: i32, width: i32, height: i32, color: u8) {
    draw!(canvas.fill(Rect::new(x, y, width, height), color));
}

/// Fills all that may be drawn.
#[unsafe(no_mangle)]
pub extern "C" fn s7_clear(canvas: &mut Surface, color: u8) {
    draw!(canvas.clear(color));
}

/// An image, with its top left corner at (x, y).
#[unsafe(no_mangle)]
pub extern "C" fn s7_copy(canvas: &mut Surface, x: i32, y: i32, image: &Image) {
    draw!(canvas.copy(Point::new(x, y), image));
}

/// An image flipped or turned in place.
#[unsafe(no_mangle)]
pub extern "C" fn s7_oriented(canvas: &mut Surface, x: i32, y: i32, image: &Image, orientation: Orientation) {
    draw!(canvas.oriented(Point::new(x, y), image, orientation));
}

/// An image stretched over a rectangle.
#[unsafe(no_mangle)]
pub extern "C" fn s7_scale(canvas: &mut Surface, x: i32, y: i32, width: i32, height: i32, image: &Image) {
    draw!(canvas.scale(Rect::new(x, y, width, height), image));
}

/// An image leaning right by `lean` for each row above its foot.
#[unsafe(no_mangle)]
pub extern "C" fn s7_shear(canvas: &mut Surface, x: i32, y: i32, image: &Image, lean: Fixed) {
    draw!(canvas.shear(Point::new(x, y), image, lean));
}

/// The hexagon in a rectangle, with its level top and bottom `inset` shorter at each end.
#[unsafe(no_mangle)]
pub extern "C" fn s7_hexagon(
    canvas: &mut Surface,
    x: i32,
    y: i32,
    width: i32,
    height: i32,
    inset: i32,
    paint: Paint,
) {
    draw!(canvas.hexagon(Rect::new(x, y, width, height), inset, paint));
}

/// The diamond in a rectangle. A texture is cut out of the image's top left.
#[unsafe(no_mangle)]
pub extern "C" fn s7_diamond(canvas: &mut Surface, x: i32, y: i32, width: i32, height: i32, paint: Paint) {
    draw!(canvas.diamond(Rect::new(x, y, width, height), paint));
}

/// The diamond in a rectangle, showing all of an image as a floor tile seen from a corner.
#[unsafe(no_mangle)]
pub extern "C" fn s7_iso_floor(canvas: &mut Surface, x: i32, y: i32, width: i32, height: i32, image: &Image) {
    draw!(canvas.iso_floor(Rect::new(x, y, width, height), image));
}

/// A rectangle whose top and bottom move down by `slope` in each column. A texture is stretched over it.
#[unsafe(no_mangle)]
pub extern "C" fn s7_iso_wall(
    canvas: &mut Surface,
    x: i32,
    y: i32,
    width: i32,
    height: i32,
    slope: Fixed,
    paint: Paint,
) {
    draw!(canvas.iso_wall(Rect::new(x, y, width, height), slope, paint));
}

/// A wall of one colour in perspective, drawn only if `left` is left of `right`.
#[unsafe(no_mangle)]
pub extern "C" fn s7_wall(canvas: &mut Surface, left: &Upright, right: &Upright, color: u8) {
    draw!(canvas.wall(*left, *right, color));
}

/// Column `u` of an image, stretched from `top` to `bottom` in column `x`.
#[unsafe(no_mangle)]
pub extern "C" fn s7_wall_column(
    canvas: &mut Surface,
    x: i32,
    top: Fixed,
    bottom: Fixed,
    image: &Image,
    u: i32,
) {
    draw!(canvas.wall_column(x, top, bottom, image, u));
}

/// A triangle of one colour.
#[unsafe(no_mangle)]
pub extern "C" fn s7_triangle(canvas: &mut Surface, a: Point, b: Point, c: Point, color: u8) {
    draw!(canvas.triangle([a, b, c], color));
}

/// A triangle with an image mapped evenly between its corners.
#[unsafe(no_mangle)]
pub extern "C" fn s7_textured_triangle(
    canvas: &mut Surface,
    a: &Vertex,
    b: &Vertex,
    c: &Vertex,
    image: &Image,
) {
    draw!(canvas.textured_triangle([a, b, c], image));
}

/// A convex quad of one colour, from four corners.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn s7_quad(canvas: &mut Surface, corners: *const Point, color: u8) {
    draw!(canvas.quad(unsafe { *corners.cast() }, color));
}

/// A convex textured quad, from four corners.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn s7_textured_quad(canvas: &mut Surface, corners: *const Vertex, image: &Image) {
    draw!(canvas.textured_quad(unsafe { &*corners.cast() }, image));
}

/// A convex quad that shows all of an image, from four corners clockwise from its top left.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn s7_image_quad(canvas: &mut Surface, corners: *const Point, image: &Image) {
    draw!(canvas.image_quad(unsafe { *corners.cast() }, image));
}

/// Draws the scene's triangles, the nearer over the further.
#[unsafe(no_mangle)]
pub extern "C" fn s7_scene_draw(canvas: &mut Surface) {
    for triangle in super::space::scene().sorted() {
        draw!(canvas.triangle(triangle.corners(), triangle.color));
    }
}

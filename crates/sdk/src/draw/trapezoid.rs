//! The one shape that the blitter knows, and how it is painted.

use super::edge::Edge;
use super::{Canvas, Image};
use crate::regs::{BlitCtrl, blit};
use crate::{Fixed, Point, Vec2};

/// The eight ways to lay a shape down. Each value is the blitter's flags for it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(u32)]
pub enum Orientation {
    /// As it is.
    #[default]
    Normal = 0,
    /// Mirrored left to right.
    FlipX = 4,
    /// Mirrored top to bottom.
    FlipY = 8,
    /// Turned by half.
    Turn180 = 12,
    /// Mirrored in the diagonal from the top left: rows become columns.
    Transpose = 16,
    /// Turned clockwise by a quarter.
    Turn90 = 20,
    /// Turned clockwise by three quarters.
    Turn270 = 24,
    /// Mirrored in the diagonal from the top right.
    AntiTranspose = 28,
}

impl Orientation {
    /// The four turns, then the mirror image of each.
    pub const ALL: [Self; 8] = {
        use Orientation::*;
        [Normal, Turn90, Turn180, Turn270, FlipX, Transpose, FlipY, AntiTranspose]
    };

    #[inline(always)]
    pub(super) const fn has(self, flag: BlitCtrl) -> bool {
        self as u32 & flag.bits() != 0
    }
}

/// What a shape is filled with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C, u32)]
pub enum Paint<'a> {
    /// One palette index.
    Color(u8),
    /// An image, with sides that are powers of two, repeated from the target's pixel (0, 0). It stays
    /// put, so it runs on from one shape into the next.
    Pattern(&'a Image),
    /// An image that is fixed to the shape. Each shape says how.
    Texture(&'a Image),
}

/// Rows of pixels between two straight edges, in the blitter's own terms: row i has the columns from
/// ⌊start + i·slope⌋ up to, but not including, ⌊end + i·end_slope⌋.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct Trapezoid {
    /// Where row 0 and column 0 meet. Flips mirror about this corner.
    pub origin: Point,
    /// How many rows; none if negative.
    pub rows: i32,
    /// The first edge in row 0.
    pub start: Fixed,
    /// Its step per row.
    pub slope: Fixed,
    /// The second edge in row 0.
    pub end: Fixed,
    /// Its step per row.
    pub end_slope: Fixed,
    /// Which way the rows and columns run.
    pub orientation: Orientation,
}

impl Trapezoid {
    #[inline(always)]
    pub(super) fn between(
        origin: Point,
        rows: i32,
        first: Edge,
        second: Edge,
        orientation: Orientation,
    ) -> Self {
        let (start, slope, end, end_slope) = (first.start, first.slope, second.start, second.slope);
        Self { origin, rows, start, slope, end, end_slope, orientation }
    }

    #[inline(always)]
    pub(super) fn rectangle(origin: Point, width: i32, rows: i32) -> Self {
        Self { origin, rows, end: Fixed::int(width.max(0)), ..Self::default() }
    }
}

/// Which source pixel each pixel of a shape shows: first + column·per_column + row·per_row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct Mapping {
    /// The source position in row 0 and column 0.
    pub first: Vec2,
    /// Its step per column.
    pub per_column: Vec2,
    /// Its step per row.
    pub per_row: Vec2,
    /// Columns count from the origin, so that the edges cut the shape out of the source. Otherwise
    /// they count from the first edge, which shears the source.
    pub grid: bool,
}

impl Mapping {
    /// Pixel for pixel, with each row starting at the first edge.
    pub const SHEARED: Self =
        Self { first: Vec2::int(0, 0), per_column: Vec2::int(1, 0), per_row: Vec2::int(0, 1), grid: false };

    /// Stretches `image` over `columns` by `rows`, taking the source pixel under each centre.
    #[inline]
    pub fn stretched(image: &Image, columns: i32, rows: i32) -> Self {
        let (across, down) = (Fixed::ratio(image.width, columns), Fixed::ratio(image.height, rows));
        let (per_column, per_row) = (Vec2::new(across, Fixed::ZERO), Vec2::new(Fixed::ZERO, down));
        Self { first: Vec2::new(across / 2, down / 2), per_column, per_row, grid: false }
    }

    /// Gives each pixel its own position on the target.
    fn pattern(shape: &Trapezoid) -> Self {
        // A multiple of every pattern's size, which keeps positions positive.
        const LAPS: i32 = 1 << 14;
        let [flip_x, flip_y] =
            [BlitCtrl::FLIP_X, BlitCtrl::FLIP_Y].map(|flag| i32::from(shape.orientation.has(flag)));
        let first = Vec2::int(shape.origin.x - flip_x + LAPS, shape.origin.y - flip_y + LAPS);
        let (x, y) = (Vec2::int(1 - 2 * flip_x, 0), Vec2::int(0, 1 - 2 * flip_y));
        let (per_column, per_row) = if shape.orientation.has(BlitCtrl::TRANSPOSE) { (y, x) } else { (x, y) };
        Self { first, per_column, per_row, grid: true }
    }
}

/// Draws `shape`. `texture` is asked for a mapping only if the paint needs one.
#[inline(always)]
pub(super) fn draw(
    canvas: &mut impl Canvas,
    shape: &Trapezoid,
    paint: Paint,
    texture: impl FnOnce(&Image) -> Mapping,
) {
    if shape.rows <= 0 {
        return;
    }
    aim(canvas);
    match paint {
        Paint::Color(color) => use_color(canvas, color, shape.orientation),
        Paint::Pattern(image) => use_image(canvas, image, &Mapping::pattern(shape), shape.orientation),
        Paint::Texture(image) => use_image(canvas, image, &texture(image), shape.orientation),
    }
    canvas.set(blit::ORIGIN, shape.origin.bits());
    canvas.set(blit::ROWS, shape.rows as u32);
    set_pair(canvas, blit::START, Vec2::new(shape.start, shape.slope));
    set_pair(canvas, blit::END, Vec2::new(shape.end, shape.end_slope));
    canvas.go();
}

#[inline(always)]
pub(super) fn aim(canvas: &mut impl Canvas) {
    let target = *canvas.target();
    canvas.set(blit::DST, target.address);
    canvas.set(blit::DST_STRIDE, target.stride as u32);
    canvas.set(blit::CLIP_MIN, target.clip_min);
    canvas.set(blit::CLIP_MAX, target.clip_max);
    canvas.set(blit::OFFSET, 0);
}

#[inline(always)]
pub(super) fn use_color(canvas: &mut impl Canvas, color: u8, orientation: Orientation) {
    canvas.set(blit::CTRL, BlitCtrl::FILL.with(BlitCtrl::COLOR, color.into()).bits() | orientation as u32);
}

#[inline(always)]
pub(super) fn use_source(canvas: &mut impl Canvas, image: &Image, flags: u32) {
    canvas.set(blit::CTRL, image.mode | flags);
    canvas.set(blit::SRC, image.address);
    canvas.set(blit::SRC_STRIDE, image.stride as u32);
    canvas.set(blit::SRC_MASK, image.mask);
}

#[inline(always)]
fn use_image(canvas: &mut impl Canvas, image: &Image, mapping: &Mapping, orientation: Orientation) {
    let grid = if mapping.grid { BlitCtrl::GRID.bits() } else { 0 };
    use_source(canvas, image, grid | orientation as u32);
    set_pair(canvas, blit::U, mapping.first);
    set_pair(canvas, blit::U_COL, mapping.per_column);
    set_pair(canvas, blit::U_ROW, mapping.per_row);
}

/// Sets a register and the one after it: u and v, or an edge and its slope.
#[inline(always)]
pub(super) fn set_pair(canvas: &mut impl Canvas, register: u32, pair: Vec2) {
    canvas.set(register, pair.x.bits());
    canvas.set(register + 4, pair.y.bits());
}

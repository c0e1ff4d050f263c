//! Positions and rectangles. x grows to the right and y downward.

use crate::fixed::{assign_operators, operators};
use crate::{Angle, Fixed, HEIGHT, WIDTH};
use core::ops::{Add, AddAssign, Mul, Neg, Sub, SubAssign};

/// A corner between pixels: pixel (x, y) lies to its lower right. Shapes take ±8191.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct Point {
    /// The column.
    pub x: i32,
    /// The row.
    pub y: i32,
}

impl Point {
    /// The middle of the picture.
    pub const CENTER: Self = Self::new(WIDTH / 2, HEIGHT / 2);

    /// The point (x, y).
    #[inline(always)]
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The point as a register or a sprite holds it.
    #[inline(always)]
    pub const fn bits(self) -> u32 {
        (self.y << 16 | self.x & 0xFFFF) as u32
    }

    /// Twice the area of the triangle from here through `b` and `c`: positive if they run clockwise
    /// on the screen, as the faces of a solid do that can be seen.
    #[inline(always)]
    pub const fn winding(self, b: Self, c: Self) -> i32 {
        (b.x - self.x) * (c.y - self.y) - (c.x - self.x) * (b.y - self.y)
    }
}

/// A position or direction with fractions, such as a place on a Mode 7 plane.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct Vec2 {
    /// To the right.
    pub x: Fixed,
    /// Downward.
    pub y: Fixed,
}

impl Vec2 {
    /// The vector (x, y).
    #[inline(always)]
    pub const fn new(x: Fixed, y: Fixed) -> Self {
        Self { x, y }
    }

    /// A vector of whole numbers.
    #[inline(always)]
    pub const fn int(x: i32, y: i32) -> Self {
        Self::new(Fixed::int(x), Fixed::int(y))
    }

    /// One step toward `heading`: 0 is up the map, and a quarter turn is to the right.
    pub fn toward(heading: Angle) -> Self {
        Self::new(heading.sin(), -heading.cos())
    }

    /// This vector turned clockwise by a quarter.
    #[inline(always)]
    pub fn right(self) -> Self {
        Self::new(-self.y, self.x)
    }

    /// This vector turned clockwise.
    pub fn rotated(self, angle: Angle) -> Self {
        self * angle.cos() + self.right() * angle.sin()
    }

    /// The dot product.
    #[inline(always)]
    pub fn dot(self, other: Self) -> Fixed {
        Fixed::dot([self.x, self.y], [other.x, other.y])
    }

    /// The nearest point.
    #[inline(always)]
    pub const fn round(self) -> Point {
        Point::new(self.x.round(), self.y.round())
    }
}

macro_rules! pair {
    ($type:ty, $scalar:ty) => {
        operators! { $type:
            Add<Self>::add(self, other) => Self::new(self.x + other.x, self.y + other.y);
            Sub<Self>::sub(self, other) => Self::new(self.x - other.x, self.y - other.y);
            Neg::neg(self) => Self::new(-self.x, -self.y);
            Mul<$scalar>::mul(self, times) => Self::new(self.x * times, self.y * times);
        }
        assign_operators!($type);
    };
}

pair!(Point, i32);
pair!(Vec2, Fixed);

/// A rectangle of pixels. One with no positive width or height is empty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct Rect {
    /// The first column.
    pub x: i32,
    /// The first row.
    pub y: i32,
    /// How many columns.
    pub width: i32,
    /// How many rows.
    pub height: i32,
}

impl Rect {
    /// The whole picture.
    pub const SCREEN: Self = Self::new(0, 0, WIDTH, HEIGHT);

    /// The rectangle whose top left pixel is (x, y).
    #[inline(always)]
    pub const fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self { x, y, width, height }
    }

    /// The top left corner.
    #[inline(always)]
    pub const fn min(self) -> Point {
        Point::new(self.x, self.y)
    }

    /// The bottom right corner.
    #[inline(always)]
    pub const fn max(self) -> Point {
        Point::new(self.x + self.width, self.y + self.height)
    }

    /// What the two have in common.
    pub fn intersection(self, other: Self) -> Self {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let (a, b) = (self.max(), other.max());
        Self::new(x, y, (a.x.min(b.x) - x).max(0), (a.y.min(b.y) - y).max(0))
    }
}

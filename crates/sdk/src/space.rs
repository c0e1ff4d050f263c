//! Vectors and matrices in three dimensions. x is to the right, y downward and z away from the eye.

use core::ops::{Add, AddAssign, Mul, Neg, Sub, SubAssign};

use crate::fixed::{assign_operators, operators};
use crate::{Angle, Fixed};

/// A position or direction in space.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct Vec3 {
    /// To the right.
    pub x: Fixed,
    /// Downward.
    pub y: Fixed,
    /// Away from the eye.
    pub z: Fixed,
}

impl Vec3 {
    /// The origin.
    pub const ZERO: Self = Self::int(0, 0, 0);

    /// The vector (x, y, z).
    #[inline(always)]
    pub const fn new(x: Fixed, y: Fixed, z: Fixed) -> Self {
        Self { x, y, z }
    }

    /// A vector of whole numbers.
    #[inline(always)]
    pub const fn int(x: i32, y: i32, z: i32) -> Self {
        Self::new(Fixed::int(x), Fixed::int(y), Fixed::int(z))
    }

    /// The dot product.
    #[inline(always)]
    pub fn dot(self, other: Self) -> Fixed {
        Fixed::dot([self.x, self.y, self.z], [other.x, other.y, other.z])
    }

    /// The cross product.
    pub fn cross(self, other: Self) -> Self {
        let (a, b) = (self, other);
        Self::new(
            Fixed::dot([a.y, -a.z], [b.z, b.y]),
            Fixed::dot([a.z, -a.x], [b.x, b.z]),
            Fixed::dot([a.x, -a.y], [b.y, b.x]),
        )
    }

    /// The length, which saturates. Its square need not fit a [`Fixed`].
    pub fn length(self) -> Fixed {
        let squares = [self.x, self.y, self.z].map(|part| u64::from(part.0.unsigned_abs()).pow(2));
        Fixed(squares.iter().sum::<u64>().isqrt().min(i32::MAX as u64) as i32)
    }

    /// The same direction at a length of 1; zero stays zero.
    pub fn normalized(self) -> Self {
        match self.length() {
            Fixed::ZERO => self,
            length => Self::new(self.x / length, self.y / length, self.z / length),
        }
    }
}

operators! { Vec3:
    Add<Self>::add(self, other) => Self::new(self.x + other.x, self.y + other.y, self.z + other.z);
    Sub<Self>::sub(self, other) => Self::new(self.x - other.x, self.y - other.y, self.z - other.z);
    Neg::neg(self) => Self::new(-self.x, -self.y, -self.z);
    Mul<Fixed>::mul(self, times) => Self::new(self.x * times, self.y * times, self.z * times);
}
assign_operators!(Vec3);

/// Turns and scales vectors. In `a * b`, `b` acts first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct Matrix3 {
    /// Each gives one coordinate of the result.
    pub rows: [Vec3; 3],
}

impl Matrix3 {
    /// Changes nothing.
    pub const IDENTITY: Self = Self::scaling(Fixed::ONE);

    /// Makes everything `factor` times as large.
    pub const fn scaling(factor: Fixed) -> Self {
        let zero = Fixed::ZERO;
        Self {
            rows: [
                Vec3::new(factor, zero, zero),
                Vec3::new(zero, factor, zero),
                Vec3::new(zero, zero, factor),
            ],
        }
    }

    /// Pitch: turns y toward z, which lifts the nose of what looks along z.
    pub fn rotation_x(angle: Angle) -> Self {
        let (sin, cos, zero) = (angle.sin(), angle.cos(), Fixed::ZERO);
        Self { rows: [Vec3::int(1, 0, 0), Vec3::new(zero, cos, -sin), Vec3::new(zero, sin, cos)] }
    }

    /// Yaw: turns z toward x, to the right.
    pub fn rotation_y(angle: Angle) -> Self {
        let (sin, cos, zero) = (angle.sin(), angle.cos(), Fixed::ZERO);
        Self { rows: [Vec3::new(cos, zero, sin), Vec3::int(0, 1, 0), Vec3::new(-sin, zero, cos)] }
    }

    /// Roll: turns x toward y, clockwise on the screen.
    pub fn rotation_z(angle: Angle) -> Self {
        let (sin, cos, zero) = (angle.sin(), angle.cos(), Fixed::ZERO);
        Self { rows: [Vec3::new(cos, -sin, zero), Vec3::new(sin, cos, zero), Vec3::int(0, 0, 1)] }
    }

    /// Rolls, then pitches, then yaws, as an aircraft's attitude is given.
    pub fn rotation(yaw: Angle, pitch: Angle, roll: Angle) -> Self {
        Self::rotation_y(yaw) * Self::rotation_x(pitch) * Self::rotation_z(roll)
    }

    /// Rows and columns swapped, which undoes a rotation.
    pub fn transposed(&self) -> Self {
        let [a, b, c] = self.rows;
        Self { rows: [Vec3::new(a.x, b.x, c.x), Vec3::new(a.y, b.y, c.y), Vec3::new(a.z, b.z, c.z)] }
    }
}

impl Mul<Vec3> for Matrix3 {
    type Output = Vec3;

    #[inline(always)]
    fn mul(self, vector: Vec3) -> Vec3 {
        Vec3::new(self.rows[0].dot(vector), self.rows[1].dot(vector), self.rows[2].dot(vector))
    }
}

impl Mul for Matrix3 {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        let columns = other.transposed();
        Self { rows: self.rows.map(|row| columns * row) }
    }
}

/// Where something is and which way it faces: a matrix, and then a move. In `a * b`, `b` acts first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct Transform {
    /// Turns and scales it about its own origin.
    pub matrix: Matrix3,
    /// Where that origin goes.
    pub position: Vec3,
}

impl Transform {
    /// Changes nothing.
    pub const IDENTITY: Self = Self::new(Matrix3::IDENTITY, Vec3::ZERO);

    /// Turned by `matrix`, at `position`.
    pub const fn new(matrix: Matrix3, position: Vec3) -> Self {
        Self { matrix, position }
    }

    /// What undoes it, if its matrix is a rotation.
    pub fn inverse(&self) -> Self {
        let matrix = self.matrix.transposed();
        Self::new(matrix, -(matrix * self.position))
    }
}

impl Mul<Vec3> for Transform {
    type Output = Vec3;

    #[inline(always)]
    fn mul(self, point: Vec3) -> Vec3 {
        self.matrix * point + self.position
    }
}

impl Mul for Transform {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        Self::new(self.matrix * other.matrix, self * other.position)
    }
}

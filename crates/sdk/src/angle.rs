//! Angles and their sines.

use crate::fixed::{Fixed, fx, quantity};
use core::ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};

/// An angle in 65536ths of a turn, clockwise on the screen. Whole turns make no difference.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[repr(transparent)]
pub struct Angle(pub i32);

quantity!(Angle);

const STEPS: usize = 1024;

/// A whole wave, since folding a quarter would add half to the time. Its first entry is also its last.
static SINES: [Fixed; STEPS + 1] = {
    let mut table = [Fixed::ZERO; STEPS + 1];
    let mut step = 0;
    while step < table.len() {
        let x = step as f64 * core::f64::consts::TAU / STEPS as f64;
        let (mut sum, mut term, mut power) = (0.0, x, 1.0);
        while power < 40.0 {
            sum += term;
            term *= -x * x / ((power + 1.0) * (power + 2.0));
            power += 2.0;
        }
        table[step] = fx(sum);
        step += 1;
    }
    table
};

impl Angle {
    /// 0°.
    pub const ZERO: Self = Self(0);
    /// 90°.
    pub const QUARTER: Self = Self(1 << 14);
    /// 180°.
    pub const HALF: Self = Self(1 << 15);
    /// 360°.
    pub const TURN: Self = Self(1 << 16);

    /// The angle nearest to so many degrees, up to ±32767.
    #[inline]
    pub const fn degrees(degrees: i32) -> Self {
        Self(((degrees << 16) + 180).div_euclid(360))
    }

    /// The same direction as an angle from -180° to just under 180°.
    #[inline]
    pub const fn signed(self) -> Self {
        Self(self.0 as i16 as i32)
    }

    /// The sine, within 1/50000.
    #[inline]
    pub fn sin(self) -> Fixed {
        let (step, between) = (self.0 as usize / 64 % STEPS, self.0 & 63);
        Fixed(SINES[step].0 + (((SINES[step + 1].0 - SINES[step].0) * between + 32) >> 6))
    }

    /// The cosine, within 1/50000.
    #[inline]
    pub fn cos(self) -> Fixed {
        (self + Self::QUARTER).sin()
    }
}

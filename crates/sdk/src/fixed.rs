//! The machine's 16.16 numbers.

use core::fmt;
use core::ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};

/// A signed 16.16 fixed-point number. Like the machine's own arithmetic, it wraps on overflow.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
#[repr(transparent)]
pub struct Fixed(pub i32);

/// The [`Fixed`] nearest to a constant, as in `fx(1.5)`. The machine has no floating point, so
/// anything but a constant is slow.
#[inline(always)]
pub const fn fx(value: f64) -> Fixed {
    Fixed((value * 65536.0 + if value < 0.0 { -0.5 } else { 0.5 }) as i32)
}

impl Fixed {
    /// 0.
    pub const ZERO: Self = Self(0);
    /// 0.5.
    pub const HALF: Self = Self(1 << 15);
    /// 1.
    pub const ONE: Self = Self(1 << 16);
    /// The smallest step, 1/65536.
    pub const EPSILON: Self = Self(1);
    /// The greatest value, just under 32768.
    pub const MAX: Self = Self(i32::MAX);

    /// A whole number.
    #[inline(always)]
    pub const fn int(value: i32) -> Self {
        Self(value << 16)
    }

    /// `numerator / denominator` by one division, rounded toward 0. The numerator is within ±32767.
    #[inline]
    pub fn ratio(numerator: i32, denominator: i32) -> Self {
        Self::int(numerator) / denominator
    }

    /// The whole number at or below this one.
    #[inline(always)]
    pub const fn floor(self) -> i32 {
        self.0 >> 16
    }

    /// The nearest whole number; halves go up.
    #[inline(always)]
    pub const fn round(self) -> i32 {
        self.0.wrapping_add(Self::HALF.0) >> 16
    }

    /// What [`floor`](Self::floor) drops.
    #[inline(always)]
    pub const fn fraction(self) -> Self {
        Self(self.0 & 0xFFFF)
    }

    /// The distance from 0.
    #[inline(always)]
    pub const fn abs(self) -> Self {
        Self(self.0.wrapping_abs())
    }

    /// The value as a register holds it.
    #[inline(always)]
    pub const fn bits(self) -> u32 {
        self.0 as u32
    }

    /// `1 / self` by one division, rounded toward 0. It saturates where it would not fit.
    #[inline]
    pub fn recip(self) -> Self {
        let size = self.0.unsigned_abs();
        // 2³² does not fit, but 2³² − size does.
        let result = if size <= 2 { Self::MAX } else { Self((size.wrapping_neg() / size + 1) as i32) };
        if self.0 < 0 { -result } else { result }
    }

    /// The square root, rounded down; 0 for a negative number.
    pub fn sqrt(self) -> Self {
        Self(((self.0.max(0) as u64) << 16).isqrt() as i32)
    }

    /// The value `share` of the way from this one to `other`.
    #[inline]
    pub fn lerp(self, other: Self, share: Self) -> Self {
        self + (other - self) * share
    }

    /// The dot product, rounded once: a row of a matrix times a vector, at less than its products cost apart.
    #[inline(always)]
    pub fn dot<const N: usize>(a: [Self; N], b: [Self; N]) -> Self {
        let sum =
            (0..N).fold(0i64, |sum, index| sum.wrapping_add(i64::from(a[index].0) * i64::from(b[index].0)));
        Self((sum >> 16) as i32)
    }

    /// `self / divisor` rounded down, within 1/32768, for a value within ±16383 and a positive
    /// divisor. Heights on the screen come from a table, in about half the time of a division.
    #[inline(always)]
    pub(crate) fn over(self, divisor: i32) -> Self {
        match RECIPROCALS.get(divisor as usize) {
            Some(&reciprocal) => Self(((i64::from(self.0 << 1) * i64::from(reciprocal)) >> 32) as i32),
            None => {
                core::hint::cold_path();
                // Inverting the bits of a negative number, before and after, makes it round down.
                let sign = self.0 >> 31;
                Self(((self.0 ^ sign) as u32 / divisor as u32) as i32 ^ sign)
            }
        }
    }
}

/// 2³¹/n, rounded up.
static RECIPROCALS: [u32; 512] = {
    let mut table = [0; 512];
    let mut n = 1;
    while n < table.len() {
        table[n] = (1u32 << 31).div_ceil(n as u32);
        n += 1;
    }
    table
};

/// Gives a type `+=` and `-=` from its `+` and `-`.
macro_rules! assign_operators {
    ($type:ty) => {
        impl AddAssign for $type {
            #[inline(always)]
            fn add_assign(&mut self, other: Self) {
                *self = *self + other;
            }
        }

        impl SubAssign for $type {
            #[inline(always)]
            fn sub_assign(&mut self, other: Self) {
                *self = *self - other;
            }
        }
    };
}

/// Gives a type one operator for each row.
macro_rules! operators {
    ($type:ty: $($trait:ident $(<$right:ty>)? :: $method:ident($a:ident $(, $b:ident)?) => $result:expr;)*) => {
        $(impl $trait $(<$right>)? for $type {
            type Output = Self;

            #[inline(always)]
            fn $method($a $(, $b: $right)?) -> Self {
                $result
            }
        })*
    };
}

/// Gives a wrapper of `i32` the arithmetic of a quantity, which wraps.
macro_rules! quantity {
    ($type:ty) => {
        $crate::fixed::operators! { $type:
            Add<Self>::add(self, other) => Self(self.0.wrapping_add(other.0));
            Sub<Self>::sub(self, other) => Self(self.0.wrapping_sub(other.0));
            Neg::neg(self) => Self(self.0.wrapping_neg());
            Mul<i32>::mul(self, times) => Self(self.0.wrapping_mul(times));
            Div<i32>::div(self, parts) => Self(self.0.checked_div(parts).unwrap_or(self.0.signum().wrapping_mul(i32::MAX)));
        }
        $crate::fixed::assign_operators!($type);
    };
}

pub(crate) use {assign_operators, operators, quantity};

quantity!(Fixed);
operators! { Fixed:
    Mul<Self>::mul(self, other) => Self(((i64::from(self.0) * i64::from(other.0)) >> 16) as i32);
}

/// Rounds toward 0, within 1/65536, and saturates, also on division by 0.
impl Div for Fixed {
    type Output = Self;

    /// Long division in three steps, several times as fast as the compiler's 64-bit routine.
    fn div(self, other: Self) -> Self {
        let (dividend, mut divisor) = (self.0.unsigned_abs(), other.0.unsigned_abs());
        let size = match dividend.checked_div(divisor) {
            Some(whole @ ..0x8000) => {
                let mut rest = dividend - whole * divisor;
                if divisor >= 1 << 24 {
                    (rest, divisor) = (rest >> 8, divisor >> 8);
                }
                let high = (rest << 8) / divisor;
                let low = (((rest << 8) - high * divisor) << 8) / divisor;
                Self(((whole << 16) + (high << 8) + low).min(i32::MAX as u32) as i32)
            }
            _ => Self::MAX,
        };
        if (self.0 ^ other.0) < 0 { -size } else { size }
    }
}

/// Rounds to four decimals, or to the precision asked for, up to five.
impl fmt::Display for Fixed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let places = f.precision().unwrap_or(4).min(5);
        let unit = 10u32.pow(places as u32);
        let size = self.0.unsigned_abs();
        let scaled = ((u64::from(size) * u64::from(unit) + 0x8000) >> 16) as u32;
        write!(f, "{}{}", if self.0 < 0 && scaled > 0 { "-" } else { "" }, scaled / unit)?;
        if places > 0 { write!(f, ".{:0places$}", scaled % unit) } else { Ok(()) }
    }
}

impl fmt::Debug for Fixed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self:.5}")
    }
}

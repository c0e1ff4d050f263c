//! The numbers that expressions work with.
//!
//! Whole numbers have 64 bits, and every 32-bit word is sign-extended, hexadecimal numbers included.
//! So `a0 == -1` and `a0 == 0xFFFFFFFF` are the same, and `cycle` never wraps.

use std::cmp::Ordering;
use std::fmt;

use slope7_machine::ppu::rgba;
use slope7_regs::{Format, ONE};

use crate::views::format_value;

const FIXED_ONE: f64 = ONE as f64;

/// What a real number is rounded to, from the coarsest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Precision {
    Fixed,
    Float,
    Double,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Scalar {
    Integer(i64),
    /// An unsigned 32-bit variable. As in C, a word that it is compared with is unsigned too.
    Unsigned(u32),
    /// A number with a point, or a fixed-point register. Among whole numbers it stands for its 16.16 bits.
    Decimal(f64),
    /// A fixed-point or floating-point variable. Whole numbers beside it stand for themselves.
    Real(f64, Precision),
    /// One of the machine's 15-bit colours.
    Color(u16),
    /// A picture's `0xRRGGBB`. A colour beside it is widened to match.
    Pixel(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unary {
    Negate,
    Not,
    Invert,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[rustfmt::skip]
pub(crate) enum Binary {
    Or, And,
    Equal, NotEqual, Less, LessOrEqual, Greater, GreaterOrEqual,
    BitOr, BitXor, BitAnd, ShiftLeft, ShiftRight,
    Add, Subtract, Multiply, Divide, Remainder,
}

impl Precision {
    fn round(self, value: f64) -> f64 {
        match self {
            Self::Fixed => (value * FIXED_ONE).round() / FIXED_ONE,
            Self::Float => (value as f32).into(),
            Self::Double => value,
        }
    }
}

impl Binary {
    /// What a comparison gives for operands in this order. They have none if one is NaN.
    fn compare(self, order: Option<Ordering>) -> Option<Scalar> {
        let holds = match self {
            Self::Equal => order.is_some_and(Ordering::is_eq),
            Self::NotEqual => !order.is_some_and(Ordering::is_eq),
            Self::Less => order.is_some_and(Ordering::is_lt),
            Self::LessOrEqual => order.is_some_and(Ordering::is_le),
            Self::Greater => order.is_some_and(Ordering::is_gt),
            Self::GreaterOrEqual => order.is_some_and(Ordering::is_ge),
            _ => return None,
        };
        Some(holds.into())
    }
}

impl From<bool> for Scalar {
    fn from(value: bool) -> Self {
        Self::Integer(value.into())
    }
}

impl Scalar {
    /// A 32-bit word, sign-extended.
    pub fn word(word: u32) -> Self {
        Self::Integer((word as i32).into())
    }

    /// As a whole number, where fixed-point gives its bits.
    pub fn integer(self) -> i64 {
        match self {
            Self::Integer(value) => value,
            Self::Unsigned(value) | Self::Pixel(value) => value.into(),
            Self::Decimal(value) | Self::Real(value, Precision::Fixed) => (value * FIXED_ONE).round() as i64,
            Self::Real(value, _) => value as i64,
            Self::Color(color) => color.into(),
        }
    }

    /// As a whole number, where any fraction is dropped.
    pub fn whole(self) -> i64 {
        match self {
            Self::Decimal(value) | Self::Real(value, _) => value as i64,
            _ => self.integer(),
        }
    }

    pub fn real(self) -> f64 {
        match self {
            Self::Decimal(value) | Self::Real(value, _) => value,
            _ => self.integer() as f64,
        }
    }

    pub fn is_true(self) -> bool {
        self.real() != 0.0
    }

    fn precision(self) -> Option<Precision> {
        if let Self::Real(_, precision) = self { Some(precision) } else { None }
    }

    pub fn unary(self, operator: Unary) -> Self {
        match (operator, self) {
            (Unary::Not, _) => (!self.is_true()).into(),
            (Unary::Invert, Self::Unsigned(value)) => Self::Unsigned(!value),
            (Unary::Invert, _) => Self::Integer(!self.integer()),
            (Unary::Negate, Self::Decimal(value)) => Self::Decimal(-value),
            (Unary::Negate, Self::Real(value, precision)) => Self::Real(-value, precision),
            (Unary::Negate, _) => Self::Integer(self.integer().wrapping_neg()),
        }
    }

    pub fn binary(self, operator: Binary, other: Self) -> Self {
        let (left, right) = (self.beside(other), other.beside(self));
        match (left, operator, right) {
            (_, Binary::Or, _) => (left.is_true() || right.is_true()).into(),
            (_, Binary::And, _) => (left.is_true() && right.is_true()).into(),
            (Self::Decimal(a), Binary::Add, Self::Decimal(b)) => Self::Decimal(a + b),
            (Self::Decimal(a), Binary::Subtract, Self::Decimal(b)) => Self::Decimal(a - b),
            // Scaling fixed-point bits by a whole number leaves them fixed-point.
            (Self::Decimal(_), Binary::Multiply | Binary::Divide, Self::Integer(_))
            | (Self::Integer(_), Binary::Multiply, Self::Decimal(_)) => {
                Self::Decimal(integer_result(left, operator, right).real() / FIXED_ONE)
            }
            _ => {
                let precision = left.precision().max(right.precision());
                let real = precision.and_then(|precision| real_result(left, operator, right, precision));
                real.unwrap_or_else(|| integer_result(left, operator, right))
            }
        }
    }

    fn beside(self, other: Self) -> Self {
        match (self, other) {
            (Self::Color(color), Self::Pixel(_)) => Self::Pixel(u32::from_be_bytes(rgba(color)) >> 8),
            _ => self,
        }
    }
}

/// Nothing for the operators that work on bits.
fn real_result(left: Scalar, operator: Binary, right: Scalar, precision: Precision) -> Option<Scalar> {
    let [a, b] = [left, right].map(|value| precision.round(value.real()));
    let value = match operator {
        Binary::Add => a + b,
        Binary::Subtract => a - b,
        Binary::Multiply => a * b,
        Binary::Divide | Binary::Remainder if b == 0.0 => 0.0,
        Binary::Divide => a / b,
        Binary::Remainder => a % b,
        _ => return operator.compare(a.partial_cmp(&b)),
    };
    Some(Scalar::Real(precision.round(value), precision))
}

fn integer_result(left: Scalar, operator: Binary, right: Scalar) -> Scalar {
    let (a, b) = (left.integer(), right.integer());
    let is_unsigned = matches!(left, Scalar::Unsigned(_)) || matches!(right, Scalar::Unsigned(_));
    let bits = |value: i64| if is_unsigned { Scalar::Unsigned(value as u32) } else { Scalar::Integer(value) };
    Scalar::Integer(match operator {
        Binary::BitOr => return bits(a | b),
        Binary::BitXor => return bits(a ^ b),
        Binary::BitAnd => return bits(a & b),
        Binary::ShiftLeft => a.wrapping_shl(b as u32),
        Binary::ShiftRight => a.wrapping_shr(b as u32),
        Binary::Add => a.wrapping_add(b),
        Binary::Subtract => a.wrapping_sub(b),
        Binary::Multiply => a.wrapping_mul(b),
        Binary::Divide => a.checked_div(b).unwrap_or(0),
        Binary::Remainder => a.checked_rem(b).unwrap_or(0),
        _ => {
            let as_compared = |value: i64| match i32::try_from(value) {
                Ok(word) if is_unsigned => (word as u32).into(),
                _ => value,
            };
            return operator.compare(Some(as_compared(a).cmp(&as_compared(b)))).unwrap_or(false.into());
        }
    })
}

impl fmt::Display for Scalar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Decimal(_) | Self::Real(_, Precision::Fixed) if i32::try_from(self.integer()).is_ok() => {
                f.write_str(&format_value(Format::Fixed, self.integer() as u32))
            }
            Self::Real(value, Precision::Float) => write!(f, "{:?}", value as f32),
            Self::Decimal(value) | Self::Real(value, _) => write!(f, "{value:?}"),
            Self::Color(color) => f.write_str(&format_value(Format::Color, color.into())),
            Self::Pixel(rgb) => write!(f, "{rgb:#08x}"),
            Self::Integer(_) | Self::Unsigned(_) => self.integer().fmt(f),
        }
    }
}

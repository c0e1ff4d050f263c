//! Lets a rule be written once for both a single number and a vector of them.
//!
//! The standard operators panic on overflow for numbers but wrap for vectors, so arithmetic goes
//! through named methods: `a.plus(b)`, `a.minus(b)` and `a.product(b)` for two values of the same
//! kind, `a.offset(n)` and `a.times(n)` with a constant.

use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use fearless_simd::prelude::*;
use fearless_simd::{u16x8, u16x32, u32x16};

/// One `T`, or a vector of them. Arithmetic wraps.
pub(crate) trait Lanes<T>:
    Copy
    + BitAnd<Output = Self>
    + BitAnd<T, Output = Self>
    + BitOr<Output = Self>
    + BitOr<T, Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
    + Shr<Output = Self>
{
    /// A value of the same kind as `self`, with `value` in every lane.
    fn filled_with(self, value: T) -> Self;
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    fn product(self, other: Self) -> Self;
    /// An arithmetic shift.
    fn signed_shr(self, bits: u32) -> Self;
    fn signed_min(self, other: Self) -> Self;
    fn signed_max(self, other: Self) -> Self;
    /// `then` in the lanes where `self` is 0, and `otherwise` in the rest.
    fn if_zero(self, then: Self, otherwise: Self) -> Self;
    /// Whether any lane is not 0.
    fn any(self) -> bool;
    /// Applies `rule` to one lane after another.
    fn map_lanes(self, rule: impl Fn(T) -> T) -> Self;

    #[inline(always)]
    fn offset(self, amount: T) -> Self {
        self.plus(self.filled_with(amount))
    }

    #[inline(always)]
    fn times(self, factor: T) -> Self {
        self.product(self.filled_with(factor))
    }
}

/// Operations whose other operand comes from a register. `P` is a `u32` if the register is the same
/// for all lanes, or a vector if it was written in mid-line and each lane has its own value.
pub(crate) trait WithSetting<P>: Sized {
    /// `setting` as a value of the same kind as `self`.
    fn broadcast(self, setting: P) -> Self;
    fn shl_by(self, bits: P) -> Self;
    fn shr_by(self, bits: P) -> Self;
    fn signed_shr_by(self, bits: P) -> Self;
    /// `then` where `flag` is not 0.
    fn pick(flag: P, then: Self, otherwise: Self) -> Self;
}

/// A mask's `select`, in the form that compiles best.
pub(crate) trait Choose<S, V> {
    /// `then` in the lanes that are set, and `otherwise` in the rest.
    fn choose(self, then: V, otherwise: V) -> V;
}

impl<S: Simd, V: SimdInt<S, Mask = M>, M> Choose<S, V> for M
where
    M: Select<V> + SimdMask<S, Ints: SimdInt<S, ByteVector = V::ByteVector>>,
{
    /// The compiler does not simplify WebAssembly's instruction for this, even where the mask or a side
    /// is constant. It does simplify the same rule written in bits.
    #[inline(always)]
    fn choose(self, then: V, otherwise: V) -> V {
        if cfg!(target_family = "wasm") {
            let bits: V = self.to_vector().bitcast();
            then & bits | otherwise & !bits
        } else {
            self.select(then, otherwise)
        }
    }
}

/// `first` and the 15 numbers after it.
#[inline(always)]
pub(crate) fn consecutive<S: Simd>(simd: S, first: u32) -> u32x16<S> {
    u32x16::from_fn(simd, |lane| lane as u32) + first
}

/// Implements methods, each by one expression.
macro_rules! methods {
    ($(fn $name:ident($($parameter:tt)*) -> $result:ty = $body:expr;)*) => {
        $(#[inline(always)]
        fn $name($($parameter)*) -> $result {
            $body
        })*
    };
}

macro_rules! lanes {
    ($scalar:ident: $($vector:ident),*) => {
        impl Lanes<$scalar> for $scalar {
            lanes!(@signed);
            methods! {
                fn filled_with(self, value: $scalar) -> Self = value;
                fn plus(self, other: Self) -> Self = self.wrapping_add(other);
                fn minus(self, other: Self) -> Self = self.wrapping_sub(other);
                fn product(self, other: Self) -> Self = self.wrapping_mul(other);
                fn if_zero(self, then: Self, otherwise: Self) -> Self =
                    std::hint::select_unpredictable(self == 0, then, otherwise);
                fn any(self) -> bool = self != 0;
                fn map_lanes(self, rule: impl Fn($scalar) -> $scalar) -> Self = rule(self);
            }
        }

        $(impl<S: Simd> Lanes<$scalar> for $vector<S> {
            lanes!(@signed);
            methods! {
                fn filled_with(self, value: $scalar) -> Self = Self::splat(self.simd, value);
                fn plus(self, other: Self) -> Self = self + other;
                fn minus(self, other: Self) -> Self = self - other;
                fn product(self, other: Self) -> Self = self * other;
                fn if_zero(self, then: Self, otherwise: Self) -> Self = self.simd_eq(0).choose(then, otherwise);
                fn any(self) -> bool = !self.simd_eq(0).all_true();
                fn map_lanes(self, rule: impl Fn($scalar) -> $scalar) -> Self =
                    Self::from_fn(self.simd, #[inline(always)] |lane| rule(self[lane]));
            }
        }

        impl<S: Simd> WithSetting<u32> for $vector<S> {
            lanes!(@under $scalar);
        })*

        impl WithSetting<u32> for $scalar {
            lanes!(@under $scalar);
        }
    };
    (@signed) => {
        methods! {
            fn signed_shr(self, bits: u32) -> Self = (self.cast_signed() >> bits).cast_unsigned();
            fn signed_min(self, other: Self) -> Self = self.cast_signed().min(other.cast_signed()).cast_unsigned();
            fn signed_max(self, other: Self) -> Self = self.cast_signed().max(other.cast_signed()).cast_unsigned();
        }
    };
    (@under $scalar:ty) => {
        methods! {
            fn broadcast(self, setting: u32) -> Self = self.filled_with(setting as $scalar);
            fn shl_by(self, bits: u32) -> Self = self << bits;
            fn shr_by(self, bits: u32) -> Self = self >> bits;
            fn signed_shr_by(self, bits: u32) -> Self = self.signed_shr(bits);
            fn pick(flag: u32, then: Self, otherwise: Self) -> Self = if flag != 0 { then } else { otherwise };
        }
    };
}

lanes!(u16: u16x8, u16x32);
lanes!(u32: u32x16);

impl<S: Simd> WithSetting<Self> for u32x16<S> {
    methods! {
        fn broadcast(self, setting: Self) -> Self = setting;
        fn shl_by(self, bits: Self) -> Self = self << bits;
        fn shr_by(self, bits: Self) -> Self = self >> bits;
        fn signed_shr_by(self, bits: Self) -> Self = (self.cast_signed() >> bits.cast_signed()).cast_unsigned();
        fn pick(flag: Self, then: Self, otherwise: Self) -> Self = flag.if_zero(otherwise, then);
    }
}

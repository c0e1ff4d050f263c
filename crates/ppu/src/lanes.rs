//! Lets a rule be written once for both a single number and a vector of them.

use std::ops::{BitAnd, BitOr, BitXor, Shl, Shr};

use fearless_simd::prelude::*;
use fearless_simd::{u16x32, u32x16};

/// One `T`, or a vector of them. Arithmetic wraps.
pub(crate) trait Lanes<T>:
    Copy
    + BitAnd<Output = Self>
    + BitAnd<T, Output = Self>
    + BitOr<Output = Self>
    + BitOr<T, Output = Self>
    + BitXor<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
    + Shr<Output = Self>
{
    /// `value` in every lane.
    fn all(self, value: T) -> Self;
    fn plus(self, other: Self) -> Self;
    fn times(self, factor: T) -> Self;
    /// An arithmetic shift.
    fn signed_shr(self, bits: u32) -> Self;
    fn if_zero(self, then: Self, otherwise: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    fn signed_min(self, other: Self) -> Self;
    fn signed_max(self, other: Self) -> Self;

    #[inline(always)]
    fn offset(self, amount: T) -> Self {
        self.plus(self.all(amount))
    }
}

macro_rules! signed_operations {
    () => {
        #[inline(always)]
        fn signed_shr(self, bits: u32) -> Self {
            (self.cast_signed() >> bits).cast_unsigned()
        }
        #[inline(always)]
        fn signed_min(self, other: Self) -> Self {
            self.cast_signed().min(other.cast_signed()).cast_unsigned()
        }
        #[inline(always)]
        fn signed_max(self, other: Self) -> Self {
            self.cast_signed().max(other.cast_signed()).cast_unsigned()
        }
    };
}

macro_rules! lanes {
    ($scalar:ty, $vector:ident) => {
        impl Lanes<$scalar> for $scalar {
            signed_operations!();
            #[inline(always)]
            fn all(self, value: $scalar) -> Self {
                value
            }
            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self.wrapping_add(other)
            }
            #[inline(always)]
            fn times(self, factor: $scalar) -> Self {
                self.wrapping_mul(factor)
            }
            #[inline(always)]
            fn if_zero(self, then: Self, otherwise: Self) -> Self {
                std::hint::select_unpredictable(self == 0, then, otherwise)
            }
            #[inline(always)]
            fn minus(self, other: Self) -> Self {
                self.wrapping_sub(other)
            }
        }

        impl<S: Simd> Lanes<$scalar> for $vector<S> {
            signed_operations!();
            #[inline(always)]
            fn all(self, value: $scalar) -> Self {
                Self::splat(self.simd, value)
            }
            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self + other
            }
            #[inline(always)]
            fn times(self, factor: $scalar) -> Self {
                self * factor
            }
            #[inline(always)]
            fn if_zero(self, then: Self, otherwise: Self) -> Self {
                self.simd_eq(0).select(then, otherwise)
            }
            #[inline(always)]
            fn minus(self, other: Self) -> Self {
                self - other
            }
        }
    };
}

lanes!(u16, u16x32);
lanes!(u32, u32x16);

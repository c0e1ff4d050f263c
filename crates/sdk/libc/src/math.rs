//! `<math.h>`, from the `libm` crate.

/// Passes on functions that have the same form in both languages, for `double` and for `float`.
macro_rules! forward {
    ($arguments:tt $($double:ident/$float:ident)*) => {
        $(forward!(@ $double f64 $arguments); forward!(@ $float f32 $arguments);)*
    };
    (@ $name:ident $type:ident ($($argument:ident),*)) => {
        export! { #[inline(never)] fn $name($($argument: $type),*) -> $type { libm::$name($($argument),*) } }
    };
}

forward! { (x)
    acos/acosf acosh/acoshf asin/asinf asinh/asinhf atan/atanf atanh/atanhf cbrt/cbrtf ceil/ceilf cos/cosf
    cosh/coshf erf/erff erfc/erfcf exp/expf exp2/exp2f expm1/expm1f fabs/fabsf floor/floorf lgamma/lgammaf
    log/logf log10/log10f log1p/log1pf log2/log2f rint/rintf round/roundf sin/sinf sinh/sinhf sqrt/sqrtf
    tan/tanf tanh/tanhf tgamma/tgammaf trunc/truncf
}
forward! { (x, y)
    atan2/atan2f copysign/copysignf fdim/fdimf fmax/fmaxf fmin/fminf fmod/fmodf hypot/hypotf
    nextafter/nextafterf pow/powf remainder/remainderf
}
forward! { (x, y, z) fma/fmaf }

macro_rules! others {
    ($type:ident: $rint:ident $round:ident $nearbyint:ident $lrint:ident $llrint:ident $lround:ident $llround:ident
        $ilogb:ident $ldexp:ident $scalbn:ident $frexp:ident $modf:ident $remquo:ident) => {
        export! {
            fn $nearbyint(x: $type) -> $type { $rint(x) }
            fn $lrint(x: $type) -> i32 { $rint(x) as i32 }
            fn $llrint(x: $type) -> i64 { $rint(x) as i64 }
            fn $lround(x: $type) -> i32 { $round(x) as i32 }
            fn $llround(x: $type) -> i64 { $round(x) as i64 }
            fn $ilogb(x: $type) -> i32 { libm::$ilogb(x) }
            fn $ldexp(x: $type, power: i32) -> $type { libm::$ldexp(x, power) }
            fn $scalbn(x: $type, power: i32) -> $type { libm::$scalbn(x, power) }
            fn $frexp(x: $type, power: *mut i32) -> $type { split(libm::$frexp(x), power) }
            fn $modf(x: $type, whole: *mut $type) -> $type { split(libm::$modf(x), whole) }
            fn $remquo(x: $type, y: $type, quotient: *mut i32) -> $type { split(libm::$remquo(x, y), quotient) }
        }
    };
}

others!(f64: rint round nearbyint lrint llrint lround llround ilogb ldexp scalbn frexp modf remquo);
others!(f32: rintf roundf nearbyintf lrintf llrintf lroundf llroundf ilogbf ldexpf scalbnf frexpf modff remquof);

/// C returns the second of two results through a pointer.
unsafe fn split<A, B>((first, second): (A, B), place: *mut B) -> A {
    place.write(second);
    first
}

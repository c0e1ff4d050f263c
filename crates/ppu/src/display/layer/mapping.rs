//! Steps 1 and 2 of a layer: from a dot to a position (u, v) in the plane.
//!
//! The manual gives u and v for each dot. Along one line all three of its formulas are linear in x,
//! so they are evaluated once, for x = 0, and each dot then costs a multiplication and an addition.
//!
//! Everything is generic over [`RegisterValue`], so that after a write in mid-line each lane can
//! have its own registers. That is why choices are made with `pick` rather than `if`.

use slope7_regs::{LayerCtrl, layer};

use super::settings::{RegisterValue, field};
use crate::DisplayRegisters;
use crate::lanes::{Lanes, WithSetting};

/// u or v along a line: `(start + step * x) >> fraction`.
#[derive(Clone, Copy)]
pub(super) struct Coordinate<P = u32> {
    pub start: P,
    pub step: P,
}

/// Where in its plane a layer looks for each dot of one line.
#[derive(Clone, Copy)]
pub(super) struct LineMapping<P = u32> {
    pub u: Coordinate<P>,
    pub v: Coordinate<P>,
    /// How many fraction bits `u` and `v` have: 0 if scrolled, 8 with `SNES_MATH`, else 16.
    pub fraction: P,
    pub mosaic: Mosaic<P>,
}

/// The side m of a mosaic block, and 65,536 / m rounded up.
#[derive(Clone, Copy)]
pub(super) struct Mosaic<P> {
    pub side: P,
    inverse: P,
}

const MOSAIC_INVERSES: [u32; 16] = {
    let (mut inverses, mut i) = ([0; 16], 0);
    while i < 16 {
        inverses[i] = 0x1_0000_u32.div_ceil(i as u32 + 1);
        i += 1;
    }
    inverses
};

impl<P: RegisterValue> Mosaic<P> {
    #[inline(always)]
    fn new(ctrl: P) -> Self {
        let less_one = field(ctrl, LayerCtrl::MOSAIC);
        let mut inverse = ctrl.filled_with(MOSAIC_INVERSES[0]);
        if less_one.any() {
            inverse = less_one.map_lanes(|n| MOSAIC_INVERSES[n as usize % 16]);
        }
        Self { side: less_one.offset(1), inverse }
    }

    /// The manual's `n − n mod m`. Vectors cannot divide, so this multiplies by the inverse, which is
    /// exact for the values of x and y.
    #[inline(always)]
    pub fn block_start<V: Lanes<u32> + WithSetting<P>>(self, n: V) -> V {
        (n.product(n.broadcast(self.inverse)) >> 16).product(n.broadcast(self.side))
    }
}

impl<P: RegisterValue> Coordinate<P> {
    #[inline(always)]
    pub fn at<V: Lanes<u32> + WithSetting<P>>(self, x: V) -> V {
        x.product(x.broadcast(self.step)).plus(x.broadcast(self.start))
    }

    #[inline(always)]
    fn pick(flag: P, then: Self, otherwise: Self) -> Self {
        Self {
            start: P::pick(flag, then.start, otherwise.start),
            step: P::pick(flag, then.step, otherwise.step),
        }
    }

    /// The coordinate with 255 − x in the place of x, for `FLIP_X`.
    #[inline(always)]
    fn mirrored(self) -> Self {
        Self { start: self.start.plus(self.step.times(255)), step: self.step.filled_with(0).minus(self.step) }
    }
}

/// Not 0 where layer `number` goes through the matrix.
#[inline(always)]
pub(crate) fn uses_matrix<P: RegisterValue>(number: usize, ctrl: P) -> P {
    ctrl & if DisplayRegisters::has_matrix(number) { LayerCtrl::MATRIX.bits() } else { 0 }
}

impl<P: RegisterValue> LineMapping<P> {
    /// The mapping for line `y` of layer `number`, whose registers `get` gives.
    ///
    /// Step 1: y becomes y − y mod m, grows by 1 with `SNES_MATH`, and becomes 255 − y with `FLIP_Y`.
    /// `FLIP_X` is folded into the coordinates, and the mosaic of x is left to [`LineMapping::position`].
    #[inline(always)]
    pub fn new(get: impl Fn(u32) -> P + Copy, number: usize, y: u32) -> Self {
        let ctrl = get(layer::CTRL);
        let (zero, mosaic, is_matrix) = (ctrl.filled_with(0), Mosaic::new(ctrl), uses_matrix(number, ctrl));
        let is_snes = P::pick(is_matrix, ctrl & LayerCtrl::SNES_MATH.bits(), zero);
        let is_exact = P::pick(is_snes, zero, is_matrix);

        let y = mosaic.block_start(ctrl.filled_with(y)).plus(P::pick(is_snes, ctrl.filled_with(1), zero));
        let y = P::pick(ctrl & LayerCtrl::FLIP_Y.bits(), ctrl.filled_with(255).minus(y), y);
        let [u, v] = scrolled(get, y);
        let mut mapping = Self { u, v, fraction: zero, mosaic };
        if is_exact.any() {
            mapping.replace(is_exact, matrix(get, y), ctrl.filled_with(16));
        }
        if is_snes.any() {
            mapping.replace(is_snes, snes_matrix(get, y), ctrl.filled_with(8));
        }
        mapping.replace(
            ctrl & LayerCtrl::FLIP_X.bits(),
            [mapping.u.mirrored(), mapping.v.mirrored()],
            mapping.fraction,
        );
        mapping
    }

    /// Takes these coordinates where `flag` is not 0.
    #[inline(always)]
    fn replace(&mut self, flag: P, [u, v]: [Coordinate<P>; 2], fraction: P) {
        (self.u, self.v) = (Coordinate::pick(flag, u, self.u), Coordinate::pick(flag, v, self.v));
        self.fraction = P::pick(flag, fraction, self.fraction);
    }

    /// The signed plane position for the mosaic block that starts at dot `x`.
    #[inline(always)]
    pub fn block_position<V: Lanes<u32> + WithSetting<P>>(&self, x: V) -> (V, V) {
        (self.u.at(x).signed_shr_by(self.fraction), self.v.at(x).signed_shr_by(self.fraction))
    }

    /// The signed plane position for dot `x`.
    #[inline(always)]
    pub fn position<V: Lanes<u32> + WithSetting<P>>(&self, x: V) -> (V, V) {
        self.block_position(if (self.mosaic.side >> 1).any() { self.mosaic.block_start(x) } else { x })
    }
}

impl LineMapping {
    /// A scrolled line whose dot 0 shows (`u`, `v`).
    pub fn scrolled_to(u: u32, v: u32) -> Self {
        Self {
            u: Coordinate { start: u, step: 1 },
            v: Coordinate { start: v, step: 0 },
            fraction: 0,
            mosaic: Mosaic::new(0),
        }
    }
    /// Whether the layer is scrolled with no mosaic, so that u moves by 1 or −1 from dot to dot.
    #[inline(always)]
    pub fn only_scrolls(&self) -> bool {
        (self.fraction, self.mosaic.side) == (0, 1)
    }
}

/// Where one line samples a plane, for observers: dot x shows (u, v) = (`start` + x·`per_dot`) >> 16.
/// Both wrap at 32 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlaneMapping {
    /// The fixed-point u and v of dot 0. A scrolled layer samples the middle of its texels.
    pub start: [i32; 2],
    /// Their steps from dot to dot.
    pub per_dot: [i32; 2],
}

impl PlaneMapping {
    pub(crate) fn of(registers: &DisplayRegisters, number: usize, y: u32) -> Option<Self> {
        let mapping = LineMapping::new(|register| registers.layer(number, register), number, y);
        let (shift, middle) = (16 - mapping.fraction, if mapping.fraction == 0 { 0x8000 } else { 0 });
        let coordinates = [mapping.u, mapping.v];
        (mapping.mosaic.side == 1).then(|| Self {
            start: coordinates.map(|coordinate| (coordinate.start << shift | middle) as i32),
            per_dot: coordinates.map(|coordinate| (coordinate.step << shift) as i32),
        })
    }
}

impl From<PlaneMapping> for LineMapping {
    #[inline]
    fn from(PlaneMapping { start, per_dot }: PlaneMapping) -> Self {
        let [u, v] = [0, 1].map(|axis| Coordinate { start: start[axis] as u32, step: per_dot[axis] as u32 });
        Self { u, v, fraction: 16, mosaic: Mosaic::new(0) }
    }
}

/// ```text
/// u = x + (SCROLL_X >> 16)
/// v = y + (SCROLL_Y >> 16)
/// ```
#[inline(always)]
fn scrolled<P: RegisterValue>(get: impl Fn(u32) -> P, y: P) -> [Coordinate<P>; 2] {
    [
        Coordinate { start: get(layer::SCROLL_X).signed_shr(16), step: y.filled_with(1) },
        Coordinate { start: get(layer::SCROLL_Y).signed_shr(16).plus(y), step: y.filled_with(0) },
    ]
}

/// The manual's `a·b >> 16`, which is exact until the shift. That needs 64 bits, which vector lanes
/// lack, so it is summed from the products of the 16-bit halves.
#[inline(always)]
fn fixed_product<P: RegisterValue>(a: P, b: P) -> P {
    let fraction = a & 0xFFFF;
    let wholes = a.signed_shr(16).product(b).plus(fraction.product(b.signed_shr(16)));
    wholes.plus(fraction.product(b & 0xFFFF) >> 16)
}

/// ```text
/// h = SCROLL_X − CENTER_X
/// k = SCROLL_Y − CENTER_Y + (y << 16)
/// u = (CENTER_X + A·x + (A·h >> 16) + (B·k >> 16)) >> 16
/// v = (CENTER_Y + C·x + (C·h >> 16) + (D·k >> 16)) >> 16
/// ```
#[inline(always)]
fn matrix<P: RegisterValue>(get: impl Fn(u32) -> P, y: P) -> [Coordinate<P>; 2] {
    let (center_x, center_y) = (get(layer::CENTER_X), get(layer::CENTER_Y));
    let h = get(layer::SCROLL_X).minus(center_x);
    let k = get(layer::SCROLL_Y).minus(center_y).plus(y << 16);
    let (a, b, c, d) = (get(layer::A), get(layer::B), get(layer::C), get(layer::D));
    [
        Coordinate { start: center_x.plus(fixed_product(a, h)).plus(fixed_product(b, k)), step: a },
        Coordinate { start: center_y.plus(fixed_product(c, h)).plus(fixed_product(d, k)), step: c },
    ]
}

/// ```text
/// h = clip(sx − cx)
/// k = clip(sy − cy)
/// u = (cut(a·h) + cut(b·k) + cut(b·y) + (cx << 8) + a·x) >> 8
/// v = (cut(c·h) + cut(d·k) + cut(d·y) + (cy << 8) + c·x) >> 8
/// ```
///
/// a to d are bits 8–23 of their registers, signed, and cut(n) is `n & !63`.
#[inline(always)]
fn snes_matrix<P: RegisterValue>(get: impl Fn(u32) -> P, y: P) -> [Coordinate<P>; 2] {
    /// sx, sy, cx or cy: bits 16–28 of the register, signed.
    #[inline(always)]
    fn whole<P: RegisterValue>(register: P) -> P {
        (register << 3).signed_shr(19)
    }
    /// `n | !1023` if bit 13 of n is set, else `n & 1023`. Lanes cannot branch, so two shifts copy bit 13
    /// into every bit from 10 up.
    #[inline(always)]
    fn clip<P: RegisterValue>(n: P) -> P {
        n & 1023 | (n << 18).signed_shr(31) << 10
    }
    #[inline(always)]
    fn coordinate<P: RegisterValue>(center: P, per_dot: P, per_line: P, [h, k, y]: [P; 3]) -> Coordinate<P> {
        let (step, per_line) = ((per_dot << 8).signed_shr(16), (per_line << 8).signed_shr(16));
        let cut_products =
            (step.product(h) & !63).plus(per_line.product(k) & !63).plus(per_line.product(y) & !63);
        Coordinate { start: cut_products.plus(center << 8), step }
    }
    let (center_x, center_y) = (whole(get(layer::CENTER_X)), whole(get(layer::CENTER_Y)));
    let h = clip(whole(get(layer::SCROLL_X)).minus(center_x));
    let k = clip(whole(get(layer::SCROLL_Y)).minus(center_y));
    [
        coordinate(center_x, get(layer::A), get(layer::B), [h, k, y]),
        coordinate(center_y, get(layer::C), get(layer::D), [h, k, y]),
    ]
}

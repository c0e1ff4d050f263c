//! Where in its plane a layer looks for each dot of a line.

use slope7_regs::{LayerCtrl, layer};

use super::scan::{Setting, field};
use crate::lanes::{Lanes, Under};

/// One plane coordinate along a line: `(start + step * x) >> Aim::fraction`.
#[derive(Clone, Copy)]
pub(super) struct Ramp<P = u32> {
    pub start: P,
    pub step: P,
}

#[derive(Clone, Copy)]
pub(super) struct Aim<P = u32> {
    pub u: Ramp<P>,
    pub v: Ramp<P>,
    pub fraction: P,
    pub mosaic: Mosaic<P>,
}

/// The side of a mosaic block, and 65,536 over it, rounded up.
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

impl<P: Setting> Mosaic<P> {
    #[inline(always)]
    fn new(ctrl: P) -> Self {
        let less_one = field(ctrl, LayerCtrl::MOSAIC);
        let mut inverse = ctrl.all(MOSAIC_INVERSES[0]);
        if less_one.any() {
            inverse = less_one.each(|n| MOSAIC_INVERSES[n as usize % 16]);
        }
        Self { side: less_one.offset(1), inverse }
    }

    /// `n - n % side`, with no division.
    #[inline(always)]
    pub fn block_start<V: Lanes<u32> + Under<P>>(self, n: V) -> V {
        (n.product(n.spread(self.inverse)) >> 16).product(n.spread(self.side))
    }
}

impl<P: Setting> Ramp<P> {
    #[inline(always)]
    pub fn at<V: Lanes<u32> + Under<P>>(self, x: V) -> V {
        x.product(x.spread(self.step)).plus(x.spread(self.start))
    }

    #[inline(always)]
    fn pick(flag: P, then: Self, otherwise: Self) -> Self {
        Self {
            start: P::pick(flag, then.start, otherwise.start),
            step: P::pick(flag, then.step, otherwise.step),
        }
    }

    #[inline(always)]
    fn mirrored(self) -> Self {
        Self { start: self.start.plus(self.step.times(255)), step: self.step.all(0).minus(self.step) }
    }
}

/// Not 0 where layer `number` goes through the matrix.
#[inline(always)]
pub(crate) fn uses_matrix<P: Setting>(number: usize, ctrl: P) -> P {
    ctrl & if number < 2 { LayerCtrl::MATRIX.bits() } else { 0 }
}

impl<P: Setting> Aim<P> {
    /// Line `y` of layer `number`, whose registers `get` gives.
    #[inline(always)]
    pub fn new(get: impl Fn(u32) -> P + Copy, number: usize, y: u32) -> Self {
        let ctrl = get(layer::CTRL);
        let (zero, mosaic, is_matrix) = (ctrl.all(0), Mosaic::new(ctrl), uses_matrix(number, ctrl));
        let is_snes = P::pick(is_matrix, ctrl & LayerCtrl::SNES_MATH.bits(), zero);
        let is_exact = P::pick(is_snes, zero, is_matrix);

        let y = mosaic.block_start(ctrl.all(y)).plus(P::pick(is_snes, ctrl.all(1), zero));
        let y = P::pick(ctrl & LayerCtrl::FLIP_Y.bits(), ctrl.all(255).minus(y), y);
        let [u, v] = scrolled(get, y);
        let mut aim = Self { u, v, fraction: zero, mosaic };
        if is_exact.any() {
            aim.replace(is_exact, matrix(get, y), ctrl.all(16));
        }
        if is_snes.any() {
            aim.replace(is_snes, snes_matrix(get, y), ctrl.all(8));
        }
        aim.replace(ctrl & LayerCtrl::FLIP_X.bits(), [aim.u.mirrored(), aim.v.mirrored()], aim.fraction);
        aim
    }

    #[inline(always)]
    fn replace(&mut self, flag: P, [u, v]: [Ramp<P>; 2], fraction: P) {
        (self.u, self.v) = (Ramp::pick(flag, u, self.u), Ramp::pick(flag, v, self.v));
        self.fraction = P::pick(flag, fraction, self.fraction);
    }

    /// The signed plane position for the mosaic block that starts at dot `x`.
    #[inline(always)]
    pub fn block_position<V: Lanes<u32> + Under<P>>(&self, x: V) -> (V, V) {
        (self.u.at(x).signed_shr_by(self.fraction), self.v.at(x).signed_shr_by(self.fraction))
    }

    /// The signed plane position for dot `x`.
    #[inline(always)]
    pub fn position<V: Lanes<u32> + Under<P>>(&self, x: V) -> (V, V) {
        self.block_position(if (self.mosaic.side >> 1).any() { self.mosaic.block_start(x) } else { x })
    }
}

impl Aim {
    /// Whether each dot shows the next pixel of one row, to the left or to the right.
    #[inline(always)]
    pub fn only_scrolls(&self) -> bool {
        (self.fraction, self.mosaic.side) == (0, 1)
    }
}

#[inline(always)]
fn scrolled<P: Setting>(get: impl Fn(u32) -> P, y: P) -> [Ramp<P>; 2] {
    [
        Ramp { start: get(layer::SCROLL_X).signed_shr(16), step: y.all(1) },
        Ramp { start: get(layer::SCROLL_Y).signed_shr(16).plus(y), step: y.all(0) },
    ]
}

/// `a * b >> 16`, exact until the shift, from products that fit in 32 bits.
#[inline(always)]
fn fixed_product<P: Setting>(a: P, b: P) -> P {
    let fraction = a & 0xFFFF;
    let wholes = a.signed_shr(16).product(b).plus(fraction.product(b.signed_shr(16)));
    wholes.plus(fraction.product(b & 0xFFFF) >> 16)
}

#[inline(always)]
fn matrix<P: Setting>(get: impl Fn(u32) -> P, y: P) -> [Ramp<P>; 2] {
    let (center_x, center_y) = (get(layer::CENTER_X), get(layer::CENTER_Y));
    let h = get(layer::SCROLL_X).minus(center_x);
    let k = get(layer::SCROLL_Y).minus(center_y).plus(y << 16);
    let (a, b, c, d) = (get(layer::A), get(layer::B), get(layer::C), get(layer::D));
    [
        Ramp { start: center_x.plus(fixed_product(a, h)).plus(fixed_product(b, k)), step: a },
        Ramp { start: center_y.plus(fixed_product(c, h)).plus(fixed_product(d, k)), step: c },
    ]
}

#[inline(always)]
fn snes_matrix<P: Setting>(get: impl Fn(u32) -> P, y: P) -> [Ramp<P>; 2] {
    #[inline(always)]
    fn whole<P: Setting>(register: P) -> P {
        (register << 3).signed_shr(19)
    }
    #[inline(always)]
    fn clip<P: Setting>(n: P) -> P {
        n & 1023 | (n << 18).signed_shr(31) << 10
    }
    #[inline(always)]
    fn ramp<P: Setting>(center: P, per_dot: P, per_line: P, [h, k, y]: [P; 3]) -> Ramp<P> {
        let (step, per_line) = ((per_dot << 8).signed_shr(16), (per_line << 8).signed_shr(16));
        let cut_products =
            (step.product(h) & !63).plus(per_line.product(k) & !63).plus(per_line.product(y) & !63);
        Ramp { start: cut_products.plus(center << 8), step }
    }
    let (center_x, center_y) = (whole(get(layer::CENTER_X)), whole(get(layer::CENTER_Y)));
    let h = clip(whole(get(layer::SCROLL_X)).minus(center_x));
    let k = clip(whole(get(layer::SCROLL_Y)).minus(center_y));
    [
        ramp(center_x, get(layer::A), get(layer::B), [h, k, y]),
        ramp(center_y, get(layer::C), get(layer::D), [h, k, y]),
    ]
}

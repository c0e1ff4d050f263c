//! The arithmetic of Mode 7: rotation and zoom, perspective, and fog.

use crate::regs::layer;
use crate::{Angle, Color, Fixed, HEIGHT, Point, Vec2, WIDTH};

/// How far a step on the screen moves on the plane: (a, c) for a dot, and (b, d) for a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct Matrix {
    /// The step in u for each dot.
    pub a: Fixed,
    /// The step in u for each line.
    pub b: Fixed,
    /// The step in v for each dot.
    pub c: Fixed,
    /// The step in v for each line.
    pub d: Fixed,
}

impl Matrix {
    /// Shows the plane as it is.
    pub const IDENTITY: Self = Self { a: Fixed::ONE, b: Fixed::ZERO, c: Fixed::ZERO, d: Fixed::ONE };

    /// Shows the plane turned clockwise by `angle`, and `zoom` times as large.
    pub fn rotate_zoom(angle: Angle, zoom: Fixed) -> Self {
        let step = zoom.recip();
        let (sin, cos) = (angle.sin() * step, angle.cos() * step);
        Self { a: cos, b: sin, c: -sin, d: cos }
    }

    /// The matrix as an HDMA record for `A`.
    #[inline(always)]
    pub const fn record(self) -> [u32; 4] {
        [self.a.bits(), self.b.bits(), self.c.bits(), self.d.bits()]
    }

    /// A layer's registers for this matrix, with `pivot` of the plane shown at `on_screen`.
    pub(crate) fn placed(self, pivot: Vec2, on_screen: Point) -> impl Iterator<Item = (u32, u32)> {
        let matrix = [layer::A, layer::B, layer::C, layer::D].into_iter().zip(self.record());
        matrix.chain(pivot_registers(pivot, on_screen))
    }
}

/// The halves make each dot show what lies under its centre, as the blitter's shapes do.
pub(crate) fn pivot_registers(pivot: Vec2, on_screen: Point) -> [(u32, u32); 4] {
    let scroll = pivot - Vec2::int(on_screen.x, on_screen.y) + Vec2::new(Fixed::HALF, Fixed::HALF);
    [
        (layer::SCROLL_X, scroll.x.bits()),
        (layer::SCROLL_Y, scroll.y.bits()),
        (layer::CENTER_X, pivot.x.bits()),
        (layer::CENTER_Y, pivot.y.bits()),
    ]
}

/// An eye above a plane, looking level. Lengths are in the plane's pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct Camera {
    /// The place on the plane under the eye.
    pub position: Vec2,
    /// 0 looks up the map, and a quarter turn to the right.
    pub heading: Angle,
    /// The eye's height, within ±4095. From below, the plane is a ceiling.
    pub height: Fixed,
    /// The first line below the horizon. It may lie off the picture.
    pub horizon: i32,
    /// The angle between the picture's left and right edges, from 10° to 170°.
    pub field_of_view: Angle,
}

impl Default for Camera {
    fn default() -> Self {
        let (height, field_of_view) = (Fixed::int(32), Angle::degrees(75));
        Self { position: Vec2::default(), heading: Angle::ZERO, height, horizon: 80, field_of_view }
    }
}

impl Camera {
    /// Moves `distance` along the heading.
    pub fn advance(&mut self, distance: Fixed) {
        self.position += Vec2::toward(self.heading) * distance;
    }

    /// Works out, once for the frame, what the floor and the projection both need.
    pub fn view(&self) -> View {
        let half = self.field_of_view / 2;
        let Self { position, height, horizon, .. } = *self;
        View {
            position,
            forward: Vec2::toward(self.heading),
            height,
            horizon,
            focal: half.cos() * (WIDTH / 2) / half.sin(),
        }
    }
}

/// What a [`Camera`] sees.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct View {
    /// The place on the plane under the eye.
    pub position: Vec2,
    /// One step along the heading.
    pub forward: Vec2,
    /// The eye's height.
    pub height: Fixed,
    /// The first line below the horizon.
    pub horizon: i32,
    /// The depth at which a pixel of the plane is as wide as a dot.
    pub focal: Fixed,
}

/// Where something in the world shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct Projected {
    /// The place on the screen, which may lie off the picture.
    pub screen: Vec2,
    /// Dots for each pixel of the plane, at this depth.
    pub scale: Fixed,
    /// The distance along the heading. Draw the greatest first.
    pub depth: Fixed,
}

impl View {
    /// A place on the plane as the eye sees it: x to the right, and y ahead.
    #[inline]
    pub fn relative(&self, place: Vec2) -> Vec2 {
        let offset = place - self.position;
        Vec2::new(offset.dot(self.forward.right()), offset.dot(self.forward))
    }

    /// Where the point `altitude` above `place` shows; `None` if it is behind the eye, or over 4,096
    /// dots off the picture.
    pub fn project(&self, place: Vec2, altitude: Fixed) -> Option<Projected> {
        let Vec2 { x: side, y: depth } = self.relative(place);
        if depth <= Fixed::ZERO {
            return None;
        }
        let (scale, drop) = (self.focal / depth, self.height - altitude);
        if scale == Fixed::MAX || i64::from(side.abs().max(drop.abs()).0) * i64::from(scale.0) > 4096 << 32 {
            return None;
        }
        Some(Projected {
            screen: Vec2::int(WIDTH / 2, self.horizon) + Vec2::new(side, drop) * scale,
            scale,
            depth,
        })
    }

    /// The lines that show the plane.
    pub fn lines(&self) -> core::ops::Range<i32> {
        let horizon = self.horizon.clamp(0, HEIGHT);
        if self.height < Fixed::ZERO { 0..horizon } else { horizon..HEIGHT }
    }

    /// The matrix for each of [`lines`](Self::lines), when the layer's pivot is the eye's position
    /// and shows in the middle of the horizon.
    #[inline]
    pub fn matrices(&self) -> impl Fn(i32) -> Matrix {
        // A line's centre is z = line − horizon + ½ from the horizon. Doubled, that is whole.
        let across = self.forward.right() * (self.height.abs() * 2);
        let (focal, horizon) = (self.focal * if self.height < Fixed::ZERO { -2 } else { 2 }, self.horizon);
        move |line| {
            let twice_z = (2 * (line - horizon) + 1).abs();
            let (a, c, ahead) = (across.x.over(twice_z), across.y.over(twice_z), focal.over(twice_z));
            Matrix { a, b: c * ahead, c, d: -a * ahead }
        }
    }
}

/// Haze that thickens with depth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct Fog {
    /// What the distance fades to.
    pub color: Color,
    /// The depth up to which all is clear.
    pub near: Fixed,
    /// The depth from which nothing shows through.
    pub far: Fixed,
}

impl Fog {
    /// How thick it is at `depth`, from 0 to 16.
    pub fn weight(&self, depth: Fixed) -> u32 {
        (((depth - self.near) / (self.far - self.near)).clamp(Fixed::ZERO, Fixed::ONE) * 16).round() as u32
    }

    /// How many lines next to the horizon have at least `weight`, which is 1 to 16.
    pub(crate) fn reach(&self, view: &View, weight: u32) -> i32 {
        let depth = self.near.lerp(self.far, Fixed(((2 * weight - 1) << 11) as i32)).max(Fixed::ONE);
        // The limit, far off any picture, keeps the product in range.
        ((view.height.abs() / depth).min(Fixed::int(20)) * view.focal).round()
    }
}

/// Sorts things into the order to draw them in. For a few dozen it is quicker and far smaller than
/// `sort_unstable`, above all if they are still in last frame's order.
pub fn far_to_near<T>(things: &mut [T], depth: impl Fn(&T) -> Fixed) {
    for mut place in 1..things.len() {
        while place > 0 && depth(&things[place - 1]) < depth(&things[place]) {
            things.swap(place - 1, place);
            place -= 1;
        }
    }
}

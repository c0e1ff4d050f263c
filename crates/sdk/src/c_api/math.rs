//! Fixed-point arithmetic, colours and the camera.

use crate::{Angle, Camera, Color, Fixed, Fog, Matrix, Projected, Vec2, View};

/// The product.
#[unsafe(no_mangle)]
pub extern "C" fn s7_mul(a: Fixed, b: Fixed) -> Fixed {
    a * b
}

/// The quotient, which saturates.
#[unsafe(no_mangle)]
pub extern "C" fn s7_div(a: Fixed, b: Fixed) -> Fixed {
    a / b
}

/// 1 / value.
#[unsafe(no_mangle)]
pub extern "C" fn s7_recip(value: Fixed) -> Fixed {
    value.recip()
}

/// The square root.
#[unsafe(no_mangle)]
pub extern "C" fn s7_sqrt(value: Fixed) -> Fixed {
    value.sqrt()
}

/// The sine.
#[unsafe(no_mangle)]
pub extern "C" fn s7_sin(angle: Angle) -> Fixed {
    angle.sin()
}

/// The cosine.
#[unsafe(no_mangle)]
pub extern "C" fn s7_cos(angle: Angle) -> Fixed {
    angle.cos()
}

/// A vector turned clockwise.
#[unsafe(no_mangle)]
pub extern "C" fn s7_rotated(vector: Vec2, angle: Angle) -> Vec2 {
    vector.rotated(angle)
}

/// A colour from 0xRRGGBB.
#[unsafe(no_mangle)]
pub extern "C" fn s7_hex(rgb: u32) -> Color {
    Color::hex(rgb)
}

/// The colour share/256 of the way from one to another.
#[unsafe(no_mangle)]
pub extern "C" fn s7_mix(from: Color, to: Color, share: u32) -> Color {
    from.mix(to, share)
}

/// The matrix that shows a plane turned clockwise and `zoom` times as large.
#[unsafe(no_mangle)]
pub extern "C" fn s7_rotate_zoom(angle: Angle, zoom: Fixed) -> Matrix {
    Matrix::rotate_zoom(angle, zoom)
}

/// A camera at the plane's corner, 32 high, with the horizon on line 80 and a 75-degree view.
#[unsafe(no_mangle)]
pub extern "C" fn s7_camera() -> Camera {
    Camera::default()
}

/// Moves a camera along its heading.
#[unsafe(no_mangle)]
pub extern "C" fn s7_camera_advance(camera: &mut Camera, distance: Fixed) {
    camera.advance(distance);
}

/// Works out, once for the frame, what the floor and the projection both need.
#[unsafe(no_mangle)]
pub extern "C" fn s7_camera_view(camera: &Camera) -> View {
    camera.view()
}

/// Finds where the point `altitude` above `place` shows. False if it is behind the eye or far off the picture.
#[unsafe(no_mangle)]
pub extern "C" fn s7_project(
    view: &View,
    place: Vec2,
    altitude: Fixed,
    result: &mut core::mem::MaybeUninit<Projected>,
) -> bool {
    view.project(place, altitude).map(|projected| result.write(projected)).is_some()
}

/// How thick the fog is at a depth, from 0 to 16.
#[unsafe(no_mangle)]
pub extern "C" fn s7_fog_weight(fog: &Fog, depth: Fixed) -> u32 {
    fog.weight(depth)
}

//! The SDK's arithmetic against floating point.

use fastrand::Rng;
use slope7_sdk::hdma::Table;
use slope7_sdk::prelude::*;
use std::f64::consts::TAU;

const STEP: f64 = 1.0 / 65536.0;

fn real(value: Fixed) -> f64 {
    f64::from(value.0) * STEP
}

fn radians(angle: Angle) -> f64 {
    real(Fixed(angle.0)) * TAU
}

#[track_caller]
fn assert_near(actual: Fixed, expected: f64, tolerance: f64) {
    assert!(
        (real(actual) - expected).abs() <= tolerance,
        "{actual:?} is not within {tolerance} of {expected}"
    );
}

/// Of every size and either sign.
fn any_fixed(rng: &mut Rng) -> Fixed {
    Fixed(rng.i32(..) >> rng.u32(..32))
}

#[test]
fn products_quotients_and_roots_are_within_a_step() {
    let mut rng = Rng::with_seed(1);
    let saturated = |value: f64| value.clamp(-real(Fixed::MAX), real(Fixed::MAX));
    for _ in 0..200_000 {
        let (a, b) = (any_fixed(&mut rng), any_fixed(&mut rng));
        if (real(a) * real(b)).abs() < 32767.0 {
            assert_near(a * b, real(a) * real(b), STEP);
        }
        if b != Fixed::ZERO {
            assert_near(a / b, saturated(real(a) / real(b)), 2.0 * STEP);
            assert_near(b.recip(), saturated(1.0 / real(b)), STEP);
        }
        assert_near(a.sqrt(), real(a).max(0.0).sqrt(), STEP);
    }
}

#[test]
fn exact_results_are_exact_and_division_by_zero_saturates() {
    assert_eq!(fx(0.25).recip(), fx(4.0));
    assert_eq!(fx(-7.5) / fx(2.5), fx(-3.0));
    assert_eq!(Fixed::ratio(3, 4), fx(0.75));
    assert_eq!((fx(-1.5).floor(), fx(-1.5).round(), fx(-1.25).fraction()), (-2, -1, fx(0.75)));
    assert_eq!(
        [fx(3.0) / Fixed::ZERO, fx(-3.0) / 0, Fixed::ZERO.recip()],
        [Fixed::MAX, -Fixed::MAX, Fixed::MAX]
    );
}

#[test]
fn numbers_print_as_decimals() {
    let printed =
        format!("{} {:.1} {:.0} {:.2} {}", fx(-1.5), fx(9.97), fx(2.5), fx(-0.001), Fixed(i32::MIN));
    assert_eq!(printed, "-1.5000 10.0 3 0.00 -32768.0000");
}

#[test]
fn every_sine_and_cosine_is_within_its_stated_error() {
    for angle in (-70_000..70_000).map(Angle) {
        assert_near(angle.sin(), radians(angle).sin(), 2e-5);
        assert_near(angle.cos(), radians(angle).cos(), 2e-5);
    }
    assert_eq!([0, 90, 180, 270].map(|degrees| Angle::degrees(degrees).sin()), [0, 1, 0, -1].map(Fixed::int));
}

#[test]
fn rotate_zoom_undoes_a_clockwise_turn_and_a_zoom() {
    let matrix = Matrix::rotate_zoom(Angle::degrees(30), fx(2.0));
    let shown = Vec2::int(20, 0).rotated(Angle::degrees(30));
    assert_near(shown.y, 10.0, 0.01);
    assert_near(shown.dot(Vec2::new(matrix.a, matrix.b)), 10.0, 0.01);
    assert_near(shown.dot(Vec2::new(matrix.c, matrix.d)), 0.0, 0.01);
}

/// Follows a ray through a dot's centre to the plane; the floor must show that place, and projecting
/// it must lead back to the dot.
#[test]
fn the_floor_and_the_projection_agree_with_a_ray() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..20_000 {
        let camera = Camera {
            position: Vec2::new(Fixed(rng.i32(..) >> 6), Fixed(rng.i32(..) >> 6)),
            heading: Angle(rng.i32(..) >> 8),
            height: Fixed(rng.i32(4 << 16..200 << 16) * if rng.bool() { 1 } else { -1 }),
            horizon: rng.i32(-100..300),
            field_of_view: Angle::degrees(rng.i32(40..120)),
        };
        let view = camera.view();
        let (x, Some(line)) = (rng.i32(0..WIDTH), rng.choice(view.lines())) else { continue };
        let (right, down) = (f64::from(x) - 127.5, f64::from(line - camera.horizon) + 0.5);
        let depth = real(camera.height) * 128.0 / (radians(camera.field_of_view) / 2.0).tan() / down;
        if depth > 4000.0 {
            continue;
        }
        let (side, (sin, cos)) = (right * real(camera.height) / down, radians(camera.heading).sin_cos());
        let (u, v) = (side * cos + depth * sin, side * sin - depth * cos);

        let Matrix { a, b, c, d } = view.matrices()(line);
        assert_near(a * fx(right) + b * fx(down), u, 0.03 + depth / 5000.0);
        assert_near(c * fx(right) + d * fx(down), v, 0.03 + depth / 5000.0);
        let projected = view.project(camera.position + Vec2::new(fx(u), fx(v)), Fixed::ZERO).unwrap();
        assert_near(projected.screen.x, f64::from(x) + 0.5, 0.1);
        assert_near(projected.screen.y, f64::from(line) + 0.5, 0.1);
    }
}

#[test]
fn nothing_behind_or_beside_the_eye_is_projected() {
    let view = Camera::default().view();
    for place in
        [Vec2::int(0, 10), Vec2::int(5, 0), Vec2::new(fx(900.0), fx(-0.5)), Vec2::new(fx(0.0), Fixed(-1))]
    {
        assert_eq!(view.project(place, Fixed::ZERO), None);
    }
}

#[test]
fn fog_thickens_evenly_between_its_depths() {
    let fog = Fog { color: Color::WHITE, near: fx(100.0), far: fx(260.0) };
    assert_eq!(
        [0, 100, 110, 180, 260, 9000].map(|depth| fog.weight(Fixed::int(depth))),
        [0, 0, 1, 8, 16, 16]
    );
}

#[test]
fn fog_may_start_all_at_once() {
    let fog = Fog { color: Color::WHITE, near: fx(100.0), far: fx(100.0) };
    assert_eq!([fog.weight(fx(99.0)), fog.weight(fx(101.0))], [0, 16]);
}

#[test]
fn a_ramp_meets_each_stop() {
    let stops = [Color::BLACK, Color::hex(0xF08000), Color::WHITE];
    let ramp = [0, 1, 2, 3, 4].map(|step| Color::along(&stops, step, 5));
    assert_eq!(
        ramp,
        [stops[0], Color::rgb(15, 8, 0), Color::rgb(30, 16, 0), Color::rgb(31, 24, 16), stops[2]]
    );
}

#[test]
fn a_table_is_laid_out_as_hdma_reads_it() {
    let mut words = [9; 12];
    Table::new(&mut words)
        .hold(0, [7, 7])
        .hold(222, [1, 2])
        .each_line(50, |line| [line as u32, 3])
        .hold(1, [7, 7]);
    assert_eq!(words, [222, 1, 2, 0x1_0002, 222, 3, 223, 3, 0, 9, 9, 9]);
}

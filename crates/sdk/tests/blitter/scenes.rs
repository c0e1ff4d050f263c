//! Vectors, matrices and scenes, against floating point and a ray tracer.

use slope7_sdk::prelude::*;

use crate::rig::Rig;

type Real = [f64; 3];

fn real(vector: Vec3) -> Real {
    [vector.x, vector.y, vector.z].map(|part| f64::from(part.0) / 65536.0)
}

#[track_caller]
fn assert_near(vector: Vec3, expected: Real, tolerance: f64) {
    assert!(
        (0..3).all(|axis| (real(vector)[axis] - expected[axis]).abs() <= tolerance),
        "{vector:?} {expected:?}"
    );
}

/// Turns the axis `from` toward the axis `to`.
fn turned(mut point: Real, (from, to): (usize, usize), angle: Angle) -> Real {
    let (sin, cos) = (f64::from(angle.0) * std::f64::consts::TAU / 65536.0).sin_cos();
    (point[from], point[to]) = (point[from] * cos - point[to] * sin, point[from] * sin + point[to] * cos);
    point
}

fn vector(rng: &mut fastrand::Rng, size: i32) -> Vec3 {
    let [x, y, z] = [0; 3].map(|_| Fixed(rng.i32(-size << 16..size << 16)));
    Vec3::new(x, y, z)
}

#[test]
fn vectors_and_transforms_agree_with_floating_point() {
    let rng = &mut fastrand::Rng::with_seed(1);
    for _ in 0..500 {
        let (a, b, long) = (vector(rng, 100), vector(rng, 100), vector(rng, 18_000));
        let ([ax, ay, az], [bx, by, bz]) = (real(a), real(b));
        assert_near(a.cross(b), [ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx], 1e-4);
        let length = real(long).iter().map(|part| part * part).sum::<f64>().sqrt();
        assert_near(long.normalized(), real(long).map(|part| part / length), 1e-4);

        let [yaw, pitch, roll] = [0; 3].map(|_| Angle(rng.i32(0..65536)));
        let placed = Transform::new(Matrix3::rotation(yaw, pitch, roll), b);
        let [x, y, z] = turned(turned(turned(real(a), (0, 1), roll), (1, 2), pitch), (2, 0), yaw);
        assert_near(placed * a, [x + bx, y + by, z + bz], 0.02);
        assert_near(placed.inverse() * placed * a, real(a), 0.05);
    }
}

/// A cube from -1 to 1. Each side has two faces, and its own colour from `first_color` on.
fn cube(first_color: u8) -> ([Vec3; 8], Vec<Face>) {
    let side = |corner: usize, bit: usize| (corner >> bit & 1) as i32 * 2 - 1;
    let vertices = std::array::from_fn(|corner| Vec3::int(side(corner, 0), side(corner, 1), side(corner, 2)));
    // -x, x, -y, y, -z and z.
    let quads = [[4, 0, 2, 6], [1, 5, 7, 3], [4, 5, 1, 0], [2, 3, 7, 6], [0, 1, 3, 2], [5, 4, 6, 7]];
    let faces = (first_color..).zip(quads).flat_map(|(color, [a, b, c, d])| {
        [[a, b, c], [a, c, d]].map(|corners| Face { corners, color, shades: 0 })
    });
    (vertices, faces.collect())
}

/// The sides through which the ray enters and leaves the cube that `to_cube` leads into.
fn hit(to_cube: &Transform, direction: Real) -> Option<[u8; 2]> {
    let origin = real(to_cube.position);
    let direction =
        to_cube.matrix.rows.map(|row| (0..3).map(|axis| real(row)[axis] * direction[axis]).sum::<f64>());
    let planes = (0..3).map(|axis| {
        let [low, high] = [-1.0, 1.0].map(|side| (side - origin[axis]) / direction[axis]);
        (low.min(high), low.max(high), 2 * axis as u8 + u8::from(high < low))
    });
    let (enters, _, side) = planes.clone().max_by(|a, b| a.0.total_cmp(&b.0))?;
    let (_, leaves, opposite) = planes.min_by(|a, b| a.1.total_cmp(&b.1))?;
    (enters > 0.25 && leaves > enters).then_some([side, opposite ^ 1])
}

#[test]
fn a_scene_shows_what_a_ray_tracer_sees_also_where_it_is_clipped() {
    let (mut rig, mut scene, cubes) = (Rig::new(2), Scene::<64>::new(), [cube(1), cube(11)]);
    let mut clipped = 0;
    for round in 0..24 {
        let rng = &mut rig.rng;
        let mut turn = || Matrix3::rotation(Angle(rng.i32(..)), Angle(rng.i32(..)), Angle(rng.i32(..)));
        let (eye, turns) = (Transform::new(turn(), Vec3::int(40, -7, 3)), [turn(), turn()]);
        let camera =
            Camera3 { transform: eye, center: Point::new(96, 96), focal: fx(64.0), ..Camera3::new() };
        // Every other time, the nearer cube reaches past the eye.
        let places = [
            if round % 2 == 0 { Vec3::int(1, 0, 3) } else { Vec3::new(fx(1.4), fx(0.0), fx(0.9)) },
            Vec3::int(1, 1, 7),
        ];
        let seen = [0, 1].map(|cube| Transform::new(turns[cube], places[cube]));
        clipped +=
            usize::from(cubes[0].0.iter().any(|&corner| camera.project(eye * seen[0] * corner).is_none()));
        scene.begin(&camera);
        for ((vertices, faces), seen) in cubes.iter().zip(seen) {
            scene.add(&Mesh { vertices, faces, normals: &[] }, &(eye * seen));
        }
        let to_cubes = seen.map(|seen| seen.inverse());
        // Corners are rounded to whole dots, so each cube's edges may lie a dot to either side.
        let steps: Vec<f64> =
            (0..=24).flat_map(|step| [-0.05, 0.05].map(|size| size * f64::from(step))).collect();
        let is_allowed = |x: f64, y: f64, pixel: u8| {
            let nearby = |cube: usize, is_wanted: &dyn Fn(Option<[u8; 2]>) -> bool| {
                let ray = |dx: f64, dy: f64| [(x + dx - 96.0) / 64.0, (y + dy - 96.0) / 64.0, 1.0];
                steps.iter().any(|&dx| steps.iter().any(|&dy| is_wanted(hit(&to_cubes[cube], ray(dx, dy)))))
            };
            let misses = |cube| nearby(cube, &|sides| sides.is_none());
            let passes =
                |cube, end: usize, side| nearby(cube, &|sides| sides.is_some_and(|it| it[end] == side));
            // Rounding can also turn a side that is almost edge-on toward the eye, on the outline.
            let shows = |cube, side| passes(cube, 0, side) || passes(cube, 1, side) && misses(cube);
            match pixel {
                0 => misses(0) && misses(1),
                1..11 => shows(0, pixel - 1),
                _ => misses(0) && shows(1, pixel - 11),
            }
        };
        rig.check(|rig| scene.draw(rig), is_allowed);
    }
    assert!(clipped >= 10, "{clipped}");
}

#[test]
fn only_faces_that_can_show_are_kept_and_the_light_shades_them() {
    let (vertices, faces) = cube(0);
    let faces: Vec<Face> = faces.into_iter().map(|face| Face { color: 32, shades: 16, ..face }).collect();
    let normals: Vec<Vec3> = faces.iter().map(|face| face.normal(&vertices)).collect();
    assert_eq!((normals[0], normals[11]), (Vec3::int(-1, 0, 0), Vec3::int(0, 0, 1)));
    let mut scene = Scene::<16>::new();
    scene.begin(&Camera3 { light: Vec3::int(-1, 0, 0), ..Camera3::new() });
    for (x, z) in [(4, 12), (0, -12), (30, 12)] {
        let placed = Transform::new(Matrix3::scaling(fx(2.0)), Vec3::int(x, 0, z));
        scene.add(&Mesh { vertices: &vertices, faces: &faces, normals: &normals }, &placed);
    }
    // The side that faces the light lies behind the front, which the light only grazes.
    assert_eq!(scene.sorted().map(|triangle| triangle.color).collect::<Vec<_>>(), [47, 47, 40, 40]);
}

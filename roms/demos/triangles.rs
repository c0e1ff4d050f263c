//! Any triangle as two trapezoids: a flat-shaded ball and a textured cube, turning.
#![no_std]
#![no_main]

use art::{compass, stars};
use slope7_sdk::prelude::*;

/// The ball has this many rings of corners from pole to pole, and this many corners in a ring.
const RINGS: usize = 8;
const AROUND: usize = 12;
/// The palette: eight shades of the texture, 16 entries each, then two ramps of 32 for the ball.
const RAMPS: [u8; 2] = [128, 160];
/// Each face's corners, clockwise from outside. A corner's bits are its x, y and z.
const CUBE: [[usize; 4]; 6] =
    [[0, 1, 3, 2], [5, 4, 6, 7], [4, 0, 2, 6], [1, 5, 7, 3], [4, 5, 1, 0], [2, 3, 7, 6]];

entry!(main);

fn main() {
    let screen = Screen::take();
    let night = Color::hex(0x100830);
    palette::load(0, compass::PALETTE);
    (1..8).for_each(|shade| palette::shade(16 * shade, 16, 0, night, 24 * shade));
    palette::ramp(RAMPS[0].into(), 32, &[0x280840, 0x981860, 0xF84068, 0xFFB8A8].map(Color::hex));
    palette::ramp(RAMPS[1].into(), 32, &[0x302058, 0x9870A8, 0xF8D0C0, 0xFFFFFF].map(Color::hex));
    screen.set(display::BACKDROP, night.into());
    screen.layer(1, Level::load(stars::ART, 256).plane);
    screen.bitmap(0, 1);
    screen
        .text()
        .print(6, 23, "Flat")
        .print(20, 23, "Textured")
        .ink(Ink::Gray)
        .center(26, "A shows the trapezoids");
    let texture = Image::load(Memory::Tiles, 64, compass::MAP);

    // Every other ring is turned by half a step, so that the rings join in triangles.
    let ball: [Vec3; RINGS * AROUND] = core::array::from_fn(|index| {
        let (ring, step) = ((index / AROUND) as i32, (index % AROUND) as i32);
        let latitude = Angle::HALF * ring / (RINGS as i32 - 1);
        let level = Vec2::toward(Angle::HALF * (2 * step + ring) / AROUND as i32) * latitude.sin();
        Vec3::new(level.x, -latitude.cos(), level.y)
    });
    let faces: [Face; 2 * (RINGS - 1) * AROUND] = core::array::from_fn(|index| {
        let (here, next) = (index / 2, index / 2 / AROUND * AROUND + (index / 2 + 1) % AROUND);
        let corners = [[here, next, here + AROUND], [next, next + AROUND, here + AROUND]][index % 2];
        Face { corners: corners.map(|corner| corner as u16), color: RAMPS[index % 2], shades: 30 }
    });
    // On a ball, a face looks the way that it lies from the middle.
    let normals = faces.map(|Face { corners: [a, b, c], .. }| {
        (ball[a as usize] + ball[b as usize] + ball[c as usize]) * fx(0.33)
    });
    let cube: [Vec3; 8] = core::array::from_fn(|corner| {
        let side = |bit: usize| (corner as i32 >> bit & 1) * 2 - 1;
        Vec3::int(side(0), side(1), side(2)) * fx(0.6)
    });
    let [left, right] =
        [64, 192].map(|x| Camera3 { center: Point::new(x, 104), focal: fx(280.0), ..Camera3::new() });
    let mut scene = Scene::<128>::new();

    let (mut yaw, mut pitch) = (Angle::degrees(30), Angle::degrees(25));
    for frame in 0.. {
        let pad = Pad::one();
        yaw += if pad.touched() { Angle(400) * pad.x() } else { Angle(150) };
        pitch += if pad.touched() { Angle(400) * pad.y() } else { Angle(67) };
        let placed =
            Transform::new(Matrix3::rotation_x(pitch) * Matrix3::rotation_y(-yaw), Vec3::int(0, 0, 5));

        screen.scroll(1, Vec2::new(fx(0.25) * frame, fx(0.125) * frame));
        let mut canvas = screen.canvas();
        canvas.clear(0);
        scene.begin(&left);
        scene.add(&Mesh { vertices: &ball, faces: &faces, normals: &normals }, &placed);
        if pad.held(Buttons::A) {
            draw_halves(&mut canvas, &mut scene)
        } else {
            scene.draw(&mut canvas)
        }

        let corners = cube.map(|corner| right.project(placed * corner).unwrap_or_default());
        // The light is turned back into the cube's own space, where its faces look along the axes.
        let light = placed.matrix.transposed() * right.light;
        for (index, face) in CUBE.into_iter().enumerate() {
            let quad = face.map(|corner| corners[corner]);
            if quad[0].winding(quad[1], quad[2]) > 0 {
                let lit = [light.z, light.x, light.y][index / 2] * (index as i32 % 2 * 2 - 1);
                canvas.image_quad(quad, &texture.tinted(16 * (fx(5.0) - lit * 6).round().clamp(0, 7) as u8));
            }
        }
        screen.present();
    }
}

/// Draws the upper trapezoid of each triangle in one ramp, and the lower in the other.
fn draw_halves(canvas: &mut Target, scene: &mut Scene<128>) {
    for triangle in scene.sorted() {
        let ([a, b, c], shade) = (triangle.corners(), triangle.color % 32);
        let middle = a.y.min(b.y).max(a.y.max(b.y).min(c.y));
        canvas.triangle([a, b, c], RAMPS[0] + shade);
        canvas.clipped(Rect::new(0, 0, WIDTH, middle)).triangle([a, b, c], RAMPS[1] + shade);
    }
}

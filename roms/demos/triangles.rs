//! Any triangle as two trapezoids: a flat-shaded ball and a textured cube, turning.
#![no_std]
#![no_main]

use art::{compass, stars};
use slope7_sdk::prelude::*;

type Vec3 = [Fixed; 3];

/// The ball has this many rings of corners from pole to pole, and this many corners in a ring.
const RINGS: usize = 8;
const AROUND: usize = 12;
/// The palette: eight shades of the texture, 16 entries each, then two ramps of 32 for the ball.
const RAMPS: [u8; 2] = [128, 160];
const LIGHT: Vec3 = [fx(-0.48), fx(-0.6), fx(-0.64)];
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
    palette::load(256, stars::PALETTE);
    screen.set(display::BACKDROP, night.into());
    screen.layer(1, Plane::load(stars::CTRL, stars::MAP, stars::TILES).palette(256));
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
        [level.x, -latitude.cos(), level.y]
    });
    let cube: [Vec3; 8] =
        core::array::from_fn(|corner| [0, 1, 2].map(|bit| fx(0.6) * ((corner as i32 >> bit & 1) * 2 - 1)));

    let (mut yaw, mut pitch) = (Angle::degrees(30), Angle::degrees(25));
    for frame in 0.. {
        let pad = Pad::one();
        yaw += if pad.touched() { Angle(400) * pad.x() } else { Angle(150) };
        pitch += if pad.touched() { Angle(400) * pad.y() } else { Angle(67) };
        let turn = rotation(yaw, pitch);
        // The light is turned back into the solids' own space, which saves turning their normals.
        let light = [0, 1, 2].map(|axis| Fixed::dot(turn.map(|row| row[axis]), LIGHT));

        screen.scroll(1, Vec2::new(fx(0.25) * frame, fx(0.125) * frame));
        let mut canvas = screen.canvas();
        canvas.clear(0);
        draw_ball(&mut canvas, &ball, &turn, light, pad.held(Buttons::A));
        let corners = cube.map(|corner| project(&turn, corner, Point::new(192, 104)));
        for (index, face) in CUBE.into_iter().enumerate() {
            let quad = face.map(|corner| corners[corner]);
            if quad[0].winding(quad[1], quad[2]) > 0 {
                let lit = light[[2, 0, 1][index / 2]] * (index as i32 % 2 * 2 - 1);
                canvas.image_quad(quad, &texture.tinted(16 * (fx(5.0) - lit * 6).round().clamp(0, 7) as u8));
            }
        }
        screen.present();
    }
}

fn draw_ball(canvas: &mut Target, ball: &[Vec3; RINGS * AROUND], turn: &[Vec3; 3], light: Vec3, split: bool) {
    let corners = ball.map(|corner| (project(turn, corner, Point::new(64, 104)), Fixed::dot(corner, light)));
    for here in 0..(RINGS - 1) * AROUND {
        let next = if (here + 1) % AROUND == 0 { here + 1 - AROUND } else { here + 1 };
        for (face, ramp) in
            [[here, next, here + AROUND], [next, next + AROUND, here + AROUND]].into_iter().zip(RAMPS)
        {
            let [(a, lit_a), (b, lit_b), (c, lit_c)] = face.map(|corner| corners[corner]);
            if a.winding(b, c) > 0 {
                let shade = ((lit_a + lit_b + lit_c) * 5 + fx(12.0)).floor().clamp(0, 31) as u8;
                canvas.triangle([a, b, c], if split { RAMPS[0] } else { ramp } + shade);
                if split {
                    let middle = a.y.min(b.y).max(a.y.max(b.y).min(c.y));
                    canvas.clipped(Rect::new(0, 0, WIDTH, middle)).triangle([a, b, c], RAMPS[1] + shade);
                }
            }
        }
    }
}

fn rotation(yaw: Angle, pitch: Angle) -> [Vec3; 3] {
    let (sin, cos, up, level) = (yaw.sin(), yaw.cos(), pitch.sin(), pitch.cos());
    [[cos, Fixed::ZERO, -sin], [-sin * up, level, -cos * up], [sin * level, up, cos * level]]
}

fn project(turn: &[Vec3; 3], corner: Vec3, center: Point) -> Point {
    let scale = (Fixed::dot(turn[2], corner) + fx(5.0)).recip() * 280;
    center + (Vec2::new(Fixed::dot(turn[0], corner), Fixed::dot(turn[1], corner)) * scale).round()
}

//! A maze to walk, between a Mode 7 floor and ceiling. A flat wall is one trapezoid, and a textured
//! one is a row of wall columns, in true perspective.
#![no_std]
#![no_main]

mod maze;

use art::{flagstones, masonry, rafters};
use maze::Painter;
use slope7_sdk::prelude::*;

/// A digit is a wall's texture. The walk by itself follows the arrows.
const MAZE: [&[u8; 12]; 12] = [
    b"002020113111",
    b"0>>>>>>>>>v1",
    b"2^ 0 0 13 v3",
    b"0^     1  v1",
    b"2^ 0 2 3 3v3",
    b"0^     1 1v1",
    b"0^020011 v<1",
    b"3^1      v 3",
    b"1^3 2 0 2v21",
    b"3^1      v 0",
    b"1^<<<<<<<< 2",
    b"113102020200",
];
/// A cell's side and a wall's height, in the floor's pixels.
const CELL: i32 = 64;
/// The palette has eight ever darker copies of 32 colours. These entries are for flat walls.
const FLAT: u8 = 28;
const FOG: Fog = Fog { color: Color::hex(0x080810), near: fx(40.0), far: fx(620.0) };

entry!(main);

fn main() {
    let screen = Screen::take();
    palette::load(0, masonry::PALETTE);
    palette::load(FLAT.into(), &[0x8098B8, 0xD06838, 0x4870E0, 0xF0B040].map(Color::hex));
    (1..8).for_each(|shade| palette::shade(32 * shade, 32, 0, FOG.color, 32 * shade));
    screen.layer(0, Level::load(flagstones::ART, 256).plane.mode7());
    screen.layer(1, Level::load(rafters::ART, 512).plane.mode7());
    screen.bitmap(2, 1);
    let mut text = screen.text();
    let sheet = Image::load(Memory::Tiles, 256, masonry::MAP);

    let (position, heading) = (Vec2::int(96, 340), Angle::degrees(30));
    let mut camera =
        Camera { position, heading, height: Fixed::int(CELL / 2), horizon: HEIGHT / 2, ..Camera::default() };
    let (mut textured, mut steered) = (true, false);
    for frame in 0.. {
        let pad = Pad::one();
        steered |= pad.touched();
        textured ^= pad.pressed(Buttons::A) || (!steered && matches!(frame % 600, 419 | 599));
        let (turn, pace) =
            if steered { (Angle(400) * pad.x(), fx(-2.0) * pad.y()) } else { follow_arrows(&camera) };
        camera.heading += turn;
        let ahead = Vec2::toward(camera.heading);
        walk(
            &mut camera.position,
            ahead * pace + ahead.right() * (fx(1.5) * pad.axis(Buttons::L, Buttons::R)),
        );

        let view = camera.view();
        screen.floor(0, &view);
        screen.floor(1, &View { height: -view.height, ..view });
        screen.fog(Sources::LAYER0 | Sources::LAYER1, &view, &FOG);
        let mut painter = Painter { canvas: screen.canvas(), view, sheet: textured.then_some(&sheet) };
        painter.canvas.clear(0);
        painter.walls();
        screen.present();
        text.center(26, if textured { "One blit a column" } else { "One blit a wall" });
    }
}

fn cell(place: Vec2) -> u8 {
    MAZE[(place.y.floor() / CELL) as usize][(place.x.floor() / CELL) as usize]
}

/// Moves along each axis that is free, so that we slide along walls.
fn walk(position: &mut Vec2, step: Vec2) {
    for step in [Vec2::new(step.x, Fixed::ZERO), Vec2::new(Fixed::ZERO, step.y)] {
        let body =
            [(-14, -14), (14, -14), (-14, 14), (14, 14)].map(|(x, y)| *position + step + Vec2::int(x, y));
        if !body.into_iter().any(|corner| cell(corner).is_ascii_digit()) {
            *position += step;
        }
    }
}

/// Heads for the middle of the cell that the arrow underfoot points to.
fn follow_arrows(camera: &Camera) -> (Angle, Fixed) {
    let middle = |along: Fixed| along.floor() / CELL * CELL + CELL / 2;
    let mut goal = Vec2::int(middle(camera.position.x), middle(camera.position.y));
    let arrow = b"^>v<".iter().position(|&arrow| arrow == cell(goal)).unwrap_or(0);
    goal += Vec2::toward(Angle::QUARTER * arrow as i32) * Fixed::int(CELL);
    let side = (goal - camera.position).dot(Vec2::toward(camera.heading).right());
    (Angle((side * 8).round().clamp(-300, 300)), fx(0.9))
}

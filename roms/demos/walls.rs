//! A maze to walk, between a Mode 7 floor and ceiling. A flat wall is one trapezoid, and a textured
//! one is a row of wall columns, in true perspective.
#![no_std]
#![no_main]

use art::{flagstones, masonry, rafters};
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
    palette::load(256, flagstones::PALETTE);
    palette::load(512, rafters::PALETTE);
    screen.layer(0, Plane::load(flagstones::CTRL, flagstones::MAP, flagstones::TILES).palette(256).mode7());
    screen.layer(1, Plane::load(rafters::CTRL, rafters::MAP, rafters::TILES).palette(512).mode7());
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

/// Heads for the middle of the cell two arrows on.
fn follow_arrows(camera: &Camera) -> (Angle, Fixed) {
    let middle = |along: Fixed| along.floor() / CELL * CELL + CELL / 2;
    let mut goal = Vec2::int(middle(camera.position.x), middle(camera.position.y));
    let arrow = b"^>v<".iter().position(|&arrow| arrow == cell(goal)).unwrap_or(0);
    goal += Vec2::toward(Angle::QUARTER * arrow as i32) * Fixed::int(CELL);
    let side = (goal - camera.position).dot(Vec2::toward(camera.heading).right());
    (Angle((side * 8).round().clamp(-300, 300)), fx(0.9))
}

/// A side of a cell, which a ray has met.
#[derive(Clone, Copy, PartialEq)]
struct Face {
    column: i32,
    row: i32,
    runs_east: bool,
}

struct Painter<'a> {
    canvas: Target,
    view: View,
    sheet: Option<&'a Image>,
}

impl Painter<'_> {
    /// If two rays meet one face, so do all between them. So halving finds each face's columns.
    fn walls(&mut self) {
        let (mut left, mut face) = (0, self.cast(0));
        while left < WIDTH {
            let (mut same, mut other, mut next) = (left, WIDTH, face);
            // Far faces are narrow, so the search starts close by.
            let mut reach = 4;
            while other - same > 1 {
                let x = (same + reach).min((same + other) / 2);
                match self.cast(x) {
                    met if met == face => (same, reach) = (x, reach * 4),
                    met => (other, next) = (x, met),
                }
                reach = reach.min(WIDTH);
            }
            self.face(face, left, other);
            (left, face) = (other, next);
        }
    }

    /// Where the ray through `x` goes for each pixel of depth, times the focal length.
    fn ray(&self, x: Fixed) -> Vec2 {
        self.view.forward * self.view.focal + self.view.forward.right() * (x - Fixed::int(WIDTH / 2))
    }

    /// Steps from cell to cell, each time through the side that the ray reaches first.
    fn cast(&self, x: i32) -> Face {
        let (ray, eye) = (self.ray(Fixed::int(x) + Fixed::HALF), self.view.position);
        let (mut column, mut row) = (eye.x.floor() / CELL, eye.y.floor() / CELL);
        let gap = |cell: i32, from: Fixed, ray: Fixed| {
            (Fixed::int((cell + i32::from(ray > Fixed::ZERO)) * CELL) - from).abs()
        };
        let mut lead = gap(column, eye.x, ray.x) * ray.y.abs() - gap(row, eye.y, ray.y) * ray.x.abs();
        loop {
            let runs_east = lead > Fixed::ZERO || ray.x == Fixed::ZERO;
            if runs_east {
                (row, lead) = (row + ray.y.0.signum(), lead - ray.x.abs() * CELL);
            } else {
                (column, lead) = (column + ray.x.0.signum(), lead + ray.y.abs() * CELL);
            }
            if MAZE[row as usize][column as usize].is_ascii_digit() {
                return Face { column, row, runs_east };
            }
        }
    }

    /// Draws `face` from column `left` up to `right`.
    fn face(&mut self, face: Face, left: i32, right: i32) {
        // With x along the wall and y across it, both kinds of face are alike.
        let turned = |v: Vec2| if face.runs_east { v } else { Vec2::new(v.y, v.x) };
        let (eye, corner) =
            (turned(self.view.position), turned(Vec2::int(face.column * CELL, face.row * CELL)));
        let distance = corner.y - eye.y + if corner.y < eye.y { Fixed::int(CELL) } else { Fixed::ZERO };
        // Half the wall's height on the screen changes evenly from column to column.
        let (step, first) = (turned(self.view.forward.right()), turned(self.ray(Fixed::int(left))));
        let per_ray = self.view.height / distance;
        let (half, growth) = (first.y * per_ray, step.y * per_ray);
        let shade = |half: Fixed| {
            32 * ((2400 / (half.floor().max(0) + 1) / 32).clamp(1, 8) - 1 + i32::from(face.runs_east)).min(7)
                as u8
        };
        let kind = MAZE[face.row as usize][face.column as usize] - b'0';

        let Some(sheet) = self.sheet else {
            let upright = |x: i32| {
                let half = (half + growth * (x - left)).round();
                Upright { x, top: HEIGHT / 2 - half, bottom: HEIGHT / 2 + half }
            };
            let color = FLAT + kind + shade(half + growth * (right - left) / 2);
            return self.canvas.wall(upright(left), upright(right), color);
        };
        let texture = sheet.part(Rect::new(CELL * i32::from(kind), 0, CELL, CELL));
        let mirror = if (distance > Fixed::ZERO) == face.runs_east { CELL - 1 } else { 0 };
        let (mut half, mut sideways) = (half + growth / 2, (first.x + step.x / 2) * self.view.height);
        for x in left..right {
            // The perspective division: the place along the wall is sideways / half.
            let along = eye.x - corner.x + Fixed((sideways.0 / (half.0 >> 8).max(1)) << 8);
            let (middle, u) = (Fixed::int(HEIGHT / 2), along.floor().clamp(0, CELL - 1) ^ mirror);
            self.canvas.wall_column(x, middle - half, middle + half, &texture.tinted(shade(half)), u);
            (half, sideways) = (half + growth, sideways + step.x * self.view.height);
        }
    }
}

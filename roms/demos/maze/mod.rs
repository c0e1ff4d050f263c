//! Finding the walls that the eye sees, and drawing them.

use crate::{CELL, FLAT, MAZE};
use slope7_sdk::prelude::*;

/// A side of a cell, which a ray has met.
#[derive(Clone, Copy, PartialEq)]
struct Face {
    column: i32,
    row: i32,
    runs_east: bool,
}

pub struct Painter<'a> {
    pub canvas: Target,
    pub view: View,
    /// The textures; without them, walls are flat.
    pub sheet: Option<&'a Image>,
}

impl Painter<'_> {
    /// If two rays meet one face, so do all between them. So halving finds each face's columns.
    pub fn walls(&mut self) {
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
        // The smaller the wall, the farther and darker; and walls that run east are darker still.
        let shade = |half: Fixed| {
            32 * (75 / (half.floor().max(0) + 1) - i32::from(!face.runs_east)).clamp(0, 7) as u8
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

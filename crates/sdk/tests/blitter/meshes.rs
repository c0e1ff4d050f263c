//! Meshes and tilings that cover the target draw each of its pixels exactly once.

use crate::rig::{Rig, SIDE};
use slope7_sdk::prelude::*;
use slope7_sdk::regs::BlitCtrl;

/// Turns each shape into a copy of the target onto itself with 1 added, so that pixels count their blits.
struct Counter<'a> {
    rig: &'a mut Rig,
    ctrl: u32,
    origin: u32,
}

impl Canvas for Counter<'_> {
    fn target(&self) -> &Target {
        self.rig.target()
    }

    fn set(&mut self, register: u32, value: u32) {
        match register {
            blit::CTRL => self.ctrl = value,
            blit::ORIGIN => self.origin = value,
            _ => (),
        }
        self.rig.set(register, value);
    }

    fn go(&mut self) {
        let transpose = BlitCtrl::from_bits_retain(self.ctrl) & BlitCtrl::TRANSPOSE;
        let (along, across) = if transpose.is_empty() { (1 << 16, 0) } else { (0, 1 << 16) };
        for (register, value) in [
            (blit::CTRL, (BlitCtrl::GRID | transpose).with(BlitCtrl::COLOR, 1).bits()),
            (blit::SRC, self.target().address),
            (blit::SRC_STRIDE, SIDE as u32),
            (blit::SRC_MASK, u32::MAX),
            (blit::U, self.origin << 16),
            (blit::V, self.origin & 0xFFFF_0000),
            (blit::U_COL, along),
            (blit::V_COL, across),
            (blit::U_ROW, across),
            (blit::V_ROW, along),
        ] {
            self.rig.set(register, value);
        }
        self.rig.go();
    }
}

#[track_caller]
fn assert_covers_once(seeds: std::ops::Range<u64>, draw: impl Fn(&mut Counter)) {
    for seed in seeds {
        Rig::new(seed).check(|rig| draw(&mut Counter { rig, ctrl: 0, origin: 0 }), |_, _, count| count == 1);
    }
}

/// The columns and rows of cells of this pitch, from well off each side of the target.
fn cells(across: i32, down: i32) -> impl Iterator<Item = (i32, i32)> {
    (-3..SIDE / down + 3).flat_map(move |row| (-3..SIDE / across + 3).map(move |column| (column, row)))
}

/// A grid's corner, pushed aside by the same amount each time it is asked for.
fn jittered(seed: u64, pitch: i32, column: i32, row: i32) -> Point {
    let mut rng = fastrand::Rng::with_seed(seed ^ u64::from(Point::new(column, row).bits()));
    let mut place = |index| index * pitch + rng.i32(0..=(pitch - 1) / 3);
    Point::new(place(column), place(row))
}

#[test]
fn meshes_of_triangles_and_quads() {
    assert_covers_once(0..60, |canvas| {
        // From a few pixels to larger than the target.
        let (seed, pitch) =
            (canvas.rig.rng.u64(..), 3 + (canvas.rig.rng.i32(0..600) >> canvas.rig.rng.u32(0..7)));
        for (column, row) in cells(pitch, pitch) {
            let mut corners =
                [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(x, y)| jittered(seed, pitch, column + x, row + y));
            corners.rotate_left(canvas.rig.rng.usize(0..4));
            if canvas.rig.rng.bool() {
                corners.reverse();
            }
            if canvas.rig.rng.bool() {
                canvas.quad(corners, 1);
            } else {
                canvas.image_quad(corners, &crate::rig::TEXTURE);
            }
        }
    });
}

#[test]
fn fans_of_slivers() {
    assert_covers_once(0..20, |canvas| {
        let hub = Point::new(canvas.rig.rng.i32(20..170), canvas.rig.rng.i32(20..170));
        let rim = |step| {
            [
                Point::new(step, 0),
                Point::new(SIDE, step),
                Point::new(SIDE - step, SIDE),
                Point::new(0, SIDE - step),
            ]
        };
        for (from, to) in (0..SIDE).flat_map(|step| rim(step).into_iter().zip(rim(step + 1))) {
            canvas.triangle([hub, from, to], 1);
        }
    });
}

#[test]
fn walls_among_quads() {
    assert_covers_once(0..30, |canvas| {
        let (seed, pitch) = (canvas.rig.rng.u64(..), canvas.rig.rng.i32(4..100));
        for (column, row) in cells(pitch, pitch) {
            let [left, right] = [column, column + 1].map(|column| {
                let [top, bottom] = [row, row + 1].map(|row| jittered(seed, pitch, column, row).y);
                Upright { x: column * pitch, top, bottom }
            });
            let corners =
                [(left.x, left.top), (right.x, right.top), (right.x, right.bottom), (left.x, left.bottom)];
            if canvas.rig.rng.bool() {
                canvas.wall(left, right, 1);
            } else {
                canvas.quad(corners.map(|(x, y)| Point::new(x, y)), 1);
            }
        }
    });
}

#[test]
fn fields_of_hexagons_and_diamonds() {
    assert_covers_once(0..60, |canvas| {
        let (half_width, half_height) = (canvas.rig.rng.i32(2..40), canvas.rig.rng.i32(2..40));
        let inset = canvas.rig.rng.i32(0..half_width * 3 / 2).min(half_width);
        let (width, height) = (2 * half_width, 2 * half_height);
        for (column, row) in cells(width - inset, height) {
            let area =
                Rect::new(column * (width - inset), row * height + (column & 1) * half_height, width, height);
            canvas.hexagon(area, inset, Paint::Color(1));
        }
    });
}

#[test]
fn rows_of_parallelograms() {
    assert_covers_once(0..30, |canvas| {
        let (width, height) = (canvas.rig.rng.i32(20..50), canvas.rig.rng.i32(1..20));
        let slope = Fixed(canvas.rig.rng.i32(-2 << 16..2 << 16));
        for (column, row) in cells(width, height) {
            canvas.parallelogram(
                Rect::new(column * width, row * height, width, height),
                slope,
                Paint::Color(1),
            );
        }
    });
}

#[test]
fn stacks_of_isometric_cubes() {
    assert_covers_once(0..30, |canvas| {
        let (rise, tall) = (canvas.rig.rng.i32(2..16), canvas.rig.rng.i32(1..30));
        let run = rise << canvas.rig.rng.u32(0..3);
        let slope = Fixed::ratio(rise, run);
        for (column, row) in cells(2 * run, rise + tall) {
            let (x, y) = (2 * run * column + (row & 1) * run, row * (rise + tall));
            canvas.diamond(Rect::new(x, y, 2 * run, 2 * rise), Paint::Color(1));
            canvas.iso_wall(Rect::new(x, y + rise, run, tall), slope, Paint::Color(1));
            canvas.iso_wall(Rect::new(x + run, y + 2 * rise, run, tall), -slope, Paint::Color(1));
        }
    });
}

//! One landscape as a field of textured hexagons and as a field of diamonds, at two blits a cell.
#![no_std]
#![no_main]

use art::terrain;
use slope7_sdk::prelude::*;

const CELL: Point = Point::new(32, 28);
const DIVIDER: u8 = 255;

entry!(main);

fn main() {
    let screen = Screen::take();
    palette::load(0, terrain::PALETTE);
    palette::set(DIVIDER.into(), Color::WHITE);
    let sheet = Image::load(Memory::Tiles, 256, terrain::MAP);
    screen.bitmap(0, 0);

    let (mut corner, mut divider, mut steered) = (Point::new(0, 0), WIDTH / 2, false);
    for frame in 0.. {
        let pad = Pad::one();
        steered |= pad.touched();
        if steered {
            corner += Point::new(pad.x(), pad.y()) * 2;
            divider = (divider + 3 * pad.axis(Buttons::L, Buttons::R)).clamp(-1, WIDTH + 1);
        } else {
            corner += Point::new(1, frame & 1);
            divider = WIDTH / 2 + ((Angle(90) * frame).sin() * 96).round();
        }

        let mut canvas = screen.canvas();
        // A diamond is a hexagon whose top and bottom have shrunk to points.
        field(&canvas, Rect::new(0, 0, divider, HEIGHT), corner, CELL.x / 4, &sheet);
        let diamonds = sheet.part(Rect::new(0, 32, 256, 32));
        field(&canvas, Rect::new(divider, 0, WIDTH - divider, HEIGHT), corner, CELL.x / 2, &diamonds);
        canvas.fill(Rect::new(divider - 1, 0, 2, HEIGHT), DIVIDER);
        screen.present();
    }
}

/// Covers `area` with cells. `corner` is the place in the world at the picture's top left.
fn field(canvas: &Target, area: Rect, corner: Point, inset: i32, sheet: &Image) {
    let mut canvas = canvas.clipped(area);
    let textures: [_; 8] =
        core::array::from_fn(|kind| sheet.part(Rect::new(32 * kind as i32, 0, CELL.x, CELL.y)));
    let (pitch, from, to) = (CELL.x - inset, corner + area.min(), corner + area.max());
    for column in from.x.div_euclid(pitch) - 1..=to.x.div_euclid(pitch) {
        for row in from.y.div_euclid(CELL.y) - 1..=to.y.div_euclid(CELL.y) {
            let place = Point::new(column * pitch, row * CELL.y + (column & 1) * CELL.y / 2);
            let cell = Rect::new(place.x - corner.x, place.y - corner.y, CELL.x, CELL.y);
            canvas.hexagon(cell, inset, Paint::Texture(&textures[terrain_at(place)]));
        }
    }
}

/// From 0 for deep water to 7 for snow: a few waves, added up.
fn terrain_at(place: Point) -> usize {
    const BY_HEIGHT: [usize; 13] = [0, 0, 0, 1, 1, 2, 3, 4, 3, 5, 5, 6, 7];
    let wave = |across, down| (Angle(across) * place.x + Angle(down) * place.y).sin();
    let height = (wave(130, 110) + wave(-90, 190)) * fx(2.6) + wave(520, -390) * fx(1.2) + fx(6.5);
    BY_HEIGHT[height.floor().clamp(0, 12) as usize]
}

//! A Mode 7 floor by HDMA, with blitter shapes above it.
#![no_std]
#![no_main]

use art::{dusk, islands};
use slope7_sdk::prelude::*;

const HORIZON: i32 = 96;
const HAZE: Color = Color::hex(0xF8D0B8);
/// Palette entries of the bitmap: a ramp of 16 for each kind of crystal, one for the logo, and its shadow.
const CRYSTALS: u8 = 16;
const GOLD: u8 = 64;
const SHADOW: u8 = 1;

entry!(main);

fn main() {
    let screen = Screen::take();
    screen.layer(0, Level::load(islands::ART, 256).plane.mode7());
    screen.layer(2, Level::load(dusk::ART, 512).plane);
    screen.sky(2);
    screen.gradient(HORIZON, &[0x282878, 0x6850A8, 0xE088A8, 0xF8D0B8].map(Color::hex));
    screen.bitmap(1, 1);
    screen.text().center(26, "Steer with the pad");
    for (first, hue) in (CRYSTALS.into()..).step_by(16).zip([0xF83880, 0xF8A820, 0x9858F8]) {
        palette::ramp(first, 16, &[Color::hex(0x301858), Color::hex(hue), Color::WHITE]);
    }
    let logo = logo();

    let fog = Fog { color: HAZE, near: fx(130.0), far: fx(900.0) };
    let mut camera =
        Camera { position: Vec2::int(120, 290), height: fx(60.0), horizon: HORIZON, ..Camera::default() };
    for frame in 0.. {
        let pad = Pad::one();
        camera.heading += if pad.touched() { Angle(300) * pad.x() } else { Angle(20) };
        camera.height = (camera.height - Fixed::int(pad.y())).clamp(fx(16.0), fx(120.0));
        camera.advance(fx(0.6) * if pad.held(Buttons::A) { 5 } else { i32::from(!pad.held(Buttons::B)) });

        let view = camera.view();
        screen.floor(0, &view);
        screen.fog(Sources::LAYER0, &view, &fog);
        screen.scroll(2, Vec2::int(camera.heading.0 / 64, 0));

        let mut canvas = screen.canvas();
        canvas.clear(0);
        crystals(&mut canvas, &view, Angle(200) * frame);
        logo.run(&canvas, Point::new(50, 16));
        screen.present();
    }
}

/// The name in slanted strokes, kept as a blit list.
fn logo() -> BlitList {
    const LETTERS: [&[[i32; 4]]; 6] = [
        &[[0, 0, 4, 1], [0, 1, 1, 1], [0, 2, 4, 1], [3, 3, 1, 1], [0, 4, 4, 1]],
        &[[0, 0, 1, 4], [0, 4, 4, 1]],
        &[[0, 0, 4, 1], [0, 1, 1, 3], [3, 1, 1, 3], [0, 4, 4, 1]],
        &[[0, 0, 4, 1], [0, 1, 1, 4], [3, 1, 1, 1], [1, 2, 3, 1]],
        &[[0, 0, 4, 1], [0, 1, 1, 3], [1, 2, 2, 1], [0, 4, 4, 1]],
        &[[0, 0, 5, 1], [4, 1, 1, 4]],
    ];
    palette::set(SHADOW.into(), Color::hex(0x201048));
    palette::ramp(GOLD.into(), 32, &[0xFFFFFF, 0xFFE870, 0xF88030, 0xE03060].map(Color::hex));
    let shine = Image::load(Memory::Tiles, 1, &core::array::from_fn::<_, 32, _>(|row| GOLD + row as u8));
    let mut list = BlitList::new(4096);
    for (drop, paint) in [(2, Paint::Color(SHADOW)), (0, Paint::Pattern(&shine))] {
        for (left, strokes) in (12..).step_by(26).zip(LETTERS) {
            for [x, y, width, height] in strokes {
                let stroke = Rect::new(left + 5 * x - 3 * y + drop, 6 * y + drop, 5 * width + 2, 6 * height);
                list.parallelogram(stroke, fx(-0.5), paint);
            }
        }
    }
    list
}

/// One crystal floats in each square of an endless grid. The farthest are drawn first.
fn crystals(canvas: &mut Target, view: &View, spin: Angle) {
    const PITCH: i32 = 256;
    let home = view.position.round();
    let (mut seen, mut count) = ([(Fixed::ZERO, Vec2::default(), 0); 49], 0);
    for index in 0..49 {
        let (column, row) =
            (home.x.div_euclid(PITCH) + index % 7 - 3, home.y.div_euclid(PITCH) + index / 7 - 3);
        let place = Vec2::int(column * PITCH + 70 + (row & 1) * 128, row * PITCH + 130);
        let Vec2 { x: side, y: depth } = view.relative(place);
        if side.abs() < depth && depth < fx(700.0) {
            seen[count] = (depth, place, (column + 2 * row).rem_euclid(3));
            count += 1;
        }
    }
    far_to_near(&mut seen[..count], |&(depth, ..)| depth);
    for &(depth, place, kind) in &seen[..count] {
        // Crystals grow out of the haze, and shrink away before they hit the eye.
        let size = ((fx(700.0) - depth) / 8).min((depth - fx(20.0)) / 2).min(fx(24.0));
        if size > Fixed::ONE {
            crystal(canvas, view, place, size, spin + Angle::degrees(120) * kind, CRYSTALS + 16 * kind as u8);
        }
    }
}

fn crystal(canvas: &mut Target, view: &View, place: Vec2, size: Fixed, spin: Angle, ramp: u8) -> Option<()> {
    let waist = fx(38.0) + spin.sin() * 4;
    let project = |place, altitude| Some(view.project(place, altitude)?.screen.round());
    let corner =
        |side| project(place + Vec2::toward(spin + Angle::degrees(60) * side) * (size * fx(0.7)), waist);
    let (top, bottom) = (project(place, waist + size)?, project(place, waist - size * fx(1.4))?);
    let mut from = corner(0)?;
    for side in 1..=6 {
        let to = corner(side)?;
        let light = ((spin + Angle::degrees(60) * side).sin() * -4).round();
        for (face, shade) in [([top, from, to], 10 + light), ([bottom, to, from], 5 + light)] {
            if face[0].winding(face[1], face[2]) > 0 {
                canvas.triangle(face, ramp + shade as u8);
            }
        }
        from = to;
    }
    Some(())
}

//! The tutorial's plane, turning. The screen position (128 − x, y) is rotated by the angle, divided by
//! |z| and scaled; the place where we stand is added; and the absolute value, mod 16, is the texel.
#![no_std]
#![no_main]

mod tutorial;

use art::neon;
use slope7_sdk::prelude::*;

const SCALE: i32 = 16;

entry!(main);

fn main() {
    let screen = Screen::take();
    tutorial::show_texture(screen);
    let (mut degrees, mut place, mut steered) = (0, Vec2::default(), false);
    for frame in 0.. {
        let angle = Angle::degrees(degrees);
        let (sin, cos) = (angle.sin(), angle.cos());
        tutorial::stand_at(screen, place);
        screen.hdma(layer::at(0, layer::A)).each_line(HEIGHT, |y| {
            let z = (y - tutorial::HORIZON).abs().max(1);
            let (sin, cos) = (sin * SCALE / z, cos * SCALE / z);
            // The matrix multiplies x − 128, not 128 − x, so A and C change sign.
            Matrix { a: -cos, b: -sin, c: -sin, d: cos }.record()
        });
        screen.present();
        tutorial::run_lights(frame);

        // It turns by a degree in each frame until the pad takes over; Start hands it back.
        let pad = Pad::one();
        steered = (steered || pad.touched()) && !pad.held(Buttons::START);
        degrees = (degrees + if steered { pad.x() } else { 1 }).rem_euclid(360);
        let ahead = Vec2::new(-sin, cos) * Fixed::HALF;
        place += ahead * Fixed::int(-pad.y()) + ahead.right() * Fixed::int(pad.axis(Buttons::L, Buttons::R));
    }
}

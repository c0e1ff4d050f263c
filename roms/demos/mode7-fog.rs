//! The tutorial's floor and ceiling, darkened by subtracting an amount proportional to 1/|z|.
#![no_std]
#![no_main]

mod tutorial;

use art::neon;
use slope7_sdk::prelude::*;

entry!(main);

fn main() {
    let screen = Screen::take();
    tutorial::show_texture(screen);
    tutorial::stand_at(screen, Vec2::default());
    let distance = |y: i32| (y - tutorial::HORIZON).abs().max(1);
    screen.hdma(layer::at(0, layer::A)).each_line(HEIGHT, |y| {
        let step = fx(16.0) / distance(y) + Fixed::EPSILON;
        Matrix { d: step, a: step, ..Matrix::IDENTITY }.record()
    });
    screen.set(display::BLEND, (Blend::LAYER0 | Blend::SUBTRACT).bits());

    let mut density = 320;
    for frame in 0.. {
        let pad = Pad::one();
        density = (density + 6 * (pad.x() - pad.y())).clamp(0, 2000);
        screen.hdma(display::FIXED).each_line(HEIGHT, |y| {
            let amount = (density / distance(y)).min(31) as u32;
            [Color::rgb(amount, amount, amount).into()]
        });
        screen.present();
        tutorial::run_lights(frame);
    }
}

//! The classic Mode 7 tutorial. With z = y − 112, dot (x, y) shows the texture at
//! u = |(128 − x)/z|·scale and v = |y/z|·scale, each mod 16.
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
    let mut scale = fx(16.0);
    for frame in 0.. {
        let pad = Pad::one();
        scale = if pad.held(Buttons::A) { fx(16.0) } else { scale + fx(0.25) * (pad.x() - pad.y()) };
        scale = scale.clamp(fx(2.0), fx(64.0));

        screen.hdma(layer::at(0, layer::A)).each_line(HEIGHT, |y| {
            // Division truncates. Adding 1/65536 lands just past each texel's edge, never short of it.
            let step = scale / (y - tutorial::HORIZON).abs().max(1) + Fixed::EPSILON;
            Matrix { a: step, d: step, ..Matrix::IDENTITY }.record()
        });
        screen.present();
        tutorial::run_lights(frame);
    }
}

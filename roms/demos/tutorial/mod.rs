//! What the three `mode7-` demos share: a 16×16 texture that is both floor and ceiling.

use crate::neon;
use slope7_sdk::prelude::*;

/// The line where z = y − 112 is 0.
pub const HORIZON: i32 = HEIGHT / 2;

/// Shows the texture on layer 0, on every line but the horizon. Folding stands in for the absolute value.
pub fn show_texture(screen: &mut Screen) {
    screen.layer(0, Level::load(neon::ART, 0).plane.mode7().outside(Outside::Fold));
    let floor = [Sources::LAYER0.bits()];
    screen.hdma(display::MAIN).hold(HORIZON, floor).hold(1, [0]).hold(HEIGHT, floor);
}

/// Moves the matrix's centre to `place`, so that it multiplies (x − 128, y) and then adds `place`.
pub fn stand_at(screen: &mut Screen, place: Vec2) {
    screen.set(layer::at(0, layer::CENTER_X), place.x.bits());
    screen.set(layer::at(0, layer::CENTER_Y), place.y.bits());
    screen.scroll(0, place - Vec2::int(WIDTH / 2, 0));
}

/// Runs lights along the texture's border, which is entries 16 to 31. Call it in vblank.
pub fn run_lights(frame: i32) {
    for step in 0..16 {
        let glow = (Angle::TURN / 16 * step + Angle(1024) * frame).sin() * 127 + fx(128.0);
        palette::set(16 + step as u32, Color::hex(0xE02888).mix(Color::hex(0xFFD860), glow.floor() as u32));
    }
}

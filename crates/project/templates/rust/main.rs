//! Circles over art/floor.png. Left and right turn, and up and down move in and out.
#![no_std]
#![cfg_attr(not(test), no_main)]

use slope7_sdk::prelude::*;

/// A module for each piece of art in slope7.toml.
mod art {
    include!(env!("SLOPE7_ART"));
}
use art::floor;

const SKY: Color = Color::hex(0x3868C8);
const HAZE: Color = Color::hex(0xD8E8F8);
const HORIZON: i32 = 56;
const FOGGED: Sources = Sources::from_bits_retain(Blend::LAYER0.union(Blend::BACKDROP).bits());

entry!(main);

fn main() {
    let screen = Screen::take();
    palette::load(0, floor::PALETTE);
    let plane = Plane::load(floor::CTRL, floor::MAP, floor::TILES);
    // A plane's sides are powers of two. Art of another size would repeat with gaps.
    if (floor::WIDTH, floor::HEIGHT) == (floor::PLANE_WIDTH, floor::PLANE_HEIGHT) {
        screen.layer(0, plane.mode7());
    } else {
        screen.layer(0, plane.mode7().outside(Outside::Transparent));
    }
    let mut backdrop = screen.hdma(display::BACKDROP);
    backdrop.hold(HORIZON, [SKY.into()]);
    backdrop.hold(HEIGHT, [floor::BACKDROP]);

    // Lengths follow the picture's size, so that any picture looks right.
    let size = Fixed::int((floor::WIDTH + floor::HEIGHT) as i32 / 2);
    let middle = Vec2::int(floor::WIDTH as i32, floor::HEIGHT as i32) * Fixed::HALF;
    let fog = Fog {
        color: HAZE,
        near: size,
        far: size * 5,
    };
    let mut camera = Camera {
        height: size / 3,
        horizon: HORIZON,
        ..Camera::default()
    };
    let mut distance = size * 2 / 3;

    loop {
        let pad = Pad::one();
        camera.heading += turn(pad.x());
        distance += size / 128 * pad.y();
        camera.position = middle;
        camera.advance(-distance);

        let view = camera.view();
        screen.floor(0, &view);
        screen.fog(FOGGED, &view, &fog);
        screen.present();
    }
}

/// How far the camera turns in a frame, while `steering` is -1, 0 or 1.
fn turn(steering: i32) -> Angle {
    Angle(64 + 256 * steering)
}

/// `cargo test` runs these on your computer, so they can use all that does not touch the machine.
#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn steering_left_overcomes_the_drift() {
        assert!(turn(0).0 > 0);
        assert!(turn(-1).0 < 0);
    }
}

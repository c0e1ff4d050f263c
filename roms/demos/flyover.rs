//! Flies over a picture or map. `slope7 run picture.png` adds the art to this ELF file, so it is
//! already in the palette and in video memory when the program starts.
#![no_std]
#![no_main]

use slope7_sdk::prelude::*;
use slope7_sdk::regs::{LayerCtrl, memory};

/// What is known of the art. It lies in the middle of ROM.
#[derive(Clone, Copy)]
#[repr(C)]
struct Subject {
    ctrl: u32,
    width: i32,
    height: i32,
    /// Above `u16::MAX` if the art has none.
    backdrop: u32,
}

const SKY: Color = Color::hex(0x3868C8);
const HAZE: Color = Color::hex(0xD8E8F8);
const GROUND: Color = Color::hex(0x283448);
const HORIZON: i32 = 48;

entry!(main);

fn main() {
    // SAFETY: all of ROM can be read, and any bits are a `Subject`.
    let subject = unsafe { ((memory::ROM.base + memory::ROM.size / 2) as *const Subject).read() };
    let ground = u16::try_from(subject.backdrop).map_or(GROUND, Color);
    let middle = Vec2::int(subject.width, subject.height) * Fixed::HALF;
    let size = Fixed::int((subject.width + subject.height) / 2);
    let screen = Screen::take();
    screen.layer(0, plane(subject));

    let mut camera =
        Camera { height: (size / 3).min(Fixed::int(1000)), horizon: HORIZON, ..Camera::default() };
    let (mut steered, mut from_above) = (false, false);
    loop {
        let pad = Pad::one();
        from_above ^= pad.pressed(Buttons::X);
        steered = (steered || pad.touched()) && !pad.held(Buttons::START);
        if steered {
            steer(&mut camera, pad, size);
        } else {
            camera.heading += Angle(48);
            camera.position = middle;
            camera.advance(-size * 2 / 3);
        }

        let horizon = if from_above { 0 } else { HORIZON };
        screen.hdma(display::BACKDROP).hold(horizon, [SKY.into()]).hold(HEIGHT, [ground.into()]);
        if from_above {
            let matrix = Matrix::rotate_zoom(-camera.heading, Fixed::int(64) / camera.height);
            let looked_at = camera.position + Vec2::toward(camera.heading) * (camera.height * 2);
            screen.transform(0, matrix, looked_at, Point::CENTER);
            screen.hdma(display::BLEND).hold(HEIGHT, [0]);
        } else {
            let view = camera.view();
            let fog = Fog { color: HAZE, near: camera.height * 4, far: camera.height * 32 };
            screen.floor(0, &view);
            screen.fog(Sources::LAYER0 | Sources::from_bits_retain(Blend::BACKDROP.bits()), &view, &fog);
        }
        screen.present();
    }
}

/// Art that fills its plane repeats without end; other art would repeat with gaps, so it lies alone.
fn plane(Subject { ctrl, width, height, .. }: Subject) -> Plane {
    let side = |field| 8 << LayerCtrl::from_bits_retain(ctrl).get(field);
    let fills = (width, height) == (side(LayerCtrl::WIDTH), side(LayerCtrl::HEIGHT));
    let plane = Plane { ctrl, map: memory::VRAM.base, tiles: memory::TILES.base, palette: 0, depth: 0 };
    plane.mode7().outside(if fills { Outside::Wrap } else { Outside::Transparent })
}

/// Speeds follow the height, so that the picture moves alike however near it is.
fn steer(camera: &mut Camera, pad: Pad, size: Fixed) {
    let step = camera.height / 24;
    camera.heading += Angle(256 * pad.x());
    camera.advance(-step * pad.y());
    camera.position += Vec2::toward(camera.heading).right() * (step * pad.axis(Buttons::L, Buttons::R));
    let height = camera.height + step / 2 * pad.axis(Buttons::B, Buttons::A);
    camera.height = height.clamp(fx(0.25), size.min(Fixed::int(1000)));
}

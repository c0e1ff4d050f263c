//! Flies over a picture or map. `slope7 run picture.png` adds the art to this ELF file.
#![no_std]
#![no_main]

use core::slice::from_raw_parts;

use slope7_sdk::prelude::*;
use slope7_sdk::regs::{LayerCtrl, memory};

/// The sizes of the art's five parts in bytes, and then the parts.
const ART: u32 = memory::ROM.base + (256 << 10);

const SKY: Color = Color::hex(0x3868C8);
const HAZE: Color = Color::hex(0xD8E8F8);
const GROUND: Color = Color::hex(0x283448);
const HORIZON: i32 = 48;
const FOGGED: Sources = Sources::from_bits_retain(Blend::LAYER0.union(Blend::BACKDROP).bits());
/// The side of the square of a streamed level that the eye can see.
const WINDOW: i32 = 1024;

entry!(main);

fn main() {
    let screen = Screen::take();
    let level = Level::load_with_window(art(), 0, WINDOW as u32);
    if level.is_streamed() { travel(screen, level) } else { circle(screen, level) }
}

fn art() -> Art {
    // SAFETY: all of ROM can be read and never changes, and every part is a whole number of words.
    unsafe {
        let (sizes, mut next) = (&*(ART as *const [usize; 5]), (ART + 20) as *const u8);
        let [info, palette, tiles, map, animated] = sizes.map(|size| {
            next = next.add(size);
            from_raw_parts(next.sub(size), size)
        });
        (info.align_to().1, palette, tiles, map, animated)
    }
}

/// Circles over art that fits a plane.
fn circle(screen: &mut Screen, mut level: Level) -> ! {
    let ground = level.backdrop().unwrap_or(GROUND);
    let middle = Vec2::int(level.width, level.height) * Fixed::HALF;
    let size = Fixed::int((level.width + level.height) / 2);
    // Art that fills its plane repeats without end; other art would repeat with gaps, so it lies alone.
    let side = |field| 8 << LayerCtrl::from_bits_retain(level.plane.ctrl).get(field);
    let fills = (level.width, level.height) == (side(LayerCtrl::WIDTH), side(LayerCtrl::HEIGHT));
    screen.layer(0, level.plane.mode7().outside(if fills { Outside::Wrap } else { Outside::Transparent }));

    let mut camera =
        Camera { height: (size / 3).min(Fixed::int(1000)), horizon: HORIZON, ..Camera::default() };
    let (mut steered, mut from_above) = (false, false);
    loop {
        let pad = Pad::one();
        from_above ^= pad.pressed(Buttons::X);
        steered = (steered || pad.touched()) && !pad.held(Buttons::START);
        if steered {
            steer(&mut camera, pad, size.min(Fixed::int(1000)));
        } else {
            camera.heading += Angle(48);
            camera.position = middle;
            camera.advance(-size * 2 / 3);
        }

        if from_above {
            let matrix = Matrix::rotate_zoom(-camera.heading, Fixed::int(64) / camera.height);
            let looked_at = camera.position + Vec2::toward(camera.heading) * (camera.height * 2);
            screen.transform(0, matrix, looked_at, Point::CENTER);
            clear_sky(screen, ground);
        } else {
            perspective(screen, &camera, ground, camera.height * 4..camera.height * 32);
        }
        screen.animate(&mut level);
        screen.present();
    }
}

/// Scrolls through a streamed level at its own size, or flies low over it.
fn travel(screen: &mut Screen, mut level: Level) -> ! {
    let ground = level.backdrop().unwrap_or(GROUND);
    let (mut place, mut drift) = (Point::CENTER, Point::new(2, 1));
    // The camera's own position is only the part of a pixel, since a level may be too long for a `Fixed`.
    let mut camera =
        Camera { height: fx(40.0), horizon: HORIZON, heading: Angle::QUARTER, ..Camera::default() };
    let (mut steered, mut is_flying) = (false, false);
    loop {
        let pad = Pad::one();
        is_flying ^= pad.pressed(Buttons::X);
        steered = (steered || pad.touched()) && !pad.held(Buttons::START);
        if is_flying {
            steer(&mut camera, pad, fx(64.0));
            let step = camera.position.round();
            (place, camera.position) = (place + step, camera.position - Vec2::int(step.x, step.y));
            let middle = place + (Vec2::toward(camera.heading) * fx(256.0)).round();
            level.stream(Rect::new(middle.x - WINDOW / 2, middle.y - WINDOW / 2, WINDOW - 8, WINDOW - 8));
            screen.layer(0, level.plane.mode7());
            let position = camera.position + Vec2::int(place.x % WINDOW, place.y % WINDOW);
            perspective(screen, &Camera { position, ..camera }, ground, fx(250.0)..fx(520.0));
            screen.animate(&mut level);
        } else {
            let speed = if pad.held(Buttons::A) { 16 } else { 4 };
            let wanted = place + if steered { Point::new(pad.x(), pad.y()) * speed } else { drift };
            let corner = level.camera_on(wanted);
            place = corner + Point::CENTER;
            let turn = |step: i32, is_stopped: bool| if is_stopped { -step } else { step };
            drift = Point::new(turn(drift.x, place.x != wanted.x), turn(drift.y, place.y != wanted.y));
            // This ends the perspective, if there was one.
            screen.transform(0, Matrix::IDENTITY, Vec2::default(), Point::default());
            screen.level(0, &mut level, corner);
            clear_sky(screen, ground);
        }
        screen.present();
    }
}

fn perspective(screen: &mut Screen, camera: &Camera, ground: Color, fog: core::ops::Range<Fixed>) {
    let view = camera.view();
    screen.hdma(display::BACKDROP).hold(HORIZON, [SKY.into()]).hold(HEIGHT, [ground.into()]);
    screen.floor(0, &view);
    screen.fog(FOGGED, &view, &Fog { color: HAZE, near: fog.start, far: fog.end });
}

fn clear_sky(screen: &mut Screen, ground: Color) {
    screen.hdma(display::BACKDROP).hold(HEIGHT, [ground.into()]);
    screen.hdma(display::BLEND).hold(HEIGHT, [0]);
}

/// Speeds follow the height, so that the picture moves alike however near it is.
fn steer(camera: &mut Camera, pad: Pad, ceiling: Fixed) {
    let step = camera.height / 24;
    camera.heading += Angle(256 * pad.x());
    camera.advance(-step * pad.y());
    camera.position += Vec2::toward(camera.heading).right() * (step * pad.axis(Buttons::L, Buttons::R));
    let height = camera.height + step / 2 * pad.axis(Buttons::B, Buttons::A);
    camera.height = height.clamp(fx(0.25), ceiling);
}

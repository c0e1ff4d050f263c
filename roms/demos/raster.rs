//! HDMA and mid-line effects: a gradient sky, waves, a moon and a searchlight made of windows, mosaic,
//! a wheel that the blitter draws and Mode 7 turns, and colours that change in mid-line.
#![no_std]
#![no_main]

use art::skyline;

use slope7_sdk::prelude::*;
use slope7_sdk::regs::{BeamPosition, Hide, Window, system};

const SHORE: i32 = 160;
/// The lines from here down are coloured by the CPU, as the beam passes.
const RIBBON: i32 = 216;
const HUB: Point = Point::new(84, 92);
const SKY: [u32; 5] = [0x080828, 0x202060, 0x683888, 0xE06880, 0xF8B870];
/// The wheel's palette: its frame, then a rainbow of 16 lights.
const FRAME: u8 = 1;
const LIGHTS: u8 = 16;

entry!(main);

fn main() {
    let screen = Screen::take();
    palette::set(FRAME.into(), Color::hex(0xE8E0C8));
    palette::ramp(
        LIGHTS.into(),
        17,
        &[0xFF4070, 0xFFD040, 0x50F0A0, 0x50B0FF, 0xD070FF, 0xFF4070].map(Color::hex),
    );
    let wheel = Image::new(Memory::Vram, 128, 128);
    let wheel_plane = Plane::from_image(&wheel).mode7().outside(Outside::Transparent).depth(1);
    let city_plane = Level::load(skyline::ART, 256).plane;
    draw_frame(&mut wheel.target());

    light_the_scene(screen);
    let moon: [i32; 20] =
        core::array::from_fn(|row| Fixed::int(400 - (row * row + row) as i32).sqrt().round());
    irq::set_raster(RIBBON as u32 - 1, 280);
    irq::set_handler(Irq::RASTER, paint_ribbon);

    let (mut angle, mut swell) = (Angle::ZERO, fx(2.5));
    for frame in 0i32.. {
        let pad = Pad::one();
        angle += Angle(50 + 400 * pad.x());
        swell = (swell - fx(0.125) * pad.y()).clamp(Fixed::ZERO, fx(12.0));

        let mosaic = if pad.held(Buttons::A) { 6 } else { 9 - (frame % 480 - 440).abs() / 4 }.max(1) as u32;
        screen.layer(0, wheel_plane.mosaic(mosaic));
        screen.layer(1, city_plane.mosaic(mosaic));
        let pivot = Vec2::int(64, 64);
        screen.transform(0, Matrix::rotate_zoom(angle, Fixed::ONE), pivot, HUB);

        // Each line of the water shows a line of the town, pushed aside by a wave.
        let ripples: [Vec2; (RIBBON - SHORE) as usize] = core::array::from_fn(|row| {
            let (row, line) = (row as i32, SHORE + row as i32);
            let wave = (Angle(9000 - 60 * row) * row - Angle(700) * frame).sin() * swell * (row + 12) / 48;
            Vec2::new(wave, Fixed::int(mirrored(line) - line))
        });
        for (number, home) in [(0, pivot - Vec2::int(HUB.x, HUB.y)), (1, Vec2::default())] {
            let record = |scroll: Vec2| [scroll.x.bits(), scroll.y.bits()];
            screen
                .hdma(layer::at(number, layer::SCROLL_X))
                .hold(SHORE, record(home))
                .each_line(RIBBON - SHORE, |line| record(home + ripples[(line - SHORE) as usize]));
        }
        let lean = (Angle(130) * frame).sin() * fx(0.5) - fx(0.35);
        screen.hdma(display::WINDOW0).each_line(SHORE, |line| {
            let rise = SHORE - line;
            let beam = window(190 + (lean * rise).round(), rise / 7);
            [beam, window(204, moon.get((line - 36).unsigned_abs() as usize).map_or(-1, |&half| half))]
        });
        screen.present();
        // The wheel has one page, so it is drawn in vblank.
        draw_lights(&mut wheel.target(), frame / 4);
    }
}

/// The tables that never change: the sky, the blending, and the ribbon's bare lines.
fn light_the_scene(screen: &mut Screen) {
    let sky = SKY.map(Color::hex);
    screen
        .hdma(display::BACKDROP)
        .each_line(RIBBON, |line| [Color::along(&sky, mirrored(line) as u32, SHORE as u32).into()]);

    // Above the shore, the sky is lit inside either window: by the sub screen, which is moonlight and
    // shows only in window 1, or else by the fixed colour. Below, all is mixed with the water's blue.
    let moonlight = Image::new(Memory::Vram, 8, 8);
    moonlight.target().clear(FRAME);
    screen.layer(2, Plane::from_image(&moonlight));
    screen.set(display::SUB, Sources::LAYER2.bits());
    screen.set(display::SUB_HIDE, Hide::LAYER2.put(0b0011));
    let light = (Blend::BACKDROP | Blend::USE_SUB).with(Blend::SKIP, 0b0001);
    let water = (Blend::LAYER0 | Blend::LAYER1 | Blend::BACKDROP | Blend::MIX).with(Blend::WEIGHT, 7);
    let mut blending = screen.hdma(display::FIXED);
    blending.each_line(SHORE, |line| {
        [Color::BLACK.mix(Color::hex(0x808060), 24 + 2 * line as u32).into(), light.bits()]
    });
    blending.hold(RIBBON - SHORE, [Color::hex(0x102058).into(), water.bits()]).hold(1, [0, 0]);
    screen.hdma(display::MAIN).hold(RIBBON, [(Sources::LAYER0 | Sources::LAYER1).bits()]).hold(1, [0]);
}

/// The line of the town that a line of the picture shows. The water squeezes it.
fn mirrored(line: i32) -> i32 {
    if line < SHORE { line } else { SHORE - 1 - 2 * (line - SHORE) }
}

/// The dots within `half` of `middle`; none if `half` is negative.
fn window(middle: i32, half: i32) -> u32 {
    let (left, right) = ((middle - half).max(0), (middle + half).min(WIDTH - 1));
    if left > right {
        Window::LEFT.put(1)
    } else {
        Window::LEFT.put(left as u32) | Window::RIGHT.put(right as u32)
    }
}

/// The point `radius` from the wheel's middle, `step` 64ths of the way round.
fn on_wheel(step: i32, radius: i32) -> Point {
    Point::new(64, 64) + (Vec2::toward(Angle(1024) * step) * Fixed::int(radius)).round()
}

fn draw_frame(canvas: &mut Target) {
    for step in (0..64).step_by(2) {
        for (inner, outer) in [(53, 56), (38, 40), (0, 6)] {
            canvas.quad(
                [(step, inner), (step, outer), (step + 2, outer), (step + 2, inner)]
                    .map(|(step, radius)| on_wheel(step, radius)),
                FRAME,
            );
        }
    }
}

fn draw_lights(canvas: &mut Target, phase: i32) {
    for spoke in 0..16 {
        let (color, tip) = (LIGHTS + ((spoke + phase) % 16) as u8, on_wheel(4 * spoke, 57));
        let width = on_wheel(4 * spoke + 16, 2) - on_wheel(0, 0);
        canvas.triangle([on_wheel(4 * spoke, 4), tip - width, tip + width], color);
        canvas.hexagon(Rect::new(tip.x - 5, tip.y - 5, 10, 10), 3, Paint::Color(color));
    }
}

/// HDMA writes only between lines. To change a colour along a line, the CPU follows the beam.
fn paint_ribbon(_: Irq) {
    let phase = irq::frame();
    loop {
        let beam = hw::read(system::BEAM);
        let (dot, line) = (BeamPosition::DOT.get(beam), BeamPosition::LINE.get(beam));
        if line >= HEIGHT as u32 - 1 {
            return hw::write(display::BACKDROP, 0);
        }
        hw::write(display::BACKDROP, palette::get(u32::from(LIGHTS) + (dot + phase) / 16 % 16).into());
    }
}

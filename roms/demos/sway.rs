//! A side-scroller whose grass and trees sway: each is one blit, with a fractional slope.
#![no_std]
#![no_main]

use art::{fox, meadow, peaks, plants, soil};
use slope7_sdk::prelude::*;

const GROUND: i32 = 192;
/// The soil's colours follow the plants' in the bitmap's palette.
const SOIL_COLORS: u8 = 128;

entry!(main);

fn main() {
    let screen = Screen::take();
    palette::load(0, plants::PALETTE);
    palette::load(SOIL_COLORS.into(), soil::PALETTE);
    screen.gradient(150, &[0x3878E0, 0x78B8F8, 0xD0E8F8].map(Color::hex));
    screen.layer(2, Level::load(peaks::ART, 512).plane);
    screen.layer(1, Level::load(meadow::ART, 768).plane.depth(1));
    screen.bitmap(0, 2);
    let plants = Image::load(Memory::Tiles, 256, plants::MAP).keyed();
    let soil = Image::load(Memory::Tiles, 64, soil::MAP).tinted(SOIL_COLORS);
    let fox = Sheet::load(fox::ART, 256);

    let (mut walked, mut facing, mut steered) = (0, 1, false);
    let (mut height, mut climb, mut gust) = (Fixed::ZERO, Fixed::ZERO, Fixed::ZERO);
    for frame in 0.. {
        let pad = Pad::one();
        steered |= pad.touched();
        let step = if steered { 2 * pad.x() } else { 1 };
        walked += step;
        facing = if step == 0 { facing } else { step };
        climb = if height == Fixed::ZERO && pad.held(Buttons::A | Buttons::UP) {
            fx(4.5)
        } else {
            (climb - fx(0.22)).max(fx(-8.0))
        };
        height = (height + climb).max(Fixed::ZERO);
        gust = gust.lerp(if pad.held(Buttons::B) { fx(0.7) } else { Fixed::ZERO }, fx(0.04));

        screen.scroll(2, Vec2::int(walked / 8, 0));
        screen.scroll(1, Vec2::int(walked / 3, 0));
        let pose = if height > Fixed::ZERO { 2 } else { (walked * facing.signum() / 4) & 7 };
        screen.frame(&fox, pose as u32, Point::new(96, GROUND - 29 - height.round()), Flip::x(facing < 0));

        // The wind is a wave that runs along the ground.
        let wind = |x: i32| (Angle(500) * frame - Angle(260) * x).sin() * fx(0.35) + fx(0.1) + gust;
        let mut canvas = screen.canvas();
        canvas.clear(0);
        for (x, choice) in scatter(walked, 96, 1) {
            let tree = plants.part(Rect::new(80 * (choice / 4 % 3), 0, 80, 112));
            canvas.shear(Point::new(x - walked, GROUND - 110), &tree, wind(x) / 4);
        }
        for (x, choice) in scatter(walked, 9, 3) {
            let tuft = plants.part(Rect::new(240, 32 * (choice % 9 - 5).max(0), 16, 32));
            canvas.shear(Point::new(x - walked, GROUND - 31 + choice % 5), &tuft, wind(x));
        }
        canvas.rectangle(Rect::new(-(walked & 63), GROUND, WIDTH + 64, 32), Paint::Texture(&soil));
        screen.present();
    }
}

/// The plants that may show from `left` on, about `pitch` apart: each one's column and a number to pick by.
fn scatter(left: i32, pitch: i32, margin: i32) -> impl Iterator<Item = (i32, i32)> {
    let first = left.div_euclid(pitch);
    (first - margin - 1..first + WIDTH / pitch + margin + 1).map(move |index| {
        let choice = ((index as u32).wrapping_mul(0x9E37_79B9) >> 22) as i32;
        (index * pitch + choice % (pitch / 3), choice / 7)
    })
}

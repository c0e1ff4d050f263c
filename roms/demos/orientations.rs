//! One tile in all eight flips and quarter turns, at one blit each.
#![no_std]
#![no_main]

use art::cards;
use slope7_sdk::prelude::*;
use slope7_sdk::regs::BlitCtrl;

const SIDE: i32 = 48;
const NAMES: [&str; 8] = ["Normal", " 90 cw", "  180", "90 ccw", "Flip x", "Transp", "Flip y", "Anti-t"];
const FRAME: u8 = 253;
const CHOSEN: u8 = 254;
const SHADOW: u8 = 255;

entry!(main);

fn main() {
    let screen = Screen::take();
    palette::load(0, cards::PALETTE);
    palette::load(FRAME.into(), &[0xE8E8F8, 0xFFD030, 0x101028].map(Color::hex));
    let sheet = Image::load(Memory::Tiles, cards::PLANE_WIDTH as i32, cards::MAP);
    let wallpaper = sheet.part(Rect::new(2 * SIDE, 0, 32, 32));
    screen.bitmap(0, 0);
    let mut text = screen.text();
    text.center(2, "One tile, eight ways");

    let (mut chosen, mut picture, mut steered) = (0, 0, false);
    for frame in 0.. {
        let pad = Pad::one();
        steered |= pad.touched();
        let step = |button, by| if pad.pressed(button) { by } else { 0 };
        chosen += step(Buttons::RIGHT, 1) + step(Buttons::LEFT, 7) + step(Buttons::UP | Buttons::DOWN, 4);
        chosen = (chosen + usize::from(!steered && frame % 45 == 44)) % 8;
        picture ^= i32::from(pad.pressed(Buttons::A) || (!steered && frame % 360 == 359));

        let mut canvas = screen.canvas();
        let drift = frame / 3 % 32;
        canvas.rectangle(Rect::new(-drift, -drift, WIDTH + 32, HEIGHT + 32), Paint::Texture(&wallpaper));
        let tile = sheet.part(Rect::new(picture * SIDE, 0, SIDE, SIDE));
        for (index, orientation) in Orientation::ALL.into_iter().enumerate() {
            let (x, y) = (8 + index as i32 % 4 * 64, 44 + index as i32 / 4 * 80);
            let lift = if index == chosen { ((Angle(1456) * frame).sin() * 2).round() + 3 } else { 0 };
            canvas.fill(Rect::new(x, y + 1, SIDE + 5, SIDE + 4), SHADOW);
            canvas.fill(
                Rect::new(x - 2, y - 2 - lift, SIDE + 4, SIDE + 4),
                if index == chosen { CHOSEN } else { FRAME },
            );
            canvas.oriented(Point::new(x, y - lift), &tile, orientation);
        }
        screen.present();
        label(&mut text, chosen);
    }
}

/// Names each orientation, and lights the blitter's flags for the chosen one.
fn label(text: &mut Text, chosen: usize) {
    let lit = |on| if on { Ink::Yellow } else { Ink::Gray };
    for (index, name) in (0..).zip(NAMES) {
        text.ink(lit(index as usize == chosen)).print(1 + index % 4 * 8, 13 + index / 4 * 10, name);
    }
    let flags = BlitCtrl::from_bits_retain(Orientation::ALL[chosen] as u32);
    text.at(3, 26);
    for (flag, name) in
        [(BlitCtrl::TRANSPOSE, "TRANSPOSE  "), (BlitCtrl::FLIP_X, "FLIP_X  "), (BlitCtrl::FLIP_Y, "FLIP_Y")]
    {
        text.ink(if flags.contains(flag) { Ink::Green } else { Ink::Gray }).put(name);
    }
}

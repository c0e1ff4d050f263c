//! What the manual's Rust fragments run in. `cargo xtask docs` puts each in place of `FRAGMENT`.
#![no_std]
#![no_main]
#![allow(unused, reason = "no fragment uses all of it")]

use art::{cards, islands};
use slope7_sdk::prelude::*;

const RED: u8 = 250;
const GOLD: u8 = 251;
const BLUE: u8 = 252;

entry!(main);

fn main() {
    let screen = Screen::take();
    palette::load(0, cards::PALETTE);
    palette::load(RED.into(), &[0xF05060, 0xF8C840, 0x50A0F0].map(Color::hex));
    screen.set(display::BACKDROP, Color::hex(0x202838).into());
    screen.bitmap(1, 1);
    let sheet = Image::load(Memory::Tiles, 128, cards::MAP);
    let (boat, dots) = (sheet.part(Rect::new(0, 0, 48, 48)), sheet.part(Rect::new(1, 1, 16, 16)));
    let sea = Level::load(islands::ART, 256).plane;
    let mut canvas = screen.canvas();
    FRAGMENT;
    screen.present();
    irq::wait_for_vblank();
}

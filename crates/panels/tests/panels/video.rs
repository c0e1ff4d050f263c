//! The viewers of video memory, the palette and the sprites.

use egui::PointerButton::{Primary, Secondary};
use slope7_panels::Tab;
use slope7_regs::memory::{PALETTE, SPRITES, TILES, VRAM};
use slope7_regs::{Bpp, LayerCtrl, MapEntry, SpriteAttributes, layer};

use crate::rig::{IDLE, Rig};

/// A 16×16 map whose cell (1, 0) is tile 2 flipped. That tile starts with index 3, which is pure green.
fn scene() -> Rig {
    let mut rig = Rig::new(IDLE);
    let ctrl = LayerCtrl::empty().with(LayerCtrl::BPP, Bpp::Four as u32);
    rig.set(layer::at(0, layer::CTRL), &[ctrl.with(LayerCtrl::WIDTH, 1).with(LayerCtrl::HEIGHT, 1).bits()]);
    rig.poke(VRAM.base, &[(2 | MapEntry::FLIP_X.bits()) << 16]);
    rig.poke(TILES.base + 64, &[3]);
    rig.poke(PALETTE.base + 4, &[31 << 5 << 16]);
    rig
}

#[test]
fn a_map_details_the_pixel_under_the_pointer_and_breaks_on_its_entry() {
    let mut rig = scene();
    rig.reveal(Tab::Maps);
    let place = rig.pixel("Plane", [16.0; 2], [15.0, 0.0]);
    rig.hover(place);
    for text in ["1, 0 at 0x40000002", "FLIP_X TILE=2", "3 at 0x40040040", "3: rgb(0, 31, 0)"] {
        rig.expect(text);
    }
    rig.click_at(place, Secondary);
    rig.click("Break on write");
    assert_eq!(rig.session().breakpoints()[0].text(), "write 0x40000002..0x40000004");
}

#[test]
fn tiles_and_bitmaps_show_any_address() {
    let mut rig = scene();
    rig.reveal(Tab::Tiles);
    rig.hover(rig.pixel("Tile sheet", [256.0; 2], [20.0, 4.0]));
    rig.expect("2, pixel");
    rig.reveal(Tab::Bitmaps);
    rig.enter("address", "0x40040040");
    rig.enter("width", "8");
    rig.enter("height", "8");
    rig.hover(rig.pixel("Bitmap", [8.0; 2], [0.0, 0.0]));
    rig.expect("3 at 0x40040040");
}

#[test]
fn a_colour_is_chosen_and_edited() {
    let mut rig = scene();
    rig.reveal(Tab::Palette);
    rig.click_at(rig.pixel("Colours", [67.0, 16.0], [3.0, 0.0]), Primary);
    rig.expect("rgb(0, 31, 0)");
    rig.enter("RED", "7");
    assert_eq!(rig.session().machine().ppu().palette()[2..5], [0, 31 << 5 | 7, 0]);
}

#[test]
fn enabled_sprites_are_listed_and_edited() {
    let mut rig = scene();
    rig.reveal(Tab::Sprites);
    rig.expect("No sprite is enabled");
    rig.poke(SPRITES.base + 8 * 5, &[20 << 16 | 0xFFFC, SpriteAttributes::ENABLE.bits() | 2]);
    rig.settle();
    rig.expect("5 -4, 20 8×8 2 0 0");
    rig.enter("sprite Y", "-7");
    rig.expect("5 -4, -7 8×8");
}

#[test]
fn the_outline_has_four_sides_on_a_wide_plane() {
    let mut rig = scene();
    let ctrl = LayerCtrl::empty().with(LayerCtrl::WIDTH, 9).with(LayerCtrl::HEIGHT, 6);
    rig.set(layer::at(0, layer::CTRL), &[ctrl.bits()]);
    rig.set(slope7_regs::display::MAIN, &[1]);
    rig.play(2);
    rig.reveal(Tab::Maps);
    // The 4096×512 plane fits the panel's width. Segments under a pixel long would not be drawn.
    let room = rig.node("Plane").rect();
    let scale = room.width() / 4096.0;
    let plane = egui::Rect::from_center_size(room.center(), egui::vec2(4096.0, 512.0) * scale).expand(1.5);
    let mut drawn = egui::Vec2::ZERO;
    for clipped in &rig.0.output().shapes {
        if let egui::Shape::LineSegment { points: [from, to], stroke } = clipped.shape
            && stroke.color == slope7_panels::theme::ACCENT
            && plane.contains(from) & plane.contains(to) & (from.distance(to) >= 2.0)
        {
            drawn += (to - from).abs();
        }
    }
    assert!((drawn - egui::vec2(512.0, 446.0) * scale).length() < 1.0, "{drawn:?} at {scale}");
}

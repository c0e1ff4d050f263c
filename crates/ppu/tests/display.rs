//! Single rules of the display, with values worked out from the manual.

use slope7_ppu::Ppu;
use slope7_regs::memory::{PALETTE, SPRITES, TILES, VRAM};
use slope7_regs::timing::{FRAME_CYCLES, LINE_CYCLES};
use slope7_regs::{Blend, LayerCtrl, MapEntry, ONE, SpriteAttributes, display, hdma, hdma_channel, layer};

/// 16×16 pixels at 8 bpp.
const PLANE: LayerCtrl =
    LayerCtrl::empty().with(LayerCtrl::BPP, 3).with(LayerCtrl::WIDTH, 1).with(LayerCtrl::HEIGHT, 1);
const BITMAP: LayerCtrl = PLANE.union(LayerCtrl::BITMAP);
const BACKDROP: u32 = 0x7FFF;

/// Palette entry n has colour n, and byte n of VRAM and of tile memory is n, so a dot's colour tells
/// where it came from: 16·v + u on a bitmap.
fn ppu(ctrl: LayerCtrl, writes: &[(u32, u32)]) -> Ppu {
    let mut ppu = Ppu::new();
    ppu.write_bytes(PALETTE.base, &(0..1024_u16).flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    for base in [VRAM.base, TILES.base] {
        ppu.write_bytes(base, &(0..=255).collect::<Vec<u8>>());
    }
    let usual = [(at(layer::CTRL), ctrl.bits()), (display::MAIN, 1), (display::BACKDROP, BACKDROP)];
    usual.iter().chain(writes).for_each(|&(offset, value)| ppu.write_register(offset, value));
    ppu
}

const fn at(register: u32) -> u32 {
    layer::at(0, register)
}

fn color(ppu: &Ppu, (x, y): (usize, usize)) -> u32 {
    (0..3).map(|channel| u32::from(ppu.picture()[4 * (256 * y + x) + channel] >> 3) << (5 * channel)).sum()
}

fn colors<const N: usize>(mut ppu: Ppu, dots: [(usize, usize); N]) -> [u32; N] {
    ppu.run_frame();
    dots.map(|dot| color(&ppu, dot))
}

#[test]
fn scrolling_rounds_down_and_index_0_is_transparent() {
    let scroll = [(at(layer::SCROLL_X), 2 * ONE + ONE / 2), (at(layer::SCROLL_Y), !0)];
    assert_eq!(colors(ppu(BITMAP, &scroll), [(0, 0), (1, 4), (14, 1)]), [0xF2, 0x33, BACKDROP]);
}

#[test]
fn each_outside_rule() {
    let scroll = [(at(layer::SCROLL_X), (3 * ONE).wrapping_neg())];
    let expected = [[0x9D, 0x92], [BACKDROP; 2], [0x15, 0x12], [0x92, 0x92]];
    for (rule, expected) in (0..).zip(expected) {
        assert_eq!(
            colors(ppu(BITMAP.with(LayerCtrl::OUTSIDE, rule), &scroll), [(0, 9), (21, 9)]),
            expected,
            "rule {rule}"
        );
    }
}

#[test]
fn mosaic_comes_before_the_flips() {
    let ctrl = (BITMAP | LayerCtrl::FLIP_X | LayerCtrl::FLIP_Y).with(LayerCtrl::MOSAIC, 2);
    assert_eq!(colors(ppu(ctrl, &[]), [(2, 2), (3, 5), (7, 6)]), [0xFF, 0xCC, 0x99]);
}

#[test]
fn pixels_are_packed_from_the_lowest_bits() {
    let byte_0b10_01_11_00 = [(at(layer::MAP), 0x9C)];
    let row = |bpp| {
        colors(ppu(BITMAP.with(LayerCtrl::BPP, bpp), &byte_0b10_01_11_00), [(0, 0), (1, 0), (2, 0), (3, 0)])
    };
    assert_eq!([row(0), row(1), row(2)], [[BACKDROP, BACKDROP, 1, 1], [BACKDROP, 3, 1, 2], [12, 9, 13, 9]]);
}

#[test]
fn a_map_entry_picks_tile_flips_and_palette() {
    let mut ppu = ppu(PLANE, &[(at(layer::MAP), 0x1001), (at(layer::PALETTE), 1000)]);
    let entries = [
        MapEntry::empty().with(MapEntry::TILE, 1),
        MapEntry::FLIP_X,
        MapEntry::FLIP_Y,
        MapEntry::empty().with(MapEntry::PALETTE, 2),
    ];
    ppu.write_bytes(
        VRAM.base + 0x1000,
        entries.map(|entry| (entry.bits() as u16).to_le_bytes()).as_flattened(),
    );
    assert_eq!(
        colors(ppu, [(1, 2), (9, 2), (1, 10), (9, 10)]),
        [64 + 17, 22, 41, 512 + 17].map(|n| (1000 + n) % 1024)
    );
}

#[test]
fn the_matrix_turns_about_its_centre() {
    let quarter_turn = [
        (layer::A, 0),
        (layer::B, ONE),
        (layer::C, ONE.wrapping_neg()),
        (layer::D, 0),
        (layer::CENTER_X, 8 * ONE),
        (layer::CENTER_Y, 8 * ONE),
    ];
    let ppu = ppu(BITMAP | LayerCtrl::MATRIX, &quarter_turn.map(|(register, value)| (at(register), value)));
    assert_eq!(colors(ppu, [(8, 8), (10, 8), (8, 11)]), [0x88, 0x68, 0x8B]);
}

#[test]
fn snes_arithmetic_starts_at_line_1_and_drops_six_bits() {
    // 63/256 + 193/256 is 1, but the console cuts the first term to 0.
    let writes = [(at(layer::A), 193 << 8), (at(layer::B), 63 << 8)];
    assert_eq!(colors(ppu(BITMAP | LayerCtrl::MATRIX | LayerCtrl::SNES_MATH, &writes), [(1, 0)]), [0x10]);
    assert_eq!(colors(ppu(BITMAP | LayerCtrl::MATRIX, &writes), [(1, 1)]), [0x11]);
}

#[test]
fn the_deepest_source_wins_and_ties_go_to_the_lower_layer() {
    let second = [
        (layer::at(1, layer::CTRL), (BITMAP | LayerCtrl::INDEX_PRIORITY).bits()),
        (layer::at(1, layer::PALETTE), 512),
    ];
    let writes = [second[0], second[1], (layer::at(1, layer::DEPTH), 0x10), (display::MAIN, 3)];
    assert_eq!(colors(ppu(BITMAP, &writes), [(1, 7), (1, 9)]), [0x71, 512 + 0x11]);
}

#[test]
fn a_region_is_a_truth_table_over_the_windows() {
    let writes = [(display::WINDOW0, 0x0402), (display::WINDOW1, 0x0604), (display::MAIN_HIDE, 0b0110)];
    assert_eq!(
        colors(ppu(BITMAP, &writes), [(1, 0), (2, 0), (4, 0), (6, 0), (7, 0)]),
        [1, BACKDROP, 4, BACKDROP, 7]
    );
}

#[test]
fn each_blend_and_the_brightness() {
    let black = Blend::HALF.with(Blend::BLACK, 15);
    let table = [
        (Blend::empty(), 15, 31),
        (Blend::HALF, 15, 17),
        (Blend::SUBTRACT, 15, 5),
        (Blend::SUBTRACT | Blend::HALF, 15, 2),
        (Blend::USE_SUB | Blend::HALF, 15, 31),
        (black, 15, 15),
        (Blend::MIX.with(Blend::WEIGHT, 4), 15, 19),
        (Blend::MIX.with(Blend::WEIGHT, 31), 15, 15),
        (Blend::empty().with(Blend::SKIP, 15), 7, 9),
    ];
    for (blend, brightness, red) in table {
        let writes = [
            (display::FIXED, 15),
            (display::BLEND, (blend | Blend::LAYER0).bits()),
            (display::BRIGHTNESS, brightness),
        ];
        assert_eq!(colors(ppu(BITMAP, &writes), [(4, 1)]), [red], "20 and 15 under {blend:?}");
    }
}

#[test]
fn sprites_are_tiled_or_linear_and_dropped_past_80_words() {
    let small = (SpriteAttributes::ENABLE | SpriteAttributes::BPP8).with(SpriteAttributes::WIDTH, 1);
    let wide = small.with(SpriteAttributes::WIDTH, 3);
    let mut sprites = vec![
        (0, 0, small),
        (0, 10, small | SpriteAttributes::LINEAR),
        (0, 20, (small | SpriteAttributes::FLIP_X).with(SpriteAttributes::PALETTE, 2)),
    ];
    sprites.extend([(0, 30, wide); 5].into_iter().chain([(100, 30, small)]));
    let mut ppu = ppu(PLANE, &[(display::MAIN, 16)]);
    let words = sprites.iter().flat_map(|&(x, y, attributes)| [x | y << 16, attributes.bits()]);
    ppu.write_bytes(SPRITES.base, &words.flat_map(u32::to_le_bytes).collect::<Vec<_>>());
    assert_eq!(
        colors(ppu, [(9, 1), (9, 11), (9, 21), (1, 31), (101, 31)]),
        [64 + 9, 25, 32 + 14, 9, BACKDROP]
    );
}

#[test]
fn a_write_in_mid_line_shows_from_the_next_dot() {
    let mut ppu = ppu(BITMAP, &[]);
    ppu.run_with_hdma(2 * LINE_CYCLES + 4 * 5 + 1, &Vec::new()).unwrap();
    ppu.write_register(at(layer::PALETTE), 256);
    assert_eq!(colors(ppu, [(5, 2), (6, 2)]), [0x25, 0x126]);
}

#[test]
fn hdma_entries_hold_repeat_and_point_elsewhere() {
    let channel = [
        (hdma_channel::at(0, hdma_channel::DST), 0x1000_0000 + display::BACKDROP),
        (hdma::ENABLE, 1),
        (display::MAIN, 0),
    ];
    let mut ppu = ppu(PLANE, &channel);
    ppu.run_with_hdma(2 * FRAME_CYCLES, &vec![2, 11, 2 | 1 << 16, 12, 13, 2 | 3 << 16, 32, 0, 14, 15])
        .unwrap();
    assert_eq!([0, 1, 2, 3, 4, 5, 223].map(|y| color(&ppu, (0, y))), [11, 11, 12, 13, 14, 15, 15]);
}

//! Single rules of the blitter, with pictures and costs worked out from the manual.

use slope7_ppu::Ppu;
use slope7_regs::blit::*;
use slope7_regs::memory::{TILES, VRAM};
use slope7_regs::{BlitCtrl, LayerCtrl, ONE, display, layer};

const FILL: u32 = BlitCtrl::FILL.with(BlitCtrl::COLOR, b'#' as u32).bits();

/// A target of 8×4 dots, and a source of letters, four to a row.
fn ppu(writes: &[(u32, u32)]) -> Ppu {
    let mut ppu = Ppu::new();
    ppu.write_bytes(VRAM.base, &[b'.'; 32]);
    ppu.write_bytes(TILES.base, b"abcdefghij\0l");
    let usual = [
        (DST, VRAM.base),
        (DST_STRIDE, 8),
        (CLIP_MAX, 4 << 16 | 8),
        (SRC, TILES.base),
        (SRC_STRIDE, 4),
        (ROWS, 2),
        (END, 3 * ONE),
    ];
    usual.iter().chain(writes).for_each(|&(offset, value)| ppu.write_register(offset, value));
    ppu
}

fn target(ppu: &Ppu) -> String {
    ppu.video()[..32].chunks(8).map(String::from_utf8_lossy).collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn assert_draws(writes: &[(u32, u32)], picture: &str, slots: u64) {
    let mut ppu = ppu(writes);
    ppu.write_register(GO, 0);
    assert_eq!((ppu.finish_blit(), target(&ppu).as_str()), (slots, picture));
}

#[test]
fn edges_step_by_row_and_a_slant_costs_nothing() {
    assert_draws(&[], "abc..... efg..... ........ ........", 4 + 2 * 5);
    assert_draws(&[(SLOPE, ONE), (END_INC, ONE)], "abc..... .efg.... ........ ........", 4 + 2 * 5);
    assert_draws(
        &[(SLOPE, ONE), (END_INC, ONE), (CTRL, BlitCtrl::GRID.bits())],
        "abc..... .fgh.... ........ ........",
        4 + 2 * 5,
    );
    assert_draws(
        &[(CTRL, FILL), (ROWS, 4), (SLOPE, 3 * ONE / 2)],
        "###..... .##..... ........ ........",
        4 + 8 + 2,
    );
}

#[test]
fn flips_mirror_about_the_origin() {
    let at_centre =
        |mode: BlitCtrl| [(ORIGIN, 2 << 16 | 3), (OFFSET, 1), (END, 2 * ONE), (CTRL, mode.bits())];
    assert_draws(&at_centre(BlitCtrl::FLIP_X), "........ ........ ..ba.... ..fe....", 12);
    assert_draws(&at_centre(BlitCtrl::FLIP_Y), "....ef.. ....ab.. ........ ........", 12);
    assert_draws(
        &at_centre(BlitCtrl::TRANSPOSE | BlitCtrl::FLIP_X),
        "........ ........ ..ea.... ..fb....",
        12,
    );
}

#[test]
fn clipped_pixels_are_free_and_keyed_ones_are_not() {
    assert_draws(&[(CLIP_MIN, 1 << 16 | 1)], "........ .fg..... ........ ........", 4 + 4 + 2);
    assert_draws(
        &[(V, 2 * ONE), (ROWS, 1), (END, 4 * ONE), (CTRL, 0x102)],
        "jk.m.... ........ ........ ........",
        4 + 2 + 4,
    );
}

#[test]
fn the_source_is_stepped_and_masked() {
    assert_draws(
        &[(END, 8 * ONE), (U_COL, ONE / 2), (SRC_MASK, 1)],
        "aabbaabb aabbaabb ........ ........",
        24,
    );
    assert_draws(
        &[(END, 2 * ONE), (U_COL, 0), (V_COL, ONE), (U_ROW, ONE), (V_ROW, 0)],
        "ae...... bf...... ........ ........",
        12,
    );
}

#[test]
fn a_fill_takes_a_slot_for_each_word_unless_transposed() {
    assert_draws(
        &[(CTRL, FILL), (ROWS, 1), (END, 8 * ONE)],
        "######## ........ ........ ........",
        4 + 2 + 2,
    );
    assert_draws(&[(CTRL, FILL), (ROWS, 1), (ORIGIN, 2)], "..###... ........ ........ ........", 4 + 2 + 2);
    assert_draws(
        &[(CTRL, FILL | BlitCtrl::TRANSPOSE.bits()), (ROWS, 1)],
        "#....... #....... #....... ........",
        4 + 2 + 3,
    );
}

#[test]
fn a_pixel_reads_what_an_earlier_one_wrote() {
    assert_draws(
        &[(SRC, VRAM.base), (ORIGIN, 1), (ROWS, 1), (CTRL, 0x100), (END, 4 * ONE)],
        "./012... ........ ........ ........",
        10,
    );
}

#[test]
fn a_list_loads_the_working_set_only() {
    let mut ppu = ppu(&[(ROWS, 1)]);
    let list = [1 << 31, 1 << 25, 1 << 31 | 1 << 5 | 1, FILL, 3 << 16 | 4, 0];
    ppu.write_bytes(TILES.base + 64, list.map(u32::to_le_bytes).as_flattened());
    ppu.write_register(LIST, TILES.base + 67);
    assert_eq!((ppu.register(BUSY), ppu.finish_blit(), ppu.register(BUSY)), (1, 6 + 9 + 7, 0));
    assert_eq!((target(&ppu).as_str(), ppu.register(ORIGIN)), ("abc..... ........ ........ ....###.", 0));
}

#[test]
fn the_display_takes_its_share_of_the_port() {
    let matrix = |n| (layer::at(n, layer::CTRL), LayerCtrl::MATRIX.bits());
    for (shown, cycles) in [(0, 24), (0b11100, 32), (0b00001, 48), (0b00011, 96)] {
        let mut ppu = ppu(&[matrix(0), matrix(1), matrix(2), (display::SUB, shown), (END, 8 * ONE), (GO, 0)]);
        assert_eq!(ppu.finish_blit(), cycles);
    }
}

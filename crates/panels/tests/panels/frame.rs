//! The panels about one frame.

use egui::PointerButton::Primary;
use slope7_panels::Tab;
use slope7_regs::memory::{RAM, REGISTERS, VRAM};
use slope7_regs::{BlitCtrl, HdmaHeader, LayerCtrl, ONE, blit, display, hdma, hdma_channel, layer};

use crate::code::line_with;
use crate::rig::{IDLE, Rig};

const SCREEN: [f32; 2] = [256.0, 224.0];

/// A and B come from HDMA: 2.0 and 0.5 from line 0, then 3.0 and 0.5 from line 100.
fn with_hdma(words_in_a_record: u32) -> Rig {
    let mut rig = Rig::new(IDLE);
    rig.poke(RAM.base, &[100, 2 * ONE, ONE / 2, 1 | HdmaHeader::EACH_LINE.bits(), 3 * ONE, ONE / 2, 0]);
    let target = REGISTERS.base + layer::at(0, layer::A);
    rig.set(hdma_channel::at(2, hdma_channel::TABLE), &[RAM.base, target, words_in_a_record - 1]);
    rig.set(hdma::ENABLE, &[1 << 2]);
    rig.set(layer::at(0, layer::CTRL), &[LayerCtrl::MATRIX.bits()]);
    rig.set(display::MAIN, &[1]);
    rig.play(2);
    rig
}

#[test]
fn the_picture_is_twice_its_size_in_the_default_layout() {
    assert!((Rig::new(IDLE).node("Screen").rect().size() / egui::Vec2::from(SCREEN)).min_elem() >= 2.0);
}

#[test]
fn a_click_on_a_pixel_leads_to_the_blit_that_drew_it_frames_before() {
    let mut rig = Rig::built_in("hello-c");
    rig.play(3);
    // The plane's (40, 50), in the first blade, shows at 8/5 of that from the middle.
    rig.click_at(rig.pixel("Screen", SCREEN, [190.0, 190.0]), Primary);
    rig.expect("Pixel 190,190 is #ff8c29, from layer 0");
    rig.expect("palette entry 1 rgb(31, 17, 5) CPU 0, 0,");
    rig.expect(&format!("hello-c.c:{}", line_with("REG_BLIT_GO")));
    rig.click("a blit");
    assert_eq!(rig.beam().0, 0);
    rig.expect("Shape 0 takes");
    rig.expect("REG_BLIT_GO = 0;");
    rig.click("Back");
    assert_eq!(rig.beam(), (2, 224, 0));
}

#[test]
fn a_layer_can_be_switched_off() {
    let mut rig = Rig::built_in("hello-c");
    rig.play(3);
    let colors = |rig: &mut Rig| {
        rig.session().machine().picture().chunks(4).collect::<std::collections::HashSet<_>>().len()
    };
    assert_eq!(colors(&mut rig), 3);
    rig.click("Layer 0");
    assert_eq!(colors(&mut rig), 1);
}

#[test]
fn the_blitter_lists_shapes_follows_steps_and_counts_overdraw() {
    let mut rig = Rig::built_in("hello-c");
    rig.reveal(Tab::Blitter);
    (0..2).for_each(|_| rig.click("Blit"));
    // Rows of 0 to 27 pixels. Turned on its side, each pixel takes a slot, after 4 and 2 for each row.
    rig.expect("fill 28 378 438");
    rig.expect("Shape 1 takes 438 cycles");
    rig.expect("FILL FLIP_X TRANSPOSE COLOR=2");
    rig.click("Overdraw");
    for (pixel, is_drawn) in [([35.0, 50.0], true), ([55.0, 40.0], false)] {
        rig.hover(rig.pixel("Target", [64.0; 2], pixel));
        assert_eq!(rig.shows("#0, hello-c.c"), is_drawn);
    }
}

#[test]
fn hdma_tables_are_decoded_and_a_wrong_length_is_pointed_out() {
    let mut rig = with_hdma(2);
    rig.reveal(Tab::Hdma);
    for text in [
        "2: LAYER0_A to LAYER0_B",
        "100 lines, one record",
        "0 2.0 0.5",
        "100 3.0 0.5",
        "the end of the table",
    ] {
        rig.expect(text);
    }
    assert!(!rig.shows("check LENGTH"));
    rig.click_row("100 3.0 0.5", Primary);
    assert_eq!(rig.beam(), (1, 100, 0));

    let mut rig = with_hdma(3);
    rig.reveal(Tab::Hdma);
    rig.expect("check LENGTH");
    rig.click("LENGTH = 2");
    assert_eq!(rig.session().cycle(), 0, "the test set it before the first cycle");
}

#[test]
fn a_blit_that_loses_the_race_with_the_beam_is_pointed_out() {
    let mut rig = Rig::new(IDLE);
    let bitmap =
        LayerCtrl::BITMAP.with(LayerCtrl::BPP, 3).with(LayerCtrl::WIDTH, 5).with(LayerCtrl::HEIGHT, 5);
    rig.set(layer::at(0, layer::CTRL), &[bitmap.bits()]);
    rig.set(display::MAIN, &[1]);
    rig.enter("line", "50");
    // As the beam starts line 50, a column of 100 pixels is filled.
    rig.set(blit::CTRL, &[BlitCtrl::FILL.with(BlitCtrl::COLOR, 1).bits(), VRAM.base]);
    rig.set(blit::ROWS, &[100, 9 * ONE, 0, 10 * ONE]);
    rig.set(blit::GO, &[0]);
    rig.play(1);
    for (line, is_late) in [(80.0, false), (20.0, true)] {
        rig.click_at(rig.pixel("Screen", SCREEN, [9.0, line]), Primary);
        assert_eq!(rig.shows("this texel is written at line 50"), is_late);
    }
    rig.click("Go to that write");
    rig.expect("showing its target on layer 0");
    assert_eq!(rig.beam().1, 50);
}

#[test]
fn a_listed_shape_leads_to_the_code_that_made_the_list() {
    let mut rig = Rig::built_in("welcome");
    rig.play(5);
    rig.enter("Break at:", "blit if BLIT_SLOPE == -0.5 && BLIT_END_INC == -0.5");
    rig.click("Run");
    rig.reveal(Tab::Blitter);
    rig.click("list entry");
    rig.expect("list.parallelogram(");
    assert_eq!(rig.beam().0, 0);
}

#[test]
fn mode_7_plots_the_matrix_of_each_line() {
    let mut rig = with_hdma(2);
    rig.reveal(Tab::Mode7);
    for text in
        ["224 lines of frame 1", "A from 2.000 to 3.000", "B from 0.500 to 0.500", "D from 1.000 to 1.000"]
    {
        rig.expect(text);
    }
    rig.hover(rig.node("Sampling paths").rect().center());
    // The middle of the paths is near line 112, which starts at (B·y, D·y).
    assert!((105..120).any(|line| rig.shows(&format!("({}, {line})", line / 2))));
}

#[test]
fn events_lie_on_the_raster_with_their_owners_and_lead_to_their_moment() {
    let mut rig = with_hdma(2);
    rig.enter("Find events", "layer0_a");
    rig.expect("2 events in frame 1");
    rig.expect("99,256 LAYER0_A = 3.0");
    let place = rig.pixel("Raster", [341.0, 262.0], [256.0, 99.0]);
    rig.hover(place);
    rig.expect("HDMA channel 2 writes LAYER0_A = 3.0");
    rig.expect("display, then nobody");
    rig.click_at(place, Primary);
    // An idle cycle, the header and the read come before the write.
    assert_eq!(rig.session().cycle(), 357_368 + 99 * 1364 + 1024 + 3);
    rig.click("HDMA");
    rig.expect("0 events");
}

//! Docking, and what is kept from one start to the next.

use std::fs;

use egui::{PointerButton, vec2};
use slope7_panels::Tab;
use slope7_regs::memory::{RAM, REGISTERS, SPRITES, VRAM};
use slope7_regs::{blit, display, hdma, hdma_channel, layer};
use tempfile::TempDir;

use crate::rig::{IDLE, Rig, rom_of};

fn start(folder: &TempDir, name: &str) -> Rig {
    Rig::with_file(&rom_of(IDLE), name, Some(folder.path().join("debugger.json")))
}

fn folder_with(settings: &str) -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("debugger.json"), settings).unwrap();
    folder
}

#[test]
fn the_layout_and_each_roms_breakpoints_survive_a_reload_and_a_restart() {
    let folder = TempDir::new().unwrap();
    let mut rig = start(&folder, "game");
    rig.enter("Break at:", "beam 20");
    rig.click("Palette tab");
    rig.click("Panels");
    rig.click("Functions");
    rig.session().reload(&rom_of(IDLE));
    rig.transport().restarted();
    rig.click("Run");
    assert_eq!(rig.beam(), (0, 20, 0));

    let mut other = start(&folder, "other");
    assert!(other.session().breakpoints().is_empty());
    other.enter("Break at:", "beam 30");
    let mut again = start(&folder, "game");
    again.click("Run");
    assert_eq!((again.beam(), again.session().breakpoints().len()), ((0, 20, 0), 1));
    assert!(again.shows("Entry 0") && !again.shows("Functions tab"));
    again.click("Panels");
    again.click("Default layout");
    assert!(!again.shows("Entry 0") && again.shows("Functions tab"));
}

#[test]
fn a_dragged_tab_is_docked_elsewhere_for_good() {
    let folder = TempDir::new().unwrap();
    let mut rig = start(&folder, "game");
    let (from, to) = (rig.node("Palette tab").rect().center(), rig.node("Picture tab").rect().center());
    rig.0.hover_at(from);
    rig.0.drag_at(from);
    (1..=10).for_each(|step| rig.0.hover_at(from.lerp(to, step as f32 / 10.0)));
    rig.0.run_steps(5);
    rig.0.drop_at(to);
    rig.settle();
    let again = start(&folder, "game");
    assert_eq!(again.node("Palette tab").rect().top(), again.node("Picture tab").rect().top());
}

#[test]
fn a_version_1_file_loads_even_from_notepad() {
    let folder =
        folder_with(&format!("\u{FEFF}{}", include_str!("../data/version-1.json").replace('\n', "\r\n")));
    let mut rig = start(&folder, "game");
    rig.expect("2 + 3 5");
    rig.expect("printed nothing");
    rig.click("Run");
    assert_eq!(rig.beam(), (0, 20, 30));
    let window = rig.node("The ROM has printed nothing yet.").rect();
    assert_eq!(start(&folder, "game").node("The ROM has printed nothing yet.").rect(), window);
}

#[test]
fn a_damaged_or_newer_file_is_named_and_left_alone() {
    for settings in ["{ \"layout\": ", "{ \"version\": 2 }"] {
        let folder = folder_with(settings);
        let mut rig = start(&folder, "game");
        rig.expect("debugger.json");
        rig.enter("Break at:", "beam 20");
        assert_eq!(fs::read_to_string(folder.path().join("debugger.json")).unwrap(), settings);
    }
}

#[test]
fn unknown_and_repeated_panels_are_left_out() {
    let tabs = r#"[{ "tabs": [["Oscilloscope"], 0] }, { "tabs": [["Watch", "Watch"], 9] }]"#;
    let folder = folder_with(&format!(
        r#"{{ "layout": {{ "docked": {{ "above": [7, {tabs}] }}, "floating": [] }} }}"#
    ));
    let rig = start(&folder, "game");
    assert!(rig.node("Watch tab").rect().top() < 60.0);
}

#[test]
fn every_panel_comes_to_rest_at_any_size_and_changes_no_run() {
    for name in ["sway", "test-blitter"] {
        let mut rig = Rig::built_in(name);
        rig.play(4);
        let before = (rig.session().revision(), rig.session().machine().state(b""));
        for size in [vec2(1280.0, 720.0), vec2(330.0, 260.0), vec2(20.0, 20.0)] {
            rig.0.set_size(size);
            Tab::ALL.iter().for_each(|&tab| rig.reveal(tab));
        }
        assert!(before == (rig.session().revision(), rig.session().machine().state(b"")));
    }
}

#[test]
fn a_double_click_makes_a_panel_fill_the_window() {
    let mut rig = Rig::new(IDLE);
    let pos = rig.node("Events tab").rect().center();
    rig.hover(pos);
    let button = |pressed| egui::Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers: Default::default(),
    };
    for _ in 0..2 {
        rig.0.input_mut().events.extend([button(true), button(false)]);
        rig.0.step();
    }
    rig.settle();
    assert!(rig.shows("Raster") && !rig.shows("Picture tab"));
}

#[test]
fn every_panel_copes_with_random_registers() {
    for seed in 0..3 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut rig = Rig::new(IDLE);
        let extremes = [0, 1, u32::MAX, 1 << 31, i32::MAX as u32];
        let mut word =
            || if random.bool() { random.u32(..) } else { extremes[random.usize(..extremes.len())] };
        for offset in (display::MAIN..=blit::V_ROW).step_by(4) {
            rig.set(offset, &[word()]);
        }
        rig.poke(SPRITES.base, &[(); 256].map(|()| word()));
        rig.poke(RAM.base, &[(); 256].map(|()| word()));
        rig.set(display::MAIN, &[31]);
        rig.set(hdma_channel::at(0, 0), &[RAM.base, REGISTERS.base + layer::at(0, layer::A), 3]);
        rig.set(hdma::ENABLE, &[1]);
        [blit::DST, blit::SRC, blit::GO].into_iter().for_each(|offset| rig.set(offset, &[VRAM.base]));
        rig.play(1 + seed as usize % 2);
        rig.click_at(rig.node("Screen").rect().center(), PointerButton::Primary);
        rig.expect("drawn at frame");
        rig.0.hover_at(rig.node("Pixel tab").rect().center() + vec2(120.0, 190.0));
        Tab::ALL.iter().for_each(|&tab| rig.reveal(tab));
    }
}

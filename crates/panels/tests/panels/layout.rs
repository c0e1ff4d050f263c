//! Docking, and what is kept from one start to the next.

use std::rc::Rc;

use egui::{PointerButton, vec2};
use slope7_panels::{MemoryStorage, Storage, Tab};
use slope7_regs::memory::{RAM, REGISTERS, SPRITES, VRAM};
use slope7_regs::{blit, display, hdma, hdma_channel, layer};

use crate::rig::{IDLE, Rig, rom_of};

fn start(storage: &Rc<MemoryStorage>, name: &str) -> Rig {
    Rig::with_storage(&rom_of(IDLE), name, storage.clone())
}

fn storage_with(settings: &str) -> Rc<MemoryStorage> {
    let storage = MemoryStorage::default();
    storage.edit("debugger.json", Box::new(|_| Ok(settings.into()))).unwrap();
    storage.into()
}

#[test]
fn two_windows_keep_each_others_layout_breakpoints_and_watches() {
    let storage = Rc::default();
    start(&storage, "game").enter("Break at:", "beam 10");
    let [mut first, mut second] = [(); 2].map(|()| start(&storage, "game"));
    first.click("Palette tab");
    first.enter("Break at:", "beam 20");
    second.click("Remove beam 10");
    second.enter("Break at:", "beam 30");
    first.click("Switch beam 20");

    let mut third = start(&storage, "game");
    let kept: Vec<_> = third.session().breakpoints().iter().map(|it| (it.text(), it.is_enabled)).collect();
    assert_eq!(kept, [("beam 20", false), ("beam 30", true)]);
    assert!(third.shows("Entry 0"));
    for (rig, text) in [(&mut first, "1 + 1"), (&mut second, "2 + 2")] {
        rig.reveal(Tab::Watch);
        rig.enter("Watch:", text);
    }
    let last = start(&storage, "game");
    assert!(last.shows("1 + 1 2") && last.shows("2 + 2 4"));
}

#[test]
fn the_layout_and_each_roms_breakpoints_survive_a_reload_and_a_restart() {
    let storage = Rc::default();
    let mut rig = start(&storage, "game");
    rig.enter("Break at:", "beam 20");
    rig.click("Palette tab");
    rig.click("Panels");
    rig.click("Functions");
    rig.session().reload(&rom_of(IDLE));
    rig.transport().restarted();
    rig.click("Run");
    assert_eq!(rig.beam(), (0, 20, 0));

    let mut other = start(&storage, "other");
    assert!(other.session().breakpoints().is_empty());
    other.enter("Break at:", "beam 30");
    let mut again = start(&storage, "game");
    again.click("Run");
    assert_eq!((again.beam(), again.session().breakpoints().len()), ((0, 20, 0), 1));
    assert!(again.shows("Entry 0") && !again.shows("Functions tab"));
    again.click("Panels");
    again.click("Default layout");
    assert!(!again.shows("Entry 0") && again.shows("Functions tab"));
}

#[test]
fn a_dragged_tab_is_docked_elsewhere_for_good() {
    let storage = Rc::default();
    let mut rig = start(&storage, "game");
    let (from, to) = (rig.node("Palette tab").rect().center(), rig.node("Picture tab").rect().center());
    rig.0.hover_at(from);
    rig.0.drag_at(from);
    (1..=10).for_each(|step| rig.0.hover_at(from.lerp(to, step as f32 / 10.0)));
    rig.0.run_steps(5);
    rig.0.drop_at(to);
    rig.settle();
    let again = start(&storage, "game");
    assert_eq!(again.node("Palette tab").rect().top(), again.node("Picture tab").rect().top());
}

#[test]
fn a_version_1_file_loads_with_windows_line_ends() {
    let storage = storage_with(&include_str!("../data/version-1.json").replace('\n', "\r\n"));
    let mut rig = start(&storage, "game");
    rig.expect("2 + 3 5");
    rig.expect("printed nothing");
    rig.click("Run");
    assert_eq!(rig.beam(), (0, 20, 30));
    let window = rig.node("The ROM has printed nothing yet.").rect();
    assert_eq!(start(&storage, "game").node("The ROM has printed nothing yet.").rect(), window);
}

#[test]
fn a_damaged_or_newer_file_is_named_and_left_alone() {
    for settings in ["{ \"layout\": ", "{ \"version\": 3 }"] {
        let storage = storage_with(settings);
        let mut rig = start(&storage, "game");
        rig.expect("debugger.json");
        rig.enter("Break at:", "beam 20");
        assert_eq!(storage.read("debugger.json").unwrap().unwrap(), settings);
    }
}

#[test]
fn unknown_and_repeated_panels_are_left_out() {
    let tabs = r#"[{ "tabs": [["Oscilloscope"], 0] }, { "tabs": [["Watch", "Watch"], 9] }]"#;
    let storage = storage_with(&format!(
        r#"{{ "layout": {{ "docked": {{ "above": [7, {tabs}] }}, "floating": [] }} }}"#
    ));
    let rig = start(&storage, "game");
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

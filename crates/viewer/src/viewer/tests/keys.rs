//! Who gets the keys, and changing them.

use egui::{Event, Key, Modifiers};
use slope7_regs::Buttons;

use super::platform::TestPlatform;
use super::window::{SHOW_PAD, SUM_PAD, Window};
use crate::{Control, Gamepad, Launch, Storage};

fn debugging() -> Window {
    Window::open(SUM_PAD, TestPlatform::default(), Launch { debugger: true, ..Launch::default() })
}

#[test]
fn typing_in_the_debugger_presses_no_button_and_breakpoints_count_only_there() {
    let mut window = debugging();
    assert_eq!((window.wait(1), window.moment().0), (0, 0));
    window.click("Break at:");
    // A is a pad button, M another, and Space pauses.
    window.type_text("beam 100");
    assert!(window.viewer.is_paused() && window.viewer.keyboard.take_pads() == 0);
    window.tap(Key::Enter);
    window.tap(Key::Space);
    window.wait(1);
    assert_eq!(window.viewer.title(), "pad (paused at frame 0, line 100, dot 0) - Slope7");

    window.tap(Key::F4);
    assert!(window.player().shows_beam());
    window.tap(Key::Space);
    assert_eq!(window.wait(3), 3);
    [Key::R, Key::F4].into_iter().for_each(|key| window.tap(key));
    window.wait(1);
    assert!(window.viewer.is_paused(), "the breakpoint outlasts a reset");
}

#[test]
fn no_key_that_is_meant_for_a_panel_moves_the_machine() {
    let mut window = debugging();
    window.tap(Key::Num1);
    let moment = window.moment();
    window.tap(Key::PageDown);
    for (tab, field) in [("Watch", "Watch:"), ("Memory", "Go to an address"), ("Breakpoints", "Break at:")] {
        window.click(tab);
        window.click(field);
        window.type_text("pc");
        window.tap(Key::Enter);
        window.type_text("SCORE");
        [Key::Backspace, Key::PageUp, Key::Tab, Key::ArrowUp].into_iter().for_each(|key| window.tap(key));
        window.wait(2);
        assert_eq!((window.moment(), window.player().info.name.as_str()), (moment, "pad"), "{tab}");
    }
    window.tap_with(Modifiers::COMMAND, Key::R);
    assert_eq!(window.moment().0, 0);
}

#[test]
fn two_windows_keep_each_others_keys() {
    let mut first = Window::playing(SHOW_PAD);
    let platform = TestPlatform { settings: first.platform.settings.clone(), ..Default::default() };
    let mut second = Window::open(SHOW_PAD, platform, Launch::default());
    for (window, old, new) in [(&mut first, "⏴", Key::C), (&mut second, "⏵", Key::V)] {
        window.tap(Key::F1);
        window.click(old);
        window.tap(new);
    }
    let stored = first.platform.read("keys.toml").unwrap().unwrap();
    assert!(stored.contains("pad1-left = \"C\"\npad1-right = \"V\""), "{stored}");
    first.hold(Key::C, 1);
    // Left is bit 2, so red is 4 of 31.
    assert_eq!(first.viewer.picture().unwrap().rgba[..3], [4 << 3 | 4 >> 2, 0, 0]);
}

#[test]
fn a_german_keyboard_presses_b_beside_a_and_shows_its_label() {
    let mut window = Window::playing(SHOW_PAD);
    let (key, physical_key) = (Key::Y, Some(Key::Z));
    window.send(Event::Key { key, physical_key, pressed: true, repeat: false, modifiers: Modifiers::NONE });
    window.wait(2);
    assert_eq!(window.player().session().evaluate("PAD"), Ok(0x20));
    assert!(window.find("Z").is_none());
}

#[test]
fn a_gamepad_button_is_rebound_in_the_window_and_saved() {
    let mut window = Window::playing(SHOW_PAD);
    let hold = |window: &mut Window, number| {
        let layout = [(Control::Button(7), Buttons::START)].into();
        let gamepad = Gamepad { id: 1, name: "Mine".into(), layout, held: [Control::Button(number)].into() };
        window.platform.gamepads.replace(vec![gamepad]);
        window.wait(2);
        window.player().session().evaluate("PAD").unwrap()
    };
    assert_eq!(hold(&mut window, 7), 0x800);
    window.tap(Key::F1);
    window.click("button 7");
    assert_eq!([hold(&mut window, 9), hold(&mut window, 7)], [0x800, 0]);
    assert!(window.platform.read("keys.toml").unwrap().unwrap().contains("start = [\"button 9\"]"));
}

//! Keeping the user's place: through a reload, and by undo.

use egui::{Key, Modifiers};
use slope7_debug::Edit;
use slope7_regs::timing::Beam;

use super::platform::TestPlatform;
use super::window::{SUM_PAD, Window, elf};
use crate::Launch;

/// [`SUM_PAD`] after an edit that makes it sum in x4.
const SUM_PAD_IN_X4: &[u32] = &[0x1000_00B7, 0x0080_A103, 0x0022_0233, 0xFF9F_F06F];

fn watching(launch: Launch) -> Window {
    let mut window =
        Window::open(SUM_PAD, TestPlatform::default(), Launch { watch: Some("pad.elf".into()), ..launch });
    window.settle();
    window
}

fn rebuild(window: &mut Window, code: &[u32]) {
    window.platform.write("pad.elf", elf(code));
    window.settle();
}

fn pad(window: &Window) -> i64 {
    window.player().session().evaluate("PAD").unwrap()
}

#[test]
fn a_reload_replays_the_same_buttons_to_the_same_moment() {
    let mut window = watching(Launch::default());
    window.hold(Key::X, 30);
    window.hold(Key::ArrowUp, 20);
    for is_paused in [true, false] {
        window.tap(Key::Space);
        let (cycle, before) = window.moment();
        rebuild(&mut window, if is_paused { SUM_PAD_IN_X4 } else { SUM_PAD });
        let (now, after) = window.moment();
        assert_eq!((now, after[3], after[4]), (cycle, before[4], before[3]));
        assert!(after[3] + after[4] > 0 && window.viewer.is_paused() == is_paused);
    }
    window.wait(2);
    assert_eq!(pad(&window), 0, "the buttons are the user's again");
    window.hold(Key::Backspace, 40);
    assert_eq!((window.player().frames(), pad(&window)), (13, 0x10), "the history is there");
}

#[test]
fn a_reload_in_the_debugger_keeps_the_dot_the_breakpoints_and_the_future() {
    let mut window = watching(Launch { debugger: true, ..Launch::default() });
    window.tap(Key::Space);
    window.wait(5);
    window.hold(Key::X, 5);
    let transport = window.viewer.transport().unwrap();
    transport.set_paused(true);
    transport.session.add_breakpoint("beam 100 if frame == 8").unwrap();
    transport.session.edit(Edit::Register { number: 9, value: 1 });
    transport.session.seek(Beam { frame: 2, line: 30, dot: 7 }.cycle());
    rebuild(&mut window, SUM_PAD_IN_X4);
    assert_eq!(window.viewer.title(), "pad (paused at frame 2, line 30, dot 7) - Slope7");
    window.tap(Key::Space);
    window.wait(20);
    assert_eq!(
        (window.viewer.title().as_str(), pad(&window)),
        ("pad (paused at frame 8, line 100, dot 0) - Slope7", 0x10)
    );
}

#[test]
fn a_reset_during_the_replay_powers_the_new_build_on() {
    let mut window = watching(Launch::default());
    window.wait(40);
    window.platform.write("pad.elf", elf(SUM_PAD_IN_X4));
    assert_eq!(window.wait(3), 0, "the old build waits");
    assert!(window.find("Replaying").is_some());
    window.tap(Key::R);
    window.settle();
    assert_eq!((window.moment().0, window.player().info.rom.bytes()), (0, &elf(SUM_PAD_IN_X4)[..]));
}

#[test]
fn a_script_plays_to_the_frame_and_on_until_a_button_is_pressed() {
    let script = Some("5 a\n25 b".parse().unwrap());
    let mut window = watching(Launch { script, frame: Some(20), ..Launch::default() });
    assert_eq!((window.player().frames(), pad(&window)), (20, 0x10));
    window.wait(10);
    assert_eq!(pad(&window), 0x20);
    window.hold(Key::ArrowUp, 2);
    window.wait(2);
    assert_eq!(pad(&window), 0);
}

#[test]
fn a_reset_can_be_undone_and_redone() {
    let mut window = Window::playing(SUM_PAD);
    window.hold(Key::X, 9);
    let played = window.moment();
    window.tap(Key::R);
    window.hold(Key::Z, 3);
    let again = window.moment();
    window.tap_with(Modifiers::COMMAND, Key::Z);
    assert_eq!((window.moment(), *window.player().session().timeline().start()), (played, 0));
    window.tap_with(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z);
    assert_eq!(window.moment(), again);
}

#[test]
fn undo_brings_a_watched_project_back_after_any_number_of_other_roms() {
    let mut window = watching(Launch::default());
    window.hold(Key::X, 9);
    let (cycle, played) = window.moment();
    (0..20).for_each(|_| window.tap(Key::PageDown));
    rebuild(&mut window, SUM_PAD_IN_X4);
    assert!(window.player().info.built_in.is_some());
    (0..20).for_each(|_| window.tap_with(Modifiers::COMMAND, Key::Z));
    window.settle();
    assert_eq!(
        (window.moment().0, window.moment().1[4]),
        (cycle, played[3]),
        "with what was saved meanwhile"
    );
}

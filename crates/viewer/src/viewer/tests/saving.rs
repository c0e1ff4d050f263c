//! Rewinding, save states and recordings.

use egui::{Key, Modifiers};
use slope7_debug::Session;
use slope7_replay::Script;

use super::window::{SHOW_PAD, SUM_PAD, Window, elf};

#[test]
fn a_recording_replays_exactly_even_after_rewinding() {
    let mut window = Window::playing(SUM_PAD);
    window.hold(Key::X, 3);
    window.tap(Key::F9);
    window.hold(Key::ArrowUp, 20);
    window.hold(Key::Backspace, 12);
    assert_eq!(window.player().frames(), 1 + 3 + 20 - 12);
    window.hold(Key::L, 5);
    window.hold(Key::Z, 4);
    window.click("Save");
    window.click("Stop recording");

    let script: Script = String::from_utf8(window.platform.file("pad-21.input")).unwrap().parse().unwrap();
    assert_eq!([3, 10, 15, 19].map(|frame| script.pads_at(frame)), [0x10, 1, 0x8_0000, 0x20]);
    let mut replayed = Session::new(&window.player().info.rom);
    script.play_in(&mut replayed);
    replayed.play_to_frame(21);
    assert_eq!((replayed.cycle(), replayed.machine().cpu().registers()), window.moment());
}

#[test]
fn a_recording_is_saved_before_anything_would_spoil_it() {
    let mut window = Window::playing(SUM_PAD);
    let endings: [fn(&mut Window); 3] =
        [|it| it.viewer.shut_down(), |it| it.tap(Key::R), |it| it.tap(Key::F7)];
    for (count, end) in (1..).zip(endings) {
        window.wait(count);
        [Key::F5, Key::F9].into_iter().for_each(|key| window.tap(key));
        window.hold(Key::X, 3);
        end(&mut window);
        assert_eq!(window.platform.count(".input"), count);
    }
    window.tap(Key::F9);
    assert!(window.viewer.recording.is_none() && window.find("Reset, then record").is_some());
}

#[test]
fn states_load_by_key_or_by_drop_and_bring_their_rom() {
    let mut window = Window::playing(SUM_PAD);
    window.tap(Key::F7);
    assert!(window.find("No state of pad").is_some());
    window.hold(Key::X, 5);
    let saved = window.moment();
    window.tap(Key::F5);
    window.hold(Key::Z, 5);
    let later = window.moment();
    window.tap(Key::F7);
    assert_eq!(window.moment(), saved);
    window.tap_with(Modifiers::COMMAND, Key::Z);
    assert_eq!(window.moment(), later);

    window.platform.write("cut.state", window.platform.file("pad-6.state")[..99].into());
    window.drop_file("cut.state");
    assert!(window.find("cut.state: this save state is damaged").is_some());
    assert_eq!(window.wait(1), 1);

    window.platform.write("other.elf", elf(SHOW_PAD));
    window.drop_file("other.elf");
    window.drop_file("pad-6.state");
    assert_eq!((window.moment(), window.player().info.rom.bytes()), (saved, &elf(SUM_PAD)[..]));
}

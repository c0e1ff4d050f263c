//! The whole viewer, driven through `egui` with no window.

mod hd;
mod keys;
mod place;
mod platform;
mod saving;
mod window;

use egui::{Key, Vec2, vec2};

use crate::Launch;
use platform::TestPlatform;
use window::{SHOW_PAD, Window, elf};

#[test]
fn the_toolbar_pauses_steps_and_resets() {
    let mut window = Window::playing(SHOW_PAD);
    assert_eq!(window.wait(1), 1);
    window.click("⏸");
    assert_eq!(window.wait(1), 0);
    assert_eq!(window.viewer.time_to_next_frame(), None, "a paused viewer has nothing to wake up for");
    window.click("Step");
    assert_eq!(window.viewer.title(), "pad (paused at frame 3) - Slope7");
    window.click("Reset");
    assert_eq!(window.player().frames(), 0);
    window.key(Key::Tab, true);
    assert!(window.viewer.is_fast());
    window.key(Key::Tab, false);
    assert!(!window.viewer.is_fast());
}

#[test]
fn a_bad_file_is_named_and_the_old_rom_runs_on() {
    let mut window = Window::playing(SHOW_PAD);
    window.platform.write("notes.txt", b"not a ROM".into());
    window.drop_file("notes.txt");
    assert!(window.find("notes.txt").is_some());
    assert_eq!((window.wait(1), window.viewer.title().as_str()), (1, "pad - Slope7"));
    window.click("Close");
    assert!(window.find("notes.txt").is_none());
}

#[test]
fn a_dropped_rom_that_faults_shows_the_reason_at_any_size() {
    let mut window = Window::playing(SHOW_PAD);
    window.platform.write("bad.elf", elf(&[0]));
    window.drop_file("bad.elf");
    for size in [vec2(900.0, 800.0), vec2(300.0, 250.0)] {
        window.size = size;
        assert!(window.find("illegal instruction").is_some());
    }
    (window.viewer.keys_open, window.viewer.gallery.open) = (true, true);
    window.viewer.fail("Title", &"details");
    for size in [Vec2::ZERO, vec2(1.0, 900.0), vec2(900.0, 1.0)] {
        window.size = size;
        window.find("");
    }
    assert_eq!(window.viewer.title(), "bad (fault) - Slope7");
}

#[test]
fn a_warning_shows_over_the_picture() {
    // Writes to `PAD`, which is read-only, and sleeps.
    assert!(Window::playing(&[0x1000_00B7, 0x0000_A423, 0x1050_0073]).find("read-only").is_some());
}

#[test]
fn the_gallery_opens_a_built_in_rom() {
    let mut window = Window::playing(SHOW_PAD);
    window.click("Gallery");
    let name = slope7_roms::ALL[1].name;
    window.click(name);
    assert_eq!(window.player().info.name, name);
    window.key(Key::PageUp, true);
    assert_eq!(window.player().info.name, slope7_roms::ALL[0].name);
}

#[test]
fn the_rom_waits_while_the_lab_is_open() {
    let mut window = Window::playing(SHOW_PAD);
    window.click("Gallery");
    window.click("Open the lab");
    assert_eq!((window.wait(1), window.viewer.title().as_str()), (0, "The lab - Slope7"));
    window.platform.write("notes.png", b"not a picture".into());
    window.drop_file("notes.png");
    assert!(window.find("The lab keeps its picture").is_some());
    window.click("Leave the lab");
    assert_eq!((window.wait(1), window.viewer.title().as_str()), (1, "pad - Slope7"));
}

#[test]
fn each_mode_remembers_its_size_and_fits_the_monitor() {
    let settings = Default::default();
    let open = |debugger| {
        let platform = TestPlatform { settings: Clone::clone(&settings), ..Default::default() };
        Window::open(SHOW_PAD, platform, Launch { debugger, ..Launch::default() })
    };
    let (large, laptop) = (Some(vec2(2560.0, 1440.0)), Some(vec2(1366.0, 768.0)));
    assert_eq!(open(true).viewer.window_size(laptop), vec2(1280.0, 696.0));
    let mut windows = [(open(false), vec2(700.0, 600.0)), (open(true), vec2(1900.0, 1000.0))];
    for (window, size) in &mut windows {
        window.find("");
        window.size = *size;
        window.find("");
        window.viewer.shut_down();
    }
    assert_eq!(open(false).viewer.window_size(large), vec2(700.0, 600.0));
    assert_eq!(open(true).viewer.window_size(large), vec2(1900.0, 1000.0));
    assert_eq!(open(true).viewer.window_size(laptop), vec2(1366.0, 696.0));
}

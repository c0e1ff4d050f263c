//! HD in the viewer and the debugger.

use egui::{Key, vec2};
use slope7_hd::{Hd, Quality};
use slope7_machine::Machine;

use super::platform::TestPlatform;
use super::window::{SHOW_PAD, Window};
use crate::{Launch, RomInfo};

/// Picture `frames` of a demo, by an `Hd` that has followed it from power-on.
fn expected(name: &str, frames: u64, quality: Quality) -> Vec<u8> {
    let mut machine = Machine::new(&RomInfo::built_in(slope7_roms::find(name).unwrap()).rom);
    let mut hd = Hd::new(quality, &machine);
    for frame in 1..=frames {
        machine.run_frame();
        _ = if frame < frames { hd.skip(&machine) } else { hd.follow(&machine) };
    }
    hd.picture().into()
}

fn shown(window: &mut Window) -> Vec<u8> {
    window.find("");
    window.viewer.picture().unwrap().rgba.into()
}

#[test]
fn the_picture_is_the_same_however_its_frame_was_reached() {
    let mut window = Window::playing(SHOW_PAD);
    window.viewer.open_built_in(slope7_roms::find("triangles").unwrap());
    window.wait(19);
    assert_eq!(shown(&mut window).len(), 4 * 256 * 224, "HD is off by default");
    window.tap(Key::F8);
    let at = |frames| expected("triangles", frames, Quality::new(2, false));
    assert!(shown(&mut window) == at(20), "switched on");
    window.wait(3);
    assert!(shown(&mut window) == at(23), "played");
    window.hold(Key::Backspace, 5);
    assert!(shown(&mut window) == at(18), "rewound");

    [Key::Space, Key::F4, Key::Num1, Key::Num2, Key::Num1].into_iter().for_each(|key| window.tap(key));
    window.tap(Key::F12);
    assert!(window.platform.file("triangles-20.rgba") == at(20), "stepped in the debugger");
}

#[test]
fn the_scale_fits_the_window_and_the_choice_is_remembered() {
    let mut window = Window::playing(SHOW_PAD);
    window.click("HD");
    for (size, scale) in [(vec2(900.0, 800.0), 3), (vec2(1300.0, 1250.0), 5)] {
        window.size = size;
        assert_eq!(shown(&mut window).len(), 4 * 256 * 224 * scale * scale);
    }
    let again = |hd| {
        let platform = TestPlatform { settings: window.platform.settings.clone(), ..Default::default() };
        shown(&mut Window::open(SHOW_PAD, platform, Launch { hd, ..Launch::default() })).len()
            / (4 * 256 * 224)
    };
    assert_eq!([again(Some(Quality::new(4, true))), again(None)], [16, 4]);
}

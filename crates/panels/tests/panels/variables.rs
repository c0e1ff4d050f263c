//! Variables, plots, profiles and dropped frames.

use std::rc::Rc;
use std::sync::Arc;

use egui::{Event, Key, Modifiers, PointerButton, vec2};
use slope7_machine::Rom;
use slope7_panels::{MemoryStorage, Storage, Tab};
use slope7_regs::timing::vblank_start;

use crate::rig::Rig;

const SOURCE: &str = include_str!("../../../debug/tests/data/variables.c");

fn variables_rom() -> Rom {
    Rom::parse(include_bytes!("../../../debug/tests/data/variables-gcc.elf")).unwrap()
}

/// Stopped at the end of the recursion, in the program's third turn.
fn stopped() -> Rig {
    let mut rig = Rig::with_storage(&variables_rom(), "game", Rc::default());
    rig.session().find_sources(Arc::new(|_| Some(SOURCE.into())));
    rig.transport().restarted();
    let line = 1 + SOURCE.lines().position(|line| line.contains("count: end")).unwrap();
    rig.enter("Break at:", &format!("variables.c:{line} if turn == 2"));
    rig.press(Modifiers::NONE, Key::Num0);
    rig
}

#[test]
fn the_tree_unfolds_and_follows_the_chosen_frame() {
    let mut rig = stopped();
    rig.expect("depth 4");
    rig.reveal(Tab::Stack);
    rig.click_row("main variables.c", PointerButton::Primary);
    assert!(!rig.shows("depth 4"));
    rig.click_row("pair {u: 2, v: -2}", PointerButton::Primary);
    rig.expect("v -2");
}

#[test]
fn a_value_is_edited_broken_on_and_followed_back() {
    let mut rig = stopped();
    rig.enter("Filter", "SCORE");
    let before = rig.value("score");
    rig.click_row(&format!("score {before}"), PointerButton::Secondary);
    rig.click("Change…");
    rig.0.event(Event::Text("score + 1000".into()));
    rig.press(Modifiers::NONE, Key::Enter);
    assert_eq!(rig.value("score"), before + 1000);

    rig.enter("Filter", "shadow");
    let row = format!("shadow {}", rig.value("shadow"));
    rig.click_row(&row, PointerButton::Secondary);
    rig.click("Break on write");
    assert_eq!(rig.session().breakpoints()[1].text(), "write shadow");
    rig.click_row(&row, PointerButton::Secondary);
    rig.click("Go to the last write");
    assert_eq!(&*rig.session().stack()[0].line.clone().unwrap().function, "set_backdrop");
    assert_eq!(rig.value("turn"), 1);
}

#[test]
fn pointing_at_a_name_in_the_source_shows_its_value() {
    let mut rig = stopped();
    let row = rig.rect_of("visits++;");
    // The margin, the line's number and two spaces come before the name.
    rig.hover(row.left_center() + vec2(75.0, 0.0));
    (0..10).for_each(|_| rig.0.step());
    rig.expect("visits = 12");
}

#[test]
fn a_click_on_a_plot_goes_to_that_frame() {
    let mut rig = Rig::with_storage(&variables_rom(), "game", Rc::default());
    rig.play(41);
    rig.reveal(Tab::Plot);
    rig.enter("Plot:", "$frame * 2");
    let plot = rig.node("Plot of $frame * 2 from 0 to 80").rect();
    rig.click_at(plot.center() + vec2(32.0, 0.0), PointerButton::Primary);
    assert_eq!(rig.session().cycle(), vblank_start(21));
}

#[test]
fn a_dropped_frame_leads_to_its_flame_chart_and_its_functions() {
    let rom = Rom::parse(include_bytes!("../../../debug/tests/data/waits.elf")).unwrap();
    let mut rig = Rig::with_storage(&rom, "game", Rc::default());
    let work = rig.session().evaluate_address("work_cycles").unwrap();
    rig.poke(work, &[500_000]);
    rig.play(4);
    rig.expect("program 30.0 fps, 2 dropped");
    let timeline = rig.node("Timeline").rect();
    rig.click_at(timeline.right_bottom() - vec2(58.0, 2.0), PointerButton::Primary);
    rig.expect("From vblank 3 to vblank 5: the program missed 1");

    rig.reveal(Tab::Functions);
    rig.click("Whole history");
    rig.click_row("% work", PointerButton::Primary);
    rig.expect("called by main");
}

#[test]
fn watches_and_breakpoints_of_version_1_keep_their_meaning() {
    let storage = Rc::new(MemoryStorage::default());
    let rom = r#"{ "breakpoints": [{ "text": "write score if address == score", "enabled": true }], "watches": ["score", "[score]", "frame"] }"#;
    let file = format!(r#"{{ "version": 1, "roms": {{ "game": {rom}, "other": {rom} }} }}"#);
    storage.edit("debugger.json", Box::new(|_| Ok(file))).unwrap();
    // The second start reads what the first has written, and the other ROM is opened only after that.
    for name in ["game", "game", "other"] {
        let mut rig = Rig::with_storage(&variables_rom(), name, storage.clone());
        rig.reveal(Tab::Watch);
        let address = rig.session().program().symbol("score").unwrap().address;
        [&format!("&score {address:#010x}"), "[score] 0", "$frame 0"]
            .into_iter()
            .for_each(|row| rig.expect(row));
        assert_eq!(rig.session().breakpoints()[0].text(), "write score if address == &score");
        assert!(storage.read("debugger.json").unwrap().unwrap().contains(r#""version": 2"#));
    }
}

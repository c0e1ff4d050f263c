//! Which panel gets the keys, and searching the source.

use egui::{Event, Key, Modifiers, PointerButton};
use slope7_panels::Tab;

use crate::code::line_with;
use crate::rig::{IDLE, Rig};

fn type_text(rig: &mut Rig, text: &str) {
    for letter in text.chars().map(String::from) {
        Key::from_name(&letter).into_iter().for_each(|key| rig.0.key_press(key));
        rig.0.event(Event::Text(letter));
        rig.settle();
    }
}

fn shows_line(rig: &Rig, file: &str, number: u32) -> bool {
    use egui_kittest::kittest::Queryable;
    rig.0.query_by_label(&format!("Break at {file}:{number}")).is_some()
}

#[test]
fn typing_goes_on_after_enter() {
    let mut rig = Rig::new(IDLE);
    rig.enter("Break at:", "beam 20");
    type_text(&mut rig, "blit");
    rig.press(Modifiers::NONE, Key::Enter);
    assert_eq!(rig.session().breakpoints()[1].text(), "blit");

    rig.reveal(Tab::Watch);
    rig.enter("Watch:", "t0");
    type_text(&mut rig, "1+2");
    rig.press(Modifiers::NONE, Key::Enter);
    rig.expect("1+2 3");
    assert_eq!(rig.session().cycle(), 0, "the digits were no steps");
}

#[test]
fn the_last_panel_clicked_has_the_keys_until_a_run_starts() {
    let mut rig = Rig::new(IDLE);
    let has_keyboard = |rig: &Rig| rig.0.state().0.has_keyboard();
    assert!(!has_keyboard(&rig));
    rig.enter("Break at:", "beam 20");
    assert!(has_keyboard(&rig));
    rig.click("Picture tab");
    assert!(!has_keyboard(&rig));
    rig.click("Registers tab");
    assert!(has_keyboard(&rig));
    rig.click("Run");
    assert!(!has_keyboard(&rig));
}

#[test]
fn the_source_opens_on_main_and_scrolls_by_key() {
    for (name, file) in [("welcome", "welcome.rs"), ("racer", "racer.rs"), ("hello-c", "hello-c.c")] {
        let source = slope7_roms::source(&format!("roms/demos/{file}")).unwrap();
        let main = source.lines().position(|line| line.contains(" main(")).unwrap() as u32 + 1;
        assert!(shows_line(&Rig::built_in(name), file, main), "{file}");
    }
    let mut rig = Rig::built_in("hello-c");
    let main = line_with(" main(");
    let place = rig.node(&format!("Break at hello-c.c:{main}")).rect().right_center() + egui::vec2(60.0, 0.0);
    rig.hover(place);
    rig.press(Modifiers::NONE, Key::PageDown);
    assert!(!shows_line(&rig, "hello-c.c", main) && shows_line(&rig, "hello-c.c", main + 12));
    rig.press(Modifiers::NONE, Key::Home);
    assert!(shows_line(&rig, "hello-c.c", 1));
    rig.click_at(place, PointerButton::Primary);
    (0..2).for_each(|_| rig.press(Modifiers::NONE, Key::ArrowDown));
    assert!(!shows_line(&rig, "hello-c.c", 1) && shows_line(&rig, "hello-c.c", 3));
}

#[test]
fn a_search_ignores_case_and_steps_through_its_matches() {
    let mut rig = Rig::built_in("hello-c");
    rig.reveal(Tab::Memory);
    rig.press(Modifiers::COMMAND, Key::F);
    type_text(&mut rig, "reg_blit_dst");
    rig.expect("1 of ");
    assert!(shows_line(&rig, "hello-c.c", line_with("REG_BLIT_DST")));
    rig.press(Modifiers::NONE, Key::Enter);
    rig.expect("2 of ");
    rig.click("Previous match");
    rig.expect("1 of ");
    rig.enter("Find (", "no such words");
    rig.expect("no match");
}

//! Stepping, the timeline and breakpoints.

use egui::{Key, Modifiers, PointerButton, vec2};
use slope7_panels::Tab;
use slope7_regs::timing::FRAME_CYCLES;

use crate::rig::{COUNTER, IDLE, Rig};

#[test]
fn each_step_goes_as_far_by_button_as_back_by_key() {
    let mut rig = Rig::new(COUNTER);
    let steps = [
        ("Frame", Key::Num1, 357_368),
        ("Line", Key::Num2, 1364),
        ("Dot", Key::Num3, 4),
        ("Cycle", Key::Num4, 1),
        ("Instruction", Key::Num5, 3),
    ];
    for (name, key, cycles) in steps {
        rig.click(name);
        assert_eq!(rig.session().cycle(), cycles, "{name}");
        rig.press(Modifiers::SHIFT, key);
        assert_eq!(rig.session().cycle(), 0, "{name}");
        rig.press(Modifiers::NONE, key);
        rig.click(&format!("{name} backward"));
        assert_eq!(rig.session().cycle(), 0, "{name}");
    }
    rig.click("Cycle backward");
    rig.expect("the history starts here");
}

#[test]
fn the_timeline_scrubs_by_whole_frames_and_the_beam_can_be_typed() {
    let mut rig = Rig::new(COUNTER);
    rig.play(100);
    let bar = rig.node("Timeline").rect();
    rig.click_at(bar.center(), PointerButton::Primary);
    assert!(matches!(rig.beam(), (48..=56, 224, 0)), "{:?}", rig.beam());
    rig.click_at(bar.left_center() + vec2(1.0, 0.0), PointerButton::Primary);
    assert_eq!(rig.session().cycle(), 0);
    rig.enter("frame", "7");
    rig.enter("line", "100");
    assert_eq!(rig.beam(), (7, 100, 0));
}

#[test]
fn a_typed_breakpoint_stops_runs_both_ways_until_it_is_switched_off() {
    let mut rig = Rig::new(COUNTER);
    rig.enter("Break at:", "write BACKDROP if value % 1000 == 0");
    assert_eq!(rig.session().cycle(), 0, "typed digits are no steps");
    (0..3).for_each(|_| rig.click("Run"));
    assert_eq!(rig.value("t1"), 3000);
    rig.expect("CPU writes BACKDROP");
    rig.click("Run backward");
    assert_eq!(rig.value("t1"), 2000);

    rig.click("Switch write BACKDROP if value % 1000 == 0");
    rig.click("Frame");
    assert!(rig.session().cycle() > FRAME_CYCLES);
    rig.click("Remove write BACKDROP if value % 1000 == 0");
    assert!(rig.session().breakpoints().is_empty());
}

#[test]
fn a_wrong_breakpoint_is_explained_and_a_right_one_can_be_edited() {
    let mut rig = Rig::new(IDLE);
    rig.enter("Break at:", "beam 300");
    rig.expect("a line from 0 to 261");
    rig.enter("Break at:", "beam 30");
    let row = rig.node("beam 30").rect();
    rig.click_at(row.center(), PointerButton::Primary);
    rig.enter("Break at:", "beam 40,5");
    rig.click("Run");
    assert_eq!((rig.beam(), rig.session().breakpoints().len()), ((0, 40, 5), 1));
}

#[test]
fn an_ebreak_stops_a_run_and_can_be_skipped() {
    // ebreak; lui t0, 0x10000; sw zero, EXIT(t0)
    let mut rig = Rig::new(&[0x0010_0073, 0x1000_02B7, 0x0002_A223]);
    rig.click("Run");
    rig.expect("ebreak at 0x20000000");
    rig.click("Skip the ebreak");
    rig.click("Run");
    rig.expect("exited with code 0");
}

#[test]
fn a_warning_leads_to_its_moment_and_back() {
    // lui t0, 0x10000; sw zero, PAD(t0); wfi
    let mut rig = Rig::new(&[0x1000_02B7, 0x0002_A423, IDLE[0]]);
    rig.play(3);
    rig.reveal(Tab::Warnings);
    rig.expect("read-only");
    rig.click("Go to frame 0, line 0, dot 1");
    assert_eq!((rig.session().cycle(), rig.value("pc")), (7, 0x2000_0004));
    rig.press(Modifiers::NONE, Key::B);
    assert_eq!(rig.beam(), (2, 224, 0));
}

#[test]
fn replaying_the_past_keeps_its_buttons_unless_others_are_held() {
    let mut rig = Rig::new(IDLE);
    rig.transport().pads = 0x10;
    rig.play(5);
    rig.transport().pads = 0;
    (0..3).for_each(|_| rig.click("Frame backward"));
    rig.click("Frame");
    assert_eq!(rig.value("PAD"), 0x10);
    rig.transport().pads = 1;
    rig.click("Frame");
    assert_eq!(rig.value("PAD"), 1);
}

//! The panels about the program.

use egui::{Event, Key, Modifiers, PointerButton};
use slope7_panels::Tab;

use crate::rig::{COUNTER, IDLE, Rig};

/// The number of the line of `hello-c.c` that has `part` in it.
pub fn line_with(part: &str) -> u32 {
    let source = slope7_roms::source("roms/demos/hello-c.c").unwrap();
    source.lines().position(|line| line.contains(part)).unwrap() as u32 + 1
}

fn current_line(rig: &mut Rig) -> u32 {
    rig.session().stack()[0].line.as_ref().unwrap().line
}

#[test]
fn the_source_follows_steps_and_its_margin_sets_breakpoints() {
    let mut rig = Rig::built_in("hello-c");
    rig.enter("Break at:", &format!("hello-c.c:{}", line_with("REG_BLIT_DST = ")));
    rig.click("Run");
    rig.expect("REG_BLIT_DST = VRAM_BASE;");
    rig.click("Over");
    assert_eq!(current_line(&mut rig), line_with("REG_BLIT_DST_STRIDE"));

    let rows = line_with("REG_BLIT_ROWS");
    rig.click(&format!("Break at hello-c.c:{rows}"));
    rig.click("Run");
    assert_eq!((current_line(&mut rig), rig.value("BLIT_DST_STRIDE"), rig.value("BLIT_ROWS")), (rows, 64, 0));
    rig.click(&format!("Break at hello-c.c:{rows}"));
    assert_eq!(rig.session().breakpoints().len(), 1);
    rig.reveal(Tab::Stack);
    rig.expect(&format!("main hello-c.c:{rows}"));
}

#[test]
fn the_disassembly_names_registers_and_runs_to_an_instruction() {
    let mut rig = Rig::new(COUNTER);
    rig.expect("no debug information");
    rig.reveal(Tab::Disassembly);
    rig.expect("20000008 sw t1, 264(t0) BACKDROP");
    rig.click_row("2000000c beqz", PointerButton::Secondary);
    rig.click("Run to here");
    assert_eq!((rig.session().cycle(), rig.session().breakpoints().len()), (3 + 3 + 5, 0));
    rig.click("Break at 0x20000004");
    rig.click("Run");
    assert_eq!(rig.session().cycle(), 3 + 13);
}

#[test]
fn a_cpu_register_takes_an_expression_and_a_watch_shows_it() {
    let mut rig = Rig::new(COUNTER);
    rig.reveal(Tab::Cpu);
    rig.enter("t1", "0x8000 * 3");
    rig.reveal(Tab::Watch);
    rig.enter("Watch:", "t1");
    rig.expect("t1 98304 0x00018000 1.5");
    rig.enter("t2", "nonsense");
    rig.expect("`nonsense` is no variable, register or symbol");
    assert_eq!(rig.value("t2"), 0);
}

#[test]
fn typed_digits_run_on_through_memory_and_rom_is_refused() {
    let mut rig = Rig::new(IDLE);
    rig.reveal(Tab::Memory);
    rig.enter("Go to an address or symbol", "0x80040000");
    rig.click("0x80040001 = 00");
    for digit in "12aB3".chars() {
        rig.0.event(Event::Text(digit.into()));
        rig.settle();
    }
    rig.press(Modifiers::NONE, Key::Escape);
    assert_eq!(rig.value("[0x80040000]"), 0xAB_1200);
    rig.enter("Go to an address or symbol", "0x20000000");
    rig.enter("word", "5");
    rig.expect("cannot be written");
}

#[test]
fn registers_are_edited_as_decimals_and_by_field() {
    let mut rig = Rig::new(IDLE);
    rig.reveal(Tab::Registers);
    rig.enter("Find a register", "layer1_a");
    for (typed, value) in [("2", 0x2_0000), ("-0.25", -0x4000), ("0x18000", 0x1_8000)] {
        rig.enter("LAYER1_A", typed);
        assert_eq!(rig.value("LAYER1_A"), value);
    }
    rig.enter("Find a register", "layer1_ctrl");
    rig.click_row("LAYER1_CTRL", PointerButton::Primary);
    rig.click("LAYER1_CTRL.MATRIX");
    rig.enter("LAYER1_CTRL.WIDTH", "99");
    assert_eq!(rig.value("LAYER1_CTRL"), 0xF002);
    rig.expect("MATRIX BPP=1 OUTSIDE=WRAP WIDTH=15");
}

#[test]
fn the_console_shows_what_had_been_printed_by_now_as_harmless_text() {
    // lui t0, 0x10000; li t1, ESC; sw t1, CONSOLE(t0); wfi
    let mut rig = Rig::new(&[0x1000_02B7, 0x01B0_0313, 0x0062_A023, IDLE[0]]);
    rig.reveal(Tab::Console);
    rig.click("Line");
    rig.expect(r"\u{1b}");
    rig.click("Line backward");
    rig.expect("printed nothing");
}

#[test]
fn the_budget_and_the_functions_account_for_a_busy_frame() {
    let mut rig = Rig::new(COUNTER);
    rig.play(2);
    rig.reveal(Tab::Functions);
    rig.expect("Frame 1: CPU 100.0%, blitter 0.0% in 0 blits");
    rig.expect("100.0% (no symbol)");
}

#[test]
fn the_frame_of_a_fault_has_its_budget_and_can_be_left_backward() {
    // lui t0, 0x10000; li t2, 200; lw t1, FRAME(t0); bltu t1, t2, -4; then no instruction
    let mut rig = Rig::new(&[0x1000_02B7, 0x0C80_0393, 0x0102_A303, 0xFE73_6EE3, 0]);
    rig.play(200);
    rig.click("Run");
    rig.expect("illegal instruction");
    // The long message leaves no room for the budget, which is 224 of 262 lines.
    rig.hover(rig.rect_of("illegal instruction").center());
    rig.0.run_steps(10);
    rig.expect("Frame 199: CPU 85.5%");
    rig.click("Line backward");
    assert!(!rig.shows("illegal instruction"));
}

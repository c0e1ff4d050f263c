use slope7_machine::{Machine, Rom};
use slope7_regs::memory::{RAM, REGISTERS};
use slope7_regs::timing::FRAME_CYCLES;
use slope7_regs::{display, layer};

use super::INTERVAL;
use crate::{Direction, Edit, Halt, Motion, Session, Writer};

#[test]
fn a_full_history_drops_its_start_and_stays_right() {
    let rom = Rom::parse(slope7_roms::find("hello-c").unwrap().elf).unwrap();
    let (mut session, mut plain) = (Session::new(&rom), Machine::new(&rom));
    session.history.budget = 100 << 10;
    session.edit(Edit::word(RAM.base + 0x1000, 1));
    for frame in 0..6000 {
        session.set_pads(frame / 100 % 16);
        session.play_frame();
        assert!(session.history_bytes() <= 100 << 10);
    }
    let (start, end) = session.timeline().into_inner();
    assert!((1000 * FRAME_CYCLES..5000 * FRAME_CYCLES).contains(&start), "{start}");
    assert!(session.history.inputs.edits.is_empty());

    let writer = |session: &mut Session, offset| session.last_writer(REGISTERS.base + offset, end).unwrap();
    assert_eq!(writer(&mut session, display::BACKDROP), Writer::Forgotten);
    assert_eq!(writer(&mut session, display::FIXED), Writer::Nobody);
    assert!(writer(&mut session, layer::at(0, layer::A)).cycle() > Some(end - FRAME_CYCLES - 1));

    session.seek(start + FRAME_CYCLES);
    assert_eq!(session.travel(Motion::Run, Direction::Backward, 9), Some(Halt::StartOfHistory));
    assert_eq!((session.cycle(), session.evaluate("[0x80001000]")), (start, Ok(1)));
    while plain.cycle() < start {
        plain.set_pads(plain.frames() as u32 / 100 % 16);
        plain.run_until(start.min(slope7_regs::timing::next_vblank(plain.cycle())));
    }
    assert!(session.machine().picture() == plain.picture() && session.machine().cpu() == plain.cpu());
}

/// A copy often leads back to the stack at start-up, which every later frame has written too.
#[test]
fn looking_for_an_early_write_skips_the_later_ones() {
    let mut session = Session::new(&Rom::parse(slope7_roms::find("hello-c").unwrap().elf).unwrap());
    session.play_until(10 * INTERVAL);
    let [every_frame, never] = [layer::at(0, layer::A), display::FIXED].map(|offset| REGISTERS.base + offset);
    let (early, end) = (INTERVAL + 1000, session.cycle());
    let stretch = |wanted: &[_]| session.history.stretch_writing(wanted, end);
    assert_eq!(stretch(&[(every_frame, end)]), Some(9 * INTERVAL..end));
    assert_eq!(stretch(&[(every_frame, early), (never, end)]), Some(INTERVAL..early));
    assert_eq!(stretch(&[(never, end)]), None);
}

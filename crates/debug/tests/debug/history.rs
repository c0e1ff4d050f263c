use slope7_debug::{Direction, Edit, Motion, Session, Step, Writer, views};
use slope7_machine::Machine;
use slope7_regs::memory::{PALETTE, RAM, REGISTERS, ROM, VRAM};
use slope7_regs::timing::{FRAME_CYCLES, VBLANK_START};
use slope7_regs::{Sources, blit, display, dma};

use crate::guest::*;

#[test]
fn observing_never_changes_a_run() {
    let mut random = fastrand::Rng::with_seed(1);
    for name in RANDOM_ROMS {
        let mut session = Session::new(&random_rom(name));
        for text in [
            "access vram by blitter if value == 3 && line == 9",
            "write registers if dot == 7",
            "blit if BLIT_ROWS == 5",
        ] {
            session.add_breakpoint(text).unwrap();
        }
        for round in 0..24 {
            let direction = random.choice([Direction::Forward, Direction::Backward]).unwrap();
            let step = random
                .choice([Step::Frame, Step::Line, Step::Cycle, Step::Instruction, Step::Out, Step::Blit])
                .unwrap();
            match round % 6 {
                0 => _ = session.play_until(random.u64(..30 * FRAME_CYCLES)),
                1 => _ = session.travel(Motion::Step(step), direction, 1),
                2 => _ = session.travel(Motion::Run, direction, 1),
                3 => _ = (session.record().budget(), views::hdma_tables(&mut session)),
                4 => _ = session.pixel_origin(random.u8(..), random.u8(..224)),
                _ => [Sources::all(), Sources::empty()]
                    .into_iter()
                    .for_each(|sources| session.set_muted(sources)),
            }
            assert_is_plain_run(&session);
        }
    }
}

#[test]
fn new_input_in_the_past_drops_the_future() {
    let mut session = echo().session();
    for pads in b'a'..=b'z' {
        session.set_pads(pads.into());
        session.play_frame();
    }
    assert_eq!(session.take_console(), b"bcdefghijklmnopqrstuvwxyz");
    let end = session.cycle();

    assert!(session.rewind(20));
    assert_eq!((session.cycle(), session.console()), (end - 20 * FRAME_CYCLES, &b"bcdef"[..]));
    session.set_pads(b'g'.into());
    session.play_frame();
    assert_eq!(
        (*session.timeline().end(), session.take_console()),
        (end, Vec::new()),
        "the same input replays"
    );

    session.set_pads(b'!'.into());
    assert_eq!(*session.timeline().end(), session.cycle());
    session.play_until(session.cycle() + 3 * FRAME_CYCLES);
    assert_eq!(session.take_console(), b"!!!");
    assert_eq!(session.console(), b"bcdefg!!!");
    assert_eq!(session.pad_changes().unwrap().last(), Some(&(7, b'!'.into())));
}

#[test]
fn edits_are_part_of_the_history() {
    let mut session = Guest::default().session();
    let (backdrop, edited) = (REGISTERS.base + display::BACKDROP, 9 * FRAME_CYCLES + VBLANK_START / 2);
    session.play_until(20 * FRAME_CYCLES);
    session.seek(edited);
    assert!(!session.edit(Edit::word(ROM.base, 0)));
    assert_eq!(*session.timeline().end(), 20 * FRAME_CYCLES);
    assert!(session.edit(Edit::word(backdrop, 31)) && session.edit(Edit::Register { number: 10, value: 5 }));
    assert_eq!((*session.timeline().end(), session.pad_changes()), (edited, None));

    session.play_until(30 * FRAME_CYCLES);
    for (cycle, expected) in
        [(edited - 1, 0), (edited, 36), (25 * FRAME_CYCLES, 36), (0, 0), (10 * FRAME_CYCLES, 36)]
    {
        session.seek(cycle);
        assert_eq!(session.evaluate("BACKDROP + a0"), Ok(expected));
    }
    let red = |line: usize| session.machine().picture()[4 * 256 * line];
    assert_eq!((red(111), red(112)), (0, 255));
    assert_eq!(session.last_writer(backdrop, session.cycle()), Some(Writer::Edit(edited)));
}

#[test]
fn a_muted_layer_leaves_the_paused_picture_at_once() {
    let mut session =
        Guest::default().show_bitmap().store(PALETTE.base, 31 << 16).square(fill(1), (0, 0), 8).session();
    session.play_until(2 * FRAME_CYCLES);
    for (muted, red) in [(Sources::LAYER0, 0), (Sources::empty(), 255)] {
        session.set_muted(muted);
        assert_eq!(session.machine().picture()[0], red);
    }
}

#[test]
fn a_minute_of_noise_fits_and_can_be_sought() {
    // Each pass copies noise over all of RAM from a new alignment, and adds to much of video memory.
    let mut random = fastrand::Rng::with_seed(2);
    let noise: Vec<u32> =
        std::iter::repeat_with(|| random.u32(..)).take(RAM.size as usize / 4 + 64).collect();
    let mut guest = Guest::default();
    guest.data(TABLES, &noise).square(fill(9), (0, 0), 4);
    let start = guest.here();
    for shift in 0..7 {
        guest.set(&[
            (dma::SRC, TABLES + 4 * shift),
            (dma::DST, RAM.base),
            (dma::COUNT, RAM.size / 4),
            (dma::GO, 2),
        ]);
        guest.set(&[(blit::ROWS, 0), (blit::GO, 0)]).wait().wait().wait().wait().wait().wait();
    }
    let mut session = guest.jump(start).session();
    session.play_until(3600 * FRAME_CYCLES);
    assert!((64 << 20..100 << 20).contains(&session.history_bytes()), "{} bytes", session.history_bytes());
    assert_eq!(*session.timeline().start(), 0);
    assert!(
        matches!(session.last_writer(VRAM.base, session.cycle()), Some(Writer::Guest(write)) if write.access.value == 9)
    );

    let mut plain = Machine::new(session.machine().rom());
    for frame in [3, 170, 1234] {
        plain.run_until(frame * FRAME_CYCLES + 777);
        session.seek(plain.cycle());
        assert_same(session.machine(), &plain);
    }
}

#[test]
fn endless_printing_keeps_only_the_end() {
    let mut session = Guest::default().set(&[(0, b'x'.into())]).jump(ROM.base).session();
    session.play_until(20 * FRAME_CYCLES);
    assert_eq!(session.console().len(), 64 << 10);
    session.seek(29 * 100);
    assert_eq!(session.console(), [b'x'; 100]);
}

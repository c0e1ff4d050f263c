use slope7_debug::Direction::{Backward, Forward};
use slope7_debug::{Halt, Motion, Session, Step};
use slope7_machine::Stop;
use slope7_regs::memory::{ROM, VRAM};
use slope7_regs::system;
use slope7_regs::timing::FRAME_CYCLES;

use crate::guest::*;

#[test]
fn stepping_back_undoes_stepping_forward() {
    let mut random = fastrand::Rng::with_seed(3);
    for name in ["chaos-3", "blit-2", "race-2"] {
        for kind in [Step::Frame, Step::Line, Step::Dot, Step::Cycle, Step::Instruction, Step::Blit] {
            let mut session = Session::new(&random_rom(name));
            session.play_until(random.u64(7 * FRAME_CYCLES..9 * FRAME_CYCLES));
            let mut trail: Vec<_> =
                (0..6).map(|_| (step(&mut session, kind, Forward), session.cycle()).1).collect();
            assert!(trail.is_sorted_by(|a, b| a < b), "{name}: {kind:?}");
            trail.pop();
            while let Some(cycle) = trail.pop() {
                step(&mut session, kind, Backward);
                assert_eq!(session.cycle(), cycle, "{name}: {kind:?}");
            }
            assert_is_plain_run(&session);
        }
    }
}

#[test]
fn steps_have_the_machines_lengths() {
    let mut session = Guest::default().store(VRAM.base, 1).set(&[(system::EXIT, 3)]).session();
    for (cycle, offset) in [(3, 4), (6, 8), (9, 12), (12, 16), (17, 20)] {
        step(&mut session, Step::Instruction, Forward);
        assert_eq!((session.cycle(), session.machine().cpu().pc()), (cycle, ROM.base + offset));
    }
    assert_eq!(session.travel(Motion::Step(Step::Line), Forward, 1), Some(Halt::Stopped(Stop::Exit(3))));
    assert_eq!(session.cycle(), 34);
    step(&mut session, Step::Dot, Backward);
    assert_eq!((session.cycle(), session.machine().stop()), (30, None));
    assert_eq!((run(&mut session, Backward), session.cycle()), (Some(Halt::StartOfHistory), 0));
}

#[test]
fn a_blit_step_ends_with_the_shape_drawn() {
    let mut session = Guest::default().square(fill(1), (0, 0), 8).square(fill(2), (0, 0), 8).session();
    step(&mut session, Step::Blit, Forward);
    // Six stores, then 4 slots and 8 rows of 2 + 2.
    assert_eq!(session.cycle(), 6 * 17 + 4 + 8 * 4);
    step(&mut session, Step::Blit, Forward);
    assert_eq!(session.evaluate("u8[0x40000707]"), Ok(2));
}

#[test]
fn a_motion_with_no_end_comes_in_slices() {
    let mut session = Guest::default().session();
    assert_eq!(session.travel(Motion::Step(Step::Blit), Forward, 30), None);
    assert!(session.is_moving() && session.machine().frames() == 30);
    assert_eq!(session.travel(Motion::Run, Backward, 2), None);
    assert!((20 * FRAME_CYCLES..29 * FRAME_CYCLES).contains(&session.cycle()));
}

fn at(comment: &str) -> Session {
    let mut session = steps();
    session.add_breakpoint(&format!("steps.c:{}", line_of(comment))).unwrap();
    assert!(matches!(run(&mut session, Forward), Some(Halt::Breakpoint(_))));
    session.breakpoints_mut().clear();
    assert_eq!(line(&session), line_of(comment));
    session
}

fn line(session: &Session) -> u32 {
    session.stack()[0].line.as_ref().unwrap().line
}

#[test]
fn over_passes_calls_and_inlined_functions_both_ways() {
    let mut session = at("main: count");
    let mut trail = vec![(session.cycle(), line(&session))];
    for comment in ["main: call", "main: inline", "main: test"] {
        step(&mut session, Step::Over, Forward);
        assert_eq!(line(&session), line_of(comment));
        trail.push((session.cycle(), line(&session)));
    }
    for &expected in trail.iter().rev().skip(1) {
        step(&mut session, Step::Over, Backward);
        assert_eq!((session.cycle(), line(&session)), expected);
    }
}

#[test]
fn into_and_out_follow_calls_and_inlined_functions() {
    let functions = |session: &Session| {
        Vec::from_iter(session.stack().into_iter().filter_map(|frame| Some(frame.line?.function.to_string())))
    };
    let mut session = at("main: call");
    step(&mut session, Step::Into, Forward);
    step(&mut session, Step::Into, Forward);
    assert_eq!(line(&session), line_of("twice: first"));
    assert_eq!(functions(&session), ["twice", "main"]);
    let inside = session.cycle();
    step(&mut session, Step::Out, Forward);
    assert_eq!((line(&session), session.evaluate("a0")), (line_of("main: call"), Ok(2)));
    session.seek(inside);
    step(&mut session, Step::Out, Backward);
    assert!(line(&session) == line_of("main: call") && session.cycle() < inside);

    let mut session = at("main: inline");
    for comment in ["tint: first", "tint: second"] {
        step(&mut session, Step::Into, Forward);
        assert_eq!(line(&session), line_of(comment));
        assert_eq!(functions(&session), ["tint", "main"]);
    }
    step(&mut session, Step::Out, Forward);
    assert_eq!((functions(&session), session.evaluate("FIXED")), (vec!["main".into()], Ok(0x7FFD)));
}

#[test]
fn sources_come_from_a_lookup_and_are_safe_to_show() {
    let mut session = steps();
    let file = session.program().files()[0].clone();
    assert_eq!(session.program().source(&file), None);
    session.find_sources(std::sync::Arc::new(|_| Some("\x1b".into())));
    assert_eq!(session.program().source(&file).as_deref(), Some(r"\u{1b}"));
}

#[test]
fn damaged_debug_information_does_no_harm() {
    let mut random = fastrand::Rng::with_seed(4);
    for _ in 0..500 {
        let mut elf = include_bytes!("../data/steps.elf").to_vec();
        for _ in 0..4 {
            let at = random.usize(0x200..elf.len());
            elf[at] = random.u8(..);
        }
        let program = slope7_debug::Program::new(&slope7_machine::Rom::parse(&elf).unwrap());
        let place = program.place(slope7_debug::Site::at(ROM.base + 0x40));
        assert!(!place.to_string().contains(char::is_control));
        program.line_starts("steps.c", line_of("main: call"));
    }
}

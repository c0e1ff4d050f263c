//! Dropped frames and profiles.

use slope7_debug::{Linter, Profile, Profiler, Session};
use slope7_machine::{Rom, Start};
use slope7_regs::timing::{FRAME_CYCLES, vblank_start};

use crate::guest::*;

const STYLES: [&str; 8] = [
    "POLL_FRAME",
    "POLL_PENDING",
    "POLL_BEAM",
    "SLEEP",
    "FLAG",
    "IN_HANDLER",
    "AMONG_HBLANKS",
    "AFTER_BLITS",
];

/// waits.c, with each turn taking so many hundredths of a frame.
fn waiting(style: &str, percent: u64) -> Session {
    let mut session = Session::new(&Rom::parse(include_bytes!("../data/waits.elf")).unwrap());
    for (target, text) in [("style", style), ("work_cycles", &(FRAME_CYCLES * percent / 100).to_string())] {
        let inspector = session.inspector();
        for edit in inspector.assignment(&inspector.evaluate(target).unwrap(), text).unwrap() {
            session.edit(edit);
        }
    }
    session
}

#[test]
fn a_turn_of_more_than_a_frame_misses_vblanks_however_the_program_waits() {
    for style in STYLES {
        for (percent, missed) in
            [(3, vec![]), (95, vec![]), (150, vec![2, 4, 6, 8, 10]), (250, vec![2, 3, 5, 6, 8, 9])]
        {
            let mut session = waiting(style, percent);
            session.play_to_frame(10);
            assert_eq!(session.dropped_frames(), missed, "{style} at {percent}%");
            assert_eq!(session.evaluate("lag_frames"), Ok(missed.len() as i64));
        }
    }
}

#[test]
fn a_program_that_never_waits_drops_nothing() {
    let mut session = waiting("NEVER", 150);
    session.play_to_frame(10);
    assert_eq!((session.lag_frames(), session.share_of_frames_met()), (0, 1.0));
}

#[test]
fn the_count_goes_back_in_time_and_does_not_depend_on_where_a_run_is_cut() {
    let (mut session, mut random) = (waiting("SLEEP", 150), fastrand::Rng::with_seed(3));
    while session.cycle() < vblank_start(80) {
        session.play_until((session.cycle() + random.u64(..FRAME_CYCLES)).min(vblank_start(80)));
    }
    assert_eq!((session.lag_frames(), session.share_of_frames_met()), (40, 0.5));
    session.play_to_frame(7);
    assert_eq!((session.lag_frames(), session.dropped_frames().len()), (3, 40));
    session.set_pads(1);
    assert_eq!(session.dropped_frames(), [2, 4, 6]);
}

#[test]
fn no_demo_drops_a_frame() {
    for demo in slope7_roms::ALL.iter().filter(|rom| rom.kind == slope7_roms::Kind::Demo) {
        let mut linter = Linter::new(&Rom::parse(demo.elf).unwrap());
        linter.run_until(30 * FRAME_CYCLES);
        assert_eq!(linter.lag_frames(), 0, "{}", demo.name);
    }
}

fn profile(session: &mut Session, cycles: std::ops::Range<u64>, frames_at_a_time: u64) -> Profile {
    let mut profile = Profile::new(cycles);
    while !session.extend_profile(&mut profile, frames_at_a_time) {}
    profile
}

#[test]
fn a_profile_has_the_cycles_that_the_manual_gives() {
    let mut session = steps();
    session.play_until(5 * FRAME_CYCLES);
    let turns = session.evaluate("counter").unwrap() as u64;
    let whole = profile(&mut session, 0..u64::MAX, 2);
    let functions = whole.functions();
    assert_eq!(Vec::from_iter(functions.iter().map(|it| &*it.name)), ["main", "twice", "tint", "_start"]);
    let [main, twice, tint, start] = &functions[..] else { unreachable!() };
    // Without optimisation, `twice` has 3 stores, 3 loads, 5 simple instructions and a return.
    assert!(twice.own.abs_diff(turns * (6 * 5 + 5 * 3 + 6)) <= 51, "{twice:?} in {turns} turns");
    assert_eq!((twice.inclusive, &twice.callers[..]), (twice.own, &[("main".into(), twice.own)][..]));
    assert_eq!(main.inclusive, main.own + twice.own + tint.own);
    assert!(5 * FRAME_CYCLES - main.inclusive - start.own < 6);
    let stacks = format!(
        "_start {}\nmain {}\nmain;tint {}\nmain;twice {}\n",
        start.own, main.own, tint.own, twice.own
    );
    assert_eq!(whole.folded_stacks(), stacks);

    let mut profiler = Profiler::new(&Start::from(session.machine().rom()), 0);
    profiler.run_until(5 * FRAME_CYCLES, 0);
    assert_eq!(profiler.profile().folded_stacks(), stacks);
}

#[test]
fn recursion_counts_once_and_a_handler_is_no_callee() {
    let mut session = Session::new(&Rom::parse(include_bytes!("../data/variables-gcc.elf")).unwrap());
    session.play_until(FRAME_CYCLES);
    let functions = profile(&mut session, 0..FRAME_CYCLES, 1).functions();
    let find = |name: &str| functions.iter().find(|function| &*function.name == name).unwrap();
    assert_eq!(find("count_hits").inclusive, find("count_hits").own + find("scale").own);

    let mut session = waiting("IN_HANDLER", 50);
    session.play_to_frame(4);
    let stacks = profile(&mut session, vblank_start(1)..vblank_start(3), 1).folded_stacks();
    assert!(
        stacks.lines().any(|line| line.starts_with("handler;work ")) && !stacks.contains(";handler"),
        "{stacks}"
    );
}

#[test]
fn a_flame_chart_shows_the_call_that_ran_past_a_vblank() {
    let mut session = waiting("AFTER_BLITS", 150);
    session.play_to_frame(4);
    let profile = profile(&mut session, vblank_start(1)..vblank_start(3), 1);
    let bars = profile.flame_chart();
    let blit = bars.iter().find(|bar| &*bar.name == "blit").unwrap();
    assert!(blit.depth == 1 && blit.cycles.contains(&vblank_start(2)), "{blit:?}");
    assert!((blit.cycles.end - blit.cycles.start).abs_diff(FRAME_CYCLES * 3 / 2) < 500);
    assert_eq!(profile.shapes().len(), 8);
    assert_eq!(bars.iter().find(|bar| bar.depth == 0).unwrap().cycles, profile.cycles());
}

//! Variables, with the values that the fixtures' sources give them.

use slope7_debug::{
    Breakpoint, Direction, Group, Halt, Plot, Session, Step, Writer, expression_from_version_1,
};
use slope7_machine::{Rom, Start};
use slope7_regs::timing::{FRAME_CYCLES, vblank_start};

use crate::guest::*;

const C: &str = include_str!("../data/variables.c");
const RUST: &str = include_str!("../data/values.rs");
/// gcc with no optimisation and compressed DWARF 5, and clang with optimisation and DWARF 4.
const GCC: &[u8] = include_bytes!("../data/variables-gcc.elf");
const CLANG: &[u8] = include_bytes!("../data/variables-clang.elf");

fn session(elf: &[u8]) -> Session {
    Session::new(&Rom::parse(elf).unwrap())
}

fn line(source: &str, comment: &str) -> usize {
    1 + source.lines().position(|line| line.contains(comment)).unwrap()
}

#[track_caller]
fn run_to(session: &mut Session, breakpoint: &str) {
    session.add_breakpoint(breakpoint).unwrap();
    let halt = run(session, Direction::Forward);
    assert!(matches!(&halt, Some(Halt::Breakpoint(hit)) if hit.doubt.is_none()), "{halt:?}");
    session.breakpoints_mut().clear();
}

fn shown(session: &Session, expression: &str) -> String {
    let inspector = session.inspector();
    let summary = inspector.evaluate(expression).and_then(|value| inspector.summary(&value));
    summary.unwrap_or_else(|error| format!("error: {error}"))
}

#[track_caller]
fn expect(session: &Session, cases: &[(&str, &str)]) {
    for (expression, expected) in cases {
        assert_eq!(shown(session, expression), *expected, "{expression}");
    }
}

#[track_caller]
fn expect_true(session: &Session, conditions: &[&str]) {
    for condition in conditions {
        assert_eq!(session.evaluate(condition), Ok(1), "{condition}");
    }
}

fn names(session: &Session, frame: usize, group: Group) -> Vec<String> {
    let variables = session.inspector().in_frame(Some(frame)).variables(group);
    variables.iter().map(|variable| variable.name.to_string()).collect()
}

fn set(session: &mut Session, target: &str, text: &str) -> Result<(), String> {
    let inspector = session.inspector();
    let edits = inspector
        .assignment(&inspector.evaluate(target).unwrap(), text)
        .map_err(|error| error.to_string())?;
    assert!(edits.into_iter().all(|edit| session.edit(edit)));
    Ok(())
}

#[test]
fn c_globals_read_as_their_types() {
    for session in [GCC, CLANG].map(session) {
        expect(
            &session,
            &[
                ("hero.x", "1.5"),
                ("hero.heading", "90°"),
                ("hero.tint", "rgb(1, 0, 31)"),
                ("hero.lives", "[7, 8, 9]"),
                ("hero.flags", "{on: 1, drift: -3, wide: 703710}"),
                ("hero.word", "2151686160"),
                ("hero.bytes[3]", "128"),
                ("hero.name", r#""Ida""#),
                ("hero.name[0]", "73 'I'"),
                ("things[2]", "{kind: GONE, hits: 3, next: null}"),
                ("things[0].next->next->hits", "4"),
                ("grid", "[[1, 2, 3], [4, 5, 6]]"),
                ("motto", r#""go\tfar""#),
                ("ratio", "0.1"),
                ("precise * 2", "-5.0"),
                ("big", "18446744073709551614"),
                ("is_alive", "true"),
                ("things[4]", "error: the index is 4, and there are 4 elements"),
                ("things[2].next->hits", "error: the pointer is null"),
                ("things[0].hp", "error: `Thing` has no field `hp`; it has kind, hits, next"),
                ("depth", "error: `depth` is not in scope here"),
            ],
        );
        let inspector = session.inspector();
        let types = ["grid", "motto", "hero.flags.drift", "&hero.x"]
            .map(|it| inspector.type_name(&inspector.evaluate(it).unwrap()));
        assert_eq!(types, ["uint8_t[2][3]", "const char *", "int:5", "S7Fixed *"]);
    }
}

#[test]
fn expressions_compare_as_the_source_would() {
    for session in [GCC, CLANG].map(session) {
        expect_true(
            &session,
            &[
                "hero.x == 1.5 && hero.x > 1 && hero.x * 2 == 3 && hero.x >> 16 == 1",
                "hero.x - 0.5 == LAYER0_A && LAYER0_A == 65536",
                "hero.heading == 90° && hero.heading == 0x4000 && hero.tint == rgb(1, 0, 31)",
                "ratio == 0.1 && precise < -2",
                "hero.word == 0x80402010 && hero.word > 5 && hero.word & 0x80000000 == 0x80000000",
                "things[1].kind == ENEMY && things[2].kind == -1 && things[COIN].hits == 1",
                "things[0].next == &things[1] && (things[0].next + 2)->hits == 4 && things[1].next - things == 3",
                "!things[2].next || things[2].next->hits == 9",
                "[hero + 12] == 7 && [&hero + 16] == 8 && [hero.x] == 0x18000 && *&score == [score]",
                "frame == 77 && $frame == 0 && 'frame' == 77 && hero.name[1] == 'd'",
            ],
        );
    }
}

#[test]
fn each_frame_has_its_own_arguments_and_locals() {
    let mut session = session(GCC);
    run_to(&mut session, &format!("variables.c:{} if turn == 2", line(C, "count: end")));
    assert_eq!(
        (names(&session, 1, Group::Arguments), names(&session, 1, Group::Locals)),
        (vec!["p".into(), "depth".into()], vec!["visits".into(), "rest".into()])
    );
    let in_frame = |frame, text| {
        let inspector = session.inspector().in_frame(Some(frame));
        inspector.integer(&inspector.evaluate(text).unwrap()).unwrap()
    };
    assert_eq!([0, 1, 2, 3].map(|frame| in_frame(frame, "depth")), [4, 3, 2, 1]);
    assert_eq!([1, 2, 3].map(|frame| in_frame(frame, "p->hits")), [4, -2, 1]);
    expect(&session, &[("visits", "12"), ("wide", "17179869189"), ("pair", "{u: 2, v: -2}")]);
    assert!(names(&session, 0, Group::Globals).contains(&"visits".into()));

    // A save state has no call stack, so the frames then come from the call frame information alone.
    let file = session.machine().save_state(b"");
    assert_eq!(Session::new(Start::from_state(&file, |_| None).unwrap()).stack(), session.stack());
}

#[test]
fn inlined_functions_and_registers_are_followed() {
    for mut session in [GCC, CLANG].map(session) {
        run_to(&mut session, &format!("variables.c:{} if factor == 2", line(C, "scale: add")));
        assert_eq!(names(&session, 0, Group::Arguments), ["amount", "factor"]);
        // An optimised line may begin before its operands have been worked out.
        for _ in 0..4 {
            if session.evaluate("scaled").is_err() {
                step(&mut session, Step::Instruction, Direction::Forward);
            }
        }
        expect(&session, &[("scaled", "-4"), ("depth", "2"), ("turn", "0")]);
        set(&mut session, "scaled", "100").unwrap();
        run_to(&mut session, "present");
        assert_eq!(session.evaluate("score"), Ok(4 * 3 + 100 + 1));
    }
}

#[test]
fn rust_values_read_as_rust() {
    let mut session = session(include_bytes!("../data/values.elf"));
    run_to(&mut session, &format!("values.rs:{} if SCORE > 120", line(RUST, "total: move")));
    expect(
        &session,
        &[
            ("hero", "&{x: -4, facing: Right, pair: (3, true), letter: 'é'}"),
            ("numbers", "[10, -20, 30]"),
            ("sum", "20"),
            ("SCORE", "140"),
            ("shapes", "[Empty, Circle(-9), Box {width: 4, height: 6}]"),
            ("found", "Some(41)"),
            ("missing", "None"),
            ("title", r#""Slope\u{1b}7""#),
            ("name", r#""Ida""#),
            ("boxed", "&Left"),
            ("cell", "(8, 1.5)"),
            ("shadowed", "2"),
            ("missing.0", "error: it is `None` now, which has no field `0`"),
        ],
    );
    expect_true(
        &session,
        &[
            "hero.facing == Facing::Right && *boxed == Left && hero.pair.1",
            "missing == None && found != None && found.0 == 41 && shapes[2].height == 6",
            "numbers.len() == 3 && numbers[1] == -20 && values::SCORE == 140",
        ],
    );
    let inspector = session.inspector().in_frame(Some(1));
    let vector = inspector.evaluate("numbers").unwrap();
    assert_eq!((inspector.type_name(&vector), inspector.part_count(&vector)), ("Vec<i16>".into(), 3));
    assert_eq!(inspector.summary(&inspector.parts(&vector, 2..9)[0].value), Ok("30".into()));
    assert_eq!(names(&session, 1, Group::Locals).iter().filter(|name| *name == "shadowed").count(), 1);
}

#[test]
fn cpp_members_are_found_through_this_and_base_classes() {
    let mut session = session(include_bytes!("../data/classes.elf"));
    run_to(
        &mut session,
        &format!("classes.cpp:{} if step == 11", line(include_str!("../data/classes.cpp"), "move: add")),
    );
    expect(
        &session,
        &[("x", "13"), ("this->y", "4"), ("actor", "{{x: 13, y: 4}, mood: Angry}"), ("step", "&11")],
    );
    expect_true(&session, &["mood == world::Mood::Angry && world::population == 14 && Actor::count == 2"]);
    assert_eq!(&*session.stack()[0].line.clone().unwrap().function, "Actor::move");
}

#[test]
fn an_edit_changes_only_its_own_bits() {
    let mut session = session(GCC);
    for (target, text) in
        [("hero.flags.drift", "-16"), ("hero.x", "2"), ("hero.heading", "45°"), ("things[0].kind", "GONE")]
    {
        set(&mut session, target, text).unwrap();
    }
    set(&mut session, "ratio", "1.0 / 4").unwrap();
    set(&mut session, "things[2].next", "&things[0]").unwrap();
    expect(
        &session,
        &[("hero.flags", "{on: 1, drift: -16, wide: 703710}"), ("[hero]", "131072"), ("[hero + 4]", "8192")],
    );
    expect(&session, &[("things[2].next->kind", "GONE"), ("ratio", "0.25")]);
    assert_eq!(set(&mut session, "hero.flags.drift", "32"), Err("32 does not fit in 5 bits".into()));
    assert!(set(&mut session, "score", "1.5").unwrap_err().contains("whole number"));
    assert!(set(&mut session, "hero", "1").is_err());
}

#[test]
fn a_part_of_a_variable_can_be_broken_on_and_followed_back() {
    let mut session = session(GCC);
    run_to(&mut session, "write hero.lives[2]");
    assert_eq!(session.evaluate("turn"), Ok(2));
    let written = session.cycle();
    run_to(&mut session, "present if turn == 4");
    let inspector = session.inspector();
    let addresses = inspector.addresses(&inspector.evaluate("hero.lives[2]").unwrap()).unwrap();
    assert_eq!(
        session.last_writer_among(addresses, session.cycle()).and_then(|writer| writer.cycle()),
        Some(written)
    );

    // A local has no fixed address, so it is watched where it lies now.
    run_to(&mut session, "write turn if value == 6");
    assert_eq!(session.evaluate("turn"), Ok(5));
    for (text, cause) in
        [("write things[0].next->hits", "no fixed address"), ("main if hero.z", "no field `z`")]
    {
        assert!(
            Breakpoint::new(text, session.program()).error().unwrap().to_string().contains(cause),
            "{text}"
        );
    }
    session.add_breakpoint("present if things[2].next->hits").unwrap();
    assert!(
        matches!(run(&mut session, Direction::Forward), Some(Halt::Breakpoint(hit)) if hit.to_string().ends_with("is null"))
    );
}

#[test]
fn a_pixel_is_followed_back_through_a_copy() {
    for mut session in [GCC, CLANG].map(session) {
        session.play_frame();
        let origin = session.complete_pixel_origin(9, 9).unwrap();
        let Writer::Guest(copy) =
            &origin.inputs.iter().find(|input| input.name == "BACKDROP").unwrap().writer
        else {
            panic!()
        };
        let Some(Writer::Guest(source)) = &copy.copied else { panic!("{origin}") };
        let lines = [copy, source].map(|write| write.place.line.as_ref().unwrap().line as usize);
        assert_eq!(lines, [line(C, "backdrop: copy"), line(C, "backdrop: set")]);
        assert_eq!(
            (copy.from, source.access.value),
            (session.evaluate_address("shadow").ok(), copy.access.value)
        );
    }
}

#[test]
fn a_plot_has_each_frames_value_and_follows_an_edit() {
    let (mut session, mut plot) = (session(GCC), Plot::new("turn + hero.x"));
    let play = |session: &mut Session, frames: std::ops::RangeInclusive<u64>| {
        Vec::from_iter(frames.map(|frame| {
            session.play_to_frame(frame);
            (frame, Some(shown(session, "turn + hero.x").parse::<f64>().unwrap()))
        }))
    };
    let mut seen = play(&mut session, 1..=20);
    assert!(!session.extend_plot(&mut plot, 15) && session.extend_plot(&mut plot, 15));
    assert_eq!(plot.samples(), seen);

    session.seek(vblank_start(12) - FRAME_CYCLES / 2);
    set(&mut session, "hero.x", "-100.25").unwrap();
    seen.splice(11.., play(&mut session, 12..=14));
    assert!(session.extend_plot(&mut plot, 100));
    assert_eq!(plot.samples(), seen);
}

#[test]
fn stored_expressions_keep_their_meaning() {
    let session = session(GCC);
    let address = |name| i64::from(session.program().symbol(name).unwrap().address as i32);
    for (old, new, value) in [
        ("score", "&score", address("score")),
        ("hero + 12", "&hero + 12", address("hero") + 12),
        ("[hero + 12] + u8[grid + [score]]", "[hero + 12] + u8[grid + [score]]", 8),
        ("255&grid", "255&(&grid)", address("grid") & 255),
        ("frame + line", "$frame + line", 0),
        ("'frame'", "&'frame'", address("frame")),
        ("main == pc", "main == pc", 0),
        ("BLIT_CLIP_MAX.Y + 1.5", "BLIT_CLIP_MAX.Y + 1.5", 224 + 0x18000),
    ] {
        assert_eq!(expression_from_version_1(old, session.program()), new);
        assert_eq!(session.evaluate(new), Ok(value), "{new}");
    }
    let breakpoint = Breakpoint::text_from_version_1("write score if address == score", session.program());
    assert_eq!(breakpoint, "write score if address == &score");
}

#[test]
fn damaged_debug_information_gives_fewer_details() {
    let rounds = std::env::var("SLOPE7_FUZZ_ROUNDS").map_or(150, |rounds| rounds.parse().unwrap());
    let (mut random, mut read) = (fastrand::Rng::with_seed(11), 0);
    for _ in 0..rounds {
        let mut elf = CLANG.to_vec();
        // The debug sections lie between the program and the symbol table.
        let start = elf.windows(4).position(|bytes| bytes == b"Ida\0").unwrap();
        for _ in 0..random.usize(1..12) {
            let at = random.usize(start..elf.len() - 1500);
            elf[at] = *random.choice(&[0, 1, 0xFF, 0x7F, elf[at] ^ 4, elf[at].wrapping_add(1)]).unwrap();
        }
        let mut session = session(&elf);
        session.play_until(random.u64(50..3000));
        for frame in 0..session.stack().len() {
            let inspector = session.inspector().in_frame(Some(frame));
            let groups = [Group::Arguments, Group::Locals, Group::Globals, Group::LibraryGlobals];
            for variable in groups.into_iter().flat_map(|group| inspector.variables(group)) {
                for value in inspector
                    .parts(&variable.value, 0..9)
                    .iter()
                    .map(|part| &part.value)
                    .chain([&variable.value])
                {
                    read += usize::from(inspector.summary(value).is_ok());
                    _ = (
                        inspector.type_name(value),
                        inspector.integer(value),
                        inspector.assignment(value, "1"),
                    );
                }
            }
        }
    }
    assert!(read > 10 * rounds, "{read}");
}

//! Times what a user of the debugger waits for, on each built-in demo or on the ROMs named:
//! `cargo bench -p slope7-debug [-- NAME|FILE...]`.

use std::hint::black_box;
use std::time::Instant;

use slope7_debug::{Direction, Group, Linter, Motion, Session, Step};
use slope7_machine::{Machine, Rom, Start};
use slope7_regs::timing::FRAME_CYCLES;
use slope7_roms::Kind;

const MINUTE: u64 = 3606;
const FRAMES: u32 = 300;
const SAMPLES: u32 = 24;
const COLUMNS: [&str; 12] = [
    "machine", "render", "play", "record", "back", "back-max", "step", "origin", "orig-max", "save", "load",
    "MiB/min",
];

fn milliseconds<T>(work: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    black_box(work());
    start.elapsed().as_secs_f64() * 1e3
}

/// The median and the worst of `count` timings.
fn times(count: u32, time: impl FnMut(u32) -> f64) -> [f64; 2] {
    let mut times: Vec<_> = (0..count).map(time).collect();
    times.sort_by(f64::total_cmp);
    [times[times.len() / 2], times[times.len() - 1]]
}

/// The mean time of a frame in the median batch, so that checkpoints count and disturbances do not.
fn per_frame<T>(mut frame: impl FnMut() -> T) -> f64 {
    times(FRAMES / 8, |_| milliseconds(|| (0..8).for_each(|_| drop(black_box(frame())))))[0] / 8.0
}

/// A step by one line, and then every variable in scope as text.
fn step_with_variables(session: &mut Session) -> usize {
    session.travel(Motion::Step(Step::Over), Direction::Forward, 10);
    let inspector = session.inspector();
    let variables = [Group::Arguments, Group::Locals, Group::Globals].map(|group| inspector.variables(group));
    variables.iter().flatten().filter_map(|variable| inspector.summary(&variable.value).ok()).count()
}

fn measure(rom: &Rom) -> [f64; COLUMNS.len()] {
    let (mut machine, mut linter, mut session) = (Machine::new(rom), Linter::new(rom), Session::new(rom));
    let plain = per_frame(|| machine.run_frame());
    let render = per_frame(|| linter.run_until(linter.machine.cycle() + FRAME_CYCLES));
    let play = per_frame(|| session.play_frame());
    session.reload(rom);
    session.start(Motion::Run, Direction::Forward);
    let record = per_frame(|| (session.advance(), session.record().budget()));

    session.play_until(MINUTE * FRAME_CYCLES);
    let (mut random, end) = (fastrand::Rng::with_seed(1), session.cycle());
    let steps = [Step::Frame, Step::Cycle, Step::Instruction, Step::Over];
    let [back, worst_back] = times(SAMPLES, |sample| {
        session.seek(random.u64(end / 2..end));
        milliseconds(|| {
            session.travel(Motion::Step(steps[sample as usize % steps.len()]), Direction::Backward, 10)
        })
    });
    let [_, worst_step] = times(SAMPLES, |_| {
        session.seek(random.u64(end / 2..end));
        milliseconds(|| step_with_variables(&mut session))
    });
    let [origin, worst_origin] = times(SAMPLES, |_| {
        session.seek(random.u64(end / 2..end));
        milliseconds(|| session.pixel_origin(random.u8(..), random.u8(..224)))
    });
    let (size, state) =
        (session.history_bytes() as f64 / f64::from(1 << 20), session.machine().save_state(b""));
    let [save, _] = times(SAMPLES, |_| milliseconds(|| session.machine().save_state(session.console())));
    let [load, _] = times(SAMPLES, |_| {
        milliseconds(|| session.reload(Start::from_state(&state, |_| None).expect("it was just saved")))
    });
    [plain, render, play, record, back, worst_back, worst_step, origin, worst_origin, save, load, size]
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut names: Vec<_> = std::env::args().skip(1).filter(|argument| !argument.starts_with("--")).collect();
    if names.is_empty() {
        names.extend(slope7_roms::ALL.iter().filter(|rom| rom.kind == Kind::Demo).map(|rom| rom.name.into()));
    }
    println!(
        "Milliseconds. A frame: of the machine alone, with warnings, with history, and recorded for the panels."
    );
    println!("{:16}{}", "", COLUMNS.map(|name| format!("{name:>9}")).concat());
    for name in names {
        let elf = slope7_roms::find(&name).map_or_else(|| std::fs::read(&name), |rom| Ok(rom.elf.into()))?;
        println!("{name:16}{}", measure(&Rom::parse(&elf)?).map(|figure| format!("{figure:9.2}")).concat());
    }
    Ok(())
}

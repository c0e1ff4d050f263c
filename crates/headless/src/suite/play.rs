//! Runs one test's ROM, and makes its script's checks on the way.

use std::path::{Path, PathBuf};

use slope7_debug::{Linter, Mistake};
use slope7_machine::Machine;
use slope7_replay::{Check, Expected};

use super::case::Plan;
use super::condition;
use crate::picture::Picture;
use crate::playback::Schedule;
use crate::run::Observed;
use crate::{Ending, Error};

/// The most console text that is kept and compared.
pub const MAX_CONSOLE_BYTES: usize = 16 << 20;

/// What a ROM did.
pub struct Actual {
    pub ending: Ending,
    pub cycles: u64,
    pub picture: Picture,
    /// Cut off a little past the limit.
    pub console: Vec<u8>,
    /// What went wrong that no `--accept` mends.
    pub failures: Vec<String>,
    /// The calls that led to a panic or a fault.
    pub calls: String,
}

/// Is given the file of each `picture` line with the picture at that moment, and says how they differ.
pub type PictureCheck<'a> = dyn FnMut(PathBuf, Picture) -> Result<Option<String>, Error> + 'a;

/// The cheapest thing that can tell all that the test asks.
enum Runner {
    Plain(Box<Machine>),
    Linted(Box<Linter>),
}

impl Runner {
    fn new(plan: &Plan) -> Self {
        let start = &plan.program.start;
        let has_condition =
            plan.script.checks().iter().any(|check| matches!(check.expected, Expected::Condition(_)));
        // Only a program that was linked with the SDK says where its stack must end.
        if has_condition || start.rom().symbols().iter().any(|symbol| symbol.name == "__heap_start") {
            Self::Linted(Linter::new(start).into())
        } else {
            Self::Plain(start.machine().into())
        }
    }

    fn observed(&mut self) -> &mut dyn Observed {
        match self {
            Self::Plain(machine) => &mut **machine,
            Self::Linted(linter) => &mut **linter,
        }
    }
}

struct Play<'a, 'b> {
    plan: &'a Plan,
    runner: Runner,
    check_picture: &'a mut PictureCheck<'b>,
    failures: Vec<String>,
}

pub fn play(plan: &Plan, check_picture: &mut PictureCheck) -> Result<Actual, Error> {
    let mut play = Play { plan, runner: Runner::new(plan), check_picture, failures: Vec::new() };
    let schedule = Schedule::new(play.machine(), &plan.script, plan.frames);
    let (mut waiting, at_end): (Vec<_>, Vec<_>) =
        plan.script.checks().iter().partition(|check| check.frames.is_some());
    let range = |check: &Check| check.frames.clone().unwrap_or(0..=0);
    waiting.sort_by_key(|check| std::cmp::Reverse((*range(check).start(), check.line)));
    let (mut active, mut missed, mut console) = (Vec::new(), Vec::new(), Vec::new());
    let mut last_frame = None;
    let ending = loop {
        let (frame, (cycle, pads)) = (play.machine().frames(), schedule.next_step(play.machine()));
        if let Runner::Linted(linter) = &mut play.runner {
            // A condition sees this frame's buttons, as the program will.
            linter.machine.set_pads(pads);
        }
        if last_frame.replace(frame) != Some(frame) {
            while let Some(check) = waiting.pop_if(|check| *range(check).start() <= frame) {
                // A save state may start after it.
                if *range(check).start() < frame { missed.push(check) } else { active.push(check) }
            }
            for check in std::mem::take(&mut active) {
                // A range is reported only where it first fails.
                if play.check(check, frame)? && frame < *range(check).end() {
                    active.push(check);
                }
            }
        }
        if let Some(ending) = schedule.ending(play.machine()) {
            break ending;
        }
        let text = play.runner.observed().step(cycle, pads)?;
        if console.len() <= MAX_CONSOLE_BYTES {
            console.extend(text);
        }
        let warnings = play.runner.observed().take_warnings().iter();
        play.failures.extend(
            warnings
                .filter(|warning| matches!(warning.mistake, Mistake::StackOverflow { .. }))
                .map(ToString::to_string),
        );
    };

    let frame = play.machine().frames();
    missed.extend(active.into_iter().chain(waiting));
    missed.sort_by_key(|check| check.line);
    for check in missed {
        play.failures
            .push(format!("{}: the run did not get there; it ended in frame {frame}", play.place(check)));
    }
    at_end.into_iter().try_for_each(|check| play.check(check, frame).map(drop))?;
    let calls = play.runner.observed().calls_at_stop();
    let machine = play.machine();
    let (cycles, picture) = (machine.cycle(), Picture::from_screen(machine.picture()));
    Ok(Actual { ending, cycles, picture, console, failures: play.failures, calls })
}

impl Play<'_, '_> {
    fn machine(&mut self) -> &Machine {
        self.runner.observed().machine()
    }

    fn place(&self, check: &Check) -> String {
        format!("{}:{}", self.plan.script_file.clone().unwrap_or_default().display(), check.line)
    }

    /// Makes a check, and says whether it holds.
    fn check(&mut self, check: &Check, frame: u64) -> Result<bool, Error> {
        let script = self.plan.script_file.clone().unwrap_or_default();
        let failure = match (&check.expected, &self.runner) {
            (Expected::Condition(text), Runner::Linted(linter)) => {
                condition::failure(&linter.inspector(), text)
            }
            (Expected::Condition(_), _) => unreachable!("a script with a condition gets a linter"),
            (Expected::Picture(_), _) => {
                let picture = Picture::from_screen(self.machine().picture());
                (self.check_picture)(picture_file(&script, check).unwrap_or_default(), picture)?
            }
        };
        let Some(failure) = failure else { return Ok(true) };
        let command = debug_command(self.plan, &script, frame);
        self.failures
            .push(format!("{}: in frame {frame}, {failure}\n  to look: {command}", self.place(check)));
        Ok(false)
    }
}

/// The file that a `picture` line of `script` stands for: by default `NAME-FRAME.png` beside it.
pub fn picture_file(script: &Path, check: &Check) -> Option<PathBuf> {
    let Expected::Picture(name) = &check.expected else { return None };
    let when = check.frames.as_ref().map_or("end".into(), |frames| frames.start().to_string());
    let default = || format!("{}-{when}.png", script.file_stem().unwrap_or_default().display());
    Some(script.with_file_name("").join(name.clone().unwrap_or_else(default)))
}

/// The command that opens a moment in the debugger.
fn debug_command(plan: &Plan, script: &Path, frame: u64) -> String {
    let [rom, script] = [plan.program.source.to_string(), script.display().to_string()]
        .map(|word| slope7_files::quoted(&word));
    let debug = if slope7_project::builds_for_debugging() { " --debug" } else { "" };
    let state = plan
        .state
        .as_ref()
        .map(|state| format!(" --state {}", slope7_files::quoted(&state.to_string_lossy())));
    format!("slope7 debug {rom}{} --input {script} --frame {frame}{debug}", state.unwrap_or_default())
}

//! The test runner: ROMs against the pictures, console text, cycle counts and scripts kept beside them.

mod accepted;
mod case;
mod collect;
mod condition;
mod cycles;
mod diff;
mod judge;
mod junit;
mod play;
mod unmatched;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use slope7_files::printable;

use crate::Error;
use crate::parallel::map_in_order;
use case::Case;
use cycles::Tables;
use judge::Judge;
use junit::Junit;

/// How long a test runs unless something says otherwise.
const DEFAULT_FRAMES: u64 = 60;

/// What to test and how.
#[derive(Clone, Copy, Debug)]
pub struct Options<'a> {
    /// ROMs, projects, scenarios, and folders to search for them. None means the built-in tests.
    pub paths: &'a [PathBuf],
    /// The longest that a ROM may run, if not as long as when it was accepted. Scenarios have their own length.
    pub frames: Option<u64>,
    /// A save state to start each ROM from.
    pub state: Option<&'a Path>,
    /// Makes what each ROM does the expected result.
    pub accept: bool,
    /// Where diff pictures go, if not beside the ROMs.
    pub diffs: Option<&'a Path>,
    /// A JUnit XML file to write.
    pub junit: Option<&'a Path>,
}

/// How many ROMs came out each way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Totals {
    /// Did as expected, or were accepted.
    pub passed: usize,
    /// Did not.
    pub failed: usize,
    /// Could not be judged, because a file could not be read or written.
    pub errors: usize,
}

enum Verdict {
    /// With what the user should know all the same.
    Passed(Vec<String>),
    /// Passes now that these files are written.
    Accepted(Vec<PathBuf>),
    Failed(Vec<String>),
    Error(Error),
}

struct Outcome {
    name: String,
    verdict: Verdict,
    /// What building and opening the ROM had to say.
    notes: Vec<String>,
    /// The last lines that the ROM printed.
    console: String,
    elapsed: Duration,
}

/// Runs the ROMs on every core and tells `out` about each, in order.
pub fn run(options: &Options, out: &mut impl Write) -> Result<Totals, Error> {
    let start = Instant::now();
    let mut found = collect::find(options.paths)?;
    let mut tables = Tables::above(found.cases.iter().filter_map(Case::path))?;
    found.cases.retain(|case| {
        let is_listed = case.path().is_some_and(|path| tables.expected(path).is_some());
        !case.is_optional || options.accept || is_listed || !case.existing_files().is_empty()
    });
    let mut junit = options.junit.map(Junit::create).transpose()?;
    let mut totals = Totals::default();
    let mut tell = |outcome: &Outcome| {
        *match outcome.verdict {
            Verdict::Passed(_) | Verdict::Accepted(_) => &mut totals.passed,
            Verdict::Failed(_) => &mut totals.failed,
            Verdict::Error(_) => &mut totals.errors,
        } += 1;
        junit.iter_mut().for_each(|junit| junit.add(outcome));
        out.write_all(printable(&outcome.to_string()).as_bytes()).map_err(Error::Output)
    };
    let (mut new_counts, mut used) = (Vec::new(), Vec::new());
    map_in_order(
        found.cases.iter().map(Ok::<_, Error>),
        |case| (case, run_case(case, options, &tables)),
        |(case, finished)| {
            new_counts.extend(case.path().zip(finished.new_count));
            used.extend(finished.files);
            tell(&finished.outcome)
        },
    )?;
    let (failures, notes) = unmatched::report(&found, &tables, &used);
    failures.iter().try_for_each(tell)?;
    notes.iter().try_for_each(|note| writeln!(out, "note  {}", printable(note))).map_err(Error::Output)?;
    tables.accept(&new_counts)?;
    junit.map_or(Ok(()), |junit| junit.finish(totals, start.elapsed()))?;
    let Totals { passed, failed, errors } = totals;
    let errors = if errors > 0 { format!(", {errors} could not be judged") } else { String::new() };
    writeln!(out, "\n{passed} passed, {failed} failed{errors} in {:.2} s", start.elapsed().as_secs_f64())
        .map_err(Error::Output)?;
    Ok(totals)
}

struct Finished {
    outcome: Outcome,
    /// The cycle count to put in `cycles.tsv`.
    new_count: Option<u64>,
    /// The test's expectations.
    files: Vec<PathBuf>,
}

fn run_case(case: &Case, options: &Options, tables: &Tables) -> Finished {
    let (start, mut files, mut notes) = (Instant::now(), Vec::new(), Vec::new());
    let judged = case.plan(options).and_then(|plan| {
        notes.clone_from(&plan.program.notes);
        let script = plan.script_file.as_deref();
        files.extend(plan.script.checks().iter().filter_map(|check| play::picture_file(script?, check)));
        Judge { case, plan: &plan, options, tables }.run()
    });
    files.extend(case.existing_files());
    let (verdict, actual) = judged
        .map_or_else(|error| (Verdict::Error(error), None), |(verdict, actual)| (verdict, Some(actual)));
    let new_count = actual.as_ref().map(|actual| actual.cycles).filter(|&cycles| {
        matches!(verdict, Verdict::Accepted(_))
            && case.path().is_some_and(|rom| tables.outdated_by(rom, cycles).is_some())
    });
    let console = actual.map(|actual| diff::last_lines(&actual.console)).unwrap_or_default();
    Finished {
        outcome: Outcome { name: case.name(), verdict, notes, console, elapsed: start.elapsed() },
        new_count,
        files,
    }
}

/// The path from the root, without `..`. A ROM that is a link counts where the link is.
fn locate(path: &Path) -> PathBuf {
    let whole = std::path::absolute(path).unwrap_or_else(|_| path.into());
    let resolved = match whole.parent().zip(whole.file_name()) {
        Some((folder, name)) => folder.canonicalize().map(|folder| folder.join(name)),
        None => whole.canonicalize(),
    };
    resolved.unwrap_or(whole)
}

impl std::fmt::Display for Outcome {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (word, details) = match &self.verdict {
            Verdict::Passed(notes) => ("ok", notes.clone()),
            Verdict::Accepted(files) => {
                ("new", files.iter().map(|file| format!("wrote {}", file.display())).collect())
            }
            Verdict::Failed(reasons) => ("FAIL", reasons.clone()),
            Verdict::Error(error) => ("ERROR", vec![error.to_string()]),
        };
        writeln!(f, "{word:6}{}", self.name)?;
        self.notes
            .iter()
            .chain(&details)
            .flat_map(|detail| detail.lines())
            .try_for_each(|line| writeln!(f, "        {line}"))
    }
}

//! The test runner: ROMs against the pictures, console text and cycle counts kept beside them.

mod case;
mod collect;
mod cycles;
mod diff;
mod junit;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use slope7_files::printable;

use crate::Error;
use crate::parallel::map_in_order;
use cycles::Tables;
use junit::Junit;

/// What to test and how.
#[derive(Clone, Copy, Debug)]
pub struct Options<'a> {
    /// ROMs, and folders to search for them. None means the built-in tests.
    pub paths: &'a [PathBuf],
    /// The longest that a ROM may run.
    pub frames: u64,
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
    /// With the `cycles.tsv` above the ROM, if that has no line for it.
    Passed(Option<PathBuf>),
    /// Passes now that these files are written.
    Accepted(Vec<PathBuf>),
    Failed(Vec<String>),
    Error(Error),
}

struct Outcome {
    name: String,
    verdict: Verdict,
    /// The last lines that the ROM printed.
    console: String,
    elapsed: Duration,
}

/// Runs the ROMs on every core and tells `out` about each, in order.
pub fn run(options: &Options, out: &mut impl Write) -> Result<Totals, Error> {
    let start = Instant::now();
    let cases = collect::cases(options.paths)?;
    let mut tables = Tables::above(cases.iter().filter_map(|case| case.source.path()))?;
    let mut junit = options.junit.map(Junit::create).transpose()?;
    let mut totals = Totals::default();
    let mut new_counts = Vec::new();
    map_in_order(
        cases.iter().map(Ok::<_, Error>),
        |case| (case, case.run(options, &tables)),
        |(case, (outcome, new_count))| {
            *match outcome.verdict {
                Verdict::Passed(_) | Verdict::Accepted(_) => &mut totals.passed,
                Verdict::Failed(_) => &mut totals.failed,
                Verdict::Error(_) => &mut totals.errors,
            } += 1;
            new_counts.extend(case.source.path().zip(new_count));
            out.write_all(printable(&outcome.to_string()).as_bytes()).map_err(Error::Output)?;
            junit.iter_mut().for_each(|junit| junit.add(&outcome));
            Ok(())
        },
    )?;
    tables.accept(&new_counts)?;
    junit.map_or(Ok(()), |junit| junit.finish(totals, start.elapsed()))?;
    let Totals { passed, failed, errors } = totals;
    let errors = if errors > 0 { format!(", {errors} could not be judged") } else { String::new() };
    writeln!(out, "\n{passed} passed, {failed} failed{errors} in {:.2} s", start.elapsed().as_secs_f64())
        .map_err(Error::Output)?;
    Ok(totals)
}

impl std::fmt::Display for Outcome {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (word, details) = match &self.verdict {
            Verdict::Passed(table) => {
                ("ok", table.iter().map(|table| format!("has no line in {}", table.display())).collect())
            }
            Verdict::Accepted(files) => {
                ("new", files.iter().map(|file| format!("wrote {}", file.display())).collect())
            }
            Verdict::Failed(reasons) => ("FAIL", reasons.clone()),
            Verdict::Error(error) => ("ERROR", vec![error.to_string()]),
        };
        writeln!(f, "{word:6}{}", self.name)?;
        details.iter().flat_map(|detail| detail.lines()).try_for_each(|line| writeln!(f, "        {line}"))
    }
}

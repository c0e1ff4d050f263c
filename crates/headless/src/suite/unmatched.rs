//! Expectations that no test uses, which would otherwise let a run pass by mistake.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::time::Duration;

use super::collect::{Found, has_extension, lower_case_stem};
use super::cycles::Tables;
use super::{Outcome, Verdict};

/// No more files than this are named, since a folder may be full of art.
const MOST_NOTES: usize = 50;

/// A failure for each file that is surely an expectation, and a note for each that may be one.
pub fn report(found: &Found, tables: &Tables, used: &[PathBuf]) -> (Vec<Outcome>, Vec<String>) {
    let used: HashSet<_> = used.iter().filter_map(|file| file.canonicalize().ok()).collect();
    let stems = found.cases.iter().filter_map(|case| case.file("txt"));
    let right_names: HashMap<_, _> = stems.map(|file| (lower_case_stem(&file), file)).collect();
    let (mut failures, mut notes) = (Vec::new(), Vec::new());
    for file in
        found.candidates.iter().filter(|file| !file.canonicalize().is_ok_and(|file| used.contains(&file)))
    {
        let extension = file.extension().unwrap_or_default().to_ascii_lowercase();
        if let Some(right) =
            right_names.get(&lower_case_stem(file)).map(|right| right.with_extension(extension))
        {
            // A test that could not be run has not said which files it uses.
            if right != *file {
                failures.push((
                    file.clone(),
                    format!("it is not checked, as its name must be {}", right.display()),
                ));
            }
        } else if has_extension(file, "accepted") {
            failures.push((
                file.clone(),
                "it is of an accepted test whose ROM is gone; build that, or delete this".into(),
            ));
        } else {
            notes.push(format!("{} belongs to no test, so it was not checked", file.display()));
        }
    }
    failures.extend(tables.rows_without_rom(&found.searched));
    if notes.len() > MOST_NOTES {
        let more = notes.split_off(MOST_NOTES).len();
        notes.push(format!("nor were {more} more files"));
    }
    let outcome = |(file, reason): (PathBuf, String)| Outcome {
        name: file.display().to_string(),
        verdict: Verdict::Failed(vec![reason]),
        notes: Vec::new(),
        console: String::new(),
        elapsed: Duration::ZERO,
    };
    (failures.into_iter().map(outcome).collect(), notes)
}

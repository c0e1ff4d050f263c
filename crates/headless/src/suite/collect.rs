//! Finds the tests, and the expectations that belong to none.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use slope7_files::FileError;
use slope7_project::{is_output_folder, project_folder};
use slope7_roms::Kind;
use walkdir::{DirEntry, WalkDir};

use super::case::{Case, SharedRom};
use crate::{Error, Source};

/// Holds a project's scenarios.
const SCENARIO_FOLDER: &str = "tests";

#[derive(Default)]
pub struct Found {
    pub cases: Vec<Case>,
    /// The folders whose every test is among the cases.
    pub searched: Vec<PathBuf>,
    /// The files in them, and beside the ROMs that were named, that may be meant as expectations.
    pub candidates: BTreeSet<PathBuf>,
    seen: HashSet<PathBuf>,
}

/// The cases under `paths`, each once, or else the built-in tests.
pub fn find(paths: &[PathBuf]) -> Result<Found, Error> {
    let mut found = Found::default();
    if paths.is_empty() {
        let tests = slope7_roms::ALL.iter().filter(|rom| rom.kind == Kind::Test);
        found.cases.extend(tests.map(|rom| Case::of_rom(Source::BuiltIn(rom))));
    }
    let mut folders_of_roms = BTreeSet::new();
    let mut named_stems = HashSet::new();
    for path in paths {
        if let Some(project) = project_folder(path) {
            found.add_project(&project)?;
        } else if path.is_dir() || has_extension(path, "input") {
            if found.search(path, project_with_scenarios_at(path))? > 0 {
                continue;
            }
            // A folder with no test in it does not hide the built-in ROM of its name.
            let Source::BuiltIn(rom) = Source::find(path)? else {
                let problem =
                    "no .elf file, project or scenario of a project is here; name ROMs or their folder";
                return Err(Error::in_file(path, problem));
            };
            found.cases.push(Case::of_rom(Source::BuiltIn(rom)));
        } else {
            found.add(Case::of_rom(Source::find(path)?));
            folders_of_roms.insert(path.with_file_name(""));
            named_stems.insert(lower_case_stem(path));
        }
    }
    for folder in folders_of_roms {
        found.note_candidates(&folder, |file| named_stems.contains(&lower_case_stem(file)));
    }
    Ok(found)
}

impl Found {
    fn add(&mut self, case: Case) {
        if case.path().is_none_or(|path| self.seen.insert(super::locate(path))) {
            self.cases.push(case);
        }
    }

    /// Adds a project's own test and its scenarios.
    fn add_project(&mut self, folder: &Path) -> Result<(), Error> {
        let rom = Arc::new(SharedRom::new(Source::Path(folder.into())));
        let first = self.cases.len();
        self.add(Case::of_project(rom.clone()));
        let scenarios = folder.join(SCENARIO_FOLDER);
        if scenarios.is_dir() {
            self.search(&scenarios, Some(rom))?;
        }
        if let [own, others @ ..] = &mut self.cases[first..] {
            own.is_optional = own.path() == Some(folder) && others.iter().any(Case::is_scenario);
        }
        // Its expectations are called `test`, but people name them after the program.
        let name =
            folder.canonicalize().unwrap_or_default().file_name().map(|name| name.to_ascii_lowercase());
        let is_likely = |file: &Path| {
            let stem = file.file_stem().unwrap_or_default().to_ascii_lowercase();
            ["test", "tests", "main", "slope7"].iter().any(|usual| stem == *usual) || Some(stem) == name
        };
        ["", "src", "build"].iter().for_each(|inner| self.note_candidates(&folder.join(inner), is_likely));
        Ok(())
    }

    /// Adds the ROMs and projects at or below `root`, and counts them. If it is among the scenarios of a
    /// `project`, its scripts are tests too.
    fn search(&mut self, root: &Path, project: Option<Arc<SharedRom>>) -> Result<usize, Error> {
        let mut count = 0;
        // A project's other pictures are its art.
        let mut projects: Vec<PathBuf> = Vec::new();
        let entries = WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter();
        for entry in entries.filter_entry(is_users_own) {
            let path = match entry {
                Ok(entry) => entry.into_path(),
                Err(error) => {
                    let path = error.path().unwrap_or(root).to_owned();
                    // A loop, or a dangling link to something else, hides no test.
                    let may_hide_test =
                        path.exists() || has_extension(&path, "elf") || has_extension(&path, "input");
                    match error.into_io_error().filter(|_| may_hide_test) {
                        Some(cause) => return Err(FileError::reading(&path, cause).into()),
                        None => continue,
                    }
                }
            };
            let has_rom = || ["elf", "ELF"].iter().any(|extension| path.with_extension(extension).exists());
            if path.is_dir() {
                if project_folder(&path).is_some() {
                    self.add_project(&path)?;
                    projects.push(path);
                    count += 1;
                }
            } else if has_extension(&path, "elf") {
                self.add(Case::of_rom(Source::Path(path)));
                count += 1;
            } else if projects.iter().any(|project| path.starts_with(project)) {
                continue;
            } else if let Some(rom) = project.as_ref().filter(|_| has_extension(&path, "input") && !has_rom())
            {
                self.add(Case::of_scenario(rom.clone(), &path));
                count += 1;
            } else if may_be_expectation(&path) {
                self.candidates.insert(path);
            }
        }
        self.searched.push(root.into());
        Ok(count)
    }

    fn note_candidates(&mut self, folder: &Path, is_likely: impl Fn(&Path) -> bool) {
        let entries = std::fs::read_dir(folder.join(".")).into_iter().flatten().flatten();
        let files = entries.map(|entry| folder.join(entry.file_name()));
        self.candidates.extend(files.filter(|file| may_be_expectation(file) && is_likely(file)));
    }
}

/// The project whose scenarios `path` is, or is among.
fn project_with_scenarios_at(path: &Path) -> Option<Arc<SharedRom>> {
    let find = |path: &Path| {
        let mut folders = path.ancestors().filter(|folder| folder.ends_with(SCENARIO_FOLDER));
        folders.find_map(|folder| {
            project_folder(&folder.with_file_name("slope7.toml"))
                .filter(|folder| project_folder(folder).is_some())
        })
    };
    let folder = find(path).or_else(|| find(&super::locate(path)))?;
    Some(Arc::new(SharedRom::new(Source::Path(folder))))
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

/// The path without its extension, in lower case.
pub fn lower_case_stem(path: &Path) -> String {
    path.with_extension("").to_string_lossy().to_lowercase()
}

fn may_be_expectation(path: &Path) -> bool {
    let name = path.file_stem().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    let is_other = name.ends_with(".diff")
        || ["readme", "license", "cmakelists"].iter().any(|usual| name.starts_with(usual));
    !is_other && ["png", "txt", "input", "accepted"].iter().any(|extension| has_extension(path, extension))
}

/// Leaves out hidden files, such as the `._NAME.elf` that macOS adds, and the output of builds.
fn is_users_own(entry: &DirEntry) -> bool {
    let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
    let is_output = || is_output_folder(entry.path()) || entry.path().join("CACHEDIR.TAG").exists();
    entry.depth() == 0 || !(is_hidden || entry.file_type().is_dir() && is_output())
}

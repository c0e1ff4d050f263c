//! One test: its ROM, and where its expectations are.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use slope7_regs::timing::vblanks_at;
use slope7_replay::Script;

use super::accepted::Accepted;
use super::{DEFAULT_FRAMES, Options};
use crate::{Error, Program, Source};

/// The longest that a script may make a test: over four hours of the machine's time.
const MAX_SCENARIO_FRAMES: u64 = 1_000_000;

/// A ROM that is built once for all its tests.
pub struct SharedRom {
    source: Source,
    loaded: Mutex<Option<Result<Program, Arc<Error>>>>,
}

pub struct Case {
    rom: Arc<SharedRom>,
    subject: Subject,
    /// It runs only if it has expectations or is to get them, since its project has scenarios.
    pub is_optional: bool,
}

enum Subject {
    Rom,
    Project,
    /// A project's run with this script.
    Scenario(PathBuf),
}

/// A test that is ready to run.
pub struct Plan {
    pub program: Program,
    pub script: Script,
    pub script_file: Option<PathBuf>,
    pub state: Option<PathBuf>,
    pub accepted: Option<Accepted>,
    pub frames: u64,
}

impl SharedRom {
    pub fn new(source: Source) -> Self {
        Self { source, loaded: Mutex::default() }
    }
}

impl Case {
    pub fn of_rom(source: Source) -> Self {
        Self { rom: Arc::new(SharedRom::new(source)), subject: Subject::Rom, is_optional: false }
    }

    pub fn of_project(rom: Arc<SharedRom>) -> Self {
        Self { rom, subject: Subject::Project, is_optional: false }
    }

    pub fn of_scenario(rom: Arc<SharedRom>, script: &Path) -> Self {
        Self { rom, subject: Subject::Scenario(script.into()), is_optional: false }
    }

    pub fn source(&self) -> &Source {
        &self.rom.source
    }

    pub fn is_scenario(&self) -> bool {
        matches!(self.subject, Subject::Scenario(_))
    }

    /// The ROM, project or script that it is known by, unless it is built in.
    pub fn path(&self) -> Option<&Path> {
        match &self.subject {
            Subject::Scenario(script) => Some(script),
            Subject::Rom | Subject::Project => self.source().path(),
        }
    }

    pub fn name(&self) -> String {
        self.path().map_or_else(|| self.source().to_string(), |path| path.display().to_string())
    }

    /// Where the file with this extension belongs: beside a ROM or script, or inside a project.
    pub fn file(&self, extension: &str) -> Option<PathBuf> {
        match self.subject {
            Subject::Project => Some(self.path()?.join("test").with_extension(extension)),
            Subject::Rom | Subject::Scenario(_) => Some(self.path()?.with_extension(extension)),
        }
    }

    /// That file, if it exists. A picture that is itself the ROM is not what the ROM should show.
    pub fn existing(&self, extension: &str) -> Option<PathBuf> {
        let places = [self.file(extension)?, self.file(&extension.to_ascii_uppercase())?];
        let found = places.into_iter().find(|path| path.symlink_metadata().is_ok());
        found.filter(|path| Some(&**path) != self.source().path())
    }

    /// Its expectations and its script, apart from the pictures that the script names.
    pub fn existing_files(&self) -> Vec<PathBuf> {
        ["png", "txt", "input", "accepted"].iter().filter_map(|extension| self.existing(extension)).collect()
    }

    /// Builds or reads the ROM, and reads what says how to run it.
    pub fn plan(&self, options: &Options) -> Result<Plan, Error> {
        let mut program = match self.subject {
            // Not kept, since a suite may have thousands.
            Subject::Rom => self.source().load()?,
            Subject::Project | Subject::Scenario(_) => {
                let mut loaded = self.rom.loaded.lock().unwrap_or_else(PoisonError::into_inner);
                let loaded = loaded.get_or_insert_with(|| self.source().load().map_err(Arc::new));
                let program = loaded.clone()?;
                // What the build had to say is said once.
                loaded.iter_mut().for_each(|kept| kept.notes.clear());
                program
            }
        };
        let script_file = match &self.subject {
            Subject::Scenario(script) => Some(script.clone()),
            Subject::Rom | Subject::Project => self.existing("input"),
        };
        options.state.map(|state| program.start_from(state)).transpose()?;
        let script = program.read_script(script_file.as_deref())?;

        let accepted = self.existing("accepted").map(|path| Accepted::read(&path)).transpose()?;
        let mut frames =
            options.frames.or(accepted.as_ref().map(|accepted| accepted.frames)).unwrap_or(DEFAULT_FRAMES);
        if let Some(file) = script_file.as_ref().filter(|_| self.is_scenario() || !script.checks().is_empty())
        {
            let needed = script.length(self.is_scenario());
            if needed > MAX_SCENARIO_FRAMES {
                let problem = format!(
                    "it goes on to frame {needed}, but the limit is {MAX_SCENARIO_FRAMES}; shorten it"
                );
                return Err(Error::in_file(file, problem));
            }
            // After a save state, the run's frames count from there.
            let needed = needed.saturating_sub(vblanks_at(program.start.cycle()));
            frames = if self.is_scenario() && needed > 0 { needed } else { frames.max(needed) };
        }
        Ok(Plan { program, script, script_file, state: options.state.map(Into::into), accepted, frames })
    }
}

//! From what the user calls a ROM to the ROM itself.

use std::path::{Path, PathBuf};

use slope7_machine::{Rom, rom::MAX_FILE_BYTES};
use slope7_project::{BuildError, Built};
use slope7_roms::BuiltIn;

use crate::Error;

/// Where a ROM comes from.
#[derive(Clone, Debug)]
pub enum Source {
    /// It ships inside the program.
    BuiltIn(&'static BuiltIn),
    /// An ELF file, or something to build into one.
    Path(PathBuf),
}

/// A ROM that is ready to run.
#[derive(Clone)]
pub struct Program {
    /// Where it came from.
    pub source: Source,
    /// The ROM.
    pub rom: Rom,
    /// What building it had to say.
    pub notes: Vec<String>,
}

impl Source {
    /// Takes a `ROM` argument. The user's own file or project goes before a built-in ROM of its name.
    pub fn find(argument: &Path) -> Result<Self, Error> {
        let is_users = argument.is_file() || (argument.is_dir() && slope7_project::is_buildable(argument));
        match argument.to_str().and_then(|name| slope7_roms::find(&name.to_ascii_lowercase())) {
            Some(built_in) if !is_users => Ok(Self::BuiltIn(built_in)),
            None if argument.try_exists().is_ok_and(|exists| !exists) => Err(Error::in_file(
                argument,
                "there is no such file, folder or built-in ROM; check the path, or see `slope7 list`",
            )),
            _ => Ok(Self::Path(argument.into())),
        }
    }

    /// The file or folder, unless the ROM is built in.
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::BuiltIn(_) => None,
            Self::Path(path) => Some(path),
        }
    }

    /// A short name, without folder or extension.
    pub fn name(&self) -> String {
        match self {
            Self::BuiltIn(built_in) => built_in.name.into(),
            // The absolute path gives `.` a name.
            Self::Path(path) => {
                let whole = std::path::absolute(path).unwrap_or_else(|_| path.clone());
                whole.file_stem().map_or("rom".into(), |stem| stem.to_string_lossy().into())
            }
        }
    }

    /// Reads the ROM, building it first if need be.
    pub fn load(&self) -> Result<Program, Error> {
        match self {
            Self::BuiltIn(built_in) => self.parse(built_in.elf, Vec::new()),
            Self::Path(path) if slope7_project::is_buildable(path) => {
                self.take_build(slope7_project::build(path))
            }
            Self::Path(path) => self.parse(&slope7_files::read(path, MAX_FILE_BYTES)?, Vec::new()),
        }
    }

    /// Takes the result of building this source.
    pub fn take_build(&self, result: Result<Built, BuildError>) -> Result<Program, Error> {
        let built = result.map_err(|error| Error::Invalid(error.to_string()))?;
        self.parse(&built.elf, built.notes)
    }

    fn parse(&self, elf: &[u8], notes: Vec<String>) -> Result<Program, Error> {
        let rom = Rom::parse(elf).map_err(|error| Error::Invalid(format!("{self}: {error}")))?;
        Ok(Program { source: self.clone(), rom, notes })
    }
}

impl std::fmt::Display for Source {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::BuiltIn(built_in) => built_in.name.fmt(f),
            Self::Path(path) => path.display().fmt(f),
        }
    }
}

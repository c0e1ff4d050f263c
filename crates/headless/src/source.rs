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
    /// The files that it was built from.
    pub built_from: Vec<PathBuf>,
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
            Self::BuiltIn(built_in) => self.parse(built_in.elf),
            Self::Path(path) if slope7_project::is_buildable(path) => {
                self.take_build(slope7_project::build(path))
            }
            Self::Path(path) => self.parse(&slope7_files::read(path, MAX_FILE_BYTES)?),
        }
    }

    /// Takes the result of building this source.
    pub fn take_build(&self, result: Result<Built, BuildError>) -> Result<Program, Error> {
        let built = result.map_err(|error| Error::Invalid(error.to_string()))?;
        Ok(Program { notes: built.notes, built_from: built.sources, ..self.parse(&built.elf)? })
    }

    fn parse(&self, elf: &[u8]) -> Result<Program, Error> {
        let rom = Rom::parse(elf).map_err(|error| {
            let other_kind = self.path().filter(|_| !elf.starts_with(b"\x7FELF")).and_then(other_kind);
            Error::Invalid(format!("{self}: {}", other_kind.map_or(error.to_string(), Into::into)))
        })?;
        Ok(Program { source: self.clone(), rom, notes: Vec::new(), built_from: Vec::new() })
    }
}

impl Program {
    /// Refuses an output that would replace one of the files that this was built from.
    pub fn check_output(&self, output: &Path) -> Result<(), Error> {
        let Ok(place) = output.canonicalize() else { return Ok(()) };
        if self.built_from.iter().any(|file| file.canonicalize().is_ok_and(|file| file == place)) {
            let problem = format!(
                "{} is built from this file, so it is not overwritten; use another name",
                self.source
            );
            return Err(Error::in_file(output, problem));
        }
        Ok(())
    }
}

/// What to do instead, for the files that people are likely to try.
fn other_kind(path: &Path) -> Option<&'static str> {
    Some(match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
        "jpg" | "jpeg" | "gif" | "bmp" | "webp" | "tif" | "tiff" | "heic" | "svg" | "ase" | "aseprite" => {
            "of pictures, only PNG is read; export it as PNG from an image editor"
        }
        "sfc" | "smc" => "Slope7 is a machine of its own and runs no SNES ROMs; see `slope7 list`",
        "tsx" | "tsj" => "it is a tileset; name a map that uses it, or its picture",
        "cpp" | "cc" | "cxx" | "zig" | "asm" | "h" => {
            "of source files, only .rs, .c, .s and .S are built; rename it, or build an ELF file yourself"
        }
        _ => return None,
    })
}

impl std::fmt::Display for Source {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::BuiltIn(built_in) => built_in.name.fmt(f),
            Self::Path(path) => path.display().fmt(f),
        }
    }
}

//! From what the user calls a ROM to the ROM itself.

use std::path::{Path, PathBuf};

use slope7_machine::{MAX_STATE_BYTES, Rom, Start, is_state, rom::MAX_FILE_BYTES};
use slope7_project::{BuildError, Built};
use slope7_replay::{MAX_SCRIPT_BYTES, RomNote, Script, open_state, start_for_script};
use slope7_roms::BuiltIn;

use crate::Error;

/// Where a ROM comes from.
#[derive(Clone, Debug)]
pub enum Source {
    /// It ships inside the program.
    BuiltIn(&'static BuiltIn),
    /// An ELF file, a save state, or something to build into one.
    Path(PathBuf),
}

/// A ROM that is ready to run.
#[derive(Clone)]
pub struct Program {
    /// Where it came from.
    pub source: Source,
    /// The ROM, at power-on or at a save state.
    pub start: Start,
    /// What building or opening it had to say.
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
            Self::BuiltIn(built_in) => self.parse(built_in.elf),
            Self::Path(path) if slope7_project::is_buildable(path) => {
                self.take_build(slope7_project::build(path))
            }
            Self::Path(path) if has_state_extension(path) => Ok(self.program(read_state(path, None)?)),
            Self::Path(path) => match slope7_files::read(path, MAX_FILE_BYTES)? {
                file if is_state(&file) => Ok(self.program(open_state_at(path, &file, None)?)),
                file => self.parse(&file),
            },
        }
    }

    /// Takes the result of building this source.
    pub fn take_build(&self, result: Result<Built, BuildError>) -> Result<Program, Error> {
        let built = result?;
        Ok(Program { notes: built.notes, ..self.parse(&built.elf)? })
    }

    /// Takes the bytes of this source's ELF file.
    pub fn parse(&self, elf: &[u8]) -> Result<Program, Error> {
        let rom = Rom::parse(elf).map_err(|cause| {
            match self.path().filter(|_| !elf.starts_with(b"\x7FELF")).and_then(other_kind) {
                Some(advice) => Error::Invalid(format!("{self}: {advice}")),
                None => Error::Rom { name: self.to_string(), cause },
            }
        })?;
        Ok(self.program(Start::from(&rom)))
    }

    fn program(&self, start: Start) -> Program {
        Program { source: self.clone(), start, notes: Vec::new() }
    }
}

impl Program {
    /// The ROM.
    pub fn rom(&self) -> &Rom {
        self.start.rom()
    }

    /// Starts from the save state at `path` instead.
    pub fn start_from(&mut self, path: &Path) -> Result<(), Error> {
        let start = read_state(path, Some(self.rom()))?;
        self.note(path, RomNote::for_state(&start, self.rom()));
        self.start = start;
        Ok(())
    }

    /// Reads the script to play, which may bring the ROM that it was recorded with. With no script,
    /// the pads stay as they are at the start.
    pub fn read_script(&mut self, path: Option<&Path>) -> Result<Script, Error> {
        let Some(path) = path else { return Ok(Script::holding_pads_of(&self.start)) };
        let text = slope7_files::read_text(path, MAX_SCRIPT_BYTES)?;
        let script = text.parse().map_err(|cause| Error::Script { path: path.into(), cause })?;
        let (start, note) = start_for_script(&script, self.start.clone());
        self.start = start;
        self.note(path, note);
        Ok(script)
    }

    fn note(&mut self, path: &Path, note: Option<RomNote>) {
        self.notes.extend(note.map(|note| format!("note: {} {note}", path.display())));
    }
}

fn has_state_extension(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("state"))
}

fn read_state(path: &Path, rom_at_hand: Option<&Rom>) -> Result<Start, Error> {
    open_state_at(path, &slope7_files::read(path, MAX_STATE_BYTES)?, rom_at_hand)
}

fn open_state_at(path: &Path, file: &[u8], rom_at_hand: Option<&Rom>) -> Result<Start, Error> {
    open_state(file, rom_at_hand).map_err(|cause| Error::State { path: path.into(), cause })
}

/// What to do instead, for the files that people are likely to try.
fn other_kind(path: &Path) -> Option<&'static str> {
    Some(match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
        "webp" | "tif" | "tiff" | "heic" | "svg" => {
            "of pictures, only PNG, BMP, GIF, JPEG and Aseprite are read; export it as PNG from an image editor"
        }
        "sfc" | "smc" => "Slope7 is a machine of its own and runs no SNES ROMs; see `slope7 list`",
        "tsx" | "tsj" => "it is a tileset; name a map that uses it, or its picture",
        "zig" | "asm" | "h" | "hpp" => {
            "of source files, only .rs, .c, .cpp, .s and .S are built; rename it, or build an ELF file yourself"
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

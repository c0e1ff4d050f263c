//! Starts, builds and watches users' programs: project folders, single source files, and pictures
//! or maps to fly over.

mod art;
mod c;
mod disk;
mod error;
mod flyover;
mod hints;
mod manifest;
mod mentions;
mod new;
mod program;
mod rust;
mod tool;
mod watcher;

use std::path::{Path, PathBuf};

pub use error::BuildError;
pub use new::{Language, new};
use program::Program;
pub use watcher::Watcher;

/// A program that was built.
#[derive(Clone, Debug, Default)]
pub struct Built {
    /// The ELF file.
    pub elf: Vec<u8>,
    /// The compiler's warnings, and what converting the art lost; safe to print.
    pub notes: Vec<String>,
    /// The files that it was made from.
    pub sources: Vec<PathBuf>,
}

/// Whether `path` is a project, or is named like a source file, a PNG picture or a Tiled map.
pub fn is_buildable(path: &Path) -> bool {
    Program::at(path).is_some()
}

/// Builds what is at `path`. A source file of a project stands for that project.
pub fn build(path: &Path) -> Result<Built, BuildError> {
    Program::require(path)?.build(&mut Inputs::new())
}

/// Builds what is at `path` into the file `out`, and gives that file's path with the result. By default
/// a project goes to `build/NAME.elf` inside it, and anything else beside its source.
pub fn build_into(path: &Path, out: Option<&Path>) -> Result<(PathBuf, Built), BuildError> {
    let program = Program::require(path)?;
    let out = out.map_or_else(|| program.default_output(), Path::to_owned);
    disk::check_replaceable(&out)?;
    let built = program.build(&mut Inputs::new())?;
    disk::write(&out, &built.elf)?;
    Ok((out, built))
}

/// The files that a build read or looked for.
type Inputs = std::collections::BTreeSet<PathBuf>;

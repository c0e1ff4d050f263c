//! Starts, builds and watches users' programs: project folders, single source files, and pictures
//! or maps to fly over.

mod art;
mod c;
mod depfile;
mod disk;
mod error;
mod flyover;
mod hints;
mod manifest;
mod mentions;
mod new;
mod program;
mod project;
mod rust;
mod sdk;
mod tool;
mod watcher;

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use slope7_files::Kind;

pub use c::use_bundled_zig;
pub use error::BuildError;
pub use flyover::fly_over;
pub use new::{Language, new};
use program::Program;
pub use project::is_output_folder;
pub use sdk::{Upgraded, upgrade};
pub use watcher::Watcher;

/// A program that was built.
#[derive(Clone, Debug, Default)]
pub struct Built {
    /// The ELF file.
    pub elf: Vec<u8>,
    /// The compiler's warnings, and what converting the art lost; safe to print.
    pub notes: Vec<String>,
    /// The files that it was made from. This process will not overwrite them.
    pub sources: Vec<PathBuf>,
}

/// The files that a build read or looked for.
type Inputs = std::collections::BTreeSet<PathBuf>;

static BUILDS_FOR_DEBUGGING: AtomicBool = AtomicBool::new(false);

/// Makes every later build of this process keep its variables visible, as `debug = true` does for one
/// project. It holds for the process so that it reaches reloads and files dropped on the window too.
pub fn build_for_debugging() {
    BUILDS_FOR_DEBUGGING.store(true, Ordering::Relaxed);
}

/// Whether [`build_for_debugging`] has been called.
pub fn builds_for_debugging() -> bool {
    BUILDS_FOR_DEBUGGING.load(Ordering::Relaxed)
}

/// Whether `path` is a project, or is named like a source file, a picture or a Tiled map.
pub fn is_buildable(path: &Path) -> bool {
    Program::at(path).is_some()
}

/// The folder of the project that `path` stands for: the folder itself, its project file or a source in it.
pub fn project_folder(path: &Path) -> Option<PathBuf> {
    match Program::at(path)? {
        Program::Project(folder) => Some(folder),
        Program::LoneSource(_) | Program::Flyover(_) => None,
    }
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
    slope7_files::check(&out, Kind::Rom)?;
    let built = program.build(&mut Inputs::new())?;
    slope7_files::create_folder(&out.with_file_name(""))?;
    slope7_files::save(&out, Kind::Rom, &built.elf)?;
    Ok((out, built))
}

/// A project's art, converted.
#[derive(Clone, Debug)]
pub struct ProjectArt {
    /// Where the headers and modules are.
    pub folder: PathBuf,
    /// What converting it lost; safe to print.
    pub notes: Vec<String>,
    /// The files that it was made from.
    pub sources: Vec<PathBuf>,
}

/// Brings the converted art of the project at `path` up to date, and compiles nothing.
pub fn convert_art(path: &Path) -> Result<ProjectArt, BuildError> {
    let (project, mut inputs) = (project::Project::require(path)?, Inputs::new());
    let art = project.update_art(&mut inputs)?;
    Ok(ProjectArt { folder: art.path, notes: art.notes, sources: inputs.into_iter().collect() })
}

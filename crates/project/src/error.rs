use std::io;
use std::path::{Path, PathBuf};

use slope7_files::{FileError, printable};

/// A project that could not be made or built. The message names the file, the cause and the fix, and is
/// safe to print.
#[derive(Debug, thiserror::Error)]
pub enum BuildError {
    /// A file could not be read or written.
    #[error(transparent)]
    File(#[from] FileError),
    /// A picture or map could not be converted.
    #[error(transparent)]
    Art(#[from] slope7_assets::Error),
    /// `slope7.toml`, `Cargo.toml` or Cargo's settings are not TOML, or have a wrong key.
    #[error("{}: {}{}", printable(&.path.to_string_lossy()), printable(.cause.to_string().trim_end()), help(*.hint))]
    Toml { path: PathBuf, cause: Box<toml::de::Error>, hint: Option<&'static str> },
    /// A file or folder is not what the job needs.
    #[error("{}: {}", printable(&.path.to_string_lossy()), printable(.problem))]
    Invalid { path: PathBuf, problem: String },
    /// A compiler, or a part of one, is not installed.
    #[error("found no {tool} for RISC-V; install it with{install}")]
    NotInstalled { tool: &'static str, install: &'static str },
    /// A compiler could not be started.
    #[error("cannot run {}: {cause}; {fix}", printable(.program))]
    NotStarted { program: String, cause: io::Error, fix: &'static str },
    /// A compiler or linker refused the program.
    #[error("the build failed:\n{}{}", printable(.messages), help(*.hint))]
    Failed { messages: String, hint: Option<&'static str> },
}

impl BuildError {
    pub(crate) fn invalid(path: &Path, problem: impl Into<String>) -> Self {
        Self::Invalid { path: path.into(), problem: problem.into() }
    }
}

fn help(hint: Option<&str>) -> String {
    hint.map(|hint| format!("\nhelp: {hint}")).unwrap_or_default()
}

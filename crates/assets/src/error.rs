use std::path::{Path, PathBuf};

use slope7_files::{FileError, printable};

/// A conversion that failed. The message names the file, the cause and the fix.
#[derive(Debug, thiserror::Error)]
#[error("{}", printable(.message))]
pub struct Error {
    /// The file at fault, which for a map may be one of its tilesets or pictures.
    pub path: PathBuf,
    message: String,
}

impl Error {
    pub(crate) fn invalid(path: &Path, problem: impl std::fmt::Display) -> Self {
        Self { path: path.into(), message: format!("{}: {problem}", path.display()) }
    }

    pub(crate) fn file(path: &Path, cause: FileError) -> Self {
        Self { path: path.into(), message: cause.to_string() }
    }

    /// Says which map needed the file.
    pub(crate) fn needed_by(self, map: &Path) -> Self {
        Self { message: format!("{} (needed by {})", self.message, map.display()), ..self }
    }
}

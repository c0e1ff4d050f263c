use std::fmt::Display;
use std::path::Path;

use slope7_files::{FileError, printable};

/// A project that could not be made or built. The message is safe to print, and holds the compiler's own.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{}", printable(.0))]
pub struct BuildError(pub(crate) String);

impl BuildError {
    pub(crate) fn at(path: &Path, problem: impl Display) -> Self {
        Self(format!("{}: {problem}", path.display()))
    }
}

impl From<FileError> for BuildError {
    fn from(cause: FileError) -> Self {
        Self(cause.to_string())
    }
}

impl From<slope7_assets::Error> for BuildError {
    fn from(cause: slope7_assets::Error) -> Self {
        Self(cause.to_string())
    }
}

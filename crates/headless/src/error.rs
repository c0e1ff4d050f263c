use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use slope7_files::FileError;
use slope7_machine::{RomError, StateError};
use slope7_project::BuildError;
use slope7_replay::ScriptError;

/// Why a job could not be done. The message names the file, the cause and the fix.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A file could not be read or written.
    #[error(transparent)]
    File(#[from] FileError),
    /// A source did not build.
    #[error(transparent)]
    Build(#[from] BuildError),
    /// The ROM that the user called `name` is refused.
    #[error("{name}: {cause}")]
    Rom { name: String, cause: RomError },
    /// A save state is refused.
    #[error("{}: {cause}", .path.display())]
    State { path: PathBuf, cause: StateError },
    /// An input script is refused.
    #[error("{}: {cause}", .path.display())]
    Script { path: PathBuf, cause: ScriptError },
    /// The record of an accepted test is damaged.
    #[error("{}: {}; mend it, or delete it and accept the test again", .path.display(), .cause.message())]
    Accepted { path: PathBuf, cause: Box<toml::de::Error> },
    /// An error that several tests of one project have in common.
    #[error(transparent)]
    Shared(#[from] Arc<Error>),
    /// A file's contents, or what was asked for, make no sense.
    #[error("{0}")]
    Invalid(String),
    /// Standard output took no more.
    #[error("cannot write to standard output: {0}")]
    Output(io::Error),
}

impl Error {
    pub(crate) fn in_file(path: &Path, problem: impl std::fmt::Display) -> Self {
        Self::Invalid(format!("{}: {problem}", path.display()))
    }

    /// Whether the reader of our output went away, which is no cause for a message.
    pub fn is_closed_pipe(&self) -> bool {
        match self {
            Self::File(error) => error.kind() == io::ErrorKind::BrokenPipe,
            Self::Output(error) => error.kind() == io::ErrorKind::BrokenPipe,
            _ => false,
        }
    }
}

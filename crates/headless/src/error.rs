use std::io;
use std::path::Path;

use slope7_files::FileError;

/// Why a job could not be done. The message names the file, the cause and the fix.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A file could not be read or written.
    #[error(transparent)]
    File(#[from] FileError),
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
            Self::Invalid(_) => false,
        }
    }
}

use std::fmt;
use std::path::{Path, PathBuf};

use slope7_files::{FileError, printable};

/// A conversion that failed. The message names the file, the cause and the fix.
#[derive(Debug, thiserror::Error)]
pub struct Error {
    /// The file at fault, which for a map may be one of its tilesets or pictures.
    pub path: PathBuf,
    /// What is wrong with it.
    pub problem: Problem,
    /// The file that names it, if the user did not.
    needed_by: Option<PathBuf>,
}

/// Why a conversion failed.
#[derive(Debug)]
pub enum Problem {
    /// The file cannot be read or written.
    File(Box<FileError>),
    /// The file is damaged, is past a limit, or does not suit the options.
    Invalid(String),
}

impl Error {
    pub(crate) fn invalid(path: &Path, problem: impl fmt::Display) -> Self {
        Self { path: path.into(), problem: Problem::Invalid(problem.to_string()), needed_by: None }
    }

    pub(crate) fn file(path: &Path, cause: FileError) -> Self {
        Self { path: path.into(), problem: Problem::File(cause.into()), needed_by: None }
    }

    pub(crate) fn needed_by(self, owner: &Path) -> Self {
        Self { needed_by: Some(owner.into()), ..self }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut message = match &self.problem {
            Problem::File(cause) => cause.to_string(),
            Problem::Invalid(problem) => format!("{}: {problem}", self.path.display()),
        };
        if let Some(owner) = &self.needed_by {
            message += &format!(" (needed by {})", owner.display());
        }
        f.write_str(&printable(&message))
    }
}

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use crate::Kind;

/// A failed read or write. The message names the file, the cause and the fix.
#[derive(Debug, thiserror::Error)]
pub enum FileError {
    /// The system refused a read.
    #[error("cannot read {}: {}", .path.display(), explain_read(.cause))]
    Read { path: PathBuf, cause: io::Error },
    /// The system refused a write.
    #[error("cannot write {}: {}", .path.display(), explain_write(.cause))]
    Write { path: PathBuf, cause: io::Error },
    /// The file is past the limit for its kind.
    #[error(
        "{} is larger than the limit of {} MiB for this kind of file; check that it is the right one",
        .path.display(), *.limit as f64 / f64::from(1 << 20)
    )]
    TooLarge { path: PathBuf, limit: u64 },
    /// A write would have replaced a file that is not earlier output of its kind.
    #[error("{} would be overwritten, but {}; choose another name, or delete it first", .path.display(), .kind.refusal())]
    Foreign { path: PathBuf, kind: Kind },
    /// A write would have replaced a [`protect`](crate::protect)ed file.
    #[error("{} would be overwritten, but the ROM or its art is made from it; choose another name", .path.display())]
    Source { path: PathBuf },
}

impl FileError {
    /// `cause` came up while reading `path`.
    pub fn reading(path: &Path, cause: io::Error) -> Self {
        Self::Read { path: path.into(), cause }
    }

    /// `cause` came up while writing `path`.
    pub fn writing(path: &Path, cause: io::Error) -> Self {
        Self::Write { path: path.into(), cause }
    }

    /// The kind of the system's error.
    pub fn kind(&self) -> ErrorKind {
        match self {
            Self::Read { cause, .. } | Self::Write { cause, .. } => cause.kind(),
            Self::TooLarge { .. } => ErrorKind::FileTooLarge,
            Self::Foreign { .. } | Self::Source { .. } => ErrorKind::AlreadyExists,
        }
    }
}

const IS_A_FOLDER: &str = "it is a folder; name a file in it";

fn explain_read(cause: &io::Error) -> String {
    match cause.kind() {
        ErrorKind::NotFound => "there is no such file; check the path".into(),
        ErrorKind::IsADirectory => IS_A_FOLDER.into(),
        ErrorKind::PermissionDenied => "permission denied; make the file readable".into(),
        _ => cause.to_string(),
    }
}

fn explain_write(cause: &io::Error) -> String {
    match cause.kind() {
        ErrorKind::NotFound => "its folder does not exist; create it first".into(),
        ErrorKind::IsADirectory => IS_A_FOLDER.into(),
        ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => {
            "the file or its folder is read-only; choose another place".into()
        }
        ErrorKind::FileTooLarge => {
            "it would pass the limit on file size; write less or choose another place".into()
        }
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => {
            "the disk is full; free some space or choose another place".into()
        }
        _ => cause.to_string(),
    }
}

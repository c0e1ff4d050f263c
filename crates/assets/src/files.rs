//! Where a conversion reads its files: on disk, or in memory.

use std::collections::HashMap;
use std::io::ErrorKind;
use std::path::{Component, Path, PathBuf};

use slope7_files::FileError;

/// Gives the bytes of the file to convert, and of the files that it names.
pub trait Files {
    /// The whole of the file at `path`, unless it has more than `limit` bytes.
    fn read(&self, path: &Path, limit: u64) -> Result<Vec<u8>, FileError>;
}

/// The computer's own files.
pub struct Disk;

impl Files for Disk {
    fn read(&self, path: &Path, limit: u64) -> Result<Vec<u8>, FileError> {
        slope7_files::read(path, limit)
    }
}

/// Files in memory, by paths that have no `.` or `..` in them.
impl Files for HashMap<PathBuf, Vec<u8>> {
    fn read(&self, path: &Path, limit: u64) -> Result<Vec<u8>, FileError> {
        match self.get(&normalized(path)) {
            None => Err(FileError::reading(path, ErrorKind::NotFound.into())),
            Some(bytes) if bytes.len() as u64 > limit => {
                Err(FileError::TooLarge { path: path.into(), limit })
            }
            Some(bytes) => Ok(bytes.clone()),
        }
    }
}

/// `path` with each `.` and `..` worked out, so that two ways to name a file compare equal.
pub(crate) fn normalized(path: &Path) -> PathBuf {
    let mut result = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if result.file_name().is_some() => _ = result.pop(),
            _ => result.push(part),
        }
    }
    result
}

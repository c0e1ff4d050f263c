//! Folders: making them, locking them, and temporary ones.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use crate::atomic::Draft;
use crate::{FileError, Kind};

const CACHE_TAG_FILE: &str = "CACHEDIR.TAG";
/// The first line is the standard one, which backup tools and `slope7 test` look for.
const CACHE_TAG: &str = "Signature: 8a477f597d28d172789f06886806bc55\n\
    # Slope7 makes the files in this folder, and replaces them.\n";

/// Makes `folder` and those above it, unless they exist.
pub fn create_folder(folder: &Path) -> Result<(), FileError> {
    fs::create_dir_all(folder).map_err(|cause| FileError::writing(folder, cause))
}

/// Makes `folder` and tags it as Slope7's own, so that [`Kind::Cache`] replaces files below it.
pub fn create_cache(folder: &Path) -> Result<(), FileError> {
    create_folder(folder)?;
    crate::update(&folder.join(CACHE_TAG_FILE), Kind::New, CACHE_TAG.as_bytes())
}

pub(crate) fn is_in_cache(file: &Path) -> bool {
    let is_tagged = |folder: &Path| {
        crate::read_text(&folder.join(CACHE_TAG_FILE), 1 << 10)
            .is_ok_and(|tag| tag.lines().eq(CACHE_TAG.lines()))
    };
    // Resolved, since a link in a cache may lead to the user's own file.
    file.canonicalize().is_ok_and(|file| file.ancestors().skip(1).any(is_tagged))
}

/// Whether files can be made in `folder`, or, if it does not exist, in the nearest one above it.
pub fn is_writable(folder: &Path) -> bool {
    let Some(existing) = folder.ancestors().find(|folder| folder.exists()) else { return false };
    // The administrator could write anyway, but the mark says not to. On Windows it means nothing.
    let is_marked = cfg!(unix) && existing.metadata().is_ok_and(|found| found.permissions().readonly());
    !is_marked && Draft::create(existing, |path| File::create_new(path)).is_ok()
}

/// `path` with `.suffix` added, and a number too if that is taken.
pub fn unused_name(path: &Path, suffix: &str) -> PathBuf {
    let numbers = [String::new()].into_iter().chain((2..).map(|number: u64| number.to_string()));
    let mut names = numbers.map(|number| path.with_added_extension(format!("{suffix}{number}")));
    names.find(|name| name.symlink_metadata().is_err()).expect("the numbers do not end")
}

/// Keeps other processes and threads that lock the same folder waiting, until it is dropped.
pub struct FolderLock {
    _file: Option<File>,
}

impl FolderLock {
    /// Waits for the lock on `folder`, which must exist. Where the file system has no locks, it does not wait.
    pub fn acquire(folder: &Path) -> Self {
        Self { _file: Self::open(folder).ok().filter(|file| file.lock().is_ok()) }
    }

    #[cfg(unix)]
    fn open(folder: &Path) -> std::io::Result<File> {
        File::open(folder.join("."))
    }

    /// Windows cannot lock a folder, so a temporary file that is named after it stands in.
    #[cfg(not(unix))]
    fn open(folder: &Path) -> std::io::Result<File> {
        let name = crc32fast::hash(folder.join(".").canonicalize()?.as_os_str().as_encoded_bytes());
        File::create(std::env::temp_dir().join(format!("slope7-{name:08x}.lock")))
    }
}

/// A temporary folder. It is removed when dropped, and by [`discard_unfinished`](crate::discard_unfinished).
pub struct Scratch(Draft);

impl Scratch {
    /// Makes one among the system's temporary files.
    pub fn new() -> Result<Self, FileError> {
        let parent = std::env::temp_dir();
        Self::inside(&std::path::absolute(&parent).unwrap_or(parent))
    }

    /// Makes a hidden one in `parent`.
    pub fn inside(parent: &Path) -> Result<Self, FileError> {
        let made = Draft::create(parent, |path| fs::create_dir(path));
        made.map(|((), draft)| Self(draft)).map_err(|cause| FileError::writing(parent, cause))
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.0.path
    }

    /// Moves what it holds into `folder`, which is made if need be. What `folder` already has stays as
    /// it is. Ctrl-C waits until all is moved.
    pub fn move_into(self, folder: &Path) -> Result<(), FileError> {
        let _uninterrupted = crate::atomic::drafts();
        move_missing(self.path(), folder).map_err(|cause| FileError::writing(folder, cause))
    }
}

fn move_missing(from: &Path, to: &Path) -> std::io::Result<()> {
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)? {
        let name = entry?.file_name();
        let (from, to): (PathBuf, PathBuf) = (from.join(&name), to.join(&name));
        match to.symlink_metadata() {
            Err(error) if error.kind() == ErrorKind::NotFound => fs::rename(from, to)?,
            Ok(old) if old.is_dir() && from.is_dir() => move_missing(&from, &to)?,
            other => _ = other?,
        }
    }
    Ok(())
}

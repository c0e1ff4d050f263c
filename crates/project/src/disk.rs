//! The file chores that building needs.

use std::io::Read;
use std::path::{Path, PathBuf};

use slope7_files::{Checksum, FileError, Kind};
use slope7_regs::memory;

use crate::{BuildError, manifest};

/// The most that is read of a source file or a built program: all of ROM, with debug information.
pub const MAX_FILE_BYTES: u64 = 16 * memory::ROM.size as u64;

/// Writes a file, and the folders that it needs.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), BuildError> {
    let kind = read(path).map_or(Kind::New, |old| Kind::Replacing(Checksum::of(&old)));
    Ok(slope7_files::update(path, kind, bytes)?)
}

/// Writes a file unless it already holds `bytes`, so that cargo sees no change.
pub fn update(path: &Path, bytes: &[u8]) -> Result<(), BuildError> {
    if read(path).is_ok_and(|old| old == bytes) { Ok(()) } else { write(path, bytes) }
}

pub fn read(path: &Path) -> Result<Vec<u8>, BuildError> {
    Ok(slope7_files::read(path, MAX_FILE_BYTES)?)
}

/// Changes if any of the files does.
pub fn checksum<'a>(files: impl IntoIterator<Item = &'a PathBuf>) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    files.into_iter().for_each(|file| hasher.update(&read(file).unwrap_or_default()));
    hasher.finalize()
}

/// Refuses to put a built program in the place of anything but another.
pub fn check_replaceable(path: &Path) -> Result<(), BuildError> {
    let mut start = Vec::new();
    if path.is_file() {
        let read = std::fs::File::open(path).and_then(|file| file.take(4).read_to_end(&mut start));
        read.map_err(|cause| FileError::reading(path, cause))?;
    }
    match start.as_slice() {
        b"" | b"\x7FELF" => Ok(()),
        _ => Err(BuildError::at(path, "would be overwritten, but it is no ELF file; choose another `--out`")),
    }
}

/// A folder that is removed when dropped.
pub fn scratch() -> Result<tempfile::TempDir, BuildError> {
    let folder = tempfile::Builder::new().prefix("slope7-").tempdir();
    Ok(folder.map_err(|cause| FileError::writing(&std::env::temp_dir(), cause))?)
}

/// `path` from the root, as a tool that runs in another folder needs it.
pub fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.into())
}

/// The extension in lower case.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

/// The files with one of `extensions`, down to `depth` folders below `folder`, in order. Hidden files,
/// such as editors' drafts, and build output are passed over.
pub fn files_under(folder: &Path, depth: usize, extensions: &[&str]) -> Vec<PathBuf> {
    let is_wanted = |entry: &walkdir::DirEntry| {
        let name = entry.file_name().to_string_lossy();
        let is_output =
            (name == "target" || name == "build") && entry.path().with_file_name(manifest::FILE).exists();
        entry.depth() == 0 || !(name.starts_with('.') || is_output)
    };
    let entries = walkdir::WalkDir::new(folder).max_depth(depth).follow_links(true).sort_by_file_name();
    let files =
        entries.into_iter().filter_entry(is_wanted).flatten().filter(|entry| entry.file_type().is_file());
    files
        .map(walkdir::DirEntry::into_path)
        .filter(|file| extensions.contains(&extension(file).as_str()))
        .collect()
}

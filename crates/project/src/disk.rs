//! The file chores that building needs.

use std::path::{Path, PathBuf};

use slope7_files::FileError;
use slope7_regs::memory;

use crate::BuildError;

/// The most that is read of a source file or a built program: all of ROM, with debug information.
pub const MAX_FILE_BYTES: u64 = 16 * memory::ROM.size as u64;

pub fn read(path: &Path) -> Result<Vec<u8>, FileError> {
    slope7_files::read(path, MAX_FILE_BYTES)
}

/// Changes if any of the files does.
pub fn checksum<'a>(files: impl IntoIterator<Item = &'a PathBuf>) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    for bytes in files.into_iter().map(|file| read(file).ok()) {
        hasher.update(&bytes.as_ref().map_or(usize::MAX, Vec::len).to_le_bytes());
        hasher.update(&bytes.unwrap_or_default());
    }
    hasher.finalize()
}

/// Makes the folder `name` in the user's cache, for building `source`.
pub fn user_cache(name: &str, source: &Path) -> Result<PathBuf, BuildError> {
    let missing = || BuildError::invalid(source, "there is no cache folder to build it in; set HOME");
    let folder = dirs::cache_dir().ok_or_else(missing)?.join("slope7").join(name);
    slope7_files::create_cache(&folder)?;
    Ok(folder)
}

/// A name that stands for the file or folder at `path`, and suits a folder and a Cargo package.
pub fn unique_name(path: &Path) -> String {
    let stem = slope7_assets::identifier(&path.file_stem().unwrap_or_default().to_string_lossy());
    format!("{stem:.32}_{:08x}", crc32fast::hash(path.as_os_str().as_encoded_bytes()))
}

/// `path` from the root, as a tool that runs in another folder needs it.
pub fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.into())
}

/// The extension in lower case.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    extensions.contains(&extension(path).as_str())
}

/// The files down to `depth` folders below `folder`, in order, and what could not be read. Hidden
/// files, such as editors' drafts, and build output are passed over.
pub fn walk(folder: &Path, depth: usize) -> impl Iterator<Item = Result<PathBuf, FileError>> {
    let is_wanted = |entry: &walkdir::DirEntry| {
        entry.depth() == 0 || !(is_hidden(entry.path()) || crate::is_output_folder(entry.path()))
    };
    let entries = walkdir::WalkDir::new(folder).max_depth(depth).follow_links(true).sort_by_file_name();
    entries.into_iter().filter_entry(is_wanted).filter_map(|entry| match entry {
        Ok(entry) => entry.file_type().is_file().then(|| Ok(entry.into_path())),
        Err(error) => {
            let path = error.path()?.to_owned();
            let cause = error.into_io_error().filter(|_| !is_hidden(&path))?;
            Some(Err(FileError::reading(&path, cause)))
        }
    })
}

fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

/// The files that [`walk`] can read, and that have one of `extensions`.
pub fn files_under(folder: &Path, depth: usize, extensions: &[&str]) -> Vec<PathBuf> {
    walk(folder, depth).flatten().filter(|file| has_extension(file, extensions)).collect()
}

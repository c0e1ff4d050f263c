//! Finds the ROMs to test.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use slope7_files::FileError;
use slope7_roms::Kind;
use walkdir::{DirEntry, WalkDir};

use super::case::Case;
use crate::{Error, Source};

/// The cases under `paths`, each once, or else the built-in tests.
pub fn cases(paths: &[PathBuf]) -> Result<Vec<Case>, Error> {
    let mut sources = Vec::new();
    if paths.is_empty() {
        sources.extend(slope7_roms::ALL.iter().filter(|rom| rom.kind == Kind::Test).map(Source::BuiltIn));
    }
    for path in paths {
        match Source::find(path)? {
            Source::Path(folder) if folder.is_dir() && !slope7_project::is_buildable(&folder) => {
                sources.extend(elf_files(&folder)?.into_iter().map(Source::Path));
            }
            source => sources.push(source),
        }
    }
    let mut seen = HashSet::new();
    sources.retain(|source| source.path().is_none_or(|path| seen.insert(path.to_owned())));
    Ok(sources.into_iter().map(|source| Case { source }).collect())
}

fn elf_files(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let mut files = Vec::new();
    for entry in
        WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_users_own)
    {
        match entry {
            Ok(entry) if entry.file_type().is_file() && is_elf(entry.path()) => files.push(entry.into_path()),
            Ok(_) => {}
            Err(error) if error.loop_ancestor().is_some() => {}
            Err(error) => {
                let path = error.path().unwrap_or(folder).to_owned();
                // A dangling link to something else hides no test.
                if path.exists() || is_elf(&path) {
                    return Err(FileError::reading(&path, error.into()).into());
                }
            }
        }
    }
    if files.is_empty() {
        return Err(Error::in_file(
            folder,
            "no .elf file is in this folder or below it; name ROMs or their folder",
        ));
    }
    Ok(files)
}

fn is_elf(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("elf"))
}

/// Leaves out hidden files, such as the `._NAME.elf` that macOS adds, and build tools' caches.
fn is_users_own(entry: &DirEntry) -> bool {
    let hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
    entry.depth() == 0
        || !(hidden || entry.file_type().is_dir() && entry.path().join("CACHEDIR.TAG").exists())
}

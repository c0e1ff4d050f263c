//! Screenshots, save states and recordings. Each gets a name that no file has yet.

use std::path::{Path, PathBuf};

use slope7_files::{FileError, Kind};

pub const STATE_EXTENSION: &str = "state";

/// Writes `STEM.EXTENSION` in `folder`, or `STEM-2.EXTENSION` and so on.
pub fn save_new(folder: &Path, stem: &str, extension: &str, bytes: &[u8]) -> Result<PathBuf, FileError> {
    // Another window may be choosing a name in the same folder.
    let _lock = slope7_files::FolderLock::acquire(folder);
    let suffixes = std::iter::once(String::new()).chain((2u64..).map(|number| format!("-{number}")));
    let mut names = suffixes.map(|suffix| folder.join(format!("{stem}{suffix}.{extension}")));
    let path =
        names.find(|path| path.symlink_metadata().is_err()).expect("a folder holds only so many files");
    slope7_files::save(&path, Kind::New, bytes).map(|()| path)
}

/// The state in `folder` that was saved last for a ROM called `name`.
pub fn latest_state(folder: &Path, name: &str) -> Option<PathBuf> {
    let is_own = |path: &PathBuf| {
        let numbers = path.file_stem().and_then(|stem| stem.to_str()?.strip_prefix(name)?.strip_prefix('-'));
        is_state(path)
            && numbers.is_some_and(|numbers| numbers.split('-').all(|it| it.parse::<u64>().is_ok()))
    };
    let paths = folder.read_dir().ok()?.filter_map(|entry| Some(entry.ok()?.path()));
    paths.filter(is_own).max_by_key(|path| path.metadata().and_then(|file| file.modified()).ok())
}

pub fn is_state(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(STATE_EXTENSION))
}

#[test]
fn no_file_is_replaced_and_only_a_roms_own_states_are_found() {
    let folder = tempfile::tempdir().unwrap();
    let save = |stem, extension| save_new(folder.path(), stem, extension, b"x").unwrap();
    for expected in ["a.b-7.png", "a.b-7-2.png", "a.b-7-3.png"] {
        assert_eq!(save("a.b-7", "png"), folder.path().join(expected));
    }
    let own = save("a.b-7", "state");
    save("a.b-two-9", "state");
    assert_eq!(latest_state(folder.path(), "a.b"), Some(own));
    assert_eq!(latest_state(folder.path(), "a"), None);
}

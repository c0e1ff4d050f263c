use std::path::{Path, PathBuf};

use slope7_headless::Error;
use slope7_headless::picture::Picture;

use crate::player::Player;

/// Saves the picture in the current folder, under a name that no file has yet.
pub fn save(player: &Player) -> Result<PathBuf, Error> {
    let path = unused_name(Path::new(""), &format!("{}-{}", player.source().name(), player.frames()), "png");
    Picture::from_screen(player.picture()).write(&path)?;
    Ok(std::path::absolute(&path).unwrap_or(path))
}

fn unused_name(folder: &Path, stem: &str, extension: &str) -> PathBuf {
    let suffixes = std::iter::once(String::new()).chain((2u64..).map(|number| format!("-{number}")));
    let mut names = suffixes.map(|suffix| folder.join(format!("{stem}{suffix}.{extension}")));
    names.find(|path| path.symlink_metadata().is_err()).expect("a folder holds only so many files")
}

#[test]
fn a_screenshot_replaces_no_file() {
    let folder = tempfile::tempdir().unwrap();
    for expected in ["a.b.png", "a.b-2.png", "a.b-3.png"] {
        let path = unused_name(folder.path(), "a.b", "png");
        assert_eq!(path, folder.path().join(expected));
        std::fs::write(path, "").unwrap();
    }
}

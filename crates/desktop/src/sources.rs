//! Finding a ROM's source files on disk.

use std::path::PathBuf;
use std::sync::Arc;

use slope7_viewer::SourceLookup;

const MAX_SOURCE_BYTES: u64 = 8 << 20;

/// Looks for a file where it was compiled, and then for ever shorter tails of that path in `folder`.
pub fn on_disk(folder: PathBuf) -> SourceLookup {
    Arc::new(move |file| {
        let tails = std::iter::once(file).chain(file.match_indices('/').map(|(slash, _)| &file[slash + 1..]));
        let places = std::iter::once(file.into()).chain(tails.map(|tail| folder.join(tail)));
        // A ROM may name a pipe or a device, which would never end.
        places
            .filter(|path| path.is_file())
            .find_map(|path| slope7_files::read_text(&path, MAX_SOURCE_BYTES).ok())
    })
}

#[test]
fn a_file_that_has_moved_with_its_rom_is_found() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("src")).unwrap();
    std::fs::write(folder.path().join("src/main.c"), "int main;").unwrap();
    let lookup = on_disk(folder.path().into());
    assert_eq!(lookup("/another/machine/game/src/main.c").as_deref(), Some("int main;"));
    assert_eq!(lookup("/another/machine/game/src"), None);
}

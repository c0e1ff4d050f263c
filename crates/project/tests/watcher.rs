//! The watcher, on the programs that need no compiler: ELF files and maps.

use std::fs;
use std::path::Path;
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Duration;

use slope7_assets::Picture;
use slope7_project::{BuildError, Built, Watcher, build};

type Results = Receiver<Result<Built, BuildError>>;

/// Only bounds a test that would otherwise hang.
const PATIENCE: Duration = Duration::from_secs(60);

fn watch(path: &Path) -> (Watcher, Results) {
    let (sender, results) = channel();
    (Watcher::new(path, move |result| _ = sender.send(result)), results)
}

/// Waits for a build that gave `elf`.
fn expect(results: &Results, elf: &[u8]) {
    while !results.recv_timeout(PATIENCE).unwrap().is_ok_and(|built| built.elf == elf) {}
}

fn expect_failure(results: &Results, words: &str) {
    while !results.recv_timeout(PATIENCE).unwrap().is_err_and(|error| error.to_string().contains(words)) {}
}

#[test]
fn a_file_is_followed_through_renames_and_a_replaced_folder() {
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path().join("my 絵");
    let (rom, draft) = (folder.join("rom.elf"), folder.join("draft"));
    fs::create_dir(&folder).unwrap();
    fs::write(&rom, "1").unwrap();
    let (watcher, results) = watch(&rom);
    expect(&results, b"1");

    fs::write(&draft, "22").unwrap();
    fs::rename(&draft, &rom).unwrap();
    expect(&results, b"22");
    fs::remove_dir_all(&folder).unwrap();
    expect_failure(&results, "rom.elf");
    fs::create_dir(&folder).unwrap();
    fs::write(&rom, "333").unwrap();
    expect(&results, b"333");

    drop(watcher);
    assert_eq!(results.recv_timeout(PATIENCE).unwrap_err(), RecvTimeoutError::Disconnected);
}

#[test]
fn a_maps_picture_is_watched_even_while_missing_or_half_written() {
    let folder = tempfile::tempdir().unwrap();
    let (map, tiles) = (folder.path().join("map.tmj"), folder.path().join("tiles.png"));
    let text = r#"{"width": 1, "height": 1, "tilewidth": 8, "tileheight": 8,
        "tilesets": [{"firstgid": 1, "tilewidth": 8, "tileheight": 8, "image": "tiles.png"}],
        "layers": [{"type": "tilelayer", "width": 1, "height": 1, "data": [1]}]}"#;
    fs::write(&map, text).unwrap();
    let (_watcher, results) = watch(&map);
    expect_failure(&results, "tiles.png");

    for shade in [80, 240] {
        let mut picture = Picture::new(8, 8);
        picture.pixels.fill([shade, 0, 0, 255]);
        let file = picture.to_png(None);
        fs::write(&tiles, &file[..50]).unwrap();
        expect_failure(&results, "cut off");
        fs::write(&tiles, file).unwrap();
        expect(&results, &build(&map).unwrap().elf);
    }
}

#[test]
fn a_project_does_not_rebuild_for_its_own_output() {
    let folder = tempfile::tempdir().unwrap();
    slope7_project::new(folder.path(), slope7_project::Language::C).unwrap();
    // With no source, each build converts the art and then fails, whatever is installed.
    fs::remove_file(folder.path().join("src/main.c")).unwrap();
    let (_watcher, results) = watch(folder.path());
    expect_failure(&results, "no .c");

    fs::write(folder.path().join("art/floor.png"), Picture::new(9, 9).to_png(None)).unwrap();
    let header = folder.path().join("build/art/floor.h");
    while !fs::read_to_string(&header).unwrap().contains("FLOOR_WIDTH 9 ") {
        expect_failure(&results, "");
    }
    for unrelated in ["shot.png", "src/.main.c.swp", "src/main.c~"] {
        fs::write(folder.path().join(unrelated), "x").unwrap();
    }
    assert_eq!(results.recv_timeout(Duration::from_millis(700)).unwrap_err(), RecvTimeoutError::Timeout);
}

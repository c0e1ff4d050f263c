//! The rule about what a write may replace.

use std::fs;
use std::path::Path;

use slope7_files::{AtomicFile, FileError, Kind, Scratch, create_cache, edit, protect, remove, save};

fn png(size: (u32, u32), level: u8, filter: png::Filter, comment: bool) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, size.0, size.1);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_filter(filter);
    if comment {
        encoder.add_text_chunk("Software".into(), "an editor".into()).unwrap();
    }
    encoder.write_header().unwrap().write_image_data(&vec![level; (3 * size.0 * size.1) as usize]).unwrap();
    bytes
}

#[test]
fn each_kind_replaces_its_own_files_and_no_others() {
    use png::Filter::{NoFilter, Sub};
    let gif = b"GIF89a\0\x01\xE0\0\x80\0\0\0\0\0\0\0\0\x21\xFF\x0BNETSCAPE2.0\x03\x01\0\0\0";
    let own: [(Kind, Vec<u8>); _] = [
        (Kind::Rom, b"\x7FELF\x01".into()),
        (Kind::State, b"SLOPE7ST\x01".into()),
        (Kind::Recording, b"# Slope7 input: a frame\nversion 1\n3 up\n".into()),
        (Kind::Picture, png((256, 224), 0x84, NoFilter, false)),
        (Kind::Picture, png((768, 672), 0x80, NoFilter, false)),
        (Kind::Gif, gif.into()),
        (Kind::Report, br#"{"cycles": 1, "stop": "exit", "exit_code": 0}"#.into()),
        (Kind::JUnit, br#"<?xml version="1.0"?><testsuites name="slope7">"#.into()),
        (Kind::Trace, b"   173    0:000:043 cpu   CPU writes\n".into()),
        (Kind::Trace, b"{\"cycle\":173}\n".into()),
        (Kind::Trace, b"$version Slope7 0.1.0 $end\n".into()),
        (Kind::Profile, b"main 3\nmain;update 1234\n".into()),
        (Kind::WebPage, br#"<html><meta name="generator" content="Slope7 0.2.0">"#.into()),
    ];
    let users: [Vec<u8>; _] = [
        b"int main(void) { return 0; }\n".into(),
        b"10 up\n".into(),
        b"# Slope7 input: a frame\n3 up\n9 expect score == 1\n".into(),
        br#"{"name": "package"}"#.into(),
        br#"<?xml version="1.0"?><map/>"#.into(),
        b"GIF89a\0\x01\xE0\0\xF7\0\0".into(),
        b"\x89PNG\r\n\x1A\n\xFF\xFF\xFF\xFFIHDR".into(),
        png((256, 224), 0x80, NoFilter, false),
        png((256, 224), 0x84, Sub, false),
        png((256, 224), 0x84, NoFilter, true),
        png((256, 256), 0x84, NoFilter, false),
    ];
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("file");
    let files =
        own.iter().map(|(kind, bytes)| (Some(*kind), bytes)).chain(users.iter().map(|bytes| (None, bytes)));
    for (old_kind, old) in files {
        for kind in own.iter().map(|own| own.0).chain([Kind::New, Kind::Cache]) {
            fs::write(&path, old).unwrap();
            let is_allowed = old_kind == Some(kind);
            assert_eq!(save(&path, kind, b"new").is_ok(), is_allowed, "{kind:?} over {}", old.escape_ascii());
            assert_eq!(fs::read(&path).unwrap() == *old, !is_allowed);
            fs::write(&path, old).unwrap();
            assert_eq!(remove(&path, kind).is_ok(), is_allowed);
            assert_eq!(path.exists(), !is_allowed);
        }
    }
}

#[test]
fn a_source_is_kept_whatever_its_kind_and_path() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("sub")).unwrap();
    let path = folder.path().join("data.elf");
    fs::write(&path, b"\x7FELF").unwrap();
    protect([folder.path().join("sub/../data.elf")]);
    assert!(matches!(save(&path, Kind::Rom, b""), Err(FileError::Source { .. })));
}

#[test]
fn a_file_that_is_saved_during_a_run_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run.json");
    let report = AtomicFile::holding(&path, Kind::Report, b"{}").unwrap();
    fs::write(&path, "mine").unwrap();
    assert!(matches!(report.commit(), Err(FileError::Foreign { .. })));
    assert_eq!((fs::read(&path).unwrap(), fs::read_dir(&folder).unwrap().count()), (b"mine".into(), 1));
}

#[test]
fn files_in_a_cache_are_replaced() {
    let folder = tempfile::tempdir().unwrap();
    create_cache(folder.path()).unwrap();
    for text in [b"1", b"2"] {
        slope7_files::update(&folder.path().join("a/b"), Kind::Cache, text).unwrap();
        assert_eq!(fs::read(folder.path().join("a/b")).unwrap(), text);
    }
}

#[test]
fn edits_side_by_side_lose_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("new/settings");
    let add_one = || edit(&path, 1000, |old| Ok::<_, FileError>(format!("{}x", old.unwrap_or_default())));
    std::thread::scope(|scope| {
        (0..8).for_each(|_| _ = scope.spawn(|| (0..10).for_each(|_| add_one().unwrap())))
    });
    assert_eq!(fs::read(&path).unwrap().len(), 80);
}

#[test]
fn a_scratch_folder_moves_in_beside_what_is_there() {
    let folder = tempfile::tempdir().unwrap();
    let scratch = Scratch::inside(folder.path()).unwrap();
    for (root, file, text) in [
        (scratch.path(), "a/old", "ours"),
        (scratch.path(), "a/new", "ours"),
        (folder.path(), "a/old", "mine"),
    ] {
        slope7_files::update(&root.join(file), Kind::New, text.as_bytes()).unwrap();
    }
    scratch.move_into(folder.path()).unwrap();
    assert_eq!(
        ["a/old", "a/new"].map(|file| fs::read_to_string(folder.path().join(file)).unwrap()),
        ["mine", "ours"]
    );
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

/// Gathers the product's source files below `folder`, without their tests.
fn product_code(folder: &Path, found: &mut Vec<(String, String)>) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.file_stem().is_some_and(|stem| stem == "tests") {
            continue;
        } else if path.is_dir() {
            product_code(&path, found);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let text = fs::read_to_string(&path).unwrap();
            let tests =
                ["#[cfg(test)]\nmod tests {", "#[test]"].iter().filter_map(|start| text.find(start)).min();
            found.push((path.display().to_string(), text[..tests.unwrap_or(text.len())].into()));
        }
    }
}

#[test]
fn no_other_crate_writes_files_by_itself() {
    const WRITERS: [&str; 8] = [
        "fs::write",
        "fs::copy",
        "fs::rename",
        "remove_file",
        "remove_dir",
        "File::create(",
        "File::options",
        "OpenOptions",
    ];
    let mut files = Vec::new();
    for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("..")).unwrap() {
        let source = entry.unwrap().path().join("src");
        if source.is_dir() && !source.ends_with("files/src") {
            product_code(&source, &mut files);
        }
    }
    assert!(files.len() > 100);
    for (name, code) in files {
        let writer = WRITERS.iter().find(|writer| code.replace("AtomicFile::create", "").contains(**writer));
        assert_eq!(writer, None, "{name} must write through slope7_files");
    }
}

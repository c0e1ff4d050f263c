//! Conversions of small files that each test makes itself.

mod aseprite;
mod formats;
mod hostile;
mod indexed;
mod levels;
mod machine;
mod map_data;
mod maps;
mod output;
mod pictures;
mod sheets;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use slope7_assets::{Converted, Error, Options, Picture, convert, convert_from};

type Rgba = [u8; 4];
const CLEAR: Rgba = [0; 4];

/// A 15-bit colour as the machine shows it.
fn shade(color: usize) -> Rgba {
    let channel = |shift: usize| (color >> shift & 31) as u8;
    let [red, green, blue] = [0, 5, 10].map(|shift| channel(shift) << 3 | channel(shift) >> 2);
    [red, green, blue, 255]
}

fn paint(width: usize, height: usize, mut pixel: impl FnMut(usize, usize) -> Rgba) -> Picture {
    let mut picture = Picture::new(width, height);
    picture.pixels = (0..width * height).map(|at| pixel(at % width, at / width)).collect();
    picture
}

/// Random pixels of `colors` colours.
fn noise(width: usize, height: usize, colors: usize) -> Picture {
    let mut random = fastrand::Rng::with_seed(7);
    paint(width, height, |_, _| shade(random.usize(..colors) * 29 + 1))
}

/// Options as a project file gives them, in JSON.
fn options(json: &str) -> Options {
    serde_json::from_str(json).unwrap()
}

struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::Builder::new().prefix("my art 絵 ").tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn put(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, bytes).unwrap();
        path
    }
}

fn convert_picture(picture: &Picture, json: &str) -> Converted {
    convert_bytes(&picture.to_png(None), json)
}

/// Converts the first of `files`, all in memory.
fn in_memory(files: &[(&str, &[u8])], json: &str) -> Result<Converted, Error> {
    let all: HashMap<PathBuf, Vec<u8>> =
        files.iter().map(|&(name, bytes)| (name.into(), bytes.into())).collect();
    convert_from(&all, files[0].0.as_ref(), &options(json))
}

fn convert_bytes(bytes: &[u8], json: &str) -> Converted {
    in_memory(&[("picture", bytes)], json).unwrap()
}

fn refusal(path: &Path) -> String {
    convert(path, &Options::default()).unwrap_err().to_string()
}

#[track_caller]
fn assert_shows(art: &Converted, expected: &Picture) {
    let preview = art.preview();
    assert_eq!((preview.width, preview.height), (expected.width, expected.height));
    let wrong = preview.pixels.iter().zip(&expected.pixels).position(|(shown, wanted)| shown != wanted);
    assert_eq!(wrong.map(|at| (at % preview.width, at / preview.width, preview.pixels[at])), None, "{art}");
}

#[track_caller]
fn assert_noted(art: &Converted, words: &str) {
    assert!(art.notes.iter().any(|note| note.contains(words)), "no {words:?} in {:?}", art.notes);
}

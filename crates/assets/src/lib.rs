//! Turns pictures and Tiled maps into the machine's palettes, tiles, maps, bitmaps and sprites.
//!
//! ```no_run
//! use slope7_assets::{Options, convert};
//!
//! let art = convert("track.tmx".as_ref(), &Options::default())?;
//! art.notes.iter().for_each(|note| eprintln!("{note}"));
//! art.write("art".as_ref(), "track")?; // art/track.rs, track.h, track.inc and the raw data
//! # Ok::<(), slope7_assets::Error>(())
//! ```
//!
//! [`convert_from`] and [`Converted::files`] do the same in memory.

mod animation;
mod blocks;
mod color;
mod converted;
mod error;
mod files;
mod fit;
mod formats;
mod layers;
pub mod limits;
pub mod map_data;
mod merge;
mod options;
mod output;
mod palettes;
mod picture;
mod preview;
mod source;
mod sprites;
mod tiled;
mod tiles;
mod transparency;

use std::path::Path;

pub use animation::{Animation, Direction, Sequence, Tag};
pub use converted::{Converted, Layout, TileAnimation};
pub use error::{Error, Problem};
pub use files::{Disk, Files};
pub use options::{Depth, Form, FrameSize, Options, Transparent};
pub use output::{check_preview_path, identifier, remove_other_art};
pub use picture::Picture;

/// The extensions of Tiled maps.
pub const MAP_EXTENSIONS: &[&str] = &["tmx", "tmj"];
/// The extensions of pictures.
pub const PICTURE_EXTENSIONS: &[&str] = &["png", "aseprite", "ase", "gif", "bmp", "jpg", "jpeg", "apng"];
/// The extensions that Tiled also offers for maps, and that other kinds of files have too.
pub const SHARED_EXTENSIONS: &[&str] = &["json", "xml"];

/// Whether `path` is named like a picture or a Tiled map.
pub fn is_art(path: &Path) -> bool {
    has_extension(path, &[MAP_EXTENSIONS, PICTURE_EXTENSIONS, SHARED_EXTENSIONS].concat())
}

/// Converts the picture or map at `path`.
pub fn convert(path: &Path, options: &Options) -> Result<Converted, Error> {
    convert_from(&Disk, path, options)
}

/// Converts the picture or map at `path` among `files`, and touches nothing else.
pub fn convert_from(files: &dyn Files, path: &Path, options: &Options) -> Result<Converted, Error> {
    let source = source::Source::load(files, path, options)?;
    fit::convert(source, options).map_err(|problem| Error::invalid(path, problem))
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|found| extensions.iter().any(|wanted| found.eq_ignore_ascii_case(wanted)))
}

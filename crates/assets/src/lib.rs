//! Turns PNG pictures and Tiled maps into the machine's palettes, tiles, maps, bitmaps and sprites.
//!
//! ```no_run
//! use slope7_assets::{Options, convert};
//!
//! let art = convert("track.tmx".as_ref(), &Options::default())?;
//! art.notes.iter().for_each(|note| eprintln!("{note}"));
//! art.write("art".as_ref(), "track")?; // art/track.rs, track.h, track.inc and the raw data
//! # Ok::<(), slope7_assets::Error>(())
//! ```

mod blocks;
mod color;
mod converted;
mod error;
mod fit;
mod layers;
pub mod limits;
mod merge;
mod options;
mod output;
mod packing;
mod palettes;
mod picture;
mod reduce;
mod sprites;
mod tiled;

use std::path::Path;

pub use converted::{Converted, Layout};
pub use error::Error;
pub use options::{Depth, Form, FrameSize, Options};
pub use output::{check_preview_path, identifier, remove_other_art};
pub use picture::Picture;

/// Whether `path` is named like a PNG picture or a Tiled map.
pub fn is_art(path: &Path) -> bool {
    has_extension(path, &["png", "tmx", "tmj"])
}

/// Converts the picture or map at `path`.
pub fn convert(path: &Path, options: &Options) -> Result<Converted, Error> {
    let source = if has_extension(path, &["tmx", "tmj", "json", "xml", "tsx", "tsj"]) {
        tiled::load(path, &options.layers)?
    } else if options.layers.is_empty() {
        let picture = Picture::load(path)?;
        Source { picture, is_map: false, background: None, notes: Vec::new(), files: vec![path.into()] }
    } else {
        return Err(Error::invalid(path, "only a Tiled map has layers to choose from; leave `layer` out"));
    };
    fit::convert(source, options).map_err(|problem| Error::invalid(path, problem))
}

/// What a file shows, before the machine's limits apply.
struct Source {
    picture: Picture,
    /// A map's coordinates matter to its program, so it is scaled only as a last resort.
    is_map: bool,
    background: Option<u16>,
    notes: Vec<String>,
    files: Vec<std::path::PathBuf>,
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|found| extensions.iter().any(|wanted| found.eq_ignore_ascii_case(wanted)))
}

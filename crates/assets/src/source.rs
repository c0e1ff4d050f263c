//! What a file shows, before the machine's limits apply.

use std::path::{Path, PathBuf};

use crate::color::Rgba;
use crate::formats::{self, Decoded, Request};
use crate::map_data::MapData;
use crate::palettes::shared;
use crate::{Error, Files, MAP_EXTENSIONS, Options, Picture, SHARED_EXTENSIONS, has_extension, limits};
use crate::{tiled, transparency};

pub struct Source {
    /// A picture's frames, or the blocks that `grid` arranges.
    pub image: Decoded,
    pub grid: Option<BlockGrid>,
    pub map_data: Option<MapData>,
    pub background: Option<u16>,
    /// The palette that the options name.
    pub shared_palette: Option<Vec<Rgba>>,
    pub files: Vec<PathBuf>,
}

/// A drawn map, which may be too large to hold as one picture, as a grid of square blocks. The
/// different blocks lie one below the other in a picture of their own.
pub struct BlockGrid {
    /// In pixels.
    pub width: usize,
    pub height: usize,
    /// A block's side in pixels: a multiple of 8, up to 64.
    pub side: usize,
    /// The block at each place, row by row.
    pub cells: Vec<u32>,
    pub blocks: Vec<Block>,
    /// Whether no pixel inside the map is transparent.
    pub is_opaque: bool,
}

pub struct Block {
    /// Its first row in the picture of blocks. Any further frames follow below.
    pub top: usize,
    /// The milliseconds of each frame; empty if it is not animated.
    pub durations: Vec<u32>,
}

impl Source {
    pub fn load(files: &dyn Files, path: &Path, options: &Options) -> Result<Self, Error> {
        let mut source =
            if has_extension(path, &[MAP_EXTENSIONS, SHARED_EXTENSIONS, &["tsx", "tsj"]].concat()) {
                tiled::load(files, path, options)?
            } else {
                let request = Request { still: options.still, layers: &options.layers, ..Request::STILL };
                let mut image = formats::read(files, path, &request)?;
                if !transparency::apply_key(&mut image, options.transparent) {
                    image.notes.extend(transparency::unused_key_note(options.transparent));
                }
                let files = vec![path.into()];
                Self { image, grid: None, map_data: None, background: None, shared_palette: None, files }
            };
        if !options.palette.is_empty() {
            let mut request = Request { still: false, ..Request::STILL };
            let mut pictures = Vec::new();
            for file in &options.palette {
                let picture =
                    formats::read(files, file, &request).map_err(|error| error.needed_by(path))?.picture;
                request.max_pixels = request.max_pixels.saturating_sub(picture.pixels.len() as u64);
                pictures.push(picture);
            }
            source.shared_palette = Some(shared::palette_of(&pictures, &mut source.image.notes));
            source.files.extend(options.palette.iter().cloned());
        }
        Ok(source)
    }
}

impl BlockGrid {
    pub fn columns(&self) -> usize {
        self.width.div_ceil(self.side)
    }

    pub fn is_animated(&self) -> bool {
        self.blocks.iter().any(|block| !block.durations.is_empty())
    }

    /// The map as one picture, with the first frame of each of `blocks`.
    pub fn to_picture(&self, blocks: &Picture) -> Result<Picture, String> {
        limits::check_size(self.width as u64, self.height as u64)?;
        let mut picture = Picture::with_palette(self.width, self.height, blocks.palette.clone());
        for (at, &block) in self.cells.iter().enumerate() {
            let corner = (at % self.columns() * self.side, at / self.columns() * self.side);
            let block = blocks.part((0, self.blocks[block as usize].top), self.side, self.side);
            picture.paste(&block, (corner.0 as i64, corner.1 as i64));
        }
        Ok(picture)
    }
}

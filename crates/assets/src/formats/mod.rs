//! Reading picture files. The format is told from the first bytes, whatever the file is called.

mod aseprite;
mod bmp;
mod gif;
mod jpeg;
mod png;
mod reader;

use std::path::Path;

use crate::{Error, Files, Picture, Tag, limits};

/// What to read of a file.
pub struct Request<'a> {
    /// Only the first frame.
    pub still: bool,
    /// The Aseprite layers to draw; if empty, the visible ones.
    pub layers: &'a [String],
    /// What the conversion's other pictures have left of [`limits::PIXELS`].
    pub max_pixels: u64,
}

impl Request<'_> {
    pub const STILL: Request<'static> = Request { still: true, layers: &[], max_pixels: limits::PIXELS };

    /// Refuses a picture of this size before memory is taken for it.
    fn check_size(&self, width: usize, height: usize) -> Result<(), String> {
        limits::check_size(width as u64, height as u64)?;
        if (width * height) as u64 > self.max_pixels {
            let limit = limits::PIXELS;
            return Err(format!("the pictures together are past the limit of {limit} pixels; use fewer"));
        }
        Ok(())
    }
}

/// What a picture file holds.
pub struct Decoded {
    /// The frames, one below the other.
    pub picture: Picture,
    /// Each frame's time in milliseconds.
    pub durations: Vec<u32>,
    pub tags: Vec<Tag>,
    pub notes: Vec<String>,
    /// The format does not keep colours exactly.
    pub is_lossy: bool,
}

impl Decoded {
    /// How long a frame lasts if its file does not say, in milliseconds.
    pub const DEFAULT_DURATION: u32 = 100;

    pub fn still(picture: Picture) -> Self {
        let durations = vec![Self::DEFAULT_DURATION];
        Self { picture, durations, tags: Vec::new(), notes: Vec::new(), is_lossy: false }
    }

    /// Collects an animation's frames and their durations. `next` gives `None` after the last.
    fn animation(
        request: &Request,
        mut next: impl FnMut() -> Result<Option<(Picture, u32)>, String>,
    ) -> Result<Self, String> {
        let (picture, duration) = next()?.ok_or("it has no frames; save it again")?;
        let mut all = Self { durations: vec![duration], ..Self::still(picture) };
        while !request.still
            && let Some((frame, duration)) = next()?
        {
            let pixels = (all.picture.pixels.len() + frame.pixels.len()) as u64;
            if pixels > limits::PIXELS || all.durations.len() == limits::FRAMES {
                let (frames, pixels) = (limits::FRAMES, limits::PIXELS);
                all.keep_first_frame(&format!("it is past the limit of {frames} frames or {pixels} pixels"));
                break;
            }
            all.picture.append(&frame);
            all.durations.push(duration);
        }
        Ok(all)
    }

    pub fn frame_height(&self) -> usize {
        self.picture.height / self.durations.len()
    }

    pub fn keep_first_frame(&mut self, reason: &str) {
        self.picture = self.picture.part((0, 0), self.picture.width, self.frame_height());
        self.durations.truncate(1);
        self.tags.clear();
        self.notes.push(format!("only the animation's first frame is used, because {reason}"));
    }
}

pub fn read(files: &dyn Files, path: &Path, request: &Request) -> Result<Decoded, Error> {
    let bytes = files.read(path, limits::PICTURE_FILE_BYTES).map_err(|cause| Error::file(path, cause))?;
    decode(&bytes, request).map_err(|problem| Error::invalid(path, problem))
}

fn decode(bytes: &[u8], request: &Request) -> Result<Decoded, String> {
    let decode = match bytes {
        [0x89, b'P', b'N', b'G', ..] => png::decode,
        [b'G', b'I', b'F', b'8', ..] => gif::decode,
        [0xFF, 0xD8, 0xFF, ..] => jpeg::decode,
        // An Aseprite file starts with its size, which may spell "BM".
        [_, _, _, _, 0xE0, 0xA5, ..] => return aseprite::decode(bytes, request),
        [b'B', b'M', ..] => bmp::decode,
        [] => return Err("the file is empty; save it again".into()),
        _ => return Err("not a PNG, BMP, GIF, JPEG or Aseprite picture; export it as one of those".into()),
    };
    if !request.layers.is_empty() {
        return Err(
            "only a Tiled map or an Aseprite file has layers to choose from; leave `layer` out".into()
        );
    }
    decode(bytes, request)
}

fn damaged(format: &str, cause: impl std::fmt::Display) -> String {
    let cause = cause.to_string();
    format!("the {format} file is damaged or cut off ({}); save it again", cause.trim_end_matches('.'))
}

/// The `bits`-wide numbers in `row`, from each byte's highest bits down.
fn unpack(row: &[u8], bits: usize) -> impl Iterator<Item = u8> {
    row.iter().flat_map(move |&byte| (0..8).step_by(bits).map(move |used| byte << used >> (8 - bits)))
}

//! Pictures in full colour: reading, writing and scaling them.

use std::io::{BufReader, Read, Seek};
use std::path::Path;

use png::{ColorType, DecodingError, Transformations};
use slope7_files::FileError;

use crate::{Error, color, limits};

/// A picture with 8 bits each of red, green, blue and alpha.
#[derive(Clone, Debug)]
pub struct Picture {
    /// In pixels.
    pub width: usize,
    /// In pixels.
    pub height: usize,
    /// Row by row.
    pub pixels: Vec<[u8; 4]>,
    /// The file's own palette, whose order the artist may rely on.
    pub(crate) palette: Vec<u16>,
}

impl Picture {
    /// A transparent picture.
    pub fn new(width: usize, height: usize) -> Self {
        Self { width, height, pixels: vec![[0; 4]; width * height], palette: Vec::new() }
    }

    /// Reads a PNG file of any kind.
    pub fn load(path: &Path) -> Result<Self, Error> {
        Self::load_if(path, |_| Ok(()))
    }

    /// Reads a PNG file if `admit` accepts its number of pixels.
    pub(crate) fn load_if(path: &Path, admit: impl FnOnce(u64) -> Result<(), String>) -> Result<Self, Error> {
        let unreadable = |cause| Error::file(path, FileError::reading(path, cause));
        let mut file = std::fs::File::open(path).map_err(unreadable)?;
        if file.metadata().map_err(unreadable)?.len() > limits::PICTURE_FILE_BYTES {
            let limit = limits::PICTURE_FILE_BYTES >> 20;
            return Err(Error::invalid(path, format!("past the limit of {limit} MiB; make it smaller")));
        }
        let mut signature = Vec::new();
        file.by_ref().take(4).read_to_end(&mut signature).and_then(|_| file.rewind()).map_err(unreadable)?;
        if signature != b"\x89PNG" {
            return Err(Error::invalid(path, "not a PNG picture; export it as PNG from an image editor"));
        }
        Self::decode(png::Decoder::new(BufReader::new(file)), admit).map_err(|why| Error::invalid(path, why))
    }

    fn decode(
        mut decoder: png::Decoder<BufReader<std::fs::File>>,
        admit: impl FnOnce(u64) -> Result<(), String>,
    ) -> Result<Self, String> {
        let damaged = |cause: DecodingError| {
            format!(
                "the PNG file is damaged or cut off ({}); save it again",
                cause.to_string().trim_end_matches('.')
            )
        };
        decoder.set_transformations(Transformations::ALPHA | Transformations::STRIP_16);
        decoder.set_ignore_text_chunk(true);
        decoder.set_ignore_iccp_chunk(true);
        let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
        limits::check_size(width.into(), height.into())?;
        admit(u64::from(width) * u64::from(height))?;

        let mut reader = decoder.read_info().map_err(damaged)?;
        let mut picture = Self::new(width as usize, height as usize);
        let count = picture.pixels.len();
        let bytes = picture.pixels.as_flattened_mut();
        if reader.next_frame(bytes).map_err(damaged)?.color_type == ColorType::GrayscaleAlpha {
            for at in (0..count).rev() {
                let (grey, alpha) = (bytes[2 * at], bytes[2 * at + 1]);
                bytes[4 * at..][..4].copy_from_slice(&[grey, grey, grey, alpha]);
            }
        }
        let info = reader.info();
        if let (ColorType::Indexed, Some(palette)) = (info.color_type, &info.palette) {
            let alphas =
                info.trns.iter().flat_map(|alphas| alphas.iter().copied()).chain(std::iter::repeat(255));
            let entries = palette.as_chunks().0.iter().zip(alphas);
            picture.palette = entries.map(|(&[r, g, b], alpha)| color::from_rgba([r, g, b, alpha])).collect();
        }
        Ok(picture)
    }

    /// The picture as a PNG file, with `comment` in it if one is given.
    pub fn to_png(&self, comment: Option<&str>) -> Vec<u8> {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.width as u32, self.height as u32);
        encoder.set_color(ColorType::Rgba);
        encoder.set_compression(png::Compression::Fast);
        comment
            .map_or(Ok(()), |comment| encoder.add_text_chunk("Comment".into(), comment.into()))
            .and_then(|()| encoder.write_header()?.write_image_data(self.pixels.as_flattened()))
            .expect("a whole picture encodes into memory");
        file
    }

    /// The pixels as the machine's colours.
    pub(crate) fn colors(&self) -> impl Iterator<Item = u16> {
        self.pixels.iter().map(|&pixel| color::from_rgba(pixel))
    }

    /// The picture at a smaller size, each pixel the average of the area that it covers.
    pub(crate) fn shrunk(&self, width: usize, height: usize) -> Self {
        let mut shrunk = Self::new(width, height);
        let mut sums = vec![[0f32; 4]; self.width];
        for (y, row) in shrunk.pixels.chunks_mut(width).enumerate() {
            sums.fill([0.0; 4]);
            for (source_y, share) in shares(y, self.height, height) {
                for (sum, pixel) in sums.iter_mut().zip(&self.pixels[source_y * self.width..]) {
                    // Weighted by alpha, so that the colour of a transparent pixel does not bleed.
                    let weight = share * f32::from(pixel[3]);
                    let values = [pixel[0], pixel[1], pixel[2], 1].map(f32::from);
                    *sum = std::array::from_fn(|channel| sum[channel] + weight * values[channel]);
                }
            }
            for (x, pixel) in row.iter_mut().enumerate() {
                let [red, green, blue, alpha] =
                    shares(x, self.width, width).fold([0f32; 4], |sum, (at, share)| {
                        std::array::from_fn(|channel| sum[channel] + share * sums[at][channel])
                    });
                *pixel = [red / alpha, green / alpha, blue / alpha, alpha].map(|value| (value + 0.5) as u8);
            }
        }
        shrunk
    }
}

/// When `from` pixels become `to`, the old pixels that make up the new one `at`, each with its share.
fn shares(at: usize, from: usize, to: usize) -> impl Iterator<Item = (usize, f32)> {
    let (start, end) = (at * from, (at + 1) * from);
    (start / to..end.div_ceil(to))
        .map(move |old| (old, (end.min((old + 1) * to) - start.max(old * to)) as f32 / from as f32))
}

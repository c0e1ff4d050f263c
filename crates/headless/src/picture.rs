//! Pictures as PNG files.

use std::io::Cursor;
use std::path::Path;

use slope7_files::{FileError, Kind};
use slope7_regs::timing::{HEIGHT, WIDTH};

use crate::Error;

const MAX_PNG_BYTES: u64 = 16 << 20;

/// A picture with 8 bits of red, green and blue.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    /// Pixels in a row.
    pub width: usize,
    /// The pixels, row by row.
    pub pixels: Vec<[u8; 3]>,
}

/// Writes the machine's picture as a PNG file.
pub fn save_screen(path: &Path, rgba: &[u8]) -> Result<(), FileError> {
    slope7_files::save(path, Kind::Picture, &Picture::from_screen(rgba).to_png(Effort::Thorough))
}

/// How hard a PNG file is compressed.
#[derive(Clone, Copy, Debug)]
pub enum Effort {
    /// For one picture of many.
    Quick,
    /// For a picture that is kept.
    Thorough,
}

impl Picture {
    /// The machine's picture.
    pub fn from_screen(rgba: &[u8]) -> Self {
        Self::from_rgba(WIDTH, rgba)
    }

    /// Rows of `width` pixels of red, green, blue and alpha bytes. Alpha is dropped.
    pub fn from_rgba(width: usize, rgba: &[u8]) -> Self {
        Self { width, pixels: rgba.as_chunks().0.iter().map(|&[r, g, b, _]| [r, g, b]).collect() }
    }

    /// Reads a PNG file of the screen's size, however it was saved. Alpha is ignored.
    pub fn read(path: &Path) -> Result<Self, Error> {
        let invalid = |error| Error::in_file(path, format!("not a whole PNG file ({error}); save it again"));
        let mut decoder = png::Decoder::new(Cursor::new(slope7_files::read(path, MAX_PNG_BYTES)?));
        decoder.set_transformations(png::Transformations::normalize_to_color8());
        let mut reader = decoder.read_info().map_err(invalid)?;
        let (width, height) = reader.info().size();
        if (width as usize, height as usize) != (WIDTH, HEIGHT) {
            let problem = format!("is {width}x{height}, but a ROM's picture is {WIDTH}x{HEIGHT}");
            return Err(Error::in_file(path, format!("{problem}; move it away or save it unscaled")));
        }
        let samples = reader.output_color_type().0.samples();
        let mut bytes = vec![0; WIDTH * HEIGHT * samples];
        reader.next_frame(&mut bytes).map_err(invalid)?;
        let colour = |pixel: &[u8]| if samples < 3 { [pixel[0]; 3] } else { [pixel[0], pixel[1], pixel[2]] };
        Ok(Self { width: WIDTH, pixels: bytes.chunks_exact(samples).map(colour).collect() })
    }

    /// Rows in the picture.
    pub fn height(&self) -> usize {
        self.pixels.len() / self.width
    }

    /// The picture with each pixel as a square of `scale` by `scale`.
    pub fn scaled(self, scale: usize) -> Self {
        Self { width: self.width * scale, pixels: enlarge(self.pixels, self.width, scale) }
    }

    /// The bytes of a PNG file.
    pub fn to_png(&self, effort: Effort) -> Vec<u8> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.width as u32, self.height() as u32);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_deflate_compression(png::DeflateCompression::Level(match effort {
            Effort::Quick => 1,
            Effort::Thorough => 6,
        }));
        // Pixel art repeats exact colours, which filters would only hide from the compressor.
        encoder.set_filter(png::Filter::NoFilter);
        encoder
            .write_header()
            .and_then(|mut writer| writer.write_image_data(self.pixels.as_flattened()))
            .expect("a whole picture encodes into memory");
        bytes
    }

    /// Writes a PNG file.
    pub fn write(&self, path: &Path) -> Result<(), Error> {
        Ok(slope7_files::save(path, Kind::Picture, &self.to_png(Effort::Thorough))?)
    }
}

/// Repeats each pixel and each row `scale` times.
pub(crate) fn enlarge<T: Copy>(pixels: Vec<T>, width: usize, scale: usize) -> Vec<T> {
    if scale == 1 {
        return pixels;
    }
    let mut large = Vec::with_capacity(pixels.len() * scale * scale);
    for row in pixels.chunks(width) {
        let start = large.len();
        row.iter().for_each(|&pixel| large.extend(std::iter::repeat_n(pixel, scale)));
        (1..scale).for_each(|_| large.extend_from_within(start..start + width * scale));
    }
    large
}

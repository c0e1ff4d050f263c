//! Pictures in full colour, with the indices that their files gave them.

use std::path::Path;

use crate::color::{self, Rgba};
use crate::formats::{self, Request};
use crate::{Disk, Error};

/// A picture with 8 bits each of red, green, blue and alpha.
#[derive(Clone, Debug)]
pub struct Picture {
    /// In pixels.
    pub width: usize,
    /// In pixels.
    pub height: usize,
    /// Row by row.
    pub pixels: Vec<Rgba>,
    /// An indexed picture's own palette, of at most 256 entries; else empty.
    pub(crate) palette: Vec<Rgba>,
    /// An indexed picture's index for each pixel; else empty. An index counts only while its entry
    /// equals the pixel, so a pixel that is tinted or blended loses its index without more work.
    pub(crate) indices: Vec<u8>,
}

impl Picture {
    /// A transparent picture.
    pub fn new(width: usize, height: usize) -> Self {
        Self::from_pixels(width, vec![[0; 4]; width * height])
    }

    pub(crate) fn from_pixels(width: usize, pixels: Vec<Rgba>) -> Self {
        let height = pixels.len() / width.max(1);
        Self { width, height, pixels, palette: Vec::new(), indices: Vec::new() }
    }

    /// A transparent picture, which is indexed unless `palette` is empty.
    pub(crate) fn with_palette(width: usize, height: usize, palette: Vec<Rgba>) -> Self {
        let indices = vec![0; if palette.is_empty() { 0 } else { width * height }];
        Self { palette, indices, ..Self::new(width, height) }
    }

    /// An indexed picture. An index past the palette's end is black, as in other programs.
    pub(crate) fn from_indices(width: usize, indices: Vec<u8>, mut palette: Vec<Rgba>) -> Self {
        let needed = usize::from(indices.iter().copied().max().unwrap_or(0)) + 1;
        palette.resize(palette.len().clamp(needed, 256), [0, 0, 0, 255]);
        let pixels = indices.iter().map(|&index| palette[usize::from(index)]).collect();
        Self { palette, indices, ..Self::from_pixels(width, pixels) }
    }

    /// Reads a picture file of any format; of an animation, the first frame.
    pub fn load(path: &Path) -> Result<Self, Error> {
        Ok(formats::read(&Disk, path, &Request::STILL)?.picture)
    }

    /// The picture as a PNG file, with `comment` in it if one is given.
    pub fn to_png(&self, comment: Option<&str>) -> Vec<u8> {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.width as u32, self.height as u32);
        encoder.set_color(png::ColorType::Rgba);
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

    /// The code of the pixel at `at`: its palette entry if it has one, else its colour.
    pub(crate) fn code(&self, at: usize) -> u16 {
        let pixel = self.pixels[at];
        match self.indices.get(at) {
            Some(&index) if pixel[3] >= 128 && self.palette.get(usize::from(index)) == Some(&pixel) => {
                color::from_entry(index)
            }
            _ => color::from_rgba(pixel),
        }
    }

    /// The palette as the machine's colours.
    pub(crate) fn palette_colors(&self) -> Vec<u16> {
        self.palette.iter().map(|&entry| color::from_rgba(entry)).collect()
    }

    pub(crate) fn is_opaque(&self) -> bool {
        self.colors().all(|color| color != color::CLEAR)
    }

    /// Draws `source` with its top left corner at `(left, top)`. `mix` is given the pixel below and
    /// the pixel above.
    pub(crate) fn draw(&mut self, source: &Self, (left, top): (i64, i64), mix: impl Fn(Rgba, Rgba) -> Rgba) {
        let overlap =
            |start: i64, size: usize, room: usize| start.max(0)..(start + size as i64).min(room as i64);
        for y in overlap(top, source.height, self.height) {
            for x in overlap(left, source.width, self.width) {
                let from = (y - top) as usize * source.width + (x - left) as usize;
                let to = y as usize * self.width + x as usize;
                let above = source.pixels[from];
                self.pixels[to] = mix(self.pixels[to], above);
                if above[3] > 0 && !self.indices.is_empty() {
                    self.indices[to] = source.indices.get(from).copied().unwrap_or(0);
                }
            }
        }
    }

    /// Copies `source` to `corner`, transparent pixels too.
    pub(crate) fn paste(&mut self, source: &Self, corner: (i64, i64)) {
        self.draw(source, corner, |_, above| above);
    }

    /// A rectangle of the picture. What lies outside the picture is transparent.
    pub(crate) fn part(&self, (left, top): (usize, usize), width: usize, height: usize) -> Self {
        let mut part = Self::with_palette(width, height, self.palette.clone());
        part.paste(self, (-(left as i64), -(top as i64)));
        part
    }

    /// Adds `rows`, which has the same width and kind, at the bottom.
    pub(crate) fn append(&mut self, rows: &Self) {
        self.height += rows.height;
        self.pixels.extend(&rows.pixels);
        self.indices.extend(&rows.indices);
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

//! GIF, with a palette for each frame.

use std::io;

use quantette::PaletteSize;
use quantette::color_map::IndexedColorMap;
use quantette::deps::palette::{Srgb, cast};
use quantette::wu::{BinnerU8x3, WuU8x3};
use slope7_files::{AtomicFile, Kind};
use slope7_regs::timing::{HEIGHT, WIDTH};

use super::animation::Animation;
use crate::picture::{Picture, enlarge};

pub struct Gif(gif::Encoder<AtomicFile>);

impl Animation for Gif {
    const KIND: Kind = Kind::Gif;
    const TICKS_PER_SECOND: u64 = 100;
    // Browsers stretch a delay of 1 to 10.
    const MIN_EVERY: u64 = 2;
    type Frame = gif::Frame<'static>;

    fn start(file: AtomicFile, scale: usize) -> io::Result<Self> {
        let (width, height) = size(scale);
        let mut encoder = gif::Encoder::new(file, width, height, &[]).map_err(io_error)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(io_error)?;
        Ok(Self(encoder))
    }

    fn encode(picture: Picture, scale: usize) -> Self::Frame {
        let (palette, indices) = index(&picture.pixels);
        let (width, height) = size(picture.width / WIDTH * scale);
        let indices = enlarge(indices, picture.width, scale);
        let mut frame = gif::Frame::from_palette_pixels(width, height, indices, palette.as_flattened(), None);
        frame.make_lzw_pre_encoded();
        frame
    }

    fn append(&mut self, frame: Self::Frame, delay: u16) -> io::Result<()> {
        self.0.write_lzw_pre_encoded_frame(&gif::Frame { delay, ..frame }).map_err(io_error)
    }

    fn finish(self) -> io::Result<AtomicFile> {
        self.0.into_inner().map_err(io_error)
    }
}

fn size(scale: usize) -> (u16, u16) {
    ((WIDTH * scale) as u16, (HEIGHT * scale) as u16)
}

fn io_error(error: gif::EncodingError) -> io::Error {
    match error {
        gif::EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}

/// A palette, and each pixel's place in it.
fn index(pixels: &[[u8; 3]]) -> (Vec<[u8; 3]>, Vec<u8>) {
    exact_palette(pixels).unwrap_or_else(|| reduced_palette(pixels))
}

/// The picture's own colours, if they fit. The machine has only 15 bits of colour, so a table finds them.
fn exact_palette(pixels: &[[u8; 3]]) -> Option<(Vec<[u8; 3]>, Vec<u8>)> {
    let mut index_of = vec![None; 1 << 15];
    let mut palette = Vec::new();
    let mut indices = vec![0; pixels.len()];
    for (index, &pixel) in indices.iter_mut().zip(pixels) {
        let [r, g, b] = pixel.map(|channel| usize::from(channel >> 3));
        let known = &mut index_of[r | g << 5 | b << 10];
        *index = match *known {
            Some(index) => index,
            None => {
                palette.push(pixel);
                *known.insert(u8::try_from(palette.len() - 1).ok()?)
            }
        };
    }
    Some((palette, indices))
}

fn reduced_palette(pixels: &[[u8; 3]]) -> (Vec<[u8; 3]>, Vec<u8>) {
    let colours: &[Srgb<u8>] = cast::from_array_slice(pixels);
    let map = WuU8x3::run_slice(colours, BinnerU8x3::<32, 32, 32>::new())
        .expect("a screen is neither empty nor huge")
        .color_map(PaletteSize::MAX);
    (cast::into_array_slice(map.palette()).to_vec(), map.map_to_indices(colours))
}

#[test]
fn up_to_256_colours_are_exact_and_more_stay_close() {
    for (colours, tolerance) in [(256, 0), (257, 9), (1024, 9)] {
        let colour = |n: usize| [n % 32, n / 32, 9].map(|channel| (channel << 3 | channel >> 2) as u8);
        let pixels: Vec<_> = (0..WIDTH * HEIGHT).map(|n| colour(n % colours)).collect();
        let (palette, indices) = index(&pixels);
        assert!(palette.len() <= 256);
        for (pixel, index) in pixels.iter().zip(indices) {
            let shown = palette[usize::from(index)];
            assert!(
                pixel.iter().zip(shown).all(|(a, b)| a.abs_diff(b) <= tolerance),
                "{pixel:?} became {shown:?}"
            );
        }
    }
}

//! JPEG files, turned upright as their Exif data says.

use jpeg_decoder::{Decoder, Error, PixelFormat};

use super::{Decoded, Request};
use crate::Picture;
use crate::color::{self, Rgba};

pub fn decode(bytes: &[u8], request: &Request) -> Result<Decoded, String> {
    let mut decoder = Decoder::new(bytes);
    decoder.read_info().map_err(problem)?;
    let info = decoder.info().ok_or_else(|| super::damaged("JPEG", "it has no picture"))?;
    request.check_size(info.width.into(), info.height.into())?;
    let samples = decoder.decode().map_err(problem)?;
    let grey = |value: u8| [value, value, value, 255];
    let pixels: Vec<Rgba> = match info.pixel_format {
        PixelFormat::L8 => samples.into_iter().map(grey).collect(),
        PixelFormat::L16 => return Err("it has more than 8 bits a sample; export it as PNG".into()),
        PixelFormat::RGB24 => samples.as_chunks().0.iter().map(|&[r, g, b]| [r, g, b, 255]).collect(),
        PixelFormat::CMYK32 => samples.as_chunks().0.iter().map(from_cmyk).collect(),
    };
    if pixels.len() != usize::from(info.width) * usize::from(info.height) {
        return Err("it has more than 8 bits a sample; export it as PNG".into());
    }
    let picture = Picture::from_pixels(info.width.into(), pixels);
    let picture = match decoder.exif_data().and_then(orientation) {
        Some(orientation @ 2..=8) => upright(&picture, orientation),
        _ => picture,
    };
    Ok(Decoded { is_lossy: true, ..Decoded::still(picture) })
}

fn from_cmyk(&[cyan, magenta, yellow, black]: &[u8; 4]) -> Rgba {
    let [red, green, blue] = [cyan, magenta, yellow].map(|ink| color::multiply(!ink, !black));
    [red, green, blue, 255]
}

/// The Orientation tag in the first directory of `exif`, which is laid out as a TIFF file.
fn orientation(exif: &[u8]) -> Option<usize> {
    const ORIENTATION: usize = 0x0112;
    const FIELD_BYTES: usize = 12;
    let number = |at: usize, size: usize| {
        let bytes = exif.get(at..)?.get(..size)?.iter();
        let join = |sum, &byte| sum << 8 | usize::from(byte);
        Some(if exif.starts_with(b"II") { bytes.rfold(0, join) } else { bytes.fold(0, join) })
    };
    let directory = number(4, 4)?;
    let mut fields = (0..number(directory, 2)?).map(|field| directory + 2 + FIELD_BYTES * field);
    number(fields.find(|&at| number(at, 2) == Some(ORIENTATION))? + 8, 2)
}

fn upright(stored: &Picture, orientation: usize) -> Picture {
    let transposed = orientation >= 5;
    let (flip_x, flip_y) = (matches!(orientation, 2 | 3 | 7 | 8), matches!(orientation, 3 | 4 | 6 | 7));
    let width = if transposed { stored.height } else { stored.width };
    let pixel = |at: usize| {
        let (x, y) = if transposed { (at / width, at % width) } else { (at % width, at / width) };
        let x = if flip_x { stored.width - 1 - x } else { x };
        let y = if flip_y { stored.height - 1 - y } else { y };
        stored.pixels[y * stored.width + x]
    };
    Picture::from_pixels(width, (0..stored.pixels.len()).map(pixel).collect())
}

fn problem(cause: Error) -> String {
    match cause {
        Error::Unsupported(feature) => {
            format!("this kind of JPEG is not read ({feature:?}); export it as PNG")
        }
        _ => super::damaged("JPEG", cause),
    }
}

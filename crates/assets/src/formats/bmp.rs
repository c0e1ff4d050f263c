//! BMP files: 1 to 32 bits a pixel, plain, with bit fields or run-length coded.

use super::reader::Reader;
use super::{Decoded, Request, unpack};
use crate::Picture;
use crate::color::Rgba;

const FILE_HEADER_BYTES: usize = 14;
/// The OS/2 header, with 16-bit sizes and three bytes to a palette entry.
const CORE_HEADER_BYTES: usize = 12;
/// The first header that has a mask for alpha.
const V3_HEADER_BYTES: usize = 56;

const PLAIN: u32 = 0;
const RLE8: u32 = 1;
const RLE4: u32 = 2;
const BIT_FIELDS: u32 = 3;
const ALPHA_BIT_FIELDS: u32 = 6;

struct Header {
    width: usize,
    height: usize,
    top_down: bool,
    bits: usize,
    compression: u32,
    /// For red, green, blue and alpha.
    masks: [u32; 4],
    palette: Vec<Rgba>,
    pixel_offset: usize,
}

pub fn decode(bytes: &[u8], request: &Request) -> Result<Decoded, String> {
    let header = read_header(bytes)?;
    let Header { width, height, bits, compression, .. } = header;
    request.check_size(width, height)?;
    let mut data = *Reader::new(bytes, "BMP").skip(header.pixel_offset)?;
    let mut picture = match (compression, bits) {
        (RLE8, 8) | (RLE4, 4) => {
            Picture::from_indices(width, run_lengths(&mut data, &header)?, header.palette)
        }
        (PLAIN, 1 | 2 | 4 | 8) => {
            let indices = rows(&mut data, &header)?.flat_map(|row| unpack(row, bits).take(width));
            Picture::from_indices(width, indices.collect(), header.palette)
        }
        (PLAIN | BIT_FIELDS | ALPHA_BIT_FIELDS, 16 | 24 | 32) => {
            let pixels = rows(&mut data, &header)?.flat_map(|row| row.chunks(bits / 8).take(width));
            let mut pixels: Vec<Rgba> = pixels.map(|pixel| masked(pixel, header.masks)).collect();
            // Many programs leave the alpha byte 0 to mean that there is no alpha.
            if pixels.iter().all(|pixel| pixel[3] == 0) {
                pixels.iter_mut().for_each(|pixel| pixel[3] = 255);
            }
            Picture::from_pixels(width, pixels)
        }
        _ => {
            return Err(format!(
                "this kind of BMP is not read (compression {compression}, {bits} bits); export it as PNG"
            ));
        }
    };
    if !header.top_down {
        flip_rows(&mut picture.pixels, width);
        flip_rows(&mut picture.indices, width);
    }
    Ok(Decoded::still(picture))
}

fn read_header(bytes: &[u8]) -> Result<Header, String> {
    let mut file = Reader::new(bytes, "BMP");
    let pixel_offset = file.skip(10)?.u32()? as usize;
    let size = file.u32()? as usize;
    let is_core = size == CORE_HEADER_BYTES;
    let mut side = || if is_core { file.u16().map(i32::from) } else { file.u32().map(u32::cast_signed) };
    let (width, height) = (side()?, side()?);
    let bits = usize::from(file.skip(2)?.u16()?);
    let (compression, colors) = if size < 40 { (PLAIN, 0) } else { (file.u32()?, file.skip(12)?.u32()?) };

    let mut masks = match bits {
        16 => [0x7C00, 0x03E0, 0x001F, 0],
        _ => [0xFF_0000, 0xFF00, 0xFF, 0xFF00_0000],
    };
    if matches!(compression, BIT_FIELDS | ALPHA_BIT_FIELDS) {
        masks = [file.skip(4)?.u32()?, file.u32()?, file.u32()?, 0];
        if size >= V3_HEADER_BYTES || compression == ALPHA_BIT_FIELDS {
            masks[3] = file.u32()?;
        }
    }
    let entries = bytes.get(size.saturating_add(FILE_HEADER_BYTES)..pixel_offset);
    let entries = entries.ok_or_else(|| file.damaged("its pixels do not follow its header"))?;
    let count = if colors == 0 { 1 << bits.min(8) } else { colors.min(256) as usize };
    let entries = entries.chunks_exact(if is_core { 3 } else { 4 }).take(count);
    let palette: Vec<Rgba> = entries.map(|bgr| [bgr[2], bgr[1], bgr[0], 255]).collect();
    if bits <= 8 && palette.is_empty() {
        return Err(file.damaged("it has no palette"));
    }
    let (top_down, width, height) = (height < 0, width.max(0) as usize, height.unsigned_abs() as usize);
    Ok(Header { width, height, top_down, bits, compression, masks, palette, pixel_offset })
}

/// Rows are padded to four bytes, though some programs leave the last one short.
fn rows<'a>(
    data: &mut Reader<'a>,
    header: &Header,
) -> Result<impl Iterator<Item = &'a [u8]> + use<'a>, String> {
    let used = (header.width * header.bits).div_ceil(8);
    let stride = used.next_multiple_of(4);
    Ok(data.bytes(stride * (header.height - 1) + used)?.chunks(stride))
}

fn masked(bytes: &[u8], masks: [u32; 4]) -> Rgba {
    let value = bytes.iter().rfold(0, |sum, &byte| sum << 8 | u32::from(byte));
    masks.map(|mask| (u64::from(value & mask) * 255).checked_div(mask.into()).unwrap_or(0) as u8)
}

/// Pixels that the runs skip have index 0.
fn run_lengths(data: &mut Reader, header: &Header) -> Result<Vec<u8>, String> {
    const END_OF_ROW: u8 = 0;
    const END_OF_PICTURE: u8 = 1;
    const SKIP: u8 = 2;
    let Header { width, height, bits, .. } = *header;
    let mut indices = vec![0; width * height];
    let (mut x, mut y) = (0, 0);
    while y < height {
        let row = indices[y * width..][..width].iter_mut().skip(x);
        match data.array()? {
            [0, END_OF_ROW] => (x, y) = (0, y + 1),
            [0, END_OF_PICTURE] => break,
            [0, SKIP] => (x, y) = (x + usize::from(data.u8()?), y + usize::from(data.u8()?)),
            [0, count] => {
                let count = usize::from(count);
                let literal = data.bytes((count * bits).div_ceil(8).next_multiple_of(2))?;
                row.zip(unpack(literal, bits).take(count)).for_each(|(to, index)| *to = index);
                x += count;
            }
            [count, byte] => {
                let pair = if bits == 4 { [byte >> 4, byte & 15] } else { [byte; 2] };
                row.zip(0..usize::from(count)).for_each(|(to, at)| *to = pair[at % 2]);
                x += usize::from(count);
            }
        }
        x = x.min(width);
    }
    Ok(indices)
}

fn flip_rows<T>(pixels: &mut [T], width: usize) {
    pixels.reverse();
    pixels.chunks_mut(width).for_each(<[T]>::reverse);
}

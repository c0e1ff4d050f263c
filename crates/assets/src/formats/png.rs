//! PNG files of every kind, animated ones included.

use std::io::Cursor;

use png::{BlendOp, ColorType, DecodingError, DisposeOp, FrameControl, Transformations};

use super::{Decoded, Request, unpack};
use crate::Picture;
use crate::color::{self, Rgba};

type Reader<'a> = png::Reader<Cursor<&'a [u8]>>;

pub fn decode(bytes: &[u8], request: &Request) -> Result<Decoded, String> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let header = decoder.read_header_info().map_err(damaged)?;
    let (width, height) = (header.width as usize, header.height as usize);
    request.check_size(width, height)?;
    if header.color_type != ColorType::Indexed {
        decoder.set_transformations(Transformations::ALPHA | Transformations::STRIP_16);
    }
    let mut reader = decoder.read_info().map_err(damaged)?;
    let palette = palette(reader.info())?;
    let Some(animation) = reader.info().animation_control else {
        return next_image(&mut reader, &palette).map(Decoded::still);
    };
    // The picture for programs that know no animation need not be one of the frames.
    if reader.info().frame_control.is_none() {
        next_image(&mut reader, &palette)?;
    }

    let mut canvas = Picture::with_palette(width, height, palette.clone());
    let mut frames = 0..animation.num_frames;
    Decoded::animation(request, || {
        let Some(_) = frames.next() else { return Ok(None) };
        let image = next_image(&mut reader, &palette)?;
        let control = reader.info().frame_control.unwrap_or_default();
        let corner = (control.x_offset.into(), control.y_offset.into());
        let mut frame = canvas.clone();
        match control.blend_op {
            BlendOp::Source => frame.paste(&image, corner),
            BlendOp::Over => frame.draw(&image, corner, color::over),
        }
        match control.dispose_op {
            DisposeOp::None => canvas.clone_from(&frame),
            DisposeOp::Background => canvas.paste(&Picture::new(image.width, image.height), corner),
            DisposeOp::Previous => {}
        }
        Ok(Some((frame, milliseconds(&control))))
    })
}

fn palette(info: &png::Info) -> Result<Vec<Rgba>, String> {
    if info.color_type != ColorType::Indexed {
        return Ok(Vec::new());
    }
    let colors = info.palette.as_deref().unwrap_or_default().as_chunks().0;
    if colors.is_empty() {
        return Err(super::damaged("PNG", "it has no palette"));
    }
    let alphas = info.trns.iter().flat_map(|alphas| alphas.iter().copied()).chain(std::iter::repeat(255));
    Ok(colors
        .iter()
        .zip(alphas)
        .take(256)
        .map(|(&[red, green, blue], alpha)| [red, green, blue, alpha])
        .collect())
}

fn next_image(reader: &mut Reader, palette: &[Rgba]) -> Result<Picture, String> {
    let mut bytes = vec![0; reader.output_buffer_size().unwrap_or(0)];
    let image = reader.next_frame(&mut bytes).map_err(damaged)?;
    bytes.truncate(image.buffer_size());
    let width = image.width as usize;
    Ok(match image.color_type {
        ColorType::Indexed => {
            let rows = bytes.chunks(image.line_size);
            let indices = rows.flat_map(|row| unpack(row, image.bit_depth as usize).take(width));
            Picture::from_indices(width, indices.collect(), palette.into())
        }
        ColorType::GrayscaleAlpha => {
            let pixels = bytes.as_chunks().0.iter().map(|&[grey, alpha]| [grey, grey, grey, alpha]);
            Picture::from_pixels(width, pixels.collect())
        }
        _ => Picture::from_pixels(width, bytes.as_chunks().0.to_vec()),
    })
}

/// The delay is a fraction of a second, whose denominator is 100 if it is given as 0.
fn milliseconds(control: &FrameControl) -> u32 {
    let denominator = if control.delay_den == 0 { 100 } else { u32::from(control.delay_den) };
    match (1000 * u32::from(control.delay_num) + denominator / 2) / denominator {
        0 => Decoded::DEFAULT_DURATION,
        milliseconds => milliseconds,
    }
}

fn damaged(cause: DecodingError) -> String {
    super::damaged("PNG", cause)
}

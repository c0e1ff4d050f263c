//! GIF files, still or animated.

use gif::{ColorOutput, DecodeOptions, DecodingError, DisposalMethod, MemoryLimit};

use super::{Decoded, Request};
use crate::{Picture, color, limits};

pub fn decode(bytes: &[u8], request: &Request) -> Result<Decoded, String> {
    let mut options = DecodeOptions::new();
    options.set_color_output(ColorOutput::Indexed);
    options.set_memory_limit(limits::PIXELS.try_into().map_or(MemoryLimit::Unlimited, MemoryLimit::Bytes));
    let mut decoder = options.read_info(bytes).map_err(damaged)?;
    let (width, height) = (decoder.width().into(), decoder.height().into());
    request.check_size(width, height)?;
    let global_palette = decoder.global_palette().unwrap_or_default().to_vec();

    let mut canvas: Option<Picture> = None;
    let mut unpacked = 0;
    Decoded::animation(request, || {
        let Some(next) = decoder.read_next_frame().map_err(damaged)? else { return Ok(None) };
        // A frame may be larger than the picture.
        unpacked += next.buffer.len() as u64;
        if unpacked > limits::DRAWN_PIXELS {
            return Err(format!(
                "its frames are past the limit of {} pixels; use fewer",
                limits::DRAWN_PIXELS
            ));
        }
        let colors = next.palette.as_ref().unwrap_or(&global_palette).as_chunks().0;
        let mut palette: Vec<_> = colors.iter().map(|&[red, green, blue]| [red, green, blue, 255]).collect();
        if let Some(transparent) = next.transparent.map(usize::from) {
            palette.resize(palette.len().max(transparent + 1), [0, 0, 0, 255]);
            palette[transparent][3] = 0;
        }
        let image = Picture::from_indices(next.width.into(), next.buffer.to_vec(), palette);
        let canvas =
            canvas.get_or_insert_with(|| Picture::with_palette(width, height, image.palette.clone()));
        let corner = (next.left.into(), next.top.into());
        let mut frame = canvas.clone();
        frame.draw(&image, corner, color::over);
        match next.dispose {
            DisposalMethod::Any | DisposalMethod::Keep => canvas.clone_from(&frame),
            DisposalMethod::Background => canvas.paste(&Picture::new(image.width, image.height), corner),
            DisposalMethod::Previous => {}
        }
        // The delay is in hundredths of a second. Browsers take 0 and 1 as not given.
        let duration = if next.delay < 2 { Decoded::DEFAULT_DURATION } else { 10 * u32::from(next.delay) };
        Ok(Some((frame, duration)))
    })
}

fn damaged(cause: DecodingError) -> String {
    super::damaged("GIF", cause)
}

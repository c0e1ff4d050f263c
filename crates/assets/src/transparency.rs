//! Making pixels transparent that the file has as opaque.

use crate::color::{self, Rgba};
use crate::formats::Decoded;
use crate::{Picture, Transparent};

/// How far each channel of a JPEG's pixel may stray from the colour key.
const LOSSY_TOLERANCE: u8 = 40;

/// Makes the colour `key` transparent. Says whether any pixel had it.
pub fn apply_key(image: &mut Decoded, key: Option<Transparent>) -> bool {
    let Some(Transparent::Color(key)) = key else { return false };
    let tolerance = if image.is_lossy { LOSSY_TOLERANCE } else { 0 };
    let clear = |pixels: &mut [Rgba]| {
        let is_key =
            |pixel: &&mut Rgba| (0..3).all(|channel| pixel[channel].abs_diff(key[channel]) <= tolerance);
        pixels.iter_mut().filter(is_key).map(|pixel| pixel[3] = 0).count()
    };
    clear(&mut image.picture.palette);
    clear(&mut image.picture.pixels) > 0
}

pub fn unused_key_note(key: Option<Transparent>) -> Option<String> {
    let Some(Transparent::Color(key)) = key else { return None };
    Some(format!("no pixel has the colour {}, so `--transparent` changes nothing", hex(key)))
}

/// Makes entry 0 transparent, as sprites have it on every console, if `picture` is indexed and has
/// no transparent entry. Gives the colour that the entry had.
pub fn clear_entry_0(picture: &mut Picture, notes: &mut Vec<String>) -> Option<u16> {
    let first = *picture.palette.first().filter(|_| picture.palette.iter().all(|entry| entry[3] >= 128))?;
    let pixels = picture.pixels.iter_mut().zip(&picture.indices);
    if pixels.filter(|(pixel, index)| **index == 0 && **pixel == first).map(|(pixel, _)| pixel[3] = 0).count()
        > 0
    {
        let color = hex([first[0], first[1], first[2]]);
        notes.push(format!("entry 0, {color}, is transparent in sprites; `--transparent none` draws it"));
    }
    picture.palette[0][3] = 0;
    Some(color::from_rgba(first))
}

/// For a sheet with no transparent pixel, whose first frame starts with `corner`.
pub fn opaque_sheet_note([red, green, blue, _]: Rgba) -> String {
    let color = hex([red, green, blue]);
    format!(
        "the sheet is wholly opaque, so each sprite is a box; if {color} is its background, give \
        `--transparent {color}`, or `transparent = \"{color}\"` in slope7.toml"
    )
}

fn hex([red, green, blue]: [u8; 3]) -> String {
    format!("{red:02x}{green:02x}{blue:02x}")
}

//! One palette for several pictures.

use super::capacity;
use super::reduce::{self, Nearest};
use crate::Picture;
use crate::color::{self, CLEAR, Rgba};

/// The palette that `pictures` make together: the first one's own if it is indexed, and after that
/// every other colour, in the order in which it appears. A note says if there are too many.
pub fn palette_of(pictures: &[Picture], notes: &mut Vec<String>) -> Vec<Rgba> {
    let mut palette = pictures[0].palette.clone();
    if palette.is_empty() {
        palette.push([0; 4]);
    }
    let known: Vec<u16> = palette.iter().map(|&entry| color::from_rgba(entry)).collect();
    let others = || pictures.iter().flat_map(Picture::colors);
    let mut colors = color::distinct(others());
    colors.retain(|color| !known.contains(color));
    let room = capacity(slope7_regs::Bpp::Eight) + 1 - palette.len();
    if colors.len() > room {
        let count = colors.len();
        notes.push(format!(
            "the shared palette has room for {room} of {count} more colours, so they were reduced"
        ));
        let mut is_new = vec![false; color::CODES];
        colors.iter().for_each(|&color| is_new[usize::from(color)] = true);
        colors = reduce::quantize(others().filter(|&color| is_new[usize::from(color)]), room);
        colors.truncate(room);
    }
    palette.extend(colors.into_iter().map(color::to_rgba));
    palette
}

/// Gives `picture` the shared `palette`. A pixel keeps its index if the palette has its colour there,
/// and otherwise takes the nearest colour.
pub fn apply(picture: &mut Picture, palette: Vec<Rgba>, notes: &mut Vec<String>) -> Result<(), String> {
    let colors: Vec<u16> = palette.iter().map(|&entry| color::from_rgba(entry)).collect();
    // Entry 0 comes last, so that it is chosen only for a colour that no other entry has.
    let opaque: Vec<u8> =
        (1..colors.len()).chain([0]).filter(|&at| colors[at] != CLEAR).map(|at| at as u8).collect();
    if opaque.is_empty() {
        return Err("the shared palette has no colours; name a picture that has some".into());
    }
    let mut nearest = Nearest::new(&opaque.iter().map(|&at| colors[usize::from(at)]).collect::<Vec<_>>());
    let missing =
        color::distinct(picture.colors()).into_iter().filter(|&color| nearest.find(color).1 > 0).count();
    if missing > 0 {
        notes.push(format!(
            "{missing} of its colours are not in the shared palette, and became the nearest that are"
        ));
    }

    let had_indices = !picture.indices.is_empty();
    picture.indices.resize(picture.pixels.len(), 0);
    for (pixel, index) in picture.pixels.iter_mut().zip(&mut picture.indices) {
        let color = color::from_rgba(*pixel);
        if had_indices && colors.get(usize::from(*index)) == Some(&color) {
            *pixel = palette[usize::from(*index)];
        } else if color != CLEAR {
            // Index 0 counts only for entry 0's own colour. Any other is looked up later, in the row
            // of its tile, since several rows may have it.
            (*pixel, *index) = (palette[usize::from(opaque[usize::from(nearest.find(color).0)])], 0);
        }
    }
    picture.palette = palette;
    Ok(())
}

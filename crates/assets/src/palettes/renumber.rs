//! Making a new palette for blocks of colours, losing colours only if nothing else works.

use slope7_regs::Bpp;

use super::reduce::{self, Nearest};
use super::{Indexed, Rules, backdrop_note, capacity, packing};
use crate::color::{self, CLEAR, CODES};

/// The sub-palettes, each from index 1, and the one for each block.
pub type Assignment = (Vec<Vec<u16>>, Vec<u8>);

pub fn renumber(blocks: &[Vec<u16>], rules: Rules) -> Indexed {
    let pixels = || blocks.iter().flatten().copied();
    let colors = color::distinct(pixels());
    let deepest = rules.depths[rules.depths.len() - 1];
    let bpp = rules.depths.iter().copied().find(|&bpp| colors.len() <= capacity(bpp)).unwrap_or(deepest);
    let (room, count) = (capacity(bpp), rules.palette_count(bpp));

    let exact = |backdrop: Option<u16>| {
        let others = |colors: Vec<u16>| colors.into_iter().filter(|&color| Some(color) != backdrop).collect();
        let mut all: Vec<u16> = others(colors.clone());
        if all.len() <= room {
            all.sort_by_key(|color| rules.original.iter().position(|entry| entry == color));
            return Some((vec![all], vec![0; blocks.len()]));
        }
        let sets = blocks.iter().map(|block| others(color::distinct(block.iter().copied())));
        (all.len() <= room * count).then(|| packing::pack(&sets.collect::<Vec<_>>(), count, room))?
    };
    if let Some(assignment) = exact(None) {
        return with_indices(blocks, bpp, assignment, None);
    }
    if rules.may_use_backdrop {
        let first = rules.original.first().filter(|first| colors.contains(first));
        let backdrop = Some(first.copied().unwrap_or_else(|| most_common(pixels())));
        if let Some(assignment) = exact(backdrop) {
            return with_indices(blocks, bpp, assignment, backdrop);
        }
    }

    // Where colours are lost anyway, the backdrop is worth taking only for the smallest palettes,
    // and 255 colours are enough to leave the rest of the palette to other art.
    let backdrop = (rules.may_use_backdrop && bpp <= Bpp::Two).then(|| {
        let palette = reduce::quantize(pixels(), room + 1);
        let mut nearest = Nearest::new(&palette);
        let opaque = pixels().filter(|&color| color != CLEAR);
        most_common(opaque.map(|color| palette[usize::from(nearest.find(color).0)]))
    });
    let assignment = reduce::reduce(blocks, if bpp == Bpp::Eight { 1 } else { count }, room, backdrop);
    let (before, bits) = (colors.len(), bpp.bits());
    let after = color::distinct(assignment.0.iter().flatten().copied().chain(backdrop)).len();
    let mut indexed = Indexed { lost_colors: true, ..with_indices(blocks, bpp, assignment, backdrop) };
    let note =
        format!("reduced {before} colours to {after}, because they do not fit the palettes at {bits} bpp");
    indexed.notes.insert(0, note);
    indexed
}

/// Gives each pixel the index of the nearest colour in its block's sub-palette.
fn with_indices(blocks: &[Vec<u16>], bpp: Bpp, assignment: Assignment, backdrop: Option<u16>) -> Indexed {
    let (palettes, sub_palettes) = assignment;
    let first = u8::from(backdrop.is_none());
    let finder = |palette: &Vec<u16>| Nearest::new(&[backdrop.as_slice(), palette].concat());
    let mut finders: Vec<Nearest> = palettes.iter().map(finder).collect();
    let indices = |(block, &sub_palette): (&Vec<u16>, &u8)| {
        let finder = &mut finders[usize::from(sub_palette)];
        block.iter().map(|&color| if color == CLEAR { 0 } else { first + finder.find(color).0 }).collect()
    };
    let blocks = blocks.iter().zip(&sub_palettes).map(indices).collect();

    let mut entries = Vec::new();
    for (number, palette) in palettes.iter().enumerate() {
        entries.resize(number << bpp.bits(), 0);
        entries.push(backdrop.unwrap_or(0));
        entries.extend(palette);
    }
    entries.resize(entries.len().next_multiple_of(2), 0);
    let notes = backdrop.map(backdrop_note).into_iter().collect();
    Indexed { bpp, entries, backdrop, blocks, sub_palettes, lost_colors: false, notes }
}

fn most_common(pixels: impl Iterator<Item = u16>) -> u16 {
    let mut counts = vec![0u32; CODES];
    pixels.for_each(|color| counts[usize::from(color)] += 1);
    (0..CLEAR).max_by_key(|&color| counts[usize::from(color)]).unwrap_or(0)
}

//! Giving blocks of pixels, such as tiles or frames, a depth, a palette and indices.

mod keep;
mod packing;
mod reduce;
mod renumber;
pub mod shared;

use slope7_regs::Bpp;

use crate::color;

/// What the palette may be.
#[derive(Clone, Copy)]
pub struct Rules<'a> {
    /// The depths to choose from, shallowest first.
    pub depths: &'a [Bpp],
    /// The most sub-palettes that the form and the options allow.
    pub max_palettes: usize,
    /// The picture's own palette, or the shared one; empty if it has neither.
    pub original: &'a [u16],
    /// What to do with the indices of `original`.
    pub indices: Indices,
    /// Whether index 0, and so the backdrop, may stand for a colour: nothing is transparent.
    pub may_use_backdrop: bool,
    /// The colour of entry 0, if that entry was made transparent because the picture is a sprite sheet.
    pub sprite_key: Option<u16>,
}

/// What happens to the indices of a picture that has a palette.
#[derive(Clone, Copy, PartialEq)]
pub enum Indices {
    /// They stay if they can.
    Keep,
    /// They must stay, and so must every entry.
    Share,
    /// They go, since the user says so.
    Renumber,
}

/// Blocks as indices into a palette.
pub struct Indexed {
    pub bpp: Bpp,
    /// The palette, in whole words.
    pub entries: Vec<u16>,
    /// The colour that index 0 stands for, if any.
    pub backdrop: Option<u16>,
    /// Each block's indices.
    pub blocks: Vec<Vec<u8>>,
    /// Each block's sub-palette.
    pub sub_palettes: Vec<u8>,
    pub lost_colors: bool,
    pub notes: Vec<String>,
}

/// How many colours a palette has beside index 0.
pub fn capacity(bpp: Bpp) -> usize {
    (1 << bpp.bits()) - 1
}

impl Rules<'_> {
    /// How many sub-palettes there may be at `bpp`. At 8 bpp the machine's palette holds four.
    fn palette_count(&self, bpp: Bpp) -> usize {
        self.max_palettes.min(1024 >> bpp.bits())
    }
}

/// Indexes `blocks` of pixel codes and gives them to `store`, which answers `None` if they do not
/// fit. A picture's own indices are tried first, and then `fallbacks` in turn until one loses no colour.
pub fn index<T>(
    blocks: &[Vec<u16>],
    rules: Rules,
    fallbacks: &[Rules],
    store: impl Fn(Indexed) -> Option<T>,
) -> Result<Option<T>, String> {
    let mut note = None;
    if !rules.original.is_empty() && rules.indices != Indices::Renumber {
        let reason = match keep::keep(blocks, rules).map(&store) {
            Ok(stored) if stored.is_some() || rules.indices == Indices::Share => return Ok(stored),
            Ok(_) => "with its own indices it has more tiles than fit".into(),
            Err(reason) if rules.indices == Indices::Share => {
                return Err(format!("it cannot use the shared palette: {reason}; allow more bits a pixel"));
            }
            Err(reason) => reason,
        };
        note = Some(format!("its palette is renumbered, because {reason}"));
    }

    let resolve = |block: &Vec<u16>| block.iter().map(|&code| color::resolve(code, rules.original)).collect();
    let blocks: Vec<Vec<u16>> = blocks.iter().map(resolve).collect();
    let mut best = None;
    for &rules in fallbacks {
        let mut indexed = renumber::renumber(&blocks, rules);
        indexed.notes.splice(..0, note.clone());
        let is_exact = !indexed.lost_colors;
        best = store(indexed).or(best);
        if is_exact {
            break;
        }
    }
    Ok(best)
}

fn backdrop_note(backdrop: u16) -> String {
    format!("to hold one more colour, index 0 stands for {backdrop:#06x}: show the picture over its BACKDROP")
}

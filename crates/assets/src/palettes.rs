//! Giving blocks of colours a depth, palettes and indices, losing colours only if nothing else works.

use slope7_regs::Bpp;

use crate::color::{self, CLEAR, TABLE};
use crate::packing;
use crate::reduce::{self, Nearest};

/// What the palettes may be.
#[derive(Clone, Copy)]
pub struct Rules<'a> {
    /// The depths to choose from, shallowest first.
    pub depths: &'a [Bpp],
    /// How many sub-palettes there may be at the last of them.
    pub count: usize,
    /// Whether index 0, and so the backdrop, may stand for a colour: nothing is transparent.
    pub may_use_backdrop: bool,
    /// The source's own palette, whose indices are kept if they can be.
    pub original: &'a [u16],
}

/// Blocks as indices into palettes.
pub struct Indexed {
    pub bpp: Bpp,
    /// The colour that index 0 stands for, if any.
    pub backdrop: Option<u16>,
    /// Each block's indices.
    pub blocks: Vec<Vec<u8>>,
    /// Each block's sub-palette.
    pub choices: Vec<u8>,
    /// The sub-palettes, from index 1.
    palettes: Vec<Vec<u16>>,
    /// How many colours there were, if some were lost.
    pub reduced_from: Option<usize>,
}

/// How many colours a palette has beside index 0.
pub fn capacity(bpp: Bpp) -> usize {
    (1 << bpp.bits()) - 1
}

impl Indexed {
    pub fn new(blocks: &[Vec<u16>], rules: Rules) -> Self {
        let pixels = || blocks.iter().flatten().copied();
        let colors = color::distinct(pixels());
        let deepest = rules.depths[rules.depths.len() - 1];
        let bpp = rules.depths.iter().copied().find(|&bpp| colors.len() <= capacity(bpp)).unwrap_or(deepest);
        let room = capacity(bpp);
        let finish = |(palettes, choices), backdrop, reduced_from| {
            Self { bpp, backdrop, blocks: Vec::new(), choices, palettes, reduced_from }.with_indices(blocks)
        };

        let exact = |backdrop: Option<u16>| {
            let others =
                |colors: Vec<u16>| colors.into_iter().filter(|&color| Some(color) != backdrop).collect();
            let all: Vec<u16> = others(colors.clone());
            if all.len() <= room {
                return Some((vec![in_original_order(all, rules.original, room)], vec![0; blocks.len()]));
            }
            let sets = blocks.iter().map(|block| others(color::distinct(block.iter().copied())));
            (all.len() <= room * rules.count)
                .then(|| packing::pack(&sets.collect::<Vec<_>>(), rules.count, room))?
        };
        if let Some(plan) = exact(None) {
            return finish(plan, None, None);
        }
        let backdrop = rules.may_use_backdrop.then(|| {
            let first = rules.original.first().filter(|first| colors.contains(first));
            first.copied().unwrap_or_else(|| most_common(pixels()))
        });
        if let Some(plan) = backdrop.and_then(|_| exact(backdrop)) {
            return finish(plan, backdrop, None);
        }

        // Where colours are lost anyway, the backdrop is worth taking only for the smallest palettes,
        // and 255 colours are enough to leave the rest of the palette to other art.
        let backdrop = (rules.may_use_backdrop && bpp <= Bpp::Two).then(|| {
            let palette = reduce::quantize(pixels(), room + 1);
            let mut nearest = Nearest::new(&palette);
            most_common(
                pixels()
                    .filter(|&color| color != CLEAR)
                    .map(|color| palette[usize::from(nearest.find(color).0)]),
            )
        });
        let count = if bpp == Bpp::Eight { 1 } else { rules.count };
        finish(reduce::reduce(blocks, count, room, backdrop), backdrop, Some(colors.len()))
    }

    fn with_indices(mut self, blocks: &[Vec<u16>]) -> Self {
        let first = u8::from(self.backdrop.is_none());
        let finder = |palette: &Vec<u16>| Nearest::new(&[self.backdrop.as_slice(), palette].concat());
        let mut finders: Vec<Nearest> = self.palettes.iter().map(finder).collect();
        for (block, &choice) in blocks.iter().zip(&self.choices) {
            let finder = &mut finders[usize::from(choice)];
            let index = |&color: &u16| if color == CLEAR { 0 } else { first + finder.find(color).0 };
            self.blocks.push(block.iter().map(index).collect());
        }
        self
    }

    /// The palette entries, in whole words.
    pub fn entries(&self) -> Vec<u16> {
        let mut entries = Vec::new();
        for (number, palette) in self.palettes.iter().enumerate() {
            entries.resize(number << self.bpp.bits(), 0);
            entries.push(self.backdrop.unwrap_or(0));
            entries.extend(palette);
        }
        entries.resize(entries.len().next_multiple_of(2), 0);
        entries
    }

    /// What the user should know about the colours.
    pub fn notes(&self) -> impl Iterator<Item = String> {
        let bits = self.bpp.bits();
        let reduced = self.reduced_from.map(|before| {
            let after = color::distinct(self.palettes.iter().flatten().copied().chain(self.backdrop)).len();
            format!("reduced {before} colours to {after}, because they do not fit the palettes at {bits} bpp")
        });
        let backdrop = self.backdrop.map(|backdrop| {
            format!("to hold one more colour, index 0 stands for {backdrop:#06x}: show the picture over its BACKDROP")
        });
        reduced.into_iter().chain(backdrop)
    }
}

/// A palette with `colors` at their indices in `original`, or failing that, in its order.
fn in_original_order(mut colors: Vec<u16>, original: &[u16], capacity: usize) -> Vec<u16> {
    let kept: Vec<u16> = original.iter().skip(1).take(capacity).copied().collect();
    if !kept.contains(&CLEAR) && colors.iter().all(|color| kept.contains(color)) {
        return kept;
    }
    colors.sort_by_key(|color| original.iter().position(|entry| entry == color));
    colors
}

fn most_common(pixels: impl Iterator<Item = u16>) -> u16 {
    let mut counts = vec![0u32; TABLE];
    pixels.for_each(|color| counts[usize::from(color)] += 1);
    (0..CLEAR).max_by_key(|&color| counts[usize::from(color)]).unwrap_or(0)
}

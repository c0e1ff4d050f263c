//! Choosing palettes for blocks that have more colours than fit.

use quantette::PaletteSize;
use quantette::deps::palette::Srgb;
use quantette::wu::{BinnerU8x3, WuU8x3};

use super::renumber::Assignment;
use crate::color::{self, CLEAR, CODES};

/// How often blocks may move to the palette that suits them best.
const ROUNDS: usize = 4;

/// Finds the closest colour of a palette, caching each result.
pub struct Nearest {
    palette: Vec<[i32; 3]>,
    /// Distance << 8 | place, or `u32::MAX` if not yet looked up.
    cache: Vec<u32>,
}

impl Nearest {
    pub fn new(palette: &[u16]) -> Self {
        Self {
            palette: palette.iter().map(|&entry| color::channels(entry)).collect(),
            cache: vec![u32::MAX; CODES],
        }
    }

    /// The place in the palette of the first closest colour, and its distance.
    pub fn find(&mut self, color: u16) -> (u8, u32) {
        let cached = &mut self.cache[usize::from(color)];
        if *cached == u32::MAX {
            let wanted = color::channels(color);
            let scores =
                self.palette.iter().zip(0..).map(|(&entry, at)| color::distance(entry, wanted) << 8 | at);
            *cached = scores.min().unwrap_or(u32::MAX - 1);
        }
        (*cached as u8, *cached >> 8)
    }
}

/// At most `size` colours that stand for `pixels`.
pub fn quantize(pixels: impl Iterator<Item = u16>, size: usize) -> Vec<u16> {
    // The middle of each 5-bit step, so that the averages round to the nearest step.
    let centre = |color| Srgb::from(color::channels(color).map(|value| (value << 3 | 4) as u8));
    let pixels: Vec<Srgb<u8>> = pixels.filter(|&color| color != CLEAR).map(centre).collect();
    let Ok(histogram) = WuU8x3::run_slice(&pixels, BinnerU8x3::<32, 32, 32>::new()) else {
        return Vec::new();
    };
    let palette = histogram.palette(PaletteSize::from_usize_clamped(size));
    color::distinct(palette.iter().map(|entry| color::from_rgba([entry.red, entry.green, entry.blue, 255])))
}

/// At most `count` palettes of `capacity` colours, and the one for each block. Every palette can also
/// show `backdrop`.
pub fn reduce(blocks: &[Vec<u16>], count: usize, capacity: usize, backdrop: Option<u16>) -> Assignment {
    let averages: Vec<u16> = blocks.iter().map(|block| average(block)).collect();
    let mut groups = Nearest::new(&quantize(averages.iter().copied(), count));
    let count = groups.palette.len();
    let mut choices: Vec<u8> =
        averages.iter().map(|&average| groups.find(average).0.min(count as u8 - 1)).collect();
    let mut palettes = Vec::new();
    for _ in 0..if count == 1 { 1 } else { ROUNDS } {
        let palette_of = |group: usize| {
            let members = blocks.iter().zip(&choices).filter(|&(_, &choice)| usize::from(choice) == group);
            let pixels = members.flat_map(|(block, _)| block.iter().copied());
            let Some(backdrop) = backdrop else { return quantize(pixels, capacity) };
            let mut palette = quantize(pixels, capacity + 1);
            if palette.len() > capacity {
                palette.remove(Nearest::new(&palette).find(backdrop).0.into());
            }
            palette
        };
        palettes = (0..count).map(palette_of).filter(|palette| !palette.is_empty()).collect();
        let mut finders: Vec<_> =
            palettes.iter().map(|palette| Nearest::new(&[palette, backdrop.as_slice()].concat())).collect();
        for (block, choice) in blocks.iter().zip(&mut choices) {
            let error = |finder: &mut Nearest| -> u64 {
                block
                    .iter()
                    .filter(|&&color| color != CLEAR)
                    .map(|&color| u64::from(finder.find(color).1))
                    .sum()
            };
            *choice = finders.iter_mut().map(error).zip(0..).min().map_or(0, |(_, palette)| palette);
        }
    }
    (palettes, choices)
}

fn average(block: &[u16]) -> u16 {
    let opaque = block.iter().filter(|&&color| color != CLEAR).map(|&color| (color::channels(color), 1));
    let total =
        opaque.reduce(|(sums, count), (next, _)| (std::array::from_fn(|at| sums[at] + next[at]), count + 1));
    total.map_or(CLEAR, |(sums, count)| {
        let [red, green, blue] = sums.map(|sum| (sum / count) as u16);
        red | green << 5 | blue << 10
    })
}

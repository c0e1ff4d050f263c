//! Reducing the number of tiles, by replacing some with the most similar of the others.

use crate::blocks::{Placement, flipped};
use crate::color;

/// A tile's 64 pixels as RGBA bytes, whose differences the compiler sums in vector registers.
type Bytes = [u8; 256];

/// Keeps `limit` of `tiles`, tile 0 among them. Gives those, and how to show each of the old ones.
pub fn merge(
    tiles: &[Vec<u16>],
    uses: &[u32],
    limit: usize,
    palette: &[u16],
) -> (Vec<Vec<u16>>, Vec<Placement>) {
    let bytes: Vec<Bytes> = tiles.iter().map(|tile| to_bytes(tile, palette)).collect();
    let totals: Vec<[u32; 4]> = bytes.iter().map(channel_totals).collect();
    let mut errors = vec![u32::MAX; tiles.len()];
    let mut replacements = vec![Placement::default(); tiles.len()];
    let mut kept = Vec::new();
    let mut next = 0;
    // Each round keeps the tile whose replacement is worst, weighted by its uses.
    while kept.len() < limit {
        let variants = [0, 1, 2, 3].map(|flips| (flips, to_bytes(&flipped(&tiles[next], 8, flips), palette)));
        let mut worst = (0, 0);
        for (tile, error) in errors.iter_mut().enumerate() {
            let lower_bound: u32 =
                totals[tile].iter().zip(totals[next]).map(|(own, other)| own.abs_diff(other)).sum();
            if lower_bound < *error {
                for (flips, variant) in &variants {
                    let difference = difference(&bytes[tile], variant);
                    if difference < *error {
                        (*error, replacements[tile]) =
                            (difference, Placement { block: kept.len(), flips: *flips });
                    }
                }
            }
            worst = worst.max((u64::from(*error) * u64::from(uses[tile]), tile));
        }
        kept.push(tiles[next].clone());
        next = worst.1;
    }
    (kept, replacements)
}

fn to_bytes(tile: &[u16], palette: &[u16]) -> Bytes {
    let mut bytes = [0; 256];
    bytes
        .as_chunks_mut()
        .0
        .iter_mut()
        .zip(tile)
        .for_each(|(rgba, &code)| *rgba = color::to_rgba(color::resolve(code, palette)));
    bytes
}

fn channel_totals(bytes: &Bytes) -> [u32; 4] {
    std::array::from_fn(|channel| bytes[channel..].iter().step_by(4).map(|&value| u32::from(value)).sum())
}

fn difference(first: &Bytes, second: &Bytes) -> u32 {
    first
        .iter()
        .zip(second)
        .map(|(&first, &second)| (i32::from(first) - i32::from(second)).unsigned_abs())
        .sum()
}

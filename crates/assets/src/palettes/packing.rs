//! Dividing blocks among a few small palettes so that no colour is lost.

use std::cmp::Reverse;

use super::renumber::Assignment;
use crate::color::CODES;

/// Bin packing with overlap has no quick exact method, so several greedy tries are made, within this
/// many steps of work.
const MAX_STEPS: usize = 200_000_000;

/// Finds at most `count` palettes of `capacity` colours such that each of `sets` lies within one.
pub fn pack(sets: &[Vec<u16>], count: usize, capacity: usize) -> Option<Assignment> {
    if sets.iter().any(|set| set.len() > capacity) {
        return None;
    }
    let work = sets.iter().map(Vec::len).sum::<usize>() * count * capacity;
    (0..(MAX_STEPS / work.max(1)).clamp(1, 200))
        .find_map(|attempt| try_packing(sets, count, capacity, attempt))
}

/// Fills one palette at a time, always with the set that it already covers best.
fn try_packing(sets: &[Vec<u16>], count: usize, capacity: usize, attempt: usize) -> Option<Assignment> {
    let mut waiting: Vec<usize> = (0..sets.len()).collect();
    let (mut palettes, mut choices) = (Vec::new(), vec![0; sets.len()]);
    while !waiting.is_empty() {
        if palettes.len() == count {
            return None;
        }
        let (mut palette, mut held) = (Vec::new(), vec![false; CODES]);
        loop {
            let mut best = None;
            waiting.retain(|&set| {
                let missing = sets[set].iter().filter(|&&color| !held[usize::from(color)]).count();
                if missing == 0 {
                    choices[set] = palettes.len() as u8;
                } else if palette.len() + missing <= capacity {
                    let shared = sets[set].len() - missing;
                    // Later attempts start from other sets and break ties differently.
                    let tie = if attempt == 0 { sets[set].len() as u32 } else { tie_breaker(set, attempt) };
                    best = best.max(Some((shared * shared * 256 / sets[set].len(), tie, Reverse(set))));
                }
                missing > 0
            });
            let Some((.., Reverse(set))) = best else { break };
            palette.extend(
                sets[set].iter().filter(|&&color| !std::mem::replace(&mut held[usize::from(color)], true)),
            );
        }
        palettes.push(palette);
    }
    Some((palettes, choices))
}

fn tie_breaker(set: usize, attempt: usize) -> u32 {
    (set as u32 + 1).wrapping_mul((2 * attempt as u32 + 1).wrapping_mul(0x9E37_79B9))
}

//! Cutting a picture into equal blocks, such as tiles, and keeping each only once.

use std::hash::Hash;

use foldhash::HashMap;

use crate::Picture;
use crate::color::CLEAR;

/// Bit 0 mirrors left to right and bit 1 top to bottom, as in map entries and sprites.
pub type Flips = u8;

/// One use of a block.
#[derive(Clone, Copy, Default)]
pub struct Placement {
    pub block: usize,
    pub flips: Flips,
}

/// Blocks of one size, none a copy or a mirror image of another.
pub struct BlockSet<T> {
    width: usize,
    pub blocks: Vec<Vec<T>>,
    known: HashMap<Vec<T>, Placement>,
}

impl<T: Copy + Eq + Hash> BlockSet<T> {
    pub fn new(width: usize) -> Self {
        Self { width, blocks: Vec::new(), known: HashMap::default() }
    }

    /// Says how to show `pixels`, adding them if no block can.
    pub fn add(&mut self, pixels: &[T]) -> Placement {
        self.known.get(pixels).copied().unwrap_or_else(|| {
            let mirrored = (1..4).find_map(|flips| {
                let known = self.known.get(&flipped(pixels, self.width, flips))?;
                Some(Placement { block: known.block, flips: known.flips ^ flips })
            });
            let placement = mirrored.unwrap_or_else(|| {
                self.blocks.push(pixels.to_vec());
                Placement { block: self.blocks.len() - 1, flips: 0 }
            });
            self.known.insert(pixels.to_vec(), placement);
            placement
        })
    }
}

/// `pixels`, in rows of `width`, mirrored by `flips`.
pub fn flipped<T: Copy>(pixels: &[T], width: usize, flips: Flips) -> Vec<T> {
    let mut result = pixels.to_vec();
    if flips & 2 != 0 {
        result.reverse();
    }
    if flips == 1 || flips == 2 {
        result.chunks_mut(width).for_each(<[T]>::reverse);
    }
    result
}

/// Copies the codes of `size` pixels of `picture`, from `(left, top)` on, into `block`, whose rows
/// are `stride` long. The rest of the block is transparent.
pub fn copy(
    picture: &Picture,
    (left, top): (usize, usize),
    size: (usize, usize),
    block: &mut [u16],
    stride: usize,
) {
    block.fill(CLEAR);
    let columns = left..(left + size.0).min(picture.width);
    for (row, y) in block.chunks_mut(stride).zip(top..(top + size.1).min(picture.height)) {
        row.iter_mut().zip(columns.clone()).for_each(|(code, x)| *code = picture.code(y * picture.width + x));
    }
}

/// Packs indices as the machine stores them, the leftmost in a byte's lowest bits.
pub fn pack(indices: &[u8], bits: u32) -> impl Iterator<Item = u8> {
    let byte = move |group: &[u8]| {
        group.iter().rev().fold(0u32, |byte, &index| byte << bits | u32::from(index)) as u8
    };
    indices.chunks(8 / bits as usize).map(byte)
}

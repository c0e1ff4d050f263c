//! Which bytes a stretch of history wrote, so that finding a last writer replays only that stretch.

use slope7_machine::ppu::{Access, BlitPixel, Shape};
use slope7_regs::memory::{RAM, REGISTERS, SPRITES, VIDEO};

use crate::tracker::{Context, Sink};
use crate::warnings::Warnings;
use crate::{Mistake, Site, What};

/// Video memory, then RAM, then the registers, the palette and the sprite table.
const BITS: usize = (VIDEO.size + RAM.size + SPRITES.end() - REGISTERS.base) as usize;
const WRAP: u32 = VIDEO.size - 1;

/// The bit for the byte at `address`, if it can be written.
#[inline(always)]
fn bit_of(address: u32) -> Option<usize> {
    match address {
        _ if RAM.contains(address) => Some((VIDEO.size + (address - RAM.base)) as usize),
        _ if VIDEO.contains(address) => Some((address & WRAP) as usize),
        _ if (REGISTERS.base..SPRITES.end()).contains(&address) => {
            Some((VIDEO.size + RAM.size + address - REGISTERS.base) as usize)
        }
        _ => None,
    }
}

/// A bit for each byte, set if it was written. A bit may also be set for a byte that was not.
pub(crate) struct Written(Box<[u64]>);

/// A [`Written`], run-length encoded: each run of equal words, with the index at which it ends.
#[derive(Default)]
pub(super) struct CompressedWritten(Box<[(u64, u16)]>);

impl CompressedWritten {
    pub fn contains(&self, address: u32) -> bool {
        let word = |bit: usize| self.0.get(self.0.partition_point(|&(_, end)| usize::from(end) <= bit / 64));
        bit_of(address).is_some_and(|bit| word(bit).is_some_and(|(word, _)| word >> (bit % 64) & 1 != 0))
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.0)
    }

    pub fn merged(&self, other: &Self) -> Self {
        let mut both = Written::new();
        both.add(self);
        both.add(other);
        both.take_compressed()
    }
}

impl Written {
    pub fn new() -> Self {
        Self(vec![0; BITS / 64].into())
    }

    /// Whether last writers are known for `address`.
    pub fn covers(address: u32) -> bool {
        bit_of(address).is_some()
    }

    pub fn contains(&self, address: u32) -> bool {
        bit_of(address).is_some_and(|bit| self.0[bit / 64] >> (bit % 64) & 1 != 0)
    }

    /// Returns the bits compressed, and clears them.
    pub(super) fn take_compressed(&mut self) -> CompressedWritten {
        let runs = self.0.chunk_by(|a, b| a == b).scan(0, |end, run| {
            *end += run.len() as u16;
            Some((run[0], *end))
        });
        let compressed = CompressedWritten(runs.collect());
        self.0.fill(0);
        compressed
    }

    pub(super) fn add(&mut self, compressed: &CompressedWritten) {
        let mut start = 0;
        for &(bits, end) in &compressed.0 {
            self.0[std::mem::replace(&mut start, end.into())..end.into()]
                .iter_mut()
                .for_each(|word| *word |= bits);
        }
    }

    /// `count` bits, from 1 to 64, that share a word.
    #[inline(always)]
    fn mark(&mut self, bit: usize, count: u32) {
        self.0[bit / 64] |= u64::MAX >> (64 - count) << (bit % 64);
    }

    /// Marks all of a shape's pixels as it starts. A keyed shape may skip some, so it is marked pixel by pixel instead.
    pub fn mark_shape(&mut self, shape: &Shape) {
        if shape.is_keyed() {
            return;
        }
        let mut total = 0;
        for row in shape.drawn_rows() {
            total += row.count;
            if total > VIDEO.size {
                return self.0[..VIDEO.size as usize / 64].fill(u64::MAX);
            }
            let (mut address, mut left) = (row.target, row.count);
            if row.step == -1 {
                address = address.wrapping_sub(left).wrapping_add(1);
            }
            while left != 0 {
                let (count, step) = match row.step {
                    1 | -1 => (left.min(64 - address % 64), 1),
                    step => (1, step as u32),
                };
                self.mark((address & WRAP) as usize, count);
                (address, left) = (address.wrapping_add(step.wrapping_mul(count)), left - count);
            }
        }
    }
}

/// The sink for cycles that run for the first time.
pub(super) struct FirstRun<'a> {
    pub written: &'a mut Written,
    pub warnings: &'a mut Warnings,
    pub dropped_frames: &'a mut Vec<u64>,
}

impl Sink for FirstRun<'_> {
    const WANTS_PIXELS: bool = true;

    fn mistake(&mut self, cycle: u64, mistake: Mistake, site: Site) {
        self.warnings.note(cycle, mistake, site);
    }

    fn frame_dropped(&mut self, frame: u64) {
        self.dropped_frames.push(frame);
    }

    #[inline(always)]
    fn event(&mut self, _: u64, what: What, context: &Context) {
        if let (What::ShapeStarted, Some(blit)) = (what, &context.blit) {
            self.written.mark_shape(&blit.shape);
        }
    }

    #[inline(always)]
    fn access(&mut self, access: Access, _: &Context) {
        if access.is_write
            && let Some(bit) = bit_of(access.address)
        {
            self.written.mark(bit, access.bytes.into());
        }
    }

    #[inline(always)]
    fn wants_pixels_of(&self, shape: &Shape) -> bool {
        shape.is_keyed()
    }

    #[inline(always)]
    fn blit_pixel(&mut self, pixel: BlitPixel, _: &Context) {
        let bit = (pixel.target & WRAP) as usize;
        self.written.0[bit / 64] |= u64::from(pixel.value.is_some()) << (bit % 64);
    }
}

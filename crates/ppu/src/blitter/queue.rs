//! Pixels whose addresses have been worked out in vectors, waiting to be drawn.
//!
//! They are drawn in the manual's order, which is right however source and target overlap or wrap.
//! One loop over many short rows also saves the host a mispredicted branch for each row.

use bytemuck::Zeroable;
use fearless_simd::prelude::*;
use fearless_simd::u32x16;

use super::Shape;
use super::paint::{CHUNK, draw_pixel, lowest_address};
use crate::gather::gather_sixteen;
use crate::video::{self, Extent, VideoMemory};

pub(super) const QUEUE_LENGTH: usize = 256;
const LANES: usize = CHUNK as usize;

#[derive(Clone, Copy, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Queue {
    pub(super) sources: [u32; QUEUE_LENGTH + LANES],
    pub(super) targets: [u32; QUEUE_LENGTH + LANES],
    /// Used instead of `targets` if those are consecutive: each chunk's first target and its length.
    pub(super) chunks: [(u32, u32); QUEUE_LENGTH / LANES],
}

impl Queue {
    /// Draws the first `count` pixels one by one.
    #[inline(never)] // Inlined into vector code, it is turned into slower gathers.
    pub(super) fn draw<const IS_FILL: bool, const IS_KEYED: bool>(
        &self,
        count: usize,
        color: u8,
        video: &mut VideoMemory,
    ) {
        let mut draw = |(&source, &target)| {
            draw_pixel(if IS_FILL { 0 } else { video.byte(source) }, color, IS_KEYED, video.byte_mut(target));
        };
        let (sources, targets) =
            (self.sources[..count].as_chunks::<8>(), self.targets[..count].as_chunks::<8>());
        for (sources, targets) in sources.0.iter().zip(targets.0) {
            sources.iter().zip(targets).for_each(&mut draw);
        }
        sources.1.iter().zip(targets.1).for_each(draw);
    }

    /// Draws each of `count` pieces as one masked vector, unless it wraps or might read what it writes.
    #[inline(never)]
    pub(super) fn draw_chunks<S: Simd, const STEP: i32>(
        &self,
        simd: S,
        count: usize,
        shape: &Shape,
        video: &mut VideoMemory,
    ) {
        simd.vectorize(
            #[inline(always)]
            || {
                let shape = *shape;
                for (sources, &(target, length)) in
                    self.sources.as_chunks::<LANES>().0.iter().zip(&self.chunks).take(count)
                {
                    let pairs = gather_sixteen(
                        simd,
                        sources,
                        #[inline(always)]
                        |source| video.pair(source as u32),
                    );
                    let ((low, high), first) = ((pairs & 0xFF).split(), lowest_address::<STEP>(target));
                    let written = Extent { first, last: first + CHUNK - 1 };
                    if written.last > video::MASK
                        || written.is_near_any(u32x16::load_array_ref(simd, sources), length as usize)
                    {
                        draw_in_order(&sources[..length as usize], target, STEP, &shape, video);
                    } else {
                        shape.draw_chunk::<S, STEP>(
                            simd,
                            low.relaxed_narrow(high),
                            length,
                            video.array_mut(first),
                        );
                    }
                }
            },
        );
    }
}

#[cold]
fn draw_in_order(sources: &[u32], mut target: u32, step: i32, shape: &Shape, video: &mut VideoMemory) {
    for &source in sources {
        draw_pixel(video.byte(source), shape.color(), shape.is_keyed(), video.byte_mut(target));
        target = target.wrapping_add_signed(step);
    }
}

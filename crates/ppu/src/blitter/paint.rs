//! Drawing a run of pixels.
//!
//! The manual reads and writes one pixel after another, so a pixel may read what an earlier one
//! wrote: that is [`pixel_by_pixel`]. [`Painter`] draws 16 at a time wherever it can show that the
//! order makes no difference.

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u32x16};
use slope7_regs::{ONE, SourceMask, memory};

use super::geometry::{Geometry, PixelRun};
use super::queue::{QUEUE_LENGTH, Queue};
use super::shape::{Shape, drawn_value};
use crate::lanes::{Choose, consecutive};
use crate::video::{self, VideoMemory};
use crate::{BlitPixel, Probe};

/// A run is drawn in chunks of this many pixels: one vector.
pub(super) const CHUNK: u32 = 16;
static ONES_THEN_ZEROS: &[u8] = [[0xFF; CHUNK as usize], [0; CHUNK as usize]].as_flattened();

/// The values of [`Painter`]'s `SOURCE`: none, consecutive bytes, or any other steps.
pub(super) const FILL: u8 = 0;
pub(super) const CONSECUTIVE: u8 = 1;
pub(super) const RESAMPLED: u8 = 2;
/// The values of its `STEP`, from one target address to the next: 1, −1, or anything else.
pub(super) const RIGHT: i32 = 1;
pub(super) const LEFT: i32 = -1;
pub(super) const STRIDED: i32 = 0;

impl Shape {
    #[inline(always)]
    pub(super) fn source_kind(&self) -> u8 {
        match (self.is_fill(), self.u_col, self.v_col) {
            (true, ..) => FILL,
            (_, u_col, 0) if u_col == ONE as i32 => CONSECUTIVE,
            _ => RESAMPLED,
        }
    }

    /// The run of ones at the bottom of `SRC_MASK.u`. Within it, masking does not disturb u's counting.
    #[inline(always)]
    pub(super) fn u_period_mask(&self) -> u32 {
        (1 << SourceMask::U.get(self.src_mask).trailing_ones()) - 1
    }

    /// [`drawn_value`] for a vector, in the lanes where `mask` has ones.
    #[inline(always)]
    pub(super) fn draw_vector<S: Simd>(
        &self,
        simd: S,
        texels: u8x16<S>,
        mask: u8x16<S>,
        target: &mut [u8; 16],
    ) {
        let mask = if self.is_keyed() { texels.simd_eq(0).choose(texels, mask) } else { mask };
        ((texels + self.color()) & mask | u8x16::load_array_ref(simd, target) & !mask).store_array(target);
    }

    /// Draws the first `count` texels. With a `STEP` of `LEFT`, the first goes to the last byte of `target`.
    #[inline(always)]
    pub(super) fn draw_chunk<S: Simd, const STEP: i32>(
        &self,
        simd: S,
        texels: u8x16<S>,
        count: u32,
        target: &mut [u8; 16],
    ) {
        // A mask from memory keeps this from becoming a masked store, which holds up later loads.
        let mask = u8x16::from_slice(
            simd,
            &ONES_THEN_ZEROS[CHUNK.saturating_sub(count) as usize..][..CHUNK as usize],
        );
        let (texels, mask) = if STEP == LEFT { (texels.reverse(), mask.reverse()) } else { (texels, mask) };
        self.draw_vector(simd, texels, mask, target);
    }
}

/// Applies [`drawn_value`] with no branch, as the host cannot predict which texels are 0.
#[inline(always)]
pub(super) fn draw_pixel(texel: u8, color: u8, is_keyed: bool, target: &mut u8) {
    let value = drawn_value(texel, color, is_keyed);
    *target = if is_keyed {
        std::hint::select_unpredictable(value.is_none(), *target, texel.wrapping_add(color))
    } else {
        value.unwrap_or(*target)
    };
}

/// The lowest address of a whole chunk whose first pixel is at `target`.
#[inline(always)]
pub(super) fn lowest_address<const STEP: i32>(target: u32) -> u32 {
    target.wrapping_sub(if STEP == LEFT { CHUNK - 1 } else { 0 }) & video::MASK
}

/// Draws one pixel after another, as the manual does. All are reported as drawn in `cycle`.
#[inline(always)]
pub(super) fn pixel_by_pixel(
    geometry: &Geometry,
    mut run: PixelRun,
    video: &mut VideoMemory,
    cycle: u64,
    probe: &mut impl Probe,
) {
    let shape = &geometry.shape;
    while run.count != 0 {
        let source = (!shape.is_fill()).then(|| shape.source(run.u, run.v));
        let texel = source.map_or(0, |source| video.byte(source));
        draw_pixel(texel, shape.color(), shape.is_keyed(), video.byte_mut(run.target));
        probe.blit_pixel(BlitPixel {
            cycle,
            target: memory::VIDEO.base | run.target & video::MASK,
            source: source.map(|source| memory::VIDEO.base | source),
            value: shape.drawn_value(texel),
        });
        run = geometry.skip(run, 1);
    }
}

/// Draws runs with the same result as [`pixel_by_pixel`], for one kind of shape.
pub(super) struct Painter<'a, S: Simd, const SOURCE: u8, const STEP: i32> {
    simd: S,
    geometry: &'a Geometry,
    /// How far each pixel of a chunk is from its first.
    target_steps: u32x16<S>,
    u_steps: u32x16<S>,
    v_steps: u32x16<S>,
    u_period_mask: u32,
    /// How many places of the queue are in use.
    queued: usize,
}

impl<'a, S: Simd, const SOURCE: u8, const STEP: i32> Painter<'a, S, SOURCE, STEP> {
    const QUEUES_CHUNKS: bool = SOURCE == RESAMPLED && STEP != STRIDED;

    #[inline(always)]
    pub fn new(simd: S, geometry: &'a Geometry) -> Self {
        let (shape, lanes) = (&geometry.shape, consecutive(simd, 0));
        let (u_steps, v_steps) = (lanes * shape.u_col as u32, lanes * shape.v_col as u32);
        let target_steps = lanes * geometry.column_step as u32;
        let u_period_mask = shape.u_period_mask();
        Self { simd, geometry, target_steps, u_steps, v_steps, u_period_mask, queued: 0 }
    }

    /// Draws `run`, or leaves some of it for [`Painter::flush`].
    #[inline(always)]
    pub fn run(&mut self, mut run: PixelRun, queue: &mut Queue, video: &mut VideoMemory) {
        if SOURCE == FILL && STEP != STRIDED && run.count > 2 * CHUNK {
            let extent = self.geometry.extent(run);
            if extent.last - extent.first == run.count - 1 {
                return video.0[extent.first as usize..=extent.last as usize]
                    .fill(self.geometry.shape.color());
            }
        }
        if SOURCE == CONSECUTIVE
            && STEP == RIGHT
            && run.count > 2 * CHUNK
            && self.try_long_row(run, video).is_some()
        {
            return;
        }
        if SOURCE == RESAMPLED || STEP == STRIDED {
            return self.enqueue(run, queue, video);
        }
        loop {
            if self.try_vector_chunk(run, video).is_none() {
                self.enqueue(PixelRun { count: run.count.min(CHUNK), ..run }, queue, video);
                self.flush(queue, video);
            }
            if run.count <= CHUNK {
                return;
            }
            run = self.geometry.skip(run, CHUNK);
        }
    }

    /// Works out the run's addresses in vectors, and queues its pixels.
    #[inline(always)]
    fn enqueue(&mut self, run: PixelRun, queue: &mut Queue, video: &mut VideoMemory) {
        let (shape, mut left) = (&self.geometry.shape, run.count);
        let (mut target, mut us, mut vs) = (run.target, self.u_steps + run.u, self.v_steps + run.v);
        loop {
            let places = self.queued % QUEUE_LENGTH..self.queued % QUEUE_LENGTH + CHUNK as usize;
            if SOURCE != FILL {
                shape.source(us, vs).store_slice(&mut queue.sources[places.clone()]);
            }
            if Self::QUEUES_CHUNKS {
                queue.chunks[places.start / CHUNK as usize] = (target, left.min(CHUNK));
                self.queued += CHUNK as usize;
            } else {
                (self.target_steps + target).store_slice(&mut queue.targets[places]);
                self.queued += left.min(CHUNK) as usize;
            }
            if self.queued >= QUEUE_LENGTH {
                std::hint::cold_path();
                self.flush(queue, video);
            }
            if left <= CHUNK {
                return;
            }
            let per_chunk = |step: i32| CHUNK.wrapping_mul(step as u32);
            (us, vs) = (us + per_chunk(shape.u_col), vs + per_chunk(shape.v_col));
            (target, left) = (target.wrapping_add(per_chunk(self.geometry.column_step)), left - CHUNK);
        }
    }

    /// Draws the queued pixels.
    #[inline(always)]
    pub fn flush(&mut self, queue: &Queue, video: &mut VideoMemory) {
        let color = self.geometry.shape.color();
        match std::mem::take(&mut self.queued) {
            0 => {}
            count if Self::QUEUES_CHUNKS => {
                queue.draw_chunks::<S, STEP>(self.simd, count / CHUNK as usize, &self.geometry.shape, video)
            }
            count if SOURCE == FILL => queue.draw::<true, false>(count, color, video),
            count if self.geometry.shape.is_keyed() => queue.draw::<false, true>(count, color, video),
            count => queue.draw::<false, false>(count, color, video),
        }
    }

    /// Whether the first `count` pixels of `run` reach past the source's mask, and so start over.
    #[inline(always)]
    fn repeats(&self, run: PixelRun, count: u32) -> bool {
        (run.u >> 16 & self.u_period_mask) + count > self.u_period_mask + 1
    }

    /// Draws a whole rightward run in vectors. Does nothing if it wraps, repeats or overlaps its source.
    #[inline(always)]
    fn try_long_row(&self, run: PixelRun, video: &mut VideoMemory) -> Option<()> {
        let (simd, shape) = (self.simd, &self.geometry.shape);
        let ranges = [shape.source(run.u, run.v), run.target & video::MASK]
            .map(|first| first as usize..(first + run.count) as usize);
        let [source, target] =
            video.0[..video::SIZE].get_disjoint_mut(ranges).ok().filter(|_| !self.repeats(run, run.count))?;
        let all = u8x16::splat(simd, 0xFF);
        for (source, target) in source.as_chunks().0.iter().zip(target.as_chunks_mut().0) {
            shape.draw_vector(simd, u8x16::load_array_ref(simd, source), all, target);
        }
        // The last vector overlaps the one before it, which is harmless as the source is not written.
        shape.draw_vector(
            simd,
            u8x16::load_array_ref(simd, source.last_chunk()?),
            all,
            target.last_chunk_mut()?,
        );
        Some(())
    }

    /// Draws a chunk as one masked vector. Does nothing if it wraps, repeats or might read what it writes.
    #[inline(always)]
    fn try_vector_chunk(&self, run: PixelRun, video: &mut VideoMemory) -> Option<()> {
        let (simd, shape, count) = (self.simd, &self.geometry.shape, run.count.min(CHUNK));
        let lowest = lowest_address::<STEP>(run.target);
        let first = if SOURCE == FILL { 0 } else { shape.source(run.u, run.v) };
        // Rightward, a source at or past the target is read before it is written.
        let overlap_distance = if STEP == RIGHT { CHUNK - 1 } else { 2 * CHUNK - 1 };
        let reads_itself = (first + CHUNK - 1).wrapping_sub(lowest) < overlap_distance;
        if first.max(lowest) > video::MASK + 1 - CHUNK
            || SOURCE != FILL && (self.repeats(run, count) || reads_itself)
        {
            return None;
        }
        let texels =
            if SOURCE == FILL { u8x16::splat(simd, 0) } else { u8x16::load_array(simd, video.array(first)) };
        shape.draw_chunk::<S, STEP>(simd, texels, count, video.array_mut(lowest));
        Some(())
    }
}

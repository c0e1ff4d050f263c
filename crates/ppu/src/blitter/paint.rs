//! Drawing a run of pixels.

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u32x16};
use slope7_regs::{BlitCtrl, ONE, SourceMask, memory};

use super::queue::{QUEUE_LENGTH, Queue};
use super::shape::{Geometry, Run, Shape};
use crate::lanes::counting;
use crate::video::{self, VideoMemory};
use crate::{BlitPixel, Probe};

/// A run is drawn in pieces of this many pixels.
pub(super) const PIECE: u32 = 16;
static ONES_THEN_ZEROS: &[u8] = [[0xFF; PIECE as usize], [0; PIECE as usize]].as_flattened();

/// Where pixels come from.
pub(super) const FILL: u8 = 0;
pub(super) const STRAIGHT: u8 = 1;
pub(super) const RESAMPLED: u8 = 2;
/// How the target address steps from pixel to pixel: by 1, by -1, or by anything.
pub(super) const RIGHT: i32 = 1;
pub(super) const LEFT: i32 = -1;
pub(super) const DOWN: i32 = 0;

impl Shape {
    #[inline(always)]
    pub(super) fn source_kind(&self) -> u8 {
        match (self.mode().contains(BlitCtrl::FILL), self.u_col, self.v_col) {
            (true, ..) => FILL,
            (_, u_col, 0) if u_col == ONE as i32 => STRAIGHT,
            _ => RESAMPLED,
        }
    }

    /// The low bits of u that the mask keeps, so that u counts up through them undisturbed.
    #[inline(always)]
    pub(super) fn u_period_mask(&self) -> u32 {
        (1 << SourceMask::U.get(self.src_mask).trailing_ones()) - 1
    }

    /// Draws the texels in the lanes where `mask` has ones.
    #[inline(always)]
    pub(super) fn put_vector<S: Simd>(
        &self,
        simd: S,
        texels: u8x16<S>,
        mask: u8x16<S>,
        target: &mut [u8; 16],
    ) {
        let mask = if self.is_keyed() { texels.simd_eq(0).select(texels, mask) } else { mask };
        ((texels + self.color()) & mask | u8x16::load_array_ref(simd, target) & !mask).store_array(target);
    }

    /// Draws the first `count` texels, from the end of `target` at which a row going by `STEP` starts.
    #[inline(always)]
    pub(super) fn put_piece<S: Simd, const STEP: i32>(
        &self,
        simd: S,
        texels: u8x16<S>,
        count: u32,
        target: &mut [u8; 16],
    ) {
        // A mask from memory keeps this from becoming a masked store, which holds up later loads.
        let mask = u8x16::from_slice(
            simd,
            &ONES_THEN_ZEROS[PIECE.saturating_sub(count) as usize..][..PIECE as usize],
        );
        let (texels, mask) = if STEP == LEFT { (texels.reverse(), mask.reverse()) } else { (texels, mask) };
        self.put_vector(simd, texels, mask, target);
    }

    #[inline(always)]
    pub(super) fn color(&self) -> u8 {
        self.mode().get(BlitCtrl::COLOR) as u8
    }

    #[inline(always)]
    pub(super) fn is_keyed(&self) -> bool {
        self.mode() & (BlitCtrl::KEYED | BlitCtrl::FILL) == BlitCtrl::KEYED
    }
}

#[inline(always)]
pub(super) fn put(texel: u8, color: u8, is_keyed: bool, target: &mut u8) {
    let drawn = texel.wrapping_add(color);
    *target = if is_keyed { std::hint::select_unpredictable(texel == 0, *target, drawn) } else { drawn };
}

/// Where the vector lies that holds a piece whose first pixel is at `target`.
#[inline(always)]
pub(super) fn lowest_address<const STEP: i32>(target: u32) -> u32 {
    target.wrapping_sub(if STEP == LEFT { PIECE - 1 } else { 0 }) & video::MASK
}

/// The rule itself, one pixel after another. All pixels are reported as drawn in `cycle`.
#[inline(always)]
pub(super) fn pixel_by_pixel(
    geometry: &Geometry,
    mut run: Run,
    video: &mut VideoMemory,
    cycle: u64,
    probe: &mut impl Probe,
) {
    let shape = &geometry.shape;
    while run.count != 0 {
        let source = (!shape.mode().contains(BlitCtrl::FILL)).then(|| shape.source(run.u, run.v));
        let texel = source.map_or(0, |source| video.byte(source));
        put(texel, shape.color(), shape.is_keyed(), video.byte_mut(run.target));
        probe.blit_pixel(BlitPixel {
            cycle,
            target: memory::VIDEO.base | run.target & video::MASK,
            source: source.map(|source| memory::VIDEO.base | source),
            value: (texel != 0 || !shape.is_keyed()).then(|| video.byte(run.target)),
        });
        run = geometry.skip(run, 1);
    }
}

/// Draws runs with the same result as [`pixel_by_pixel`], for one kind of shape.
pub(super) struct Painter<'a, S: Simd, const SOURCE: u8, const STEP: i32> {
    simd: S,
    geometry: &'a Geometry,
    /// How far each pixel of a piece is from its first.
    target_steps: u32x16<S>,
    u_steps: u32x16<S>,
    v_steps: u32x16<S>,
    u_period_mask: u32,
    queued: usize,
}

impl<'a, S: Simd, const SOURCE: u8, const STEP: i32> Painter<'a, S, SOURCE, STEP> {
    const QUEUES_PIECES: bool = SOURCE == RESAMPLED && STEP != DOWN;

    #[inline(always)]
    pub fn new(simd: S, geometry: &'a Geometry) -> Self {
        let (shape, lanes) = (&geometry.shape, counting(simd, 0));
        let (u_steps, v_steps) = (lanes * shape.u_col as u32, lanes * shape.v_col as u32);
        let target_steps = lanes * geometry.column_step as u32;
        let u_period_mask = shape.u_period_mask();
        Self { simd, geometry, target_steps, u_steps, v_steps, u_period_mask, queued: 0 }
    }

    /// Draws `run`, or leaves some of it for [`Painter::flush`].
    #[inline(always)]
    pub fn run(&mut self, mut run: Run, queue: &mut Queue, video: &mut VideoMemory) {
        if SOURCE == FILL && STEP != DOWN && run.count > 2 * PIECE {
            let extent = self.geometry.extent(run);
            if extent.last - extent.first == run.count - 1 {
                return video.0[extent.first as usize..=extent.last as usize]
                    .fill(self.geometry.shape.color());
            }
        }
        if SOURCE == STRAIGHT && STEP == RIGHT && run.count > 2 * PIECE && self.long_row(run, video).is_some()
        {
            return;
        }
        if SOURCE == RESAMPLED || STEP == DOWN {
            return self.enqueue(run, queue, video);
        }
        loop {
            if self.row_piece(run, video).is_none() {
                self.enqueue(Run { count: run.count.min(PIECE), ..run }, queue, video);
                self.flush(queue, video);
            }
            if run.count <= PIECE {
                return;
            }
            run = self.geometry.skip(run, PIECE);
        }
    }

    #[inline(always)]
    fn enqueue(&mut self, run: Run, queue: &mut Queue, video: &mut VideoMemory) {
        let (shape, mut left) = (&self.geometry.shape, run.count);
        let (mut target, mut us, mut vs) = (run.target, self.u_steps + run.u, self.v_steps + run.v);
        loop {
            let places = self.queued % QUEUE_LENGTH..self.queued % QUEUE_LENGTH + PIECE as usize;
            if SOURCE != FILL {
                shape.source(us, vs).store_slice(&mut queue.sources[places.clone()]);
            }
            if Self::QUEUES_PIECES {
                queue.pieces[places.start / PIECE as usize] = (target, left.min(PIECE));
                self.queued += PIECE as usize;
            } else {
                (self.target_steps + target).store_slice(&mut queue.targets[places]);
                self.queued += left.min(PIECE) as usize;
            }
            if self.queued >= QUEUE_LENGTH {
                std::hint::cold_path();
                self.flush(queue, video);
            }
            if left <= PIECE {
                return;
            }
            let per_piece = |step: i32| PIECE.wrapping_mul(step as u32);
            (us, vs) = (us + per_piece(shape.u_col), vs + per_piece(shape.v_col));
            (target, left) = (target.wrapping_add(per_piece(self.geometry.column_step)), left - PIECE);
        }
    }

    #[inline(always)]
    pub fn flush(&mut self, queue: &Queue, video: &mut VideoMemory) {
        let color = self.geometry.shape.color();
        match std::mem::take(&mut self.queued) {
            0 => {}
            count if Self::QUEUES_PIECES => {
                queue.draw_pieces::<S, STEP>(self.simd, count / PIECE as usize, &self.geometry.shape, video)
            }
            count if SOURCE == FILL => queue.draw::<true, false>(count, color, video),
            count if self.geometry.shape.is_keyed() => queue.draw::<false, true>(count, color, video),
            count => queue.draw::<false, false>(count, color, video),
        }
    }

    /// Whether the first `count` pixels of `run` reach past the source's mask, and so start over.
    #[inline(always)]
    fn repeats(&self, run: Run, count: u32) -> bool {
        (run.u >> 16 & self.u_period_mask) + count > self.u_period_mask + 1
    }

    /// Draws all of a rightward run with no further test, unless it wraps, repeats or reads its target.
    #[inline(always)]
    fn long_row(&self, run: Run, video: &mut VideoMemory) -> Option<()> {
        let (simd, shape) = (self.simd, &self.geometry.shape);
        let ranges = [shape.source(run.u, run.v), run.target & video::MASK]
            .map(|first| first as usize..(first + run.count) as usize);
        let [source, target] =
            video.0[..video::SIZE].get_disjoint_mut(ranges).ok().filter(|_| !self.repeats(run, run.count))?;
        let all = u8x16::splat(simd, 0xFF);
        for (source, target) in source.as_chunks().0.iter().zip(target.as_chunks_mut().0) {
            shape.put_vector(simd, u8x16::load_array_ref(simd, source), all, target);
        }
        // Drawing a pixel twice changes nothing.
        shape.put_vector(
            simd,
            u8x16::load_array_ref(simd, source.last_chunk()?),
            all,
            target.last_chunk_mut()?,
        );
        Some(())
    }

    /// Draws a piece as one masked vector, unless it wraps, repeats or might read what it writes.
    #[inline(always)]
    fn row_piece(&self, run: Run, video: &mut VideoMemory) -> Option<()> {
        let (simd, shape, count) = (self.simd, &self.geometry.shape, run.count.min(PIECE));
        let lowest = lowest_address::<STEP>(run.target);
        let first = if SOURCE == FILL { 0 } else { shape.source(run.u, run.v) };
        // Rightward, a source at or past the target is read before it is written.
        let harmful = if STEP == RIGHT { PIECE - 1 } else { 2 * PIECE - 1 };
        let reads_itself = (first + PIECE - 1).wrapping_sub(lowest) < harmful;
        if first.max(lowest) > video::MASK + 1 - PIECE
            || SOURCE != FILL && (self.repeats(run, count) || reads_itself)
        {
            return None;
        }
        let texels =
            if SOURCE == FILL { u8x16::splat(simd, 0) } else { u8x16::load_array(simd, video.array(first)) };
        shape.put_piece::<S, STEP>(simd, texels, count, video.array_mut(lowest));
        Some(())
    }
}

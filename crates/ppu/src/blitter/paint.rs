//! Drawing a run of pixels.

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u32x16, u64x2};
use slope7_regs::{BlitCtrl, ONE, SourceMask, memory};

use super::shape::{Geometry, Run, Shape};
use crate::video::{self, VideoMemory};
use crate::{BlitPixel, Probe};

/// A run is drawn in pieces of this many pixels.
const PIECE: u32 = 16;
/// Fewer pixels are resampled faster one by one.
const SHORTEST_GATHER: u32 = 14;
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

    #[inline(always)]
    fn color(&self) -> u8 {
        self.mode().get(BlitCtrl::COLOR) as u8
    }

    #[inline(always)]
    fn is_keyed(&self) -> bool {
        self.mode() & (BlitCtrl::KEYED | BlitCtrl::FILL) == BlitCtrl::KEYED
    }
}

#[inline(always)]
fn put(texel: u8, color: u8, is_keyed: bool, target: &mut u8) {
    let drawn = texel.wrapping_add(color);
    *target = if is_keyed { std::hint::select_unpredictable(texel == 0, *target, drawn) } else { drawn };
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

#[cold]
#[inline(never)]
fn awkward_piece(geometry: &Geometry, count: u32, target: u32, u: u32, v: u32, video: &mut VideoMemory) {
    pixel_by_pixel(geometry, Run { count: count.min(PIECE), target, u, v }, video, 0, &mut ());
}

/// Draws runs with the same result as [`pixel_by_pixel`], in vectors, for one kind of shape.
#[derive(Clone, Copy)]
pub(super) struct Painter<'a, S: Simd, const SOURCE: u8, const STEP: i32> {
    simd: S,
    geometry: &'a Geometry,
    /// How far each pixel of a piece is from its first, in the source.
    u_steps: u32x16<S>,
    v_steps: u32x16<S>,
    /// The low bits of u that the mask keeps, so that u counts up through them undisturbed.
    u_period_mask: u32,
}

impl<'a, S: Simd, const SOURCE: u8, const STEP: i32> Painter<'a, S, SOURCE, STEP> {
    #[inline(always)]
    pub fn new(simd: S, geometry: &'a Geometry) -> Self {
        let (shape, lanes) = (&geometry.shape, u32x16::from_fn(simd, |lane| lane as u32));
        let u_period_mask = (1 << SourceMask::U.get(shape.src_mask).trailing_ones()) - 1;
        Self {
            simd,
            geometry,
            u_steps: lanes * shape.u_col as u32,
            v_steps: lanes * shape.v_col as u32,
            u_period_mask,
        }
    }

    #[inline(always)]
    pub fn run(&self, mut run: Run, video: &mut VideoMemory) {
        if SOURCE == FILL && STEP != DOWN && run.count > 2 * PIECE {
            let extent = self.geometry.extent(run);
            if extent.last - extent.first == run.count - 1 {
                return video.0[extent.first as usize..=extent.last as usize]
                    .fill(self.geometry.shape.color());
            }
        }
        loop {
            if SOURCE == RESAMPLED && run.count < SHORTEST_GATHER {
                return self.short_run(run, video);
            } else if STEP == DOWN {
                self.column_piece(run, video);
            } else if self.row_piece(run, video).is_none() {
                awkward_piece(self.geometry, run.count, run.target, run.u, run.v, video);
            }
            if run.count <= PIECE {
                return;
            }
            run = self.geometry.skip(run, PIECE);
        }
    }

    #[inline(always)]
    fn short_run(&self, Run { count, target, mut u, mut v }: Run, video: &mut VideoMemory) {
        let shape = &self.geometry.shape;
        let texel = |video: &VideoMemory, _| {
            let texel = video.byte(shape.source(u, v));
            (u, v) = (u.wrapping_add_signed(shape.u_col), v.wrapping_add_signed(shape.v_col));
            texel
        };
        if shape.is_keyed() {
            self.scatter(target, count, video, true, texel)
        } else {
            self.scatter(target, count, video, false, texel)
        }
    }

    /// The first source address, if those of the piece's other pixels follow it.
    #[inline(always)]
    fn consecutive_source(&self, run: Run) -> Option<u32> {
        let (first, last) = (self.geometry.shape.source(run.u, run.v), run.count.clamp(1, PIECE) - 1);
        let repeats = (run.u >> 16 & self.u_period_mask) + last > self.u_period_mask;
        (SOURCE == STRAIGHT && !repeats && first <= video::MASK - PIECE).then_some(first)
    }

    #[inline(always)]
    fn sources(&self, run: Run) -> u32x16<S> {
        self.geometry.shape.source(self.u_steps + run.u, self.v_steps + run.v)
    }

    /// Draws a piece as one masked vector, unless it wraps or might read what it writes.
    #[inline(always)]
    fn row_piece(&self, run: Run, video: &mut VideoMemory) -> Option<()> {
        let (simd, shape) = (self.simd, &self.geometry.shape);
        let lowest = if STEP == LEFT { run.target.wrapping_sub(PIECE - 1) } else { run.target } & video::MASK;
        if lowest > video::MASK + 1 - PIECE {
            return None;
        }
        let texels = if SOURCE == FILL {
            u8x16::splat(simd, 0)
        } else if let Some(first) = self.consecutive_source(run) {
            // Rightward, a source at or past the target is read before it is written.
            let harmful = if STEP == RIGHT { PIECE - 1 } else { 2 * PIECE - 1 };
            (first.wrapping_add(PIECE - 1).wrapping_sub(lowest) >= harmful)
                .then(|| u8x16::load_array(simd, video.array(first)))?
        } else {
            let sources = self.sources(run);
            if (sources - lowest).simd_lt(PIECE).any_true() {
                return None;
            }
            u64x2::load_array(simd, video.gather_piece(sources.to_array())).bitcast()
        };
        // A mask from memory keeps this from becoming a masked store, which holds up later loads.
        let mut mask = u8x16::from_slice(
            simd,
            &ONES_THEN_ZEROS[PIECE.saturating_sub(run.count) as usize..][..PIECE as usize],
        );
        if SOURCE != FILL && shape.is_keyed() {
            mask = texels.simd_eq(0).select(texels, mask);
        }
        let drawn = texels + shape.color();
        let (mask, drawn) = if STEP == LEFT { (mask.reverse(), drawn.reverse()) } else { (mask, drawn) };
        let target = video.array_mut(lowest);
        (drawn & mask | u8x16::load_array_ref(simd, target) & !mask).store_array(target);
        Some(())
    }

    /// Draws a piece pixel by pixel, but works its source addresses out together.
    #[inline(always)]
    fn column_piece(&self, run: Run, video: &mut VideoMemory) {
        if SOURCE == FILL {
            self.scatter(run.target, run.count, video, false, |_, _| 0);
        } else if self.geometry.shape.is_keyed() {
            let sources = self.sources(run).to_array();
            self.scatter(run.target, run.count, video, true, |video, i| video.byte(sources[i]));
        } else if let Some(first) = self.consecutive_source(run) {
            self.scatter(run.target, run.count, video, false, |video, i| video.0[first as usize + i]);
        } else {
            let sources = self.sources(run).to_array();
            self.scatter(run.target, run.count, video, false, |video, i| video.byte(sources[i]));
        }
    }

    #[inline(always)]
    fn scatter(
        &self,
        mut target: u32,
        count: u32,
        video: &mut VideoMemory,
        is_keyed: bool,
        mut texel: impl FnMut(&VideoMemory, usize) -> u8,
    ) {
        let (color, step) =
            (self.geometry.shape.color(), if STEP == DOWN { self.geometry.column_step } else { STEP });
        for i in 0..PIECE as usize {
            if i == count as usize {
                break;
            }
            put(texel(video, i), color, is_keyed, video.byte_mut(target));
            target = target.wrapping_add_signed(step);
        }
    }
}

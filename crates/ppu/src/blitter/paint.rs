//! Drawing a run of pixels.

use fearless_simd::prelude::*;
use fearless_simd::u8x16;
use slope7_regs::{BlitCtrl, ONE, SourceMask, memory};

use super::shape::{Geometry, Run};
use crate::video::{self, Extent, VideoMemory};
use crate::{BlitPixel, Probe};

/// Pixels in a vector, and in a batch that is gathered before it is written.
const LANES: u32 = 16;
const BATCH: usize = 64;
/// Below this, gathering in passes costs more than it saves.
const SHORTEST_BATCH: u32 = 6;

/// The rule itself, one pixel after another. All pixels are reported as drawn in `cycle`.
#[inline(always)]
pub(super) fn pixel_by_pixel(
    geometry: &Geometry,
    mut run: Run,
    video: &mut VideoMemory,
    cycle: u64,
    probe: &mut impl Probe,
) {
    let mode = geometry.shape.mode();
    let color = mode.get(BlitCtrl::COLOR) as u8;
    while run.count != 0 {
        let source = (!mode.contains(BlitCtrl::FILL)).then(|| geometry.shape.source(run.u, run.v));
        let texel = source.map_or(0, |source| video.byte(source));
        let is_kept = source.is_some() && mode.contains(BlitCtrl::KEYED) && texel == 0;
        let target = video.byte_mut(run.target);
        *target = std::hint::select_unpredictable(is_kept, *target, texel.wrapping_add(color));
        probe.blit_pixel(BlitPixel {
            cycle,
            target: memory::VIDEO.base | run.target & video::MASK,
            source: source.map(|source| memory::VIDEO.base | source),
            value: (!is_kept).then_some(*target),
        });
        run = geometry.split(run, 1).1;
    }
}

/// Draws `run`, which is not empty, with the same result as [`pixel_by_pixel`].
#[inline(always)]
pub(super) fn run<S: Simd>(simd: S, geometry: &Geometry, mut run: Run, video: &mut VideoMemory) {
    let mode = geometry.shape.mode();
    let target = geometry.extent(run);
    let is_row = geometry.column_step.unsigned_abs() == 1 && target.last - target.first == run.count - 1;
    let ink = Ink { color: mode.get(BlitCtrl::COLOR) as u8, is_keyed: mode.contains(BlitCtrl::KEYED) };
    if mode.contains(BlitCtrl::FILL) {
        let ink = Ink { is_keyed: false, ..ink };
        if is_row {
            ink.row(simd, video, target.first, run.count, |_, _| u8x16::splat(simd, 0));
        } else {
            ink.scatter(video, run.target, geometry.column_step, (0..run.count).map(|_| 0));
        }
        return;
    }
    while run.count != 0 {
        let straight = straight_length(geometry, run);
        let is_straight = straight >= run.count.min(LANES / 2);
        let (part, rest) = geometry.split(run, if is_straight { straight } else { BATCH as u32 });
        let is_done = if is_straight {
            copy(simd, geometry, part, is_row, ink, video)
        } else {
            part.count >= SHORTEST_BATCH && resample(simd, geometry, part, is_row, ink, video)
        };
        if !is_done {
            pixel_by_pixel(geometry, part, video, 0, &mut ());
        }
        run = rest;
    }
}

/// How many of the run's first source pixels are sure to be consecutive bytes.
#[inline(always)]
fn straight_length(geometry: &Geometry, run: Run) -> u32 {
    let shape = geometry.shape;
    if shape.u_col != ONE as i32 || shape.v_col != 0 {
        return 0;
    }
    let period = 1 << SourceMask::U.get(shape.src_mask).trailing_ones();
    let until_repeat = period - (run.u as u32 >> 16 & (period - 1));
    until_repeat.min(memory::VIDEO.size - shape.source(run.u, run.v)).min(run.count)
}

/// Draws a run whose source is consecutive bytes, unless it might read what it writes.
#[inline(always)]
fn copy<S: Simd>(
    simd: S,
    geometry: &Geometry,
    run: Run,
    is_row: bool,
    ink: Ink,
    video: &mut VideoMemory,
) -> bool {
    let (first, target) = (geometry.shape.source(run.u, run.v), geometry.extent(run));
    let source = Extent { first, last: first + run.count - 1 };
    let is_forward = geometry.column_step > 0;
    if !is_row {
        // Each pixel is read just before it is written, so overlap does no harm.
        let mut address = run.target;
        for source in source.first..source.last + 1 {
            ink.pixel(video.byte(source), video.byte_mut(address));
            address = address.wrapping_add_signed(geometry.column_step);
        }
    } else if is_forward && (source.first >= target.first || !source.overlaps(target)) {
        ink.row(simd, video, target.first, run.count, |video, i| {
            u8x16::load_array(simd, video.array(first + i))
        });
    } else if !source.overlaps(target) && source.first >= LANES {
        ink.row(simd, video, target.first, run.count, |video, i| {
            u8x16::load_array(simd, video.array(source.last - i - (LANES - 1))).reverse()
        });
    } else {
        return false;
    }
    true
}

/// Draws up to a batch of pixels from anywhere in the source, unless it might read what it writes.
#[inline(always)]
fn resample<S: Simd>(
    simd: S,
    geometry: &Geometry,
    run: Run,
    is_row: bool,
    ink: Ink,
    video: &mut VideoMemory,
) -> bool {
    let (shape, target, count) = (geometry.shape, geometry.extent(run), run.count as usize);
    // A row is written upward, so a mirrored one is sampled from its far end.
    let is_mirrored = is_row && geometry.column_step < 0;
    let (start, direction) = if is_mirrored { (geometry.split(run, run.count - 1).1, -1) } else { (run, 1) };
    let (u_step, v_step) = (shape.u_col.wrapping_mul(direction), shape.v_col.wrapping_mul(direction));

    let mut sources = [0; BATCH];
    let mut nearest = u32::MAX;
    let (mut u, mut v) = (start.u, start.v);
    for source in &mut sources[..count.next_multiple_of(LANES as usize).min(BATCH)] {
        *source = shape.source(u, v);
        nearest = nearest.min(source.wrapping_sub(target.first));
        (u, v) = (u.wrapping_add(u_step), v.wrapping_add(v_step));
    }
    if nearest <= target.last - target.first {
        return false;
    }
    if is_row {
        let sources = sources.as_chunks::<{ LANES as usize }>().0;
        ink.row(simd, video, target.first, run.count, |video, i| {
            u8x16::load_array(simd, sources[(i / LANES) as usize].map(|source| video.byte(source)))
        });
    } else {
        let mut address = run.target;
        for &source in &sources[..count] {
            ink.pixel(video.byte(source), video.byte_mut(address));
            address = address.wrapping_add_signed(geometry.column_step);
        }
    }
    true
}

/// How source pixels land on the target.
#[derive(Clone, Copy)]
struct Ink {
    color: u8,
    is_keyed: bool,
}

impl Ink {
    #[inline(always)]
    fn pixel(self, texel: u8, target: &mut u8) {
        let drawn = texel.wrapping_add(self.color);
        *target =
            if self.is_keyed { std::hint::select_unpredictable(texel == 0, *target, drawn) } else { drawn };
    }

    #[inline(always)]
    fn scatter(self, video: &mut VideoMemory, mut address: u32, step: i32, texels: impl Iterator<Item = u8>) {
        for texel in texels {
            self.pixel(texel, video.byte_mut(address));
            address = address.wrapping_add_signed(step);
        }
    }

    /// Writes `count` consecutive bytes from `first` on; `texels` gives a vector from pixel `i` on.
    #[inline(always)]
    fn row<S: Simd>(
        self,
        simd: S,
        video: &mut VideoMemory,
        first: u32,
        count: u32,
        texels: impl Fn(&VideoMemory, u32) -> u8x16<S>,
    ) {
        let lanes = u8x16::from_fn(simd, |lane| lane as u8);
        let mut i = 0;
        while i < count {
            let texels = texels(video, i);
            let target = video.array_mut(first + i);
            let mut drawn = texels + self.color;
            if self.is_keyed {
                drawn = texels.simd_eq(0).select(u8x16::load_array_ref(simd, target), drawn);
            }
            if count - i < LANES {
                drawn = lanes.simd_lt((count - i) as u8).select(drawn, u8x16::load_array_ref(simd, target));
            }
            drawn.store_array(target);
            i += LANES;
        }
    }
}

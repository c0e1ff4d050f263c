//! What part of video memory a shape may touch.

use slope7_regs::{Field, SourceMask};

use super::geometry::{Geometry, PixelRun};
use super::shape::Shape;
use crate::lanes::Lanes;
use crate::video::{self, Extent};

impl Shape {
    /// Bounds on the fixed-point u and v of every pixel, before they wrap or are masked: the least and
    /// the greatest of each. They need not be reached.
    #[inline(always)]
    pub fn source_range(&self) -> [(i64, i64); 2] {
        // A value that steps from row to row has its extremes in the first and the last.
        let over_rows = |first: i32, step: i32| {
            let last = i64::from(first) + i64::from(step) * i64::from(self.rows as u16);
            (last.min(first.into()), last.max(first.into()))
        };
        let ((start, last_start), (first_end, end)) =
            (over_rows(self.start, self.slope), over_rows(self.end, self.end_inc));
        let edges_wrap = start.min(first_end) < i32::MIN.into() || last_start.max(end) > i32::MAX.into();
        let (start, end) =
            if edges_wrap { (i16::MIN.into(), i16::MAX.into()) } else { (start >> 16, end >> 16) };
        let columns = if self.source_slides() { [0, end - start] } else { [start, end] };
        [(self.u, self.u_row, self.u_col), (self.v, self.v_row, self.v_col)].map(
            |(first, per_row, per_column)| {
                let ((least, most), [a, b]) =
                    (over_rows(first, per_row), columns.map(|k| k * i64::from(per_column)));
                (least + a.min(b), most + a.max(b))
            },
        )
    }

    /// Covers every byte that the shape reads.
    #[inline(always)]
    pub(super) fn source_bounds(&self) -> Extent {
        if self.is_fill() {
            return Extent::NONE;
        }
        let greatest = |(least, most): (i64, i64), mask: Field| {
            let mask = i64::from(mask.get(self.src_mask));
            if least < 0 { mask } else { (most >> 16).min(mask) }
        };
        let [u, v] = self.source_range();
        let across = greatest(u, SourceMask::U);
        let down = greatest(v, SourceMask::V) * i64::from(self.src_stride);
        Extent::wrapping(
            0,
            video::MASK,
            self.src.wrapping_add(down.min(0) as u32),
            down.unsigned_abs() + across as u64,
        )
    }
}

impl Geometry {
    /// Covers every byte that the shape writes.
    #[inline(always)]
    pub fn bounds(&self) -> Extent {
        let (mut lowest, mut length) = (self.corner, 0);
        for (range, step) in [(&self.visible_columns, self.column_step), (&self.visible_rows, self.row_step)]
        {
            let nearest = if step < 0 { range.end - 1 } else { range.start };
            lowest = lowest.wrapping_add_signed(nearest.wrapping_mul(step));
            length += range.len().saturating_sub(1) as u64 * u64::from(step.unsigned_abs());
        }
        Extent::wrapping(0, video::MASK, lowest, length)
    }

    /// Covers every byte that `run` writes.
    #[inline(always)]
    pub fn extent<V: Lanes<u32>>(&self, run: PixelRun<V>) -> Extent<V> {
        // No run is longer than 16 bits, so a step of up to 15 cannot overflow.
        let (step, zero) = (self.column_step.unsigned_abs(), run.count.filled_with(0));
        let length = run.count.offset(!0).signed_max(zero).times(step);
        let first = if self.column_step < 0 { run.target.minus(length) } else { run.target } & video::MASK;
        let wraps = first.plus(length) & !video::MASK | step >> 15;
        Extent {
            first: wraps.if_zero(first, zero),
            last: wraps.if_zero(first.plus(length), zero.filled_with(video::MASK)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Mostly of ordinary sizes, so that the bounds are not simply all of memory.
    fn any_shape(random: &mut fastrand::Rng) -> Shape {
        let (stride, fixed, step) = (300, 40 << 16, 40 << 12);
        #[rustfmt::skip]
        let sizes = Shape {
            ctrl: 1 << 16, dst: 1 << 18, dst_stride: stride, clip_min: 0, clip_max: 0, origin: 0, offset: 0,
            rows: 20, start: fixed, slope: step, end: fixed, end_inc: step,
            src: 1 << 18, src_stride: stride, src_mask: 0,
            u: fixed, v: fixed, u_col: step, v_col: step, u_row: step, v_row: step,
        };
        let words = bytemuck::cast::<_, [i32; 21]>(sizes)
            .map(|size| if random.u32(..40) == 0 { random.i32(..) } else { random.i32(-size / 4..=size) });
        let shape: Shape = bytemuck::cast(words);
        let src_mask = [!0, 0x003F_003F, random.u32(..)][random.usize(..3)];
        Shape { rows: shape.rows % 32, clip_max: 0x0040_0040, src_mask, ..shape }
    }

    #[test]
    fn bounds_cover_every_pixel_and_seldom_everything() {
        let (mut random, mut tight) = (fastrand::Rng::with_seed(1), 0);
        for shape in std::iter::repeat_with(|| any_shape(&mut random)).take(4000) {
            let (geometry, sources) = (Geometry::new(&shape), shape.source_bounds());
            let covers = |extent: Extent, address: u32| {
                (extent.first..=extent.last).contains(&(address & video::MASK))
            };
            for run in (0..geometry.rows).map(|row| geometry.row(row)) {
                for pixel in (0..run.count.min(200)).map(|column| geometry.skip(run, column)) {
                    assert!(
                        covers(geometry.bounds(), pixel.target) && covers(geometry.extent(run), pixel.target),
                        "{shape:?}"
                    );
                    assert!(shape.is_fill() || covers(sources, shape.source(pixel.u, pixel.v)), "{shape:?}");
                }
            }
            tight += u32::from(sources.last.wrapping_sub(sources.first).wrapping_sub(2) < 1 << 16);
        }
        assert!(tight > 500, "{tight}");
    }
}

//! Drawing a shape's rows into cells.
//!
//! Sample (a, j) of column c of row i stands for column c + dx of row r = i + dy. It is inside the shape
//! when `START + r·SLOPE < c + 1 + dx ≤ END + r·END_INC`, which for dx = dy = 0 is the manual's rule. Its
//! source position moves by the same fractions. Where it lands, what it reads and what it writes are
//! asked of [`Shape`].

use std::ops::Range;

use slope7_machine::ppu::Shape;
use slope7_regs::ONE;
use slope7_regs::memory::VIDEO;

use crate::Quality;
use crate::detail::{Details, GROUP};
use crate::quality::sample_offset;

const MAX_SIDE: usize = Quality::MAX_SCALE;
const MAX_GROUPS: usize = MAX_SIDE * MAX_SIDE / GROUP;

type Video = [u8; VIDEO.size as usize];

/// 16 of a cell's samples, in the order in which they are stored.
#[derive(Clone, Copy, Default)]
struct Samples {
    /// Each one's column and row among those of its pixel, along the shape's own axes.
    columns: [i32; GROUP],
    rows: [u8; GROUP],
    /// How far its u and its v are from the pixel's.
    source_offsets: [[i32; GROUP]; 2],
}

/// A shape, with what is the same for all its rows worked out.
pub(crate) struct FineShape {
    pub shape: Shape,
    visible_columns: Range<i32>,
    visible_rows: Range<i32>,
    samples: [Samples; MAX_GROUPS],
    /// For u and v: all steps are 0 or ±1, so positions are moved to the middle of their texel. That keeps
    /// a plain copy plain.
    is_plain: [bool; 2],
    /// The greatest distance in u and in v from a pixel to one of its samples.
    spread: [i32; 2],
    /// The least and the greatest u and v within the texels that the real shape reads. Samples are
    /// kept inside, so that a neighbour in a sheet does not bleed in.
    source_limits: [(i32, i32); 2],
}

impl FineShape {
    pub fn new(shape: &Shape, side: usize) -> Self {
        let steps = [[shape.u_col, shape.u_row], [shape.v_col, shape.v_row]];
        let mut samples = [Samples::default(); MAX_GROUPS];
        let mut spread = [0; 2];
        for place in 0..(side * side).next_multiple_of(GROUP) {
            // Spare places in the last group repeat the first sample.
            let (column, row) = shape_axes(shape, if place < side * side { place } else { 0 }, side);
            let (group, lane) = (&mut samples[place / GROUP], place % GROUP);
            (group.columns[lane], group.rows[lane]) = (column as i32, row as u8);
            for (axis, [per_column, per_row]) in steps.into_iter().enumerate().filter(|_| !shape.is_fill()) {
                let offset = sample_offset(column, side) * f64::from(per_column)
                    + sample_offset(row, side) * f64::from(per_row);
                group.source_offsets[axis][lane] = offset as i32;
                spread[axis] = spread[axis].max(offset.abs() as i32);
            }
        }
        let (visible_columns, visible_rows) = shape.visible_area();
        let is_plain = steps.map(|steps| steps.iter().all(|step| matches!(step.unsigned_abs(), 0 | ONE)));
        Self {
            shape: *shape,
            visible_columns,
            visible_rows,
            samples,
            is_plain,
            spread,
            source_limits: source_limits(shape),
        }
    }

    /// Draws a row that the blitter is about to draw. Each pixel that needs its samples drawn takes one
    /// from `budget`; without any, the row only removes the cells of the bytes that it covers.
    #[inline(always)]
    pub fn draw_row(&self, row: u32, video: &Video, details: &mut Details, budget: &mut u32) {
        if !self.visible_rows.contains(&(row as i32)) {
            return;
        }
        let (shape, side) = (&self.shape, details.side as i32);
        let edges = self.edges(row, side);
        let real = self.clipped(shape.columns(row));
        let (mut touched, mut covered) = (real.clone(), real.clone());
        for (start, end) in edges.into_iter().take(details.side) {
            covered =
                covered.start.max((start + side - 1).div_euclid(side))..covered.end.min(end.div_euclid(side));
            let columns = self.clipped(start.div_euclid(side)..(end + side - 1).div_euclid(side));
            if touched.is_empty() {
                touched = columns;
            } else if start < end && !columns.is_empty() {
                touched = touched.start.min(columns.start)..touched.end.max(columns.end);
            }
        }
        let needs_samples = if shape.is_fill() { touched.len() - covered.len() } else { touched.len() };
        let target_at = |column| shape.target_address(shape.position(column, row as i32));
        let Some(rest) = budget.checked_sub(needs_samples as u32) else {
            return real.for_each(|column| details.remove(target_at(column)));
        };
        *budget = rest;

        let (mut target, step) = (target_at(touched.start), target_at(1).wrapping_sub(target_at(0)));
        for column in touched {
            let is_covered = covered.contains(&column);
            if is_covered && shape.is_fill() {
                details.remove(target);
            } else {
                let pixel = Pixel { column, row, target, is_real: real.contains(&column) };
                self.draw_pixel(pixel, (!is_covered).then_some(&edges), video, details);
            }
            target = target.wrapping_add(step);
        }
    }

    fn clipped(&self, columns: Range<i32>) -> Range<i32> {
        columns.start.max(self.visible_columns.start)..columns.end.min(self.visible_columns.end)
    }

    /// For each row of samples, the first that is inside and the first after it that is not. Samples are
    /// numbered from column 0, `side` to a column.
    #[inline(always)]
    fn edges(&self, row: u32, side: i32) -> [(i32, i32); MAX_SIDE] {
        let side = i64::from(side);
        let first_sample_past = |first: i32, step: i32, j: usize| {
            let edge = i64::from(first.wrapping_add(step.wrapping_mul(row as i32)));
            if step == 0 {
                // An edge with no slope stays on its whole pixel.
                return ((edge >> 16) * side) as i32;
            }
            // Both sides of `edge + dy·step < c + 1 + dx`, times 2·side so that they are whole.
            let scaled = 2 * side * edge + (2 * j as i64 + 1 - side) * i64::from(step);
            (((scaled - ((1 + side) << 16)) >> 17) + 1) as i32
        };
        let shape = &self.shape;
        std::array::from_fn(|j| {
            (first_sample_past(shape.start, shape.slope, j), first_sample_past(shape.end, shape.end_inc, j))
        })
    }

    /// Draws the samples of one pixel that lie between `edges`, or all of them.
    #[inline(always)]
    fn draw_pixel(
        &self,
        pixel: Pixel,
        edges: Option<&[(i32, i32); MAX_SIDE]>,
        video: &Video,
        details: &mut Details,
    ) {
        let (shape, Pixel { column, row, target, is_real }) = (&self.shape, pixel);
        let (u, v) = shape.source_position(column, row);
        let (source, old) = (shape.source_offset(u, v), video[(target % VIDEO.size) as usize]);
        let drawn = shape.drawn_value(video[source as usize]).filter(|_| is_real);
        let center = [(u, self.is_plain[0]), (v, self.is_plain[1])]
            .map(|(position, is_plain)| if is_plain { position & !0xFFFF | 0x8000 } else { position });

        let is_in_one_texel = (0..2).all(|axis| {
            center[axis].wrapping_sub(self.spread[axis]) >> 16
                == center[axis].wrapping_add(self.spread[axis]) >> 16
        });
        if edges.is_none() && is_in_one_texel && details.find(video, source).is_none() {
            if drawn.is_some() {
                details.remove(target);
            }
            return;
        }

        let (value, old_cell) = (drawn.unwrap_or(old), details.find(video, target));
        let (mut cell, mut is_flat) = ([[old; GROUP]; MAX_GROUPS], true);
        for (index, (bytes, samples)) in cell.iter_mut().zip(&self.samples).take(details.groups).enumerate() {
            if let Some(start) = old_cell {
                bytes.copy_from_slice(&details.bytes()[start + index * GROUP..][..GROUP]);
            }
            let texels = if shape.is_fill() {
                [0; GROUP]
            } else {
                self.texels(center, samples, source, video, details)
            };
            let mut new = *bytes;
            for (new, texel) in new.iter_mut().zip(texels) {
                *new = shape.drawn_value(texel).unwrap_or(*new);
            }
            if let Some(edges) = edges {
                for (lane, new) in new.iter_mut().enumerate() {
                    let (start, end) = edges[usize::from(samples.rows[lane]) % MAX_SIDE];
                    let sample = column * details.side as i32 + samples.columns[lane];
                    *new = if (start <= sample) & (sample < end) { *new } else { bytes[lane] };
                }
            }
            *bytes = new;
            is_flat &= new == [value; GROUP];
        }
        if is_flat { details.remove(target) } else { details.set(target, value, &cell[..details.groups]) }
    }

    /// The source bytes of a group of samples of the pixel whose own texel is at `source`.
    #[inline(always)]
    fn texels(
        &self,
        center: [i32; 2],
        samples: &Samples,
        source: u32,
        video: &Video,
        details: &Details,
    ) -> [u8; GROUP] {
        // Plain loops, which the compiler turns into vectors.
        let (mut positions, mut offsets, mut texels) = (samples.source_offsets, [0; GROUP], [0; GROUP]);
        for ((positions, center), (least, most)) in positions.iter_mut().zip(center).zip(self.source_limits) {
            positions
                .iter_mut()
                .for_each(|position| *position = center.wrapping_add(*position).max(least).min(most));
        }
        let [us, vs] = &positions;
        for lane in 0..GROUP {
            offsets[lane] = self.shape.source_offset(us[lane], vs[lane]);
        }
        if details.any_in(source..source + 1) {
            // A cell's rows are in the order of addresses, which v runs against if the stride is negative.
            let flip = if self.shape.src_stride < 0 { u16::MAX } else { 0 };
            for lane in 0..GROUP {
                texels[lane] =
                    details.sample(video, offsets[lane], || [us[lane] as u16, vs[lane] as u16 ^ flip]);
            }
        } else {
            read_bytes(video, &offsets, &mut texels);
        }
        texels
    }
}

#[inline(never)] // Inlined into vector code, it is turned into slower gathers.
fn read_bytes(video: &Video, offsets: &[u32; GROUP], bytes: &mut [u8; GROUP]) {
    for (bytes, offsets) in bytes.as_chunks_mut::<8>().0.iter_mut().zip(offsets.as_chunks::<8>().0) {
        let word = offsets
            .iter()
            .rfold(0, |word, offset| word << 8 | u64::from(video[(offset % VIDEO.size) as usize]));
        *bytes = word.to_le_bytes();
    }
}

#[derive(Clone, Copy)]
struct Pixel {
    column: i32,
    row: u32,
    target: u32,
    /// The blitter itself draws this pixel. Others only have some of their samples inside the shape.
    is_real: bool,
}

/// The column and row, along a shape's own axes, of the sample at `place` in a cell. They are flipped and
/// transposed as the shape is.
fn shape_axes(shape: &Shape, place: usize, side: usize) -> (usize, usize) {
    let (x, y) = (place % side, place / side);
    let y = if shape.dst_stride < 0 { side - 1 - y } else { y };
    let origin = shape.position(0, 0);
    let along = |(to_x, to_y): (i32, i32)| match (to_x - origin.0, to_y - origin.1) {
        (1, _) => x,
        (-1, _) => side - 1 - x,
        (_, 1) => y,
        _ => side - 1 - y,
    };
    (along(shape.position(1, 0)), along(shape.position(0, 1)))
}

/// See [`FineShape::source_limits`]. A shape too thin to have a pixel has none.
fn source_limits(shape: &Shape) -> [(i32, i32); 2] {
    let rows = shape.drawn_rows().take_while(|_| !shape.is_fill()).filter(|row| row.count != 0);
    let ends = rows.flat_map(|row| [row.source, row.last_source]).map(|(u, v)| [(u, u), (v, v)]);
    let extremes =
        ends.reduce(|a, b| [0, 1].map(|axis| (a[axis].0.min(b[axis].0), a[axis].1.max(b[axis].1))));
    extremes.unwrap_or([(i32::MIN, i32::MAX); 2]).map(|(least, most)| (least & !0xFFFF, most | 0xFFFF))
}

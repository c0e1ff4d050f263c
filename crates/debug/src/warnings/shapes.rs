//! Spotting mistakes in shapes.

use slope7_machine::ppu::{DrawnRow, Shape};
use slope7_regs::timing::WIDTH;
use slope7_regs::{ONE, Point, SourceMask, blit};

use super::Mistake;
use crate::tracker::Context;
use crate::{Blit, Site};

/// A fixed-point value this small, under 1/64, may be a whole number by mistake.
const TINY: u32 = 1024;
/// A step is taken for a whole number only up to this size.
const TINY_STEP: u32 = 16;
/// How far below 0 a source position is still taken for an error of rounding or of one texel.
const JUST_BELOW: i32 = -2 * ONE as i32;
/// Only this many rows of a shape are looked at.
const MAX_ROWS: usize = 512;

/// The registers from `CTRL` to `V_ROW`.
const SHAPE_WORDS: usize = 20;

const EDGES: [u32; 4] = [blit::END, blit::START, blit::SLOPE, blit::END_INC];
const SOURCE: [u32; 6] = [blit::U, blit::V, blit::U_COL, blit::V_COL, blit::U_ROW, blit::V_ROW];

fn index(register: u32) -> usize {
    Shape::word_index(register).unwrap_or(0)
}

#[derive(Clone, Debug, Default)]
pub(crate) struct ShapeRules {
    /// For each register, the latest store of a suspicious value, and that value's low half.
    doubtful: [(Site, u16); SHAPE_WORDS],
    /// The edges, or the source position, have had a fraction, so the program knows that they are fixed-point.
    has_fractions: [bool; 2],
    /// A flipped shape has been placed away from 0, so the program knows how flips work.
    places_flips: bool,
}

impl ShapeRules {
    /// Remembers who stored a suspicious value. It runs for most stores, so it makes no call.
    #[inline(always)]
    pub fn note_write(&mut self, register: u32, value: u32, context: &Context) {
        let is_fixed = (blit::START..=blit::END_INC).contains(&register) || register >= blit::U;
        let is_tiny = (1..=TINY).contains(&(value as i32).unsigned_abs());
        if is_tiny && is_fixed || register == blit::ROWS && (value as i16) < 0 {
            std::hint::cold_path();
            self.doubtful[index(register) % SHAPE_WORDS] =
                (context.calls.site(context.store_pc), value as u16);
        }
    }

    pub fn check(&mut self, blit: &Blit, report: &mut dyn FnMut(Mistake, Site)) {
        let shape = &blit.shape;
        if shape.rows == 0 {
            return;
        }
        if let rows @ ..0 = shape.rows as i16 {
            return report(Mistake::NegativeRows { rows }, self.blame(blit, blit::ROWS));
        }
        let is_copy = !shape.is_fill();
        let whole = [self.whole_edge(shape), is_copy.then(|| self.whole_source(shape)).flatten()];
        for register in whole.into_iter().flatten() {
            let value = shape.words()[index(register)] as i32;
            report(Mistake::NotFixedPoint { register, value }, self.blame(blit, register));
        }
        let below_zero = is_copy.then(|| source_below_zero(shape)).flatten();
        for mistake in [self.flipped_off(shape), below_zero, clip_past_stride(shape)].into_iter().flatten() {
            report(mistake, blit.site);
        }
    }

    /// The store that gave the shape its value of `register`, or else what started the shape.
    fn blame(&self, blit: &Blit, register: u32) -> Site {
        let (site, value) = self.doubtful[index(register)];
        if value == blit.shape.words()[index(register)] as u16 { site } else { blit.site }
    }

    /// The edge register that seems to hold a whole number instead of a fixed-point one.
    fn whole_edge(&mut self, shape: &Shape) -> Option<u32> {
        let [end, start, slope, end_inc] = sizes(shape, EDGES);
        // A shape less than 1/64 of a pixel wide is a mistake, even in a program that knows the format.
        if end.max(start) <= TINY && slope.max(end_inc) <= TINY_STEP && shape.end > shape.start + 1 {
            return Some(if end == 0 { blit::START } else { blit::END });
        }
        self.has_fractions[0] =
            self.has_fractions[0] || [end, start, slope, end_inc].into_iter().any(is_fraction);
        if self.has_fractions[0] {
            return None;
        }
        let doubts = [
            (1..=TINY).contains(&end) && shape.end > shape.start,
            (2..=TINY).contains(&start),
            is_tiny_step(slope),
            is_tiny_step(end_inc),
        ];
        first_doubt(EDGES, doubts)
    }

    /// The same for the source position and its steps.
    fn whole_source(&mut self, shape: &Shape) -> Option<u32> {
        let sizes @ [u, v, u_col, v_col, u_row, v_row] = sizes(shape, SOURCE);
        self.has_fractions[1] = self.has_fractions[1] || sizes.into_iter().any(is_fraction);
        if self.has_fractions[1] {
            return None;
        }
        // A slight turn makes one step of a pair tiny, but never both.
        let steps = [(u_col, v_col), (v_col, u_col), (u_row, v_row), (v_row, u_row)];
        let [a, b, c, d] = steps.map(|(step, other)| is_tiny_step(step) && other <= TINY_STEP);
        let doubts = [(2..=TINY).contains(&u), (2..=TINY).contains(&v), a, b, c, d];
        first_doubt(SOURCE, doubts)
    }

    fn flipped_off(&mut self, shape: &Shape) -> Option<Mistake> {
        let [flips_x, flips_y] = shape.flips();
        if !(flips_x || flips_y) {
            return None;
        }
        let (x, y) = shape.placed_at();
        let is_vertical = !(flips_x && x == 0);
        if is_vertical && !(flips_y && y == 0) {
            self.places_flips = true;
            return None;
        }
        // A flipped shape that scrolls off the target passes through 0 too, which is no mistake.
        let is_excused = self.places_flips && shape.origin != 0;
        let draws = |shape: &Shape| shape.drawn_rows().take(MAX_ROWS).any(|row| row.count != 0);
        let unflipped = shape.without_flips();
        (!is_excused && !draws(shape) && draws(&unflipped)).then_some(Mistake::FlippedOff { is_vertical })
    }
}

fn sizes<const N: usize>(shape: &Shape, registers: [u32; N]) -> [u32; N] {
    registers.map(|register| (shape.words()[index(register)] as i32).unsigned_abs())
}

fn is_fraction(size: u32) -> bool {
    size > TINY && size as u16 != 0
}

fn is_tiny_step(size: u32) -> bool {
    (1..=TINY_STEP).contains(&size)
}

fn first_doubt<const N: usize>(registers: [u32; N], doubts: [bool; N]) -> Option<u32> {
    doubts.into_iter().position(|is_doubtful| is_doubtful).map(|first| registers[first])
}

fn source_below_zero(shape: &Shape) -> Option<Mistake> {
    let axes = [SourceMask::U, SourceMask::V].into_iter().zip(shape.source_range());
    axes.zip([false, true]).find_map(|((mask, (least, _)), is_vertical)| {
        let repeats = mask.get(shape.src_mask) != 0xFFFF;
        if repeats || least >= 0 {
            return None;
        }
        let lowest = shape.drawn_rows().take(MAX_ROWS).filter(|row| row.count != 0).map(|row| {
            let (first, last) = (row.source, row.last_source);
            if is_vertical { first.1.min(last.1) } else { first.0.min(last.0) }
        });
        let position = lowest.min().filter(|lowest| (JUST_BELOW..0).contains(lowest))?;
        Some(Mistake::SourceBelowZero { is_vertical, position })
    })
}

fn clip_past_stride(shape: &Shape) -> Option<Mistake> {
    let (left, right) = (Point::X.get_signed(shape.clip_min), Point::X.get_signed(shape.clip_max));
    let (width, stride) = (right - left, shape.dst_stride);
    if stride == 0 || i64::from(width) <= i64::from(stride).abs() {
        return None;
    }
    // Programs leave the screen's clip in place to draw into a small target, and keep inside it.
    let spills = |(row, drawn): (u32, DrawnRow)| {
        let columns = shape.columns(row);
        let ends = [columns.start, columns.end - 1].map(|column| shape.position(column, row as i32).0);
        drawn.count != 0 && ends.into_iter().any(|x| x >= stride.abs())
    };
    let is_screens = (left, right) == (0, WIDTH as i32);
    (!is_screens || (0..).zip(shape.drawn_rows()).take(MAX_ROWS).any(spills))
        .then_some(Mistake::ClipPastStride { width, stride })
}

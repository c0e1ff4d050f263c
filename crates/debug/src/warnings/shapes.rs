//! Spotting mistakes in shapes.

use slope7_machine::ppu::{DrawnRow, Shape};
use slope7_regs::timing::WIDTH;
use slope7_regs::{BlitCtrl, Field, ONE, Point, SourceMask, blit};

use super::Mistake;
use crate::watch::Context;
use crate::{Blit, Site};

/// A fixed-point value this small, under 1/64, may be a whole number by mistake.
const TINY: u32 = 1024;
/// A step is taken for a whole number only up to this size.
const TINY_STEP: u32 = 16;
/// How far below 0 a source position is still taken for an error of rounding or of one texel.
const JUST_BELOW: i32 = -2 * ONE as i32;
/// Only this many rows of a shape are looked at.
const MOST_ROWS: usize = 512;

const EDGES: [u32; 4] = [blit::END, blit::START, blit::SLOPE, blit::END_INC];
const SOURCE: [u32; 6] = [blit::U, blit::V, blit::U_COL, blit::V_COL, blit::U_ROW, blit::V_ROW];

fn index(register: u32) -> usize {
    (register - blit::CTRL) as usize / 4
}

#[derive(Clone, Debug, Default)]
pub(crate) struct ShapeRules {
    /// The latest store of a doubtful value to each register, and that value's low half.
    doubtful: [(Site, u16); 20],
    /// The edges, or the source, have held a real fraction, so the program knows the format.
    has_fractions: [bool; 2],
    /// A flipped shape has been placed away from 0, so the program knows how flips work.
    places_flips: bool,
}

impl ShapeRules {
    /// Most writes come here, so it has one branch, which is seldom taken.
    #[inline(always)]
    pub fn note_write(&mut self, register: u32, value: u32, context: &Context) {
        let is_fixed = (blit::START..=blit::END_INC).contains(&register) | (register >= blit::U);
        let is_tiny = (1..=TINY).contains(&(value as i32).unsigned_abs());
        if is_fixed & is_tiny | (register == blit::ROWS) & ((value as i16) < 0) {
            self.note_doubt(register, value, context);
        }
    }

    #[cold]
    fn note_doubt(&mut self, register: u32, value: u32, context: &Context) {
        self.doubtful[index(register)] = (context.calls.site(context.store_pc), value as u16);
    }

    pub fn check(&mut self, blit: &Blit, report: &mut dyn FnMut(Mistake, Site)) {
        let shape = &blit.shape;
        if shape.rows == 0 {
            return;
        }
        if let rows @ ..0 = shape.rows as i16 {
            return report(Mistake::NegativeRows { rows }, self.blame(blit, blit::ROWS));
        }
        let is_copy = !shape.mode().contains(BlitCtrl::FILL);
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

    fn whole_edge(&mut self, shape: &Shape) -> Option<u32> {
        let [end, start, slope, end_inc] = sizes(shape, EDGES);
        // Whatever else the program does, a shape this thin is meant to be wider.
        if end.max(start) <= TINY && slope.max(end_inc) <= TINY_STEP && shape.end > shape.start + 1 {
            return Some(if end == 0 { blit::START } else { blit::END });
        }
        self.has_fractions[0] |= [end, start, slope, end_inc].into_iter().any(is_fraction);
        let doubts = [
            (1..=TINY).contains(&end) && shape.end > shape.start,
            (2..=TINY).contains(&start),
            is_tiny_step(slope),
            is_tiny_step(end_inc),
        ];
        first_doubt(EDGES, doubts).filter(|_| !self.has_fractions[0])
    }

    fn whole_source(&mut self, shape: &Shape) -> Option<u32> {
        let sizes @ [u, v, u_col, v_col, u_row, v_row] = sizes(shape, SOURCE);
        self.has_fractions[1] |= sizes.into_iter().any(is_fraction);
        // A slight turn makes one step of a pair tiny, but never both.
        let steps = [(u_col, v_col), (v_col, u_col), (u_row, v_row), (v_row, u_row)];
        let [a, b, c, d] = steps.map(|(step, other)| is_tiny_step(step) && other <= TINY_STEP);
        let doubts = [(2..=TINY).contains(&u), (2..=TINY).contains(&v), a, b, c, d];
        first_doubt(SOURCE, doubts).filter(|_| !self.has_fractions[1])
    }

    fn flipped_off(&mut self, shape: &Shape) -> Option<Mistake> {
        let flips = shape.mode() & (BlitCtrl::FLIP_X | BlitCtrl::FLIP_Y);
        if flips.is_empty() {
            return None;
        }
        let is_at_edge = |axis: Field| axis.get(shape.origin) == 0 && axis.get(shape.offset) == 0;
        let is_vertical = !(flips.contains(BlitCtrl::FLIP_X) && is_at_edge(Point::X));
        if is_vertical && !(flips.contains(BlitCtrl::FLIP_Y) && is_at_edge(Point::Y)) {
            self.places_flips = true;
            return None;
        }
        // A shape that scrolls off the target passes the edge too.
        let is_excused = self.places_flips && shape.origin != 0;
        let draws = |shape: &Shape| shape.drawn_rows().take(MOST_ROWS).any(|row| row.count != 0);
        let unflipped = Shape { ctrl: shape.ctrl & !flips.bits(), ..*shape };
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
    let axes = [
        (SourceMask::U, shape.u, shape.u_col, shape.u_row),
        (SourceMask::V, shape.v, shape.v_col, shape.v_row),
    ];
    let has_negative_columns = shape.mode().contains(BlitCtrl::GRID) && (shape.start | shape.slope) < 0;
    axes.into_iter().zip([false, true]).find_map(|((mask, first, per_column, per_row), is_vertical)| {
        let repeats = mask.get(shape.src_mask) != 0xFFFF;
        let can_fall = (first | per_column | per_row) < 0 || has_negative_columns && per_column != 0;
        if repeats || !can_fall {
            return None;
        }
        let lowest = shape.drawn_rows().take(MOST_ROWS).filter(|row| row.count != 0).map(|row| {
            let start = if is_vertical { row.source.1 } else { row.source.0 };
            start.min(start.wrapping_add(per_column.wrapping_mul(row.count as i32 - 1)))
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
    (!is_screens || (0..).zip(shape.drawn_rows()).take(MOST_ROWS).any(spills))
        .then_some(Mistake::ClipPastStride { width, stride })
}

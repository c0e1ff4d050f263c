//! Where a matrix layer samples its plane between lines.
//!
//! A line gives u = u₀ + A·x and v = v₀ + C·x. Between two lines, those four numbers are mixed with the
//! weights (1 − |dy|)/len and |dy|/len′, scaled to sum to 1, where len is the length of each line's
//! (A, C). That is exact for one matrix, and also for a plane in perspective, where 1/len grows evenly
//! from line to line.

use slope7_machine::ppu::{DisplayRegisters, PlaneMapping};
use slope7_regs::timing::WIDTH;
use slope7_regs::{ONE, layer};

/// How many lines above and below a line are looked at.
pub(crate) const CONTEXT_LINES: usize = 2;
/// Two lines belong to different views if the step between them is this many times a neighbouring one.
/// In perspective, steps differ by up to 5 times, next to the horizon.
const BREAK_RATIO: f64 = 6.0;

/// One line of a matrix layer.
#[derive(Clone, Copy)]
pub(crate) struct MatrixLine {
    /// `CTRL`, `MAP` and `TILES`. Lines of different planes are never mixed.
    plane: [u32; 3],
    mapping: PlaneMapping,
    /// The length of (A, C), and never 0.
    length: f64,
}

impl MatrixLine {
    /// Line `y` of layer `number`, if it is shown through the matrix with no mosaic.
    pub fn new(registers: &DisplayRegisters, number: usize, y: usize) -> Option<Self> {
        if !registers.shows_layer(number) || !registers.uses_matrix(number) {
            return None;
        }
        let mapping = registers.plane_mapping(number, y as u8)?;
        let [a, c] = mapping.per_dot.map(f64::from);
        let plane = [layer::CTRL, layer::MAP, layer::TILES].map(|register| registers.layer(number, register));
        Some(Self { plane, mapping, length: (a * a + c * c).sqrt().max(1.0) })
    }

    /// How far `other`'s u₀, v₀, A and C are from this line's.
    fn difference(&self, other: &Self) -> [f64; 4] {
        let ([from, to], minus) = ([self, other].map(|line| line.mapping), i32::wrapping_sub);
        let [u, v] = [0, 1].map(|axis| minus(to.start[axis], from.start[axis]));
        let [a, c] = [0, 1].map(|axis| minus(to.per_dot[axis], from.per_dot[axis]));
        [u, v, a, c].map(f64::from)
    }
}

/// Two measures of the step from one line to the next: how far an end of the line moves in the plane, and
/// how much 1/len changes.
fn step(upper: Option<MatrixLine>, lower: Option<MatrixLine>) -> Option<[f64; 2]> {
    let (upper, lower) = upper.zip(lower).filter(|(upper, lower)| upper.plane == lower.plane)?;
    let [u, v, a, c] = upper.difference(&lower);
    let distance = |x: f64| (u + a * x).abs().max((v + c * x).abs());
    Some([distance(0.0).max(distance(WIDTH as f64)), (1.0 / upper.length - 1.0 / lower.length).abs()])
}

/// Whether the middle two of four lines belong to one view, and are not the two sides of a split screen.
fn are_joined(lines: &[Option<MatrixLine>]) -> bool {
    let [before, own, after] = [0, 1, 2].map(|i| step(lines[i], lines[i + 1]));
    let (Some(own), Some(line)) = (own, lines[1]) else { return false };
    // Steps this small are rounding, which `SNES_MATH` has much of.
    let noise = [4.0 * line.length.max(ONE.into()), 0.05 / line.length];
    (0..2).all(|measure| {
        let least = [before, after].into_iter().flatten().map(|step| step[measure]).reduce(f64::min);
        least.is_none_or(|least| own[measure] <= BREAK_RATIO * least + noise[measure])
    })
}

/// Gives a matrix layer's mapping anywhere within half a dot of one line.
pub(crate) struct Interpolator {
    line: MatrixLine,
    /// For the upper and the lower half: the line to mix with, and how many lines below this one it is.
    neighbours: [(MatrixLine, f64); 2],
}

impl Interpolator {
    /// For the middle one of `lines`. Where a neighbour is of another view, the line on the other side is
    /// continued. With neither, it is `same_registers`: the next line as this one's registers would give it.
    pub fn new(
        lines: [Option<MatrixLine>; 2 * CONTEXT_LINES + 1],
        same_registers: impl FnOnce() -> Option<MatrixLine>,
    ) -> Option<Self> {
        let line = lines[CONTEXT_LINES]?;
        let above = lines[1].filter(|_| are_joined(&lines[..4])).map(|line| (line, -1.0));
        let below = lines[3].filter(|_| are_joined(&lines[1..])).map(|line| (line, 1.0));
        let either = above.or(below).or_else(|| Some((same_registers()?, 1.0)))?;
        Some(Self { line, neighbours: [either, below.unwrap_or(either)] })
    }

    /// The mapping of the samples that lie `dy` lines below the dots' own.
    pub fn at(&self, dy: f64) -> PlaneMapping {
        let (line, (neighbour, distance)) = (&self.line, &self.neighbours[usize::from(dy > 0.0)]);
        let t = dy * distance;
        let (own, other) = ((1.0 - t) / line.length, t / neighbour.length);
        // Continuing a line towards the horizon can pass it, where the weights would sum to 0.
        let share = other / (own + other).max(own / 8.0);
        let [u, v, a, c] = line
            .difference(neighbour)
            .map(|difference| (share * difference + 0.5_f64.copysign(share * difference)) as i64 as i32);
        let PlaneMapping { start, per_dot } = line.mapping;
        PlaneMapping {
            start: [start[0].wrapping_add(u), start[1].wrapping_add(v)],
            per_dot: [per_dot[0].wrapping_add(a), per_dot[1].wrapping_add(c)],
        }
    }
}

/// The mapping of the samples that lie `dx` dots to the right of those of `mapping`.
pub(crate) fn shifted(mapping: PlaneMapping, dx: f64) -> PlaneMapping {
    let start =
        [0, 1].map(|axis| mapping.start[axis].wrapping_add((f64::from(mapping.per_dot[axis]) * dx) as i32));
    PlaneMapping { start, ..mapping }
}

//! Putting a map's picture together without holding all of it.
//!
//! The map is cut into square blocks. Each block only remembers which pieces of which decals were
//! laid on it, as a node in a tree of such stacks. Blocks with the same stack look the same, so each
//! different one is drawn once, however large the map is.

use foldhash::HashMap;

use super::stamp::Stamp;
use crate::color::{self, Rgba};
use crate::source::{Block, BlockGrid};
use crate::{Picture, limits};

/// The most frames that animations of different timing may make together in one block.
const MAX_COMBINED_FRAMES: usize = 256;
/// The stack with nothing on it.
const EMPTY: u32 = 0;

/// A rendered stamp, which may be laid in many places.
struct Decal {
    frames: Vec<Picture>,
    /// Each frame's milliseconds; empty if there is only one.
    durations: Vec<u32>,
    /// From where it is laid to its top left pixel.
    offset: [i64; 2],
    /// The first and the past-the-end visible pixel along x and along y, from the top left one.
    visible: [[i64; 2]; 2],
}

/// A decal, and where its top left pixel lies from that of a block.
type Piece = (u32, [i32; 2]);

#[derive(Clone, Copy)]
enum Coverage {
    None,
    Part,
    Whole,
}

pub struct Canvas {
    size: [i64; 2],
    side: i64,
    columns: usize,
    /// Each block's stack.
    cells: Vec<u32>,
    decals: Vec<Decal>,
    coverages: HashMap<Piece, Coverage>,
    /// Each stack but the empty one: the stack below its top piece, and that piece.
    stacks: Vec<(u32, Piece)>,
    stack_numbers: HashMap<(u32, Piece), u32>,
    decal_pixels: f64,
    pieces_laid: u64,
}

impl Canvas {
    /// A canvas of `size` pixels, for a map whose cells have `cell_size`.
    pub fn new(size: [u64; 2], cell_size: [u16; 2]) -> Result<Self, String> {
        let count = |side: u64| size[0].div_ceil(side) * size[1].div_ceil(side);
        // Blocks that line up with the cells repeat most.
        let sides = (8..=64).step_by(8).filter(|_| size[0].max(size[1]) <= limits::SIDE);
        let sides: Vec<u64> = sides.filter(|&side| count(side) <= limits::LEVEL_BLOCKS as u64).collect();
        let is_aligned = |side: &&u64| cell_size.iter().all(|&cell| u64::from(cell) % **side == 0);
        let side = *sides.iter().rfind(is_aligned).or(sides.first()).ok_or_else(|| {
            let ([width, height], side, blocks) = (size, limits::SIDE, limits::LEVEL_BLOCKS);
            format!("{width}×{height} pixels is past the limit of {side} a side and {blocks} blocks of 64×64; split it")
        })?;
        let (decals, coverages, stacks, stack_numbers) = Default::default();
        Ok(Self {
            size: size.map(u64::cast_signed),
            side: side.cast_signed(),
            columns: size[0].div_ceil(side) as usize,
            cells: vec![EMPTY; count(side) as usize],
            decals,
            coverages,
            stacks,
            stack_numbers,
            decal_pixels: 0.0,
            pieces_laid: 0,
        })
    }

    /// Renders the frames of a tile or picture, placed about (0, 0), and gives the decal's number.
    pub fn add_decal(&mut self, stamps: &[Stamp], durations: Vec<u32>) -> Result<u32, String> {
        let edge = |axis: usize, end: usize| stamps.iter().map(move |stamp| stamp.extent()[axis][end]);
        let origin = [0, 1].map(|axis| edge(axis, 0).fold(f64::MAX, f64::min));
        let size = [0, 1].map(|axis| (edge(axis, 1).fold(f64::MIN, f64::max) - origin[axis]).max(1.0));
        self.decal_pixels += size[0] * size[1] * stamps.len() as f64;
        if self.decal_pixels > limits::PIXELS as f64 {
            return Err(format!(
                "its different tiles and objects are past the limit of {} pixels; use fewer",
                limits::PIXELS
            ));
        }
        let size = size.map(|side| side as usize);
        let frames: Vec<Picture> = stamps.iter().map(|stamp| stamp.render(origin, size)).collect();
        let mut visible = [[i64::MAX, 0]; 2];
        for (y, row) in frames.iter().flat_map(|frame| frame.pixels.chunks(size[0]).enumerate()) {
            let is_visible = |pixel: &Rgba| pixel[3] > 0;
            if let Some((first, last)) = row.iter().position(is_visible).zip(row.iter().rposition(is_visible))
            {
                for (range, [first, last]) in visible.iter_mut().zip([[first, last], [y, y]]) {
                    *range = [range[0].min(first as i64), range[1].max(last as i64 + 1)];
                }
            }
        }
        self.decals.push(Decal { frames, durations, offset: origin.map(whole), visible });
        Ok(self.decals.len() as u32 - 1)
    }

    /// Lays a decal with its (0, 0) at `place`. Says whether something visible fell outside.
    pub fn lay(&mut self, number: u32, place: [i64; 2]) -> Result<bool, String> {
        let Decal { offset, visible, .. } = self.decals[number as usize];
        if visible[0][1] == 0 {
            return Ok(false);
        }
        let corner = [0, 1].map(|axis| place[axis] + offset[axis]);
        let extent = [0, 1].map(|axis| visible[axis].map(|at| corner[axis] + at));
        let side = self.side;
        let [columns, rows] = [0, 1].map(|axis| {
            let [first, end] = extent[axis].map(|at| at.clamp(0, self.size[axis]));
            if first < end { first / side..(end - 1) / side + 1 } else { 0..0 }
        });
        self.pieces_laid += ((columns.end - columns.start) * (rows.end - rows.start)).max(1) as u64;
        if self.pieces_laid > limits::PIECES || self.stacks.len() > limits::LEVEL_BLOCKS {
            return Err(format!(
                "its layers are past the limit of {} pieces of tiles; use fewer",
                limits::PIECES
            ));
        }
        for (column, row) in rows.flat_map(|row| columns.clone().map(move |column| (column, row))) {
            let piece = (number, [corner[0] - column * side, corner[1] - row * side].map(|at| at as i32));
            let cell = &mut self.cells[row as usize * self.columns + column as usize];
            let decal = &self.decals[number as usize];
            let below =
                match self.coverages.entry(piece).or_insert_with(|| decal.coverage(piece.1, self.side)) {
                    Coverage::None => continue,
                    Coverage::Part => *cell,
                    Coverage::Whole => EMPTY,
                };
            *cell = *self.stack_numbers.entry((below, piece)).or_insert_with(|| {
                self.stacks.push((below, piece));
                self.stacks.len() as u32
            });
        }
        Ok((0..2).any(|axis| extent[axis][0] < 0 || extent[axis][1] > self.size[axis]))
    }

    /// Draws each different block, into a picture that has `palette`.
    pub fn finish(
        mut self,
        palette: Vec<Rgba>,
        notes: &mut Vec<String>,
    ) -> Result<(Picture, BlockGrid), String> {
        let (side, [width, height]) = (self.side as usize, self.size.map(|side| side as usize));
        // A block at the right or bottom edge differs from others by how much of it the map has.
        let (mut numbers, mut different) = (HashMap::default(), Vec::new());
        for (y, row) in (0..).step_by(side).zip(self.cells.chunks_mut(self.columns)) {
            for (x, cell) in (0..).step_by(side).zip(row) {
                let key = (*cell, side.min(width - x), side.min(height - y));
                *cell = *numbers.entry(key).or_insert_with(|| {
                    different.push(key);
                    different.len() as u32 - 1
                });
            }
        }

        let (mut blocks, mut rows, mut work, mut is_simplified) = (Vec::new(), 0, 0, false);
        for &(stack, ..) in &different {
            let pieces = self.pieces(stack);
            let (durations, is_whole) = self.timeline(&pieces);
            is_simplified |= !is_whole;
            let frames = durations.len().max(1);
            blocks.push(Block { top: rows, durations });
            rows += frames * side;
            work += (frames * pieces.len() * side * side) as u64;
            if (rows * side) as u64 > limits::PIXELS || work > limits::DRAWN_PIXELS {
                let (pixels, drawn) = (limits::PIXELS, limits::DRAWN_PIXELS);
                return Err(format!(
                    "its parts that differ are past the limit of {pixels} pixels, or {drawn} in all layers; split it"
                ));
            }
        }
        if is_simplified {
            notes.push(
                "where animated tiles of very different timing overlap, all keep the time of the topmost"
                    .into(),
            );
        }

        let (mut picture, mut is_opaque) = (Picture::with_palette(side, rows, palette.clone()), true);
        for (block, &(stack, width, height)) in blocks.iter().zip(&different) {
            let pieces = self.pieces(stack);
            let mut time = 0;
            for frame in 0..block.durations.len().max(1) {
                let mut drawn = Picture::with_palette(width, height, palette.clone());
                for &(decal, [left, top]) in pieces.iter().rev() {
                    drawn.draw(
                        self.decals[decal as usize].frame_at(time),
                        (left.into(), top.into()),
                        color::over,
                    );
                }
                is_opaque &= drawn.is_opaque();
                picture.paste(&drawn, (0, (block.top + frame * side) as i64));
                time += block.durations.get(frame).map_or(0, |&duration| u64::from(duration));
            }
        }
        Ok((picture, BlockGrid { width, height, side, cells: self.cells, blocks, is_opaque }))
    }

    /// The pieces of a stack, topmost first.
    fn pieces(&self, stack: u32) -> Vec<Piece> {
        let node = |stack: u32| self.stacks.get((stack as usize).checked_sub(1)?);
        std::iter::successors(node(stack), |&&(below, _)| node(below)).map(|&(_, piece)| piece).collect()
    }

    /// The durations of the frames that the animations among `pieces` make together, and whether
    /// they keep the timing of all.
    fn timeline(&self, pieces: &[Piece]) -> (Vec<u32>, bool) {
        let durations = pieces.iter().map(|&(decal, _)| &self.decals[decal as usize].durations);
        let mut animations: Vec<&Vec<u32>> = durations.filter(|durations| !durations.is_empty()).collect();
        animations.dedup();
        if animations.len() < 2 {
            return (animations.first().map(|&only| only.clone()).unwrap_or_default(), true);
        }
        // Each animation's frame and the time that is left of it, until all start again together.
        let mut states: Vec<(usize, u32)> = animations.iter().map(|durations| (0, durations[0])).collect();
        let (start, mut combined) = (states.clone(), Vec::new());
        while combined.len() < MAX_COMBINED_FRAMES {
            let step = states.iter().map(|&(_, left)| left).min().unwrap_or(0);
            combined.push(step);
            for ((frame, left), durations) in states.iter_mut().zip(&animations) {
                *left -= step;
                if *left == 0 {
                    *frame = (*frame + 1) % durations.len();
                    *left = durations[*frame];
                }
            }
            if states == start {
                return (combined, true);
            }
        }
        (animations[0].clone(), false)
    }
}

impl Decal {
    fn frame_at(&self, milliseconds: u64) -> &Picture {
        let period: u64 = self.durations.iter().copied().map(u64::from).sum();
        let (time, mut end) = (milliseconds % period.max(1), 0);
        let ends = self.durations.iter().map(|&duration| {
            end += u64::from(duration);
            end
        });
        &self.frames[ends.take_while(|&end| end <= time).count()]
    }

    /// How much of a block it hides in all its frames, when its top left pixel is at `corner` of that.
    fn coverage(&self, corner: [i32; 2], side: i64) -> Coverage {
        let (width, height) = (self.frames[0].width, self.frames[0].height);
        let inside = |axis: usize, size: usize| {
            let [first, end] =
                [0, side].map(|at| (at - i64::from(corner[axis])).clamp(0, size as i64) as usize);
            first..end
        };
        let (columns, rows) = (inside(0, width), inside(1, height));
        let lines = self
            .frames
            .iter()
            .flat_map(|frame| rows.clone().map(|y| &frame.pixels[y * width..][columns.clone()]));
        let alphas = lines.flatten().map(|pixel| pixel[3]);
        match alphas.fold((255, 0), |(least, most), alpha| (alpha.min(least), alpha.max(most))) {
            (_, 0) => Coverage::None,
            (255, _) if columns.len() * rows.len() == (side * side) as usize => Coverage::Whole,
            _ => Coverage::Part,
        }
    }
}

/// A coordinate as a whole number, kept far enough from overflow to be added to others.
pub fn whole(coordinate: f64) -> i64 {
    const LIMIT: i64 = 1 << 56;
    (coordinate.floor() as i64).clamp(-LIMIT, LIMIT)
}

//! The probe. It keeps the cells up to date, and records what the display registers held along a line.

use std::ops::Range;

use fearless_simd::dispatch;
use slope7_machine::ppu::{self, Access, DisplayRegisters, Shape, VectorLevel};
use slope7_regs::memory::{DISPLAY_REGISTERS, REGISTERS, VIDEO};
use slope7_regs::timing::{DOT_CYCLES, FRAME_CYCLES, WIDTH};

use crate::blit::FineShape;
use crate::detail::{Details, as_array};
use crate::matrix::MatrixLine;

/// How many pixels may have their samples drawn in one frame. The blitter draws fewer than this, but a
/// row with a nearly level edge has samples in many pixels that cost it no slot.
const PIXELS_PER_FRAME: u32 = 2 * FRAME_CYCLES as u32;
/// A shorter run of dots between two writes keeps the machine's pixels.
const SHORTEST_SEGMENT: usize = 8;

/// Dots of a line that saw the same registers.
pub(crate) struct Segment {
    pub dots: Range<usize>,
    pub registers: DisplayRegisters,
    /// Layers 0 and 1, where they are shown through the matrix.
    pub matrices: [Option<MatrixLine>; 2],
}

pub(crate) struct Recorder {
    pub details: Details,
    pub level: VectorLevel,
    shape: Option<FineShape>,
    /// What is left of `PIXELS_PER_FRAME`.
    budget: u32,
    /// The latest line's first cycle, and the registers then.
    line_start: Option<u64>,
    registers: DisplayRegisters,
    /// The cycle, offset and value of each write to a display register since [`Recorder::take_line`].
    writes: Vec<(u64, u32, u32)>,
}

impl Recorder {
    pub fn new(cell_side: usize) -> Self {
        Self {
            details: Details::new(cell_side),
            level: VectorLevel::new(),
            shape: None,
            budget: PIXELS_PER_FRAME,
            line_start: None,
            registers: DisplayRegisters::default(),
            writes: Vec::new(),
        }
    }

    pub fn begin_frame(&mut self) {
        self.budget = PIXELS_PER_FRAME;
        self.details.forget_empty_pages();
        self.forget_line();
    }

    pub fn forget_line(&mut self) {
        self.line_start = None;
        self.writes.clear();
    }

    /// Fills `segments` for line `y`, which has just ended. There are none if its start was not seen.
    pub fn take_line(&mut self, y: usize, segments: &mut Vec<Segment>) {
        segments.clear();
        if let Some(line_start) = self.line_start {
            let mut first = 0;
            let mut end_segment = |end: usize, registers: &DisplayRegisters| {
                let dots = std::mem::replace(&mut first, end)..end;
                if dots.len() >= SHORTEST_SEGMENT {
                    let matrices = [0, 1].map(|layer| MatrixLine::new(registers, layer, y));
                    segments.push(Segment { dots, registers: registers.clone(), matrices });
                }
            };
            for &(cycle, offset, value) in self.writes.iter().filter(|(cycle, ..)| *cycle >= line_start) {
                // A write shows from the next dot.
                let next_dot = ((cycle - line_start) / DOT_CYCLES + 1) as usize;
                if self.registers.get(offset) != value {
                    end_segment(next_dot.min(WIDTH), &self.registers);
                    self.registers.set(offset, value);
                }
            }
            end_segment(WIDTH, &self.registers);
        }
        self.forget_line();
    }
}

impl ppu::Probe for Recorder {
    const WANTS_PIXELS: bool = true;

    fn wants_pixels_of(&self, _: &Shape) -> bool {
        self.details.side > 1
    }

    #[inline(always)]
    fn access(&mut self, Access { cycle, is_write, address, bytes, value, .. }: Access) {
        let offset = address.wrapping_sub(REGISTERS.base);
        if is_write && VIDEO.contains(address) {
            (0..bytes.into()).for_each(|byte| self.details.remove(address + byte));
        } else if is_write && DISPLAY_REGISTERS.contains(&offset) {
            self.writes.push((cycle, offset, value));
        }
    }

    fn line_started(&mut self, cycle: u64, _: u8, registers: &DisplayRegisters) {
        self.line_start = Some(cycle);
        self.registers.clone_from(registers);
    }

    fn row_started(&mut self, shape: &Shape, row: u32, video: &[u8]) {
        self.shape.take_if(|prepared| prepared.shape != *shape);
        let prepared = self.shape.get_or_insert_with(|| FineShape::new(shape, self.details.side));
        dispatch!(self.level, _simd => prepared.draw_row(row, as_array(video), &mut self.details, &mut self.budget));
    }
}

impl slope7_machine::Probe for Recorder {}

//! Drawing a segment of a line more finely.
//!
//! The display's own passes draw the segment once for each position of a sample within a dot. Between
//! those drawings only two things change: where the matrix layers sample their planes, and which finer
//! byte stands in for a texel that has a cell.

use std::ops::Range;

use slope7_machine::ppu::redraw::{CapturedLine, ColorLine, Span, SpanBuffers};
use slope7_machine::ppu::{PlaneMapping, Ppu};
use slope7_regs::memory::VIDEO;
use slope7_regs::timing::WIDTH;

use crate::Quality;
use crate::detail::{Details, as_array};
use crate::matrix::{Interpolator, shifted};
use crate::picture::{Average, Dot, Picture};
use crate::quality::sample_offset;
use crate::recorder::Segment;

/// What is known about the line that a segment is part of.
pub(crate) struct Line<'a> {
    pub y: usize,
    pub ppu: &'a Ppu,
    pub details: &'a Details,
    /// The machine's pixels.
    pub colors: &'a [Dot],
}

/// The texels of one layer along a segment.
struct LayerTexels {
    bytes: [u8; WIDTH],
    /// Of a scrolled layer, those that have cells.
    cells: Vec<Cell>,
}

/// A texel of a scrolled layer that has a cell.
struct Cell {
    /// Its dot, counted from the segment's first.
    dot: u8,
    /// Bit 0 if the cell shows mirrored left to right, and bit 1 if top to bottom.
    mirrors: u8,
    /// See [`Details::find`].
    start: u32,
}

/// How a layer differs from sample to sample.
enum Sampling {
    /// It does not.
    Dots,
    /// It is scrolled, and some of its texels have cells.
    Cells,
    /// It goes through the matrix, over a plane that may have cells.
    Matrix { lines: Interpolator, row: PlaneMapping, has_cells: bool },
}

pub(crate) struct LineDrawer {
    quality: Quality,
    buffers: SpanBuffers,
    texels: [LayerTexels; 4],
    /// One row of pixels: for each column within a dot, that pixel of every dot.
    columns: [ColorLine; Quality::MAX_SCALE],
    average: Average,
    /// The [`sample_offset`] of each sample along a side.
    offsets: Vec<f64>,
}

impl LineDrawer {
    pub fn new(quality: Quality) -> Box<Self> {
        let texels = std::array::from_fn(|_| LayerTexels { bytes: [0; _], cells: Vec::new() });
        let (buffers, columns) = Default::default();
        let count = quality.samples_per_dot();
        let offsets = (0..count).map(|index| sample_offset(index, count)).collect();
        Box::new(Self { quality, buffers, texels, columns, average: Average::new(), offsets })
    }

    /// Draws a segment into `picture`. `matrix` gives the mappings of a layer that goes through the matrix.
    pub fn draw(
        &mut self,
        line: &Line,
        captured: &mut CapturedLine,
        segment: &Segment,
        matrix: impl Fn(usize) -> Option<Interpolator>,
        picture: &mut Picture,
    ) {
        let Self { quality, buffers, texels, columns, average, offsets } = self;
        let (dots, level) = (segment.dots.clone(), line.ppu.vector_level());
        let span = Span::new(line.ppu, captured, &segment.registers, dots.clone(), buffers);
        let mut sampler = Sampler { span, line, texels, layers: [const { Sampling::Dots }; 4], offsets };
        if !sampler.prepare(segment, matrix) {
            return picture.enlarge(line.y, dots, line.colors);
        }

        // Where a dot drawn in the machine's way is not the machine's pixel, something has changed that the segment does
        // not know of, such as the palette in mid-line. Those dots keep the machine's pixel.
        sampler.draw_dots(&mut columns[0]);
        let redrawn: &[Dot] = bytemuck::cast_slice(&columns[0].0[..]);
        let is_right = redrawn[dots.clone()] == line.colors[dots.clone()];
        let wrong: Vec<_> =
            dots.clone().take_while(|_| !is_right).filter(|&x| redrawn[x] != line.colors[x]).collect();

        let per_pixel = quality.samples_per_pixel();
        let samples_of = |pixel: usize| -> Range<usize> { pixel * per_pixel..(pixel + 1) * per_pixel };
        for row in 0..quality.scale() {
            for (column, colors) in columns.iter_mut().enumerate().take(quality.scale()) {
                if per_pixel == 1 && [row, column].map(|pixel| 2 * pixel + 1) == [quality.scale(); 2] {
                    // The middle sample is the machine's own. A cell seen through the matrix may disagree.
                    bytemuck::cast_slice_mut(&mut colors.0[..WIDTH]).copy_from_slice(line.colors);
                    continue;
                }
                for j in samples_of(row) {
                    if column == 0 || per_pixel > 1 {
                        sampler.move_to_row(j);
                    }
                    for i in samples_of(column) {
                        sampler.draw(i, j, colors);
                        if per_pixel > 1 {
                            average.add(level, colors);
                        }
                    }
                }
                if per_pixel > 1 {
                    average.take(level, per_pixel * per_pixel, colors);
                }
            }
            picture.write_row(level, line.y, row, dots.clone(), columns);
        }
        for x in wrong {
            picture.enlarge(line.y, x..x + 1, line.colors);
        }
    }
}

/// Draws a segment for any one of the samples of a dot.
struct Sampler<'a> {
    span: Span<'a>,
    line: &'a Line<'a>,
    texels: &'a mut [LayerTexels; 4],
    layers: [Sampling; 4],
    /// Where the samples lie along each side of a dot.
    offsets: &'a [f64],
}

impl Sampler<'_> {
    /// Decides how each layer is sampled. Returns false if the segment has nothing finer than its dots.
    fn prepare(&mut self, segment: &Segment, matrix: impl Fn(usize) -> Option<Interpolator>) -> bool {
        for layer in self.span.layers() {
            let has_cells =
                self.span.byte_texels(layer).is_some_and(|texels| self.line.details.any_in(texels));
            if let Some(lines) = matrix(layer) {
                self.layers[layer] = Sampling::Matrix { row: lines.at(0.0), lines, has_cells };
            } else if has_cells && self.find_cells(segment, layer) {
                self.layers[layer] = Sampling::Cells;
            }
        }
        self.offsets.len() > 1 && self.layers.iter().any(|layer| !matches!(layer, Sampling::Dots))
    }

    /// Lists the cells that a scrolled layer shows. Returns whether there are any.
    fn find_cells(&mut self, segment: &Segment, layer: usize) -> bool {
        let mappings =
            [0, 1].map(|below| segment.registers.plane_mapping(layer, (self.line.y + below) as u8));
        let [Some(mapping), Some(next_line)] = mappings else { return false };
        // A sample above and left of the dot's middle lands in the other half of a texel that is mirrored.
        let mut probe = shifted(mapping, -0.25);
        probe.start[1] = probe.start[1].wrapping_sub(next_line.start[1].wrapping_sub(mapping.start[1]) / 4);
        self.span.set_mapping(layer, probe);

        let (video, found) = (as_array(self.line.ppu.video()), self.span.find_texels(layer));
        let LayerTexels { bytes, cells } = &mut self.texels[layer];
        cells.clear();
        for (dot, (&offset, byte)) in found.offsets.iter().zip(bytes).enumerate() {
            *byte = video[(offset % VIDEO.size) as usize];
            if let Some(start) = self.line.details.find(video, offset) {
                let [x, y] = found.fraction(dot).map(|fraction| (fraction >> 15) as u8);
                cells.push(Cell { dot: dot as u8, mirrors: x | y << 1, start: start as u32 });
            }
        }
        !cells.is_empty()
    }

    /// Draws each dot as the machine does, with no cells. That also fetches the layers that are the same
    /// for every sample.
    fn draw_dots(&mut self, colors: &mut ColorLine) {
        for layer in self.span.layers() {
            match self.layers[layer] {
                Sampling::Cells => self.span.use_texels(layer, &self.texels[layer].bytes),
                Sampling::Matrix { .. } | Sampling::Dots => self.span.fetch(layer),
            }
        }
        self.span.compose(colors);
    }

    fn move_to_row(&mut self, j: usize) {
        for layer in &mut self.layers {
            if let Sampling::Matrix { lines, row, .. } = layer {
                *row = lines.at(self.offsets[j]);
            }
        }
    }

    /// Draws sample (`i`, `j`) of each dot, after [`Sampler::move_to_row`].
    fn draw(&mut self, i: usize, j: usize, colors: &mut ColorLine) {
        let (details, video) = (self.line.details, as_array(self.line.ppu.video()));
        for (layer, (sampling, LayerTexels { bytes, cells })) in
            self.layers.iter().zip(&mut *self.texels).enumerate()
        {
            match *sampling {
                Sampling::Dots => {}
                Sampling::Cells => {
                    let [x, y] = [i, j].map(|index| (((2 * index + 1) << 15) / self.offsets.len()) as u16);
                    let places =
                        [[x, y], [!x, y], [x, !y], [!x, !y]].map(|fraction| details.place_of(fraction));
                    let finer = details.bytes();
                    for cell in cells.iter() {
                        bytes[usize::from(cell.dot)] =
                            finer[cell.start as usize + places[usize::from(cell.mirrors % 4)]];
                    }
                    self.span.use_texels(layer, bytes);
                }
                Sampling::Matrix { row, has_cells, .. } => {
                    self.span.set_mapping(layer, shifted(row, self.offsets[i]));
                    if !has_cells {
                        self.span.fetch(layer);
                        continue;
                    }
                    let found = self.span.find_texels(layer);
                    for (dot, (&offset, byte)) in found.offsets.iter().zip(bytes.iter_mut()).enumerate() {
                        *byte = details.sample(video, offset, || found.fraction(dot));
                    }
                    self.span.use_texels(layer, bytes);
                }
            }
        }
        self.span.compose(colors);
    }
}

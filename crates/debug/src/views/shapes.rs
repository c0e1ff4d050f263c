//! The blitter's shapes and the bitmaps that they are drawn on.

use slope7_machine::Machine;
use slope7_machine::ppu::{DrawnRow, Shape};
use slope7_regs::memory::{VIDEO, VRAM};
use slope7_regs::timing::FRAME_CYCLES;
use slope7_regs::{BlitCtrl, Format, LayerCtrl, Point, layer, lookup};

use super::images::colors;
use super::{Image, RegisterValue, fields_text, format_value};
use crate::FrameRecord;

const LARGEST_SIDE: i32 = 1024;
/// No frame draws more pixels than this; the rest of a huge shape belongs to later frames.
const MAX_PIXELS: usize = 4 * FRAME_CYCLES as usize;

/// A shape's 20 registers, then `OFFSET`.
pub fn shape_registers(shape: &Shape) -> impl Iterator<Item = RegisterValue> {
    Shape::offsets()
        .zip(*shape.words())
        .filter_map(|(offset, value)| Some(RegisterValue { instance: lookup(offset)?, value }))
}

/// A shape in one line.
pub fn shape_summary(shape: &Shape) -> String {
    let (x, y) = shape.placed_at();
    let [start, slope, end, end_inc] = [shape.start, shape.slope, shape.end, shape.end_inc]
        .map(|edge| format_value(Format::Fixed, edge as u32));
    let source = if shape.is_fill() { String::new() } else { format!(" from {:#010x}", shape.src) };
    format!(
        "{} rows at ({x}, {y}) of {:#010x}{source}, START={start} SLOPE={slope} END={end} END_INC={end_inc} {}",
        shape.rows,
        shape.dst,
        fields_text(&BlitCtrl::LAYOUT, shape.ctrl),
    )
}

/// The corners of a shape on its target, in order around it and before clipping. Pixel (x, y) reaches
/// from x to x + 1.
pub fn outline(shape: &Shape) -> [(f32, f32); 4] {
    let rows = shape.rows as f32;
    let edge = |first: i32, step: i32| {
        [(first as f32 / 65536.0, 0.0), ((first as f32 + step as f32 * rows) / 65536.0, rows)]
    };
    let ([a, d], [b, c]) = (edge(shape.start, shape.slope), edge(shape.end, shape.end_inc));
    [a, b, c, d].map(|(column, row)| shape.point(column, row))
}

/// A bitmap that shapes are drawn on, from its pixel (0, 0).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BlitTarget {
    /// `DST`.
    pub address: u32,
    /// `DST_STRIDE`.
    pub stride: i32,
    /// As far right as any shape's clip rectangle reaches, at most the stride and 1,024.
    pub width: u32,
    /// Likewise downward.
    pub height: u32,
}

/// The targets of a frame's shapes, in order of first use.
pub fn targets(record: &FrameRecord) -> Vec<BlitTarget> {
    let mut numbers = std::collections::HashMap::new();
    let mut targets: Vec<BlitTarget> = Vec::new();
    for Shape { dst: address, dst_stride: stride, clip_max, .. } in record.blits.iter().map(|blit| blit.shape)
    {
        let number = *numbers.entry((address, stride)).or_insert_with(|| {
            targets.push(BlitTarget { address, stride, width: 1, height: 1 });
            targets.len() - 1
        });
        let [width, height] =
            [Point::X, Point::Y].map(|axis| axis.get_signed(clip_max).clamp(1, LARGEST_SIDE) as u32);
        // Past its stride, a row would only show the next one again.
        let width = if stride == 0 { width } else { width.min(stride.unsigned_abs()) };
        let target = &mut targets[number];
        (target.width, target.height) = (target.width.max(width), target.height.max(height));
    }
    targets
}

impl BlitTarget {
    /// Whether `shape` is drawn on it.
    pub fn holds(&self, shape: &Shape) -> bool {
        (shape.dst, shape.dst_stride) == (self.address, self.stride)
    }

    /// The address of a pixel.
    pub fn address_at(&self, x: u32, y: u32) -> u32 {
        VIDEO.base
            + self.address.wrapping_add(y.wrapping_mul(self.stride as u32)).wrapping_add(x) % VIDEO.size
    }

    /// Its pixels now, in the palette of the bitmap layer that shows it or, failing that, of any.
    pub fn image(&self, machine: &Machine, record: &FrameRecord) -> Image {
        let registers = record.lines.iter().chain([machine.ppu().display_registers()]);
        let layers = registers.flat_map(|registers| {
            (0..4).map(move |n| {
                [layer::CTRL, layer::MAP, layer::PALETTE].map(|offset| registers.layer(n, offset))
            })
        });
        let bitmaps = layers.filter(|[ctrl, ..]| ctrl & LayerCtrl::BITMAP.bits() != 0);
        let palette = bitmaps
            .min_by_key(|[_, map, _]| (map % VRAM.size).abs_diff(self.address % VIDEO.size))
            .map_or(0, |[.., palette]| palette);
        let (video, color) = (machine.ppu().video(), colors(machine.ppu()));
        Image::from_fn(self.width, self.height, |x, y| {
            let index = video[(self.address_at(x, y) - VIDEO.base) as usize];
            color((index != 0).then(|| palette + u32::from(index)))
        })
    }

    /// How many of the frame's shapes cover each pixel, row by row. Keyed-out pixels count, as they
    /// take a slot too.
    pub fn overdraw(&self, record: &FrameRecord) -> Vec<u8> {
        let mut counts = vec![0_u8; VIDEO.size as usize];
        let rows = record.blits.iter().flat_map(|blit| blit.shape.drawn_rows());
        rows.flat_map(DrawnRow::targets).take(MAX_PIXELS).for_each(|address| {
            let count = &mut counts[(address % VIDEO.size) as usize];
            *count = count.saturating_add(1);
        });
        let places = (0..self.height).flat_map(|y| (0..self.width).map(move |x| (x, y)));
        places.map(|(x, y)| counts[(self.address_at(x, y) - VIDEO.base) as usize]).collect()
    }
}

//! The trapezoid bench: the blitter's shapes on an enlarged grid.

mod controls;
mod presets;
mod stage;

use slope7_machine::ppu::Shape;
use slope7_regs::memory::{PALETTE, TILES, VRAM};
use slope7_regs::{BlitCtrl, Bpp, LayerCtrl, ONE, Point, SourceMask, Sources, display, layer};
use slope7_sdk::Color;
use slope7_sdk::draw::Shapes;

use crate::art::Art;
use crate::scene::{Scene, Upload};
pub use presets::PRESETS;

/// The target's size. Layer 0 enlarges it to fill the screen.
const GRID: (i32, i32) = (64, 56);
const ZOOM: u32 = 4;
/// The palette entry that the target is cleared to, so that a pixel of index 0 can be told from none.
const PAPER: u8 = 255;
const MOST_ROWS: u32 = 200;
const MOST_SHAPES: usize = 2;
/// How far off the grid a shape's origin may lie.
const FURTHEST_ORIGIN: i32 = 200;

pub struct TrapezoidBench {
    preset: usize,
    shapes: Vec<Shape>,
    /// The one that the registers and the handles belong to.
    selected: usize,
    /// While the user steps through that shape, how many of its rows are drawn.
    rows_drawn: Option<u32>,
    pub texture: Art,
    stage: stage::Stage,
}

impl Default for TrapezoidBench {
    fn default() -> Self {
        Self::with_preset(0)
    }
}

fn point(x: i32, y: i32) -> u32 {
    Point::X.put(x as u32) | Point::Y.put(y as u32)
}

fn coordinates(word: u32) -> [i32; 2] {
    [Point::X, Point::Y].map(|field| field.get_signed(word))
}

impl TrapezoidBench {
    pub fn with_preset(preset: usize) -> Self {
        let mut bench = Self {
            preset,
            shapes: Vec::new(),
            selected: 0,
            rows_drawn: None,
            texture: Art::bricks(),
            stage: stage::Stage::default(),
        };
        bench.load_preset(preset);
        bench
    }

    fn load_preset(&mut self, preset: usize) {
        (self.preset, self.selected, self.rows_drawn) = (preset, 0, None);
        self.shapes = presets::record(&self.texture, PRESETS[preset].draw);
    }

    /// A shape as it is drawn: from the texture onto the grid, whatever else has been done to it.
    fn confined(&self, shape: &Shape) -> Shape {
        let (width, height) = self.texture.size();
        let on_grid = |word| {
            let [x, y] = coordinates(word);
            point(x.clamp(0, GRID.0), y.clamp(0, GRID.1))
        };
        let [x, y] = coordinates(shape.origin).map(|it| it.clamp(-FURTHEST_ORIGIN, FURTHEST_ORIGIN));
        Shape {
            ctrl: shape.ctrl & BlitCtrl::LAYOUT.mask(),
            dst: VRAM.base,
            dst_stride: GRID.0,
            clip_min: on_grid(shape.clip_min),
            clip_max: on_grid(shape.clip_max),
            origin: point(x, y),
            rows: shape.rows.min(MOST_ROWS),
            src: TILES.base,
            src_stride: width as i32,
            src_mask: SourceMask::U.put(width - 1) | SourceMask::V.put(height - 1),
            offset: 0,
            ..*shape
        }
    }

    fn shape(&self) -> Shape {
        self.confined(&self.shapes[self.selected])
    }

    pub fn scene(&self) -> Scene {
        let mut shapes = presets::record(&self.texture, |canvas, _| canvas.clear(PAPER));
        for (index, shape) in self.shapes.iter().map(|shape| self.confined(shape)).enumerate() {
            match self.rows_drawn {
                Some(_) if index > self.selected => break,
                Some(rows) if index == self.selected => {
                    shapes.push(Shape { rows: rows.min(shape.rows), ..shape })
                }
                _ => shapes.push(shape),
            }
        }
        let paper = [0, Color::hex(0x384058).0].map(u16::to_le_bytes).concat();
        let uploads = [
            ("colors", PALETTE.base, self.texture.palette.clone()),
            ("texture", TILES.base, self.texture.map.clone()),
            // A whole word is written, so this takes the entry before it too.
            ("background_color", PALETTE.base + 2 * (u32::from(PAPER) - 1), paper.into()),
        ];
        let size = GRID.0.ilog2() - 3;
        let ctrl = (LayerCtrl::BITMAP | LayerCtrl::MATRIX).with(LayerCtrl::BPP, Bpp::Eight as u32);
        let own = [
            (layer::CTRL, ctrl.with(LayerCtrl::WIDTH, size).with(LayerCtrl::HEIGHT, size).bits()),
            (layer::MAP, VRAM.base),
            (layer::A, ONE / ZOOM),
            (layer::D, ONE / ZOOM),
        ];
        let own = own.into_iter().map(|(register, value)| (layer::at(0, register), value));
        Scene {
            title: "The blitter's trapezoids, enlarged",
            uploads: uploads.map(|(name, address, bytes)| Upload { name, address, bytes }).into(),
            registers: own.chain([(display::MAIN, Sources::LAYER0.bits())]).collect(),
            tables: Vec::new(),
            shapes,
        }
    }

    /// The settings, for a link.
    pub fn numbers(&self) -> Vec<i32> {
        let words = self.shapes.iter().flat_map(|shape| self.confined(shape).words().map(u32::cast_signed));
        [self.preset as i32, self.selected as i32, self.rows_drawn.map_or(-1, u32::cast_signed)]
            .into_iter()
            .chain(words)
            .collect()
    }

    pub fn from_numbers(numbers: &[i32]) -> Option<Self> {
        let (&[preset, selected, rows_drawn], words) = numbers.split_first_chunk()?;
        let shapes: Vec<Shape> = bytemuck::try_cast_slice(words).ok()?.into();
        let preset = usize::try_from(preset).ok().filter(|&preset| preset < PRESETS.len())?;
        let selected =
            usize::try_from(selected).ok().filter(|&it| it < shapes.len() && shapes.len() <= MOST_SHAPES)?;
        Some(Self { shapes, selected, rows_drawn: rows_drawn.try_into().ok(), ..Self::with_preset(preset) })
    }
}

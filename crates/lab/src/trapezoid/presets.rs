//! The shapes to start from. The SDK works out their registers, as it would in a program.

use slope7_machine::ppu::{Ppu, Shape};
use slope7_regs::memory::{TILES, VRAM};
use slope7_sdk::draw::{Canvas, Cells, Image, Paint, Polygons, Shapes, Target, Trapezoid, Upright, Walls};
use slope7_sdk::{Fixed, Point, Rect, fx};

use super::GRID;
use crate::art::Art;

/// Palette entries of the lab's own texture.
const BLUE: u8 = 5;
const YELLOW: u8 = 11;

pub struct Preset {
    pub name: &'static str,
    pub sentence: &'static str,
    pub(super) draw: fn(&mut Recorder, &Image),
}

pub const PRESETS: [Preset; 7] = [
    Preset {
        name: "Trapezoid",
        sentence: "A shape is ROWS rows of pixels between two edges, which start at START and END and move by SLOPE and END_INC in each row: drag its corners.",
        draw: |canvas, _| {
            let (origin, start, end) = (Point::new(8, 12), Fixed::int(16), Fixed::int(32));
            let shape = Trapezoid {
                origin,
                rows: 32,
                start,
                slope: fx(-0.5),
                end,
                end_slope: fx(0.25),
                ..Trapezoid::default()
            };
            canvas.trapezoid(&shape, Paint::Color(BLUE));
        },
    },
    Preset {
        name: "Sway",
        sentence: "With the same slope on both edges, each row of the picture slides along with them, like grass in the wind.",
        draw: |canvas, image| {
            canvas.shear(Point::new(10, 12), &image.part(Rect::new(0, 0, 32, 32)).keyed(), fx(0.375))
        },
    },
    Preset {
        name: "Isometric wall",
        sentence: "TRANSPOSE turns rows into columns, so a slope of one half makes the top and the bottom slant while the sides stay upright.",
        draw: |canvas, image| canvas.iso_wall(Rect::new(16, 4, 32, 32), Fixed::HALF, Paint::Texture(image)),
    },
    Preset {
        name: "Hexagon",
        sentence: "With GRID the picture stays put and the edges cut a shape out of it, so two trapezoids make a hexagon.",
        draw: |canvas, image| canvas.hexagon(Rect::new(10, 8, 44, 40), 10, Paint::Texture(image)),
    },
    Preset {
        name: "Diamond",
        sentence: "A diamond is two trapezoids that narrow to a point, and slanted steps through the source lay the picture flat on it.",
        draw: |canvas, image| canvas.iso_floor(Rect::new(4, 14, 56, 28), image),
    },
    Preset {
        name: "Triangle",
        sentence: "Any triangle is two trapezoids that meet at the height of its middle corner.",
        draw: |canvas, _| {
            canvas.triangle([Point::new(24, 6), Point::new(56, 24), Point::new(10, 50)], YELLOW)
        },
    },
    Preset {
        name: "Wall in perspective",
        sentence: "A wall that recedes is one transposed trapezoid, whose top and bottom edges lean toward each other.",
        draw: |canvas, _| {
            canvas.wall(Upright { x: 8, top: 4, bottom: 52 }, Upright { x: 56, top: 20, bottom: 34 }, BLUE)
        },
    },
];

/// Takes the SDK's register writes, and keeps each shape in place of drawing it.
pub(super) struct Recorder {
    target: Target,
    registers: [u32; 21],
    shapes: Vec<Shape>,
}

impl Canvas for Recorder {
    fn target(&self) -> &Target {
        &self.target
    }

    fn set(&mut self, register: u32, value: u32) {
        if let Some(index) = Shape::word_index(register) {
            self.registers[index] = value;
        }
    }

    fn go(&mut self) {
        self.shapes.push(bytemuck::cast(self.registers));
    }
}

/// The shapes that `draw` makes with `texture`.
pub(super) fn record(texture: &Art, draw: impl FnOnce(&mut Recorder, &Image)) -> Vec<Shape> {
    let (reset, (width, height)) = (Ppu::new(), texture.size());
    let mut recorder = Recorder {
        target: Image::at(VRAM.base, GRID.0, GRID.1).target(),
        registers: [0; 21],
        shapes: Vec::new(),
    };
    Shape::offsets().for_each(|offset| recorder.set(offset, reset.register(offset)));
    draw(&mut recorder, &Image::at(TILES.base, width as i32, height as i32));
    recorder.shapes
}

//! The display: what it reads in which cycle.

use slope7_regs::timing::{DOT_CYCLES, HBLANK_START, HEIGHT, WIDTH};

use crate::Machine;
use crate::sprites::SpritePixel;

/// Red, green, blue and alpha.
pub type Rgba = [u8; 4];

#[derive(Clone)]
pub struct Display {
    /// The last complete picture, row by row.
    pub picture: Vec<Rgba>,
    /// The dots of the next picture that have been drawn.
    pub drawn: Vec<Rgba>,
    /// The sprites' pixels on the current line, until its last dot has been drawn.
    pub sprite_line: [Option<SpritePixel>; WIDTH],
}

impl Default for Display {
    fn default() -> Self {
        let black = [0, 0, 0, 255];
        Self { picture: vec![black; WIDTH * HEIGHT], drawn: Vec::new(), sprite_line: [None; WIDTH] }
    }
}

impl Display {
    pub(crate) fn complete_picture(&mut self) {
        self.picture = std::mem::take(&mut self.drawn);
    }
}

impl Machine {
    /// Sprites are read in the first cycle of a line, and dot x is drawn in its cycle 4x.
    pub(crate) fn display_cycle(&mut self) {
        let (y, cycle) = (self.line(), self.cycle_in_line());
        if y >= HEIGHT || cycle >= HBLANK_START || !cycle.is_multiple_of(DOT_CYCLES) {
            return;
        }
        let x = (cycle / DOT_CYCLES) as usize;
        if x == 0 {
            self.display.sprite_line = self.read_sprites(y as i32);
        }
        let dot = self.compose_dot(x as u32, y as u32);
        self.display.drawn.push(dot);
        if x == WIDTH - 1 {
            self.display.sprite_line = [None; WIDTH];
        }
    }
}

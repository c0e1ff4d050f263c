//! A picture in HD, beside the machine that drew it.

use slope7_hd::{Hd, Quality};
use slope7_machine::ppu::rgba;
use slope7_machine::{Machine, Rom};
use slope7_regs::memory::PALETTE;

use crate::assembler::Program;

pub type Rgba = [u8; 4];

pub struct Shot {
    pub machine: Machine,
    pub hd: Hd,
}

/// A program in which palette entry i, and no other, shows as [`color`] of i.
pub fn program() -> Program {
    let mut program = Program::default();
    program.place(PALETTE.base, &Vec::from_iter((0..128).map(|pair| (2 * pair) | (2 * pair + 1) << 16)));
    program
}

pub fn color(index: u8) -> Rgba {
    rgba(index.into())
}

pub fn demo(name: &str) -> &'static [u8] {
    slope7_roms::find(name).unwrap().elf
}

impl Shot {
    /// Picture number `frames`.
    pub fn of(elf: &[u8], quality: Quality, frames: u64) -> Self {
        let machine = Machine::new(&Rom::parse(elf).unwrap());
        let mut shot = Self { hd: Hd::new(quality, &machine), machine };
        for _ in 1..frames {
            shot.machine.run_frame();
            assert!(shot.hd.skip(&shot.machine));
        }
        shot.next();
        shot
    }

    pub fn sharp(elf: &[u8], scale: usize, frames: u64) -> Self {
        Self::of(elf, Quality::new(scale, false), frames)
    }

    pub fn next(&mut self) {
        self.machine.run_frame();
        assert!(self.hd.follow(&self.machine));
    }

    pub fn scale(&self) -> usize {
        self.hd.quality().scale()
    }

    pub fn pixel(&self, x: usize, y: usize) -> Rgba {
        self.hd.picture().as_chunks().0[y * 256 * self.scale() + x]
    }

    pub fn dot(&self, x: usize, y: usize) -> Rgba {
        self.machine.picture().as_chunks().0[y * 256 + x]
    }

    pub fn positions(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        let (width, height) = self.hd.quality().size();
        (0..height).flat_map(move |y| (0..width).map(move |x| (x, y)))
    }

    /// The share of pixels that are as `expected` says, of those for which it says anything. It is given
    /// a pixel's middle in dots, so dot (x, y) reaches from x to x + 1.
    pub fn agreement(&self, expected: impl Fn(f64, f64) -> Option<Rgba>) -> f64 {
        let middle = |pixel: usize| (pixel as f64 + 0.5) / self.scale() as f64;
        let results: Vec<_> = self
            .positions()
            .filter_map(|(x, y)| Some(expected(middle(x), middle(y))? == self.pixel(x, y)))
            .collect();
        assert!(results.len() > 1000);
        results.iter().filter(|&&agrees| agrees).count() as f64 / results.len() as f64
    }

    /// How many pixels differ from their dot.
    pub fn finer_pixels(&self) -> usize {
        self.positions()
            .filter(|&(x, y)| self.pixel(x, y) != self.dot(x / self.scale(), y / self.scale()))
            .count()
    }

    /// Checks that each pixel has the colour of its own dot or of one next to that.
    #[track_caller]
    pub fn assert_no_ghosts(&self) {
        let near = |pixel: usize, end: usize| {
            (pixel / self.scale()).saturating_sub(1)..(pixel / self.scale() + 2).min(end)
        };
        for (x, y) in self.positions() {
            let is_known =
                near(y, 224).any(|line| near(x, 256).any(|dot| self.dot(dot, line) == self.pixel(x, y)));
            assert!(is_known, "pixel {x},{y} of picture {}", self.machine.frames());
        }
    }
}

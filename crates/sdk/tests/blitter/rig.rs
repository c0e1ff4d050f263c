//! A canvas that drives the accelerator.

use fastrand::Rng;
use slope7_ppu::Ppu;
use slope7_sdk::prelude::*;
use slope7_sdk::regs::memory::{TILES, VRAM};

pub const SIDE: i32 = 192;
const AREA: usize = (SIDE * SIDE) as usize;
/// Each of its pixels differs from every other, and none is 0 but the last.
pub const TEXTURE: Image = Image::at(TILES.base, 16, 16);

pub fn texel(u: i32, v: i32) -> u8 {
    (v.rem_euclid(16) * 16 + u.rem_euclid(16) + 1) as u8
}

pub struct Rig {
    ppu: Ppu,
    target: Target,
    pub rng: Rng,
    pub blits: u32,
}

impl Rig {
    pub fn new(seed: u64) -> Self {
        let mut ppu = Ppu::new();
        ppu.write_bytes(TEXTURE.address, &(0..256).map(|index| texel(index, index / 16)).collect::<Vec<_>>());
        Self { ppu, target: Image::at(VRAM.base, SIDE, SIDE).target(), rng: Rng::with_seed(seed), blits: 0 }
    }

    /// What `draw` leaves on an empty target, with noise in every register beforehand.
    pub fn picture(&mut self, draw: impl FnOnce(&mut Self)) -> &[u8] {
        self.ppu.write_bytes(VRAM.base, &[0; AREA]);
        for register in (blit::CTRL..=blit::V_ROW).step_by(4).chain([blit::OFFSET]) {
            self.ppu.write_register(register, self.rng.u32(..));
        }
        self.blits = 0;
        draw(self);
        &self.ppu.video()[..AREA]
    }

    /// Checks each pixel against `allowed`, which is given its centre and its value.
    #[track_caller]
    pub fn check(&mut self, draw: impl FnOnce(&mut Self), allowed: impl Fn(f64, f64, u8) -> bool) {
        for (index, &pixel) in (0..).zip(self.picture(draw)) {
            let (x, y) = (index % SIDE, index / SIDE);
            assert!(allowed(f64::from(x) + 0.5, f64::from(y) + 0.5, pixel), "pixel ({x}, {y}) is {pixel}");
        }
    }

    /// Somewhere on the target, or a little off it.
    pub fn point(&mut self) -> Point {
        Point::new(self.rng.i32(-20..SIDE + 20), self.rng.i32(-8..168))
    }

    pub fn rect(&mut self) -> Rect {
        let corner = self.point();
        Rect::new(corner.x, corner.y, 2 * self.rng.i32(1..40), 2 * self.rng.i32(1..40))
    }
}

impl Canvas for Rig {
    fn target(&self) -> &Target {
        &self.target
    }

    fn set(&mut self, register: u32, value: u32) {
        self.ppu.write_register(register, value);
    }

    fn go(&mut self) {
        self.ppu.write_register(blit::GO, 0);
        self.ppu.finish_blit();
        self.blits += 1;
    }
}

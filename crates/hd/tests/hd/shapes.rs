//! The blitter's shapes against their geometry.

use slope7_hd::Quality;
use slope7_regs::memory::{TILES, VRAM};
use slope7_regs::{BlitCtrl, Bpp, Irq, LayerCtrl, ONE, blit, display, layer};
use slope7_sdk::prelude::{Canvas, Image, Point, Polygons, Target};

use crate::assembler::{NOP, Program};
use crate::shot::{Shot, color, program};

const BITMAP: LayerCtrl = LayerCtrl::BITMAP
    .with(LayerCtrl::BPP, Bpp::Eight as u32)
    .with(LayerCtrl::WIDTH, 5)
    .with(LayerCtrl::HEIGHT, 5);

/// A program that shows a 256×256 bitmap, on which the SDK can draw.
pub struct Sheet {
    pub program: Program,
    target: Target,
}

impl Canvas for Sheet {
    fn target(&self) -> &Target {
        &self.target
    }

    fn set(&mut self, register: u32, value: u32) {
        self.program.set(register, value);
    }

    fn go(&mut self) {
        self.program.set(blit::GO, 0);
    }
}

impl Sheet {
    pub fn new() -> Self {
        let mut program = program();
        program.set(layer::at(0, layer::CTRL), BITMAP.bits()).set(display::MAIN, 1).set(blit::DST, VRAM.base);
        Self { program, target: Image::at(VRAM.base, 256, 256).target() }
    }

    fn blit(&mut self, registers: &[(u32, u32)]) -> &mut Self {
        registers.iter().for_each(|&(register, value)| self.set(register, value));
        self.go();
        self
    }

    pub fn elf(&mut self) -> Vec<u8> {
        self.program.halt().elf()
    }

    fn shot(&mut self, scale: usize) -> Shot {
        Shot::sharp(&self.elf(), scale, 4)
    }
}

const CORNERS: [(i32, i32); 3] = [(31, 12), (117, 53), (12, 100)];

/// A sheet with one triangle in colour 9.
pub fn triangle() -> Sheet {
    let mut sheet = Sheet::new();
    sheet.triangle(CORNERS.map(|(x, y)| Point::new(x, y)), 9);
    sheet
}

fn triangle_at(x: f64, y: f64) -> Option<[u8; 4]> {
    let is_inside = (0..3).all(|i| {
        let [(x0, y0), (x1, y1)] =
            [i, (i + 1) % 3].map(|i| (f64::from(CORNERS[i].0), f64::from(CORNERS[i].1)));
        (x1 - x0) * (y - y0) >= (y1 - y0) * (x - x0)
    });
    Some(color(if is_inside { 9 } else { 0 }))
}

#[test]
fn a_triangle_has_straight_edges_at_every_scale() {
    for scale in 2..=8 {
        let shot = triangle().shot(scale);
        // The machine's own picture, enlarged, has at most 0.9995.
        assert!(shot.agreement(triangle_at) > 0.99998, "{} at {scale}×", shot.agreement(triangle_at));
    }
}

#[test]
fn a_bitmap_keeps_its_edges_through_flips_and_through_the_matrix() {
    let mut sheet = triangle();
    sheet.set(layer::at(0, layer::CTRL), (BITMAP | LayerCtrl::FLIP_X | LayerCtrl::FLIP_Y).bits());
    sheet.set(layer::at(0, layer::SCROLL_Y), (-32_i32 << 16) as u32);
    assert!(sheet.shot(4).agreement(|x, y| triangle_at(256.0 - x, 224.0 - y)) > 0.99998);

    // A quarter turn, with each dot's middle on a texel's middle.
    let mut sheet = triangle();
    sheet.set(layer::at(0, layer::CTRL), (BITMAP | LayerCtrl::MATRIX).bits());
    let matrix = [(layer::A, 0), (layer::B, ONE), (layer::C, ONE.wrapping_neg()), (layer::D, 0)];
    let scroll = [(layer::SCROLL_X, ONE / 2), (layer::SCROLL_Y, ONE / 2)];
    matrix.into_iter().chain(scroll).for_each(|(register, value)| sheet.set(layer::at(0, register), value));
    assert!(sheet.shot(4).agreement(|x, y| triangle_at(y, 256.0 - x)) > 0.99998);
}

#[test]
fn a_copy_takes_the_edges_along_through_flips_and_transposing() {
    for mode in (0..8).map(|bits| BlitCtrl::from_bits_retain(bits << 2)) {
        let mut sheet = triangle();
        let (copy, origin) = (VRAM.base + 0x1_0000, 112 << 16 | 128);
        sheet.blit(&[
            (blit::CTRL, mode.bits()),
            (blit::SRC, VRAM.base),
            (blit::DST, copy),
            (blit::ORIGIN, origin),
            (blit::ROWS, 110),
            (blit::START, 0),
            (blit::SLOPE, 0),
            (blit::END, 120 * ONE),
            (blit::END_INC, 0),
        ]);
        sheet.set(layer::at(0, layer::MAP), copy);
        let share = sheet.shot(4).agreement(|x, y| {
            let dx = if mode.contains(BlitCtrl::FLIP_X) { 128.0 - x } else { x - 128.0 };
            let dy = if mode.contains(BlitCtrl::FLIP_Y) { 112.0 - y } else { y - 112.0 };
            if mode.contains(BlitCtrl::TRANSPOSE) { triangle_at(dy, dx) } else { triangle_at(dx, dy) }
        });
        assert!(share > 0.99998, "{share} with {mode:?}");
    }
}

#[test]
fn meshes_have_no_gap_and_draw_no_sample_twice() {
    for (seed, pitch, scale) in [(1, 24, 2), (2, 31, 3), (3, 57, 4), (4, 90, 5), (5, 40, 8)] {
        let corner = |column: i32, row: i32| {
            let mut random = fastrand::Rng::with_seed(seed ^ u64::from(Point::new(column, row).bits()) << 8);
            Point::new(column * pitch + random.i32(0..pitch / 3), row * pitch + random.i32(0..pitch / 3))
        };
        let cells = (-1..=224 / pitch).flat_map(|row| (-1..=256 / pitch).map(move |column| (column, row)));
        let mut quads: Vec<_> = (0..).zip(cells).collect();
        // If a sample were drawn twice, the order of drawing would decide its colour.
        let [forward, backward] = [(); 2].map(|()| {
            let mut sheet = Sheet::new();
            for &(number, (column, row)) in &quads {
                let [a, b, c, d] = [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(x, y)| corner(column + x, row + y));
                let mut halves = [([a, b, c], 1 + number % 127), ([a, c, d], 128 + number % 127)];
                halves.rotate_left(usize::from(quads[0].0 != 0));
                halves.into_iter().for_each(|(corners, color)| sheet.triangle(corners, color));
            }
            quads.reverse();
            sheet.shot(scale)
        });
        assert!(forward.finer_pixels() > 1000);
        assert_eq!(
            forward.positions().find(|&(x, y)| forward.pixel(x, y) == color(0)),
            None,
            "a gap at {scale}×"
        );
        let twice = forward.positions().find(|&(x, y)| forward.pixel(x, y) != backward.pixel(x, y));
        assert_eq!(twice, None, "a sample drawn twice at {scale}×");
    }
}

/// A sheet with a 16×16 source whose texel (u, v) is 16·v + u.
fn with_source() -> Sheet {
    let mut sheet = Sheet::new();
    sheet.program.place(TILES.base, &Vec::from_iter((0..64).map(|word| 0x0302_0100 + 0x0404_0404 * word)));
    sheet.program.set(blit::SRC, TILES.base).set(blit::SRC_STRIDE, 16);
    sheet
}

#[test]
fn a_plain_copy_stays_plain() {
    let shot = with_source()
        .blit(&[(blit::ROWS, 16), (blit::END, 16 * ONE), (blit::U, 1), (blit::V, ONE - 1)])
        .shot(4);
    assert_eq!((shot.dot(3, 2), shot.finer_pixels()), (color(0x23), 0));
}

#[test]
fn a_scaled_copy_is_resampled_and_its_neighbours_do_not_bleed_in() {
    // Texels 4 to 11 on each axis, 7.3 times as large, starting on a texel's very edge.
    let step = (65536.0 / 7.3) as u32;
    let size = [(blit::ROWS, 58), (blit::END, 58 * ONE), (blit::U_COL, step), (blit::V_ROW, step)];
    let shot = with_source().blit(&[&size[..], &[(blit::U, 4 * ONE), (blit::V, 4 * ONE)]].concat()).shot(4);
    let texel = |position: f64| (4.0 + (position - 0.5) * f64::from(step) / 65536.0).clamp(4.0, 11.0) as u8;
    assert_eq!(shot.agreement(|x, y| (x.max(y) < 58.0).then(|| color(16 * texel(y) + texel(x)))), 1.0);
}

#[test]
fn bytes_that_the_bus_overwrites_lose_their_edges() {
    let mut sheet = triangle();
    sheet.program.sleep(Irq::VBLANK.bits()).dma(TILES.base, VRAM.base, 0x4000, 0b110);
    assert_eq!(sheet.shot(4).agreement(|_, _| Some(color(0))), 1.0);
}

#[test]
fn blits_that_race_the_beam_leave_no_ghosts() {
    // One buffer is cleared and redrawn without pause, with a slanted band that jumps about.
    let mut sheet = Sheet::new();
    let start = sheet.program.set(blit::ROWS, 224).here();
    for step in 0..7 {
        let band = |color, left: u32, right: u32, slope| {
            let ctrl = BlitCtrl::FILL.with(BlitCtrl::COLOR, color).bits();
            [
                (blit::CTRL, ctrl),
                (blit::START, left << 16),
                (blit::END, right << 16),
                (blit::SLOPE, slope),
                (blit::END_INC, slope),
            ]
        };
        sheet
            .blit(&band(0, 0, 256, 0))
            .blit(&band(9, 20 * step + 10, 20 * step + 50, ONE / 3))
            .program
            .emit(&[NOP; 9000]);
    }
    let mut shot = Shot::sharp(&sheet.program.jump(start).elf(), 4, 1);
    for _ in 0..4 {
        shot.next();
        shot.assert_no_ghosts();
        assert!(shot.finer_pixels() > 300);
    }
}

#[test]
fn endless_level_edges_take_bounded_work() {
    // Each row costs the blitter two slots, but has samples in 32,767 pixels.
    let mut sheet = Sheet::new();
    sheet.set(blit::CLIP_MAX, 0x7FFF_7FFF);
    let start = sheet.program.here();
    sheet.blit(&[
        (blit::CTRL, BlitCtrl::FILL.with(BlitCtrl::COLOR, 1).bits()),
        (blit::ROWS, 30_000),
        (blit::SLOPE, i32::MAX as u32),
        (blit::END_INC, 1 << 31),
    ]);
    let shot = Shot::of(&sheet.program.jump(start).elf(), Quality::new(2, false), 2);
    assert_eq!(shot.machine.frames(), 2);
}

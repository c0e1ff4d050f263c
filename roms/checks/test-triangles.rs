//! Counts the cycles that the SDK takes for each triangle of a wobbling mesh that fills the picture,
//! with the work on its vertices and any waits for the blitter.
#![no_std]
#![no_main]

use core::hint::black_box;
use slope7_sdk::prelude::*;

/// Vertices along each side of the mesh.
const SIDE: usize = 13;
const TRIANGLES: u32 = 2 * (SIDE as u32 - 1).pow(2);

entry!(main);

fn main() {
    let picture = Image::new(Memory::Vram, WIDTH, HEIGHT);
    let (mut canvas, texture) = black_box((picture.target(), Image::load(Memory::Tiles, 2, &[2, 3, 4, 5])));
    let middle = || video::read::<u8>(picture.address + (WIDTH * HEIGHT / 2 + WIDTH / 2) as u32);

    let flat = cycles_for_each(|corners| canvas.triangle(corners.map(|corner| corner.at), 1));
    let filled = middle() == 1;
    let textured = cycles_for_each(|corners| canvas.textured_triangle(corners, &texture));

    let mut checks = Checks::new("Cycles for a triangle");
    checks.that("the mesh is drawn", filled && middle() > 1);
    // The limits are what plain C takes.
    for (name, cycles, limit) in [("flat, under 660", flat, 660), ("textured, under 980", textured, 980)] {
        checks.that(name, cycles < limit);
        println!("     {cycles} cycles");
    }
    checks.finish()
}

#[inline(never)]
fn cycles_for_each(mut draw: impl FnMut([&Vertex; 3])) -> u32 {
    let mut mesh = [[Vertex::default(); SIDE]; SIDE];
    let cycles = cpu::time(|| {
        for (y, row) in (0..).zip(black_box(&mut mesh)) {
            for (x, vertex) in (0..).zip(row) {
                let wobble = |across, down| (Angle(across * x + down * y).sin() * 5).floor();
                let at = Point::new(21 * x + wobble(9000, 23000), 19 * y + wobble(21000, 7000));
                *vertex = Vertex { at, texel: Point::new(x, y) * 16 };
            }
        }
        for [high, low] in mesh.array_windows() {
            for ([a, b], [c, d]) in high.array_windows().zip(low.array_windows()) {
                draw([a, b, c]);
                draw([b, d, c]);
            }
        }
        irq::wait_for_blitter();
    });
    cycles / TRIANGLES
}

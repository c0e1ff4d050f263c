//! Blits, beside a plain per-pixel loop with no timing, and pixman.

use std::hint::black_box;

use anyhow::{Result, ensure};
use slope7_ppu::{Ppu, Shape};
use slope7_regs::{BlitCtrl, ONE, blit, memory};

use crate::heading;
use crate::pixman::Pixman;
use crate::timing::{Work, race};

const ONE_PIXEL: i32 = ONE as i32;
const COS: i32 = 56_756;
const SIN: i32 = 32_768;

pub fn report(rounds: u32) -> Result<()> {
    let pixman = Pixman::open().inspect_err(|error| eprintln!("not measuring pixman: {error}")).ok();
    heading("Blitter, in ns a blit", &["blit", "Slope7", "plain loop", "pixman"]);
    let mut random = fastrand::Rng::with_seed(1);
    let noise: Vec<u8> =
        (0..memory::VIDEO.size).map(|_| random.u8(..) * u8::from(random.u8(..) > 80)).collect();
    for name in ["fill", "copy", "keyed", "sheared", "transposed", "rotated"] {
        for (width, height) in [(8, 8), (16, 16), (64, 64), (256, 224)] {
            let shape = shape(name, width, height);
            let (mut ppu, mut plain) = (Ppu::new(), noise.clone());
            ppu.write_bytes(memory::VIDEO.base, &noise);
            (blit::CTRL..=blit::V_ROW)
                .step_by(4)
                .zip(shape.words())
                .for_each(|(at, &word)| ppu.write_register(at, word));
            draw(&mut ppu);
            draw_plainly(&shape, &mut plain);
            ensure!(ppu.video() == plain, "the plain loop draws a different {name}");

            let mut contestants: Vec<Work> = vec![
                Box::new(|| draw(&mut ppu)),
                Box::new(|| draw_plainly(black_box(&shape), black_box(&mut plain))),
            ];
            contestants.extend(match (&pixman, name) {
                (Some(pixman), "fill") => Some(pixman.fill(width, height)?),
                (Some(pixman), "copy") => Some(pixman.copy(width, height, None)?),
                (Some(pixman), "sheared") => {
                    Some(pixman.copy(width, height, Some([ONE_PIXEL, -shape.slope, 0, ONE_PIXEL]))?)
                }
                (Some(pixman), "transposed") => {
                    Some(pixman.copy(width, height, Some([0, ONE_PIXEL, ONE_PIXEL, 0]))?)
                }
                (Some(pixman), "rotated") => Some(pixman.copy(width, height, Some([COS, -SIN, SIN, COS]))?),
                _ => None,
            });
            let seconds = race(rounds, &mut contestants);
            let cell = |i: usize| {
                seconds.get(i).map(|theirs| format!("{:.0} ({:.1}×)", theirs * 1e9, theirs / seconds[0]))
            };
            let [plain, pixman] = [1, 2].map(|i| cell(i).unwrap_or_default());
            println!("| {name} {width}×{height} | {:.0} | {plain} | {pixman} |", seconds[0] * 1e9);
        }
    }
    Ok(())
}

fn shape(name: &str, width: i32, height: i32) -> Shape {
    let (slope, (cos, sin)) = (
        if name == "sheared" { ONE_PIXEL / 8 } else { 0 },
        if name == "rotated" { (COS, SIN) } else { (ONE_PIXEL, 0) },
    );
    let (ctrl, columns, rows) = match name {
        "fill" => (BlitCtrl::FILL.with(BlitCtrl::COLOR, 7), width, height),
        "keyed" => (BlitCtrl::KEYED, width, height),
        "transposed" => (BlitCtrl::TRANSPOSE, height, width),
        _ => (BlitCtrl::empty(), width, height),
    };
    Shape {
        ctrl: ctrl.bits(),
        dst: memory::VRAM.base,
        dst_stride: 256,
        clip_min: 0,
        clip_max: 224 << 16 | 256,
        origin: 0,
        rows: rows as u32,
        start: 0,
        slope,
        end: columns * ONE_PIXEL,
        end_inc: slope,
        src: memory::TILES.base,
        src_stride: 256,
        src_mask: 0x00FF_00FF,
        u: 0,
        v: 0,
        u_col: cos,
        v_col: sin,
        u_row: -sin,
        v_row: cos,
        offset: 0,
    }
}

/// The time that passes includes drawing the display's empty lines.
fn draw(ppu: &mut Ppu) {
    ppu.write_register(blit::GO, 0);
    ppu.finish_blit();
}

/// The manual's loop, with no slots, flips or offsets.
fn draw_plainly(shape: &Shape, video: &mut [u8]) {
    let (mode, wrap) = (shape.mode(), |address: i32| address as usize % memory::VIDEO.size as usize);
    let color = mode.get(BlitCtrl::COLOR) as u8;
    let (clip_x, clip_y) = (0..(shape.clip_max & 0xFFFF) as i32, 0..(shape.clip_max >> 16) as i32);
    for i in 0..shape.rows as i32 {
        let (s, e) = ((shape.start + i * shape.slope) >> 16, (shape.end + i * shape.end_inc) >> 16);
        for c in s..e {
            let (x, y) = if mode.contains(BlitCtrl::TRANSPOSE) { (i, c) } else { (c, i) };
            if !clip_x.contains(&x) || !clip_y.contains(&y) {
                continue;
            }
            let target = wrap(shape.dst as i32 + y * shape.dst_stride + x);
            if mode.contains(BlitCtrl::FILL) {
                video[target] = color;
                continue;
            }
            let u =
                (shape.u + i * shape.u_row + (c - s) * shape.u_col) >> 16 & (shape.src_mask & 0xFFFF) as i32;
            let v = (shape.v + i * shape.v_row + (c - s) * shape.v_col) >> 16 & (shape.src_mask >> 16) as i32;
            let texel = video[wrap(shape.src as i32 + v * shape.src_stride + u)];
            if texel != 0 || !mode.contains(BlitCtrl::KEYED) {
                video[target] = texel.wrapping_add(color);
            }
        }
    }
}

//! The preview against the real accelerator.

use slope7_assets::Layout;
use slope7_ppu::Ppu;
use slope7_regs::{Sources, display, layer, memory};

use super::*;

/// The 256×224 pixels that the accelerator shows of `art`, from `corner` on. Sprites are laid out as in
/// their sheet, whose frames are 24×16, in the middle of sprites of 32×16.
pub fn shown(art: &Converted, corner: (u32, u32)) -> Vec<Rgba> {
    let mut ppu = Ppu::new();
    ppu.write_bytes(memory::PALETTE.base, &art.palette_bytes());
    ppu.write_bytes(memory::TILES.base, &art.tiles);
    ppu.write_bytes(memory::VRAM.base, &art.map);
    ppu.write_register(display::BACKDROP, art.backdrop.unwrap_or(0).into());
    match &art.layout {
        Layout::Layer(ctrl) => {
            ppu.write_register(layer::at(0, layer::CTRL), ctrl.bits());
            ppu.write_register(layer::at(0, layer::SCROLL_X), corner.0 << 16);
            ppu.write_register(layer::at(0, layer::SCROLL_Y), corner.1 << 16);
            ppu.write_register(display::MAIN, Sources::LAYER0.bits());
        }
        Layout::Streamed { .. } => panic!("only a program can show {art}"),
        Layout::Sprites { frames, .. } => {
            let columns = art.width as u32 / 24;
            let entries = (0..).zip(frames).flat_map(|(at, frame)| {
                [(at / columns * 16) << 16 | (at % columns * 24).wrapping_sub(4) & 0xFFFF, frame.bits()]
            });
            ppu.write_bytes(memory::SPRITES.base, &entries.flat_map(u32::to_le_bytes).collect::<Vec<_>>());
            ppu.write_register(display::MAIN, Sources::SPRITES.bits());
        }
    }
    ppu.run_frame();
    ppu.picture().as_chunks().0.to_vec()
}

#[track_caller]
fn assert_machine_shows_preview(picture: &Picture, json: &str) {
    let art = convert_picture(picture, json);
    let preview = art.preview();
    for top in (0..art.height).step_by(224) {
        for left in (0..art.width).step_by(256) {
            for (at, pixel) in shown(&art, (left as u32, top as u32)).into_iter().enumerate() {
                let (x, y) = (left + at % 256, top + at / 256);
                if x < art.width && y < art.height {
                    assert_eq!(
                        pixel[..3],
                        preview.pixels[y * art.width + x][..3],
                        "{json} at {x}, {y}: {art}"
                    );
                }
            }
        }
    }
}

/// Blocks of 24×16 in mirrored pairs, with holes, in several families of `colors` colours.
fn patchwork(colors: usize) -> Picture {
    let mut random = fastrand::Rng::with_seed(2);
    let block: Vec<usize> = (0..24 * 16).map(|_| random.usize(..=colors)).collect();
    paint(96, 64, |x, y| {
        let (u, v) =
            (if x / 24 % 2 == 0 { x % 24 } else { 23 - x % 24 }, if x < 48 { y % 16 } else { 15 - y % 16 });
        Some(block[v * 24 + u])
            .filter(|&index| index > 0)
            .map_or(CLEAR, |index| shade((y / 16 * 256 + index) * 31))
    })
}

#[test]
fn layers_at_every_depth_exact_or_reduced() {
    for bits in [1, 2, 4, 8] {
        for form in ["tiles", "bitmap"] {
            let json = format!(r#"{{"as": "{form}", "bpp": {bits}}}"#);
            assert_machine_shows_preview(&patchwork((1 << bits) - 1), &json);
            assert_machine_shows_preview(&noise(37, 5, 1 << bits), &json);
            assert_machine_shows_preview(&noise(70, 50, 1100), &json);
        }
    }
}

#[test]
fn merged_and_scaled_pictures() {
    assert_machine_shows_preview(&noise(300, 260, 40), r#"{"as": "tiles"}"#);
    assert_machine_shows_preview(&noise(700, 600, 40), "{}");
}

#[test]
fn sprites() {
    for (colors, bits) in [(15, 4), (60, 4), (60, 8), (200, 8)] {
        assert_machine_shows_preview(&patchwork(colors), &format!(r#"{{"frame": "24x16", "bpp": {bits}}}"#));
    }
}

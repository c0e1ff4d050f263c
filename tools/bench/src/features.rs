//! Each display feature on its own, over noise, to show any that falls behind its neighbours.

use anyhow::Result;
use slope7_ppu::Ppu;
use slope7_regs::display::{BLEND, BRIGHTNESS, MAIN, MAIN_HIDE, SUB, WINDOW0};
use slope7_regs::timing::FRAME_CYCLES;
use slope7_regs::{
    Blend, HdmaHeader, LayerCtrl, Sources, SpriteAttributes, hdma, hdma_channel, layer, memory,
};

use crate::heading;
use crate::timing::{Work, race};

const CTRL: u32 = layer::at(0, layer::CTRL);
/// 512×512 pixels at 8 bpp.
const PLANE: LayerCtrl =
    LayerCtrl::empty().with(LayerCtrl::WIDTH, 6).with(LayerCtrl::HEIGHT, 6).with(LayerCtrl::BPP, 3);

pub fn report(rounds: u32) -> Result<()> {
    layers(rounds);
    heading("Composing, in µs a frame, over one scrolled tile map", &["feature", "µs"]);
    let blend = |mode: Blend| vec![(BLEND, (mode | Blend::LAYER0).with(Blend::WEIGHT, 5).bits()), (SUB, 2)];
    let hdma = |target: u32| {
        let channel = |n| {
            [(hdma_channel::DST, target + 64 * (n % 4)), (hdma_channel::LENGTH, 15)]
                .map(|(at, value)| (hdma_channel::at(n, at), value))
        };
        (0..8).flat_map(channel).chain([(hdma::ENABLE, 255)]).collect()
    };
    let features: [(&str, Vec<(u32, u32)>); 12] = [
        ("no layer at all", vec![(MAIN, 0)]),
        ("nothing more", vec![]),
        ("a window", vec![(WINDOW0, 0xC040), (MAIN_HIDE, 0b1010)]),
        ("brightness", vec![(BRIGHTNESS, 9)]),
        ("add", blend(Blend::empty())),
        ("subtract and halve", blend(Blend::SUBTRACT | Blend::HALF)),
        ("mix", blend(Blend::MIX)),
        ("add a second layer on the sub screen", blend(Blend::USE_SUB)),
        ("four layers", vec![(MAIN, 15)]),
        (
            "sprites that fill every line's 80 words",
            vec![(MAIN, (Sources::LAYER0 | Sources::SPRITES).bits())],
        ),
        ("128 words of HDMA a line, to the palette", hdma(memory::PALETTE.base)),
        ("128 words of HDMA a line, to the sprite table", hdma(memory::SPRITES.base)),
    ];
    let mut contestants: Vec<_> = features.iter().map(|(_, writes)| frames(writes)).collect();
    for ((name, _), seconds) in features.iter().zip(race(rounds, &mut contestants)) {
        println!("| {name} | {:.0} |", seconds * 1e6);
    }
    Ok(())
}

fn layers(rounds: u32) {
    type Variant = (&'static str, fn(LayerCtrl) -> LayerCtrl);
    let variants: [Variant; 9] = [
        ("8 bpp", |ctrl| ctrl),
        ("4 bpp", |ctrl| ctrl.with(LayerCtrl::BPP, 2)),
        ("2 bpp", |ctrl| ctrl.with(LayerCtrl::BPP, 1)),
        ("1 bpp", |ctrl| ctrl.with(LayerCtrl::BPP, 0)),
        ("transparent outside", |ctrl| ctrl.with(LayerCtrl::OUTSIDE, 1)),
        ("tile 0 outside", |ctrl| ctrl.with(LayerCtrl::OUTSIDE, 2)),
        ("folded", |ctrl| ctrl.with(LayerCtrl::OUTSIDE, 3)),
        ("flipped", |ctrl| ctrl | LayerCtrl::FLIP_X | LayerCtrl::FLIP_Y),
        ("mosaic", |ctrl| ctrl.with(LayerCtrl::MOSAIC, 2)),
    ];
    let kinds = [
        LayerCtrl::empty(),
        LayerCtrl::BITMAP,
        LayerCtrl::MATRIX,
        LayerCtrl::MATRIX | LayerCtrl::SNES_MATH,
        LayerCtrl::MATRIX | LayerCtrl::BITMAP,
    ];
    heading(
        "One layer, in µs a frame",
        &["plane", "tile map", "bitmap", "Mode 7 map", "with `SNES_MATH`", "Mode 7 bitmap"],
    );
    for (name, variant) in variants {
        let seconds = race(rounds, &mut kinds.map(|kind| frames(&[(CTRL, variant(PLANE | kind).bits())])));
        println!(
            "| {name} |{}",
            seconds.iter().map(|seconds| format!(" {:.0} |", seconds * 1e6)).collect::<String>()
        );
    }
}

/// Draws a frame for each unit of work, with layer 0 shown and then `writes` made.
fn frames(writes: &[(u32, u32)]) -> Work<'static> {
    let (mut ppu, mut random) = (Ppu::new(), fastrand::Rng::with_seed(1));
    for region in [memory::VIDEO, memory::PALETTE] {
        ppu.write_bytes(region.base, &(0..region.size).map(|_| random.u8(..)).collect::<Vec<_>>());
    }
    if writes.iter().any(|&(at, value)| at == MAIN && value & Sources::SPRITES.bits() != 0) {
        let size =
            SpriteAttributes::ENABLE.with(SpriteAttributes::WIDTH, 2).with(SpriteAttributes::HEIGHT, 3);
        for n in 0..80 {
            let words = [
                random.u32(..224) | (n / 20 * 64) << 16,
                size.with(SpriteAttributes::TILE, random.u32(..)).bits(),
            ];
            ppu.write_bytes(memory::SPRITES.base + 8 * n, words.map(u32::to_le_bytes).as_flattened());
        }
    }
    let turned = [
        (layer::A, 56_756),
        (layer::B, -32_768),
        (layer::C, 32_768),
        (layer::D, 56_756),
        (layer::SCROLL_X, -3 << 16),
    ];
    for n in 0..4 {
        ppu.write_register(layer::at(n, layer::CTRL), PLANE.bits());
        turned.into_iter().for_each(|(at, value)| ppu.write_register(layer::at(n, at), value as u32));
    }
    [(MAIN, 1)].iter().chain(writes).for_each(|&(at, value)| ppu.write_register(at, value));
    let header = HdmaHeader::EACH_LINE.with(HdmaHeader::LINES, 224).bits();
    let tables: Vec<u32> = [header].into_iter().chain((0..224 * 16).map(|_| random.u32(..))).collect();
    Box::new(move || ppu.run_with_hdma(ppu.cycle() + FRAME_CYCLES, &tables).expect("the tables are sound"))
}

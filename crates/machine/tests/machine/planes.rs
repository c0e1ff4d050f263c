//! Planes that stay the same for long enough to be decoded, and then change, against the reference.

use slope7_regs::memory::{PALETTE, ROM, TILES, VRAM};
use slope7_regs::timing::FRAME_CYCLES;
use slope7_regs::{BlitCtrl, Irq, LayerCtrl, ONE, blit, display, layer};

use crate::assembler::*;
use crate::properties::assert_matches_reference;

/// Two small layers of any format, one of them through the matrix.
fn show_planes(program: &mut Program, random: &mut fastrand::Rng) {
    let mut noise = |words, mask: u32| Vec::from_iter((0..words).map(|_| random.u32(..) & mask));
    // At 8 bpp, only a map with one palette and one priority can be decoded.
    let (colors, tiles, is_uniform) = (noise(512, !0), noise(256, 0xF3FF_3FCF), noise(1, 1)[0] == 1);
    let map = noise(64, if is_uniform { 0xC00F_C00F } else { 0xFC0F_FC0F });
    let attributes = noise(1, 0x3C00)[0] * 0x1_0001 * u32::from(is_uniform);
    program.place(PALETTE.base, &colors).place(TILES.base, &tiles).set(display::MAIN, 0b11);
    program.place(VRAM.base, &Vec::from_iter(map.into_iter().map(|entries| entries | attributes)));
    for number in 0..2 {
        let size = LayerCtrl::WIDTH.put(random.u32(..4)) | LayerCtrl::HEIGHT.put(random.u32(..4));
        let format = if number == 0 {
            random.u32(..) & (0x3FC | LayerCtrl::BITMAP.bits()) | LayerCtrl::MATRIX.bits()
        } else {
            random.u32(..) & 0x238
        };
        let settings =
            [(layer::CTRL, size | format), (layer::PALETTE, random.u32(..)), (layer::DEPTH, random.u32(..))];
        let position = (layer::SCROLL_X..=layer::CENTER_Y)
            .step_by(4)
            .map(|register| (register, random.i32(-40_000..40_000) as u32));
        settings
            .into_iter()
            .chain(position)
            .for_each(|(register, value)| _ = program.set(layer::at(number, register), value));
    }
}

#[test]
fn a_decoded_plane_shows_the_same_and_follows_every_kind_of_write() {
    for seed in 0..48 {
        let (mut program, mut random) = (Program::default(), fastrand::Rng::with_seed(seed));
        show_planes(&mut program, &mut random);
        (0..3).for_each(|_| _ = program.sleep(Irq::VBLANK.bits()));
        program
            .set(layer::at(1, layer::SCROLL_X), random.u32(..))
            .set(layer::at(0, layer::PALETTE), random.u32(..));
        program.sleep(Irq::HBLANK.bits()).emit(&vec![NOP; random.usize(..20_000)]);
        let target = [VRAM.base, TILES.base][seed as usize % 2];
        match seed / 2 % 3 {
            0 => {
                (0..40).for_each(|word| _ = program.poke(target + 4 * word, 4, random.u32(..) & 0x0007_0007))
            }
            1 => _ = program.dma(ROM.base, target, 64, 2),
            _ => {
                program
                    .set(blit::CTRL, BlitCtrl::FILL.with(BlitCtrl::COLOR, 1).bits())
                    .set(blit::DST, target);
                program.set(blit::ROWS, 4).set(blit::END, 200 * ONE).set(blit::GO, 0);
            }
        }
        assert_matches_reference(&program.halt().elf(), 5 * FRAME_CYCLES, &format!("seed {seed}"));
    }
}

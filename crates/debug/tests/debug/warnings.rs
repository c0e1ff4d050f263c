use slope7_debug::{Linter, Mistake};
use slope7_machine::Rom;
use slope7_machine::ppu::Agent;
use slope7_regs::memory::{REGISTERS, ROM, SPRITES, TILES, VIDEO, VRAM};
use slope7_regs::timing::FRAME_CYCLES;
use slope7_regs::{BlitCtrl, LayerCtrl, ONE, Sources, SpriteAttributes, blit, display, dma, layer, system};
use slope7_roms::Kind;

use crate::guest::*;

/// The mistakes of a program that does the same every frame, each with its pc.
fn found(guest: &mut Guest) -> Vec<(Mistake, u32)> {
    let mut linter = Linter::new(&guest.clone().wait().jump(ROM.base).rom());
    linter.run_until(4 * FRAME_CYCLES);
    linter.warnings().iter().map(|warning| (warning.mistake, warning.place.pc.unwrap())).collect()
}

/// The program's last instruction is to blame for `mistake`, and there is no other.
#[track_caller]
fn assert_blames_last(guest: &mut Guest, mistake: Mistake) {
    assert_eq!(found(guest), [(mistake, guest.last())]);
}

fn writing(registers: &[(u32, u32)]) -> Guest {
    Guest::default().set(registers).clone()
}

#[test]
fn writes() {
    assert_blames_last(&mut writing(&[(0x20, 0)]), Mistake::NoRegister { register: 0x20, agent: Agent::Cpu });
    assert_blames_last(&mut writing(&[(system::FRAME, 0)]), Mistake::ReadOnly { register: system::FRAME });
    let matrix_on = |number| writing(&[(layer::at(number, layer::CTRL), LayerCtrl::MATRIX.bits())]);
    assert_blames_last(&mut matrix_on(3), Mistake::MatrixIgnored { layer: 3 });
    assert_eq!(found(&mut matrix_on(1)), []);
    for (register, value) in [(layer::at(0, layer::A), 1), (layer::at(2, layer::SCROLL_Y), -40)] {
        assert_blames_last(
            &mut writing(&[(register, value as u32)]),
            Mistake::NotFixedPoint { register, value },
        );
        assert_eq!(
            found(&mut writing(&[(register, ONE / 3), (register, value as u32)])),
            [],
            "passing through small values"
        );
    }
    let copying = |padding| {
        let transfer =
            [(dma::SRC, TABLES), (dma::DST, REGISTERS.base + 0x210), (dma::COUNT, 2), (dma::GO, 2)];
        writing(&transfer).data(TABLES, &[1, padding]).clone()
    };
    assert_blames_last(&mut copying(7), Mistake::NoRegister { register: 0x214, agent: Agent::Dma });
    assert_eq!(found(&mut copying(0)), []);
}

#[test]
fn dropped_sprites() {
    let wide = SpriteAttributes::ENABLE.with(SpriteAttributes::WIDTH, 3).bits();
    let mut guest = writing(&[(display::MAIN, Sources::SPRITES.bits())]);
    for number in 0..11 {
        assert_eq!(found(&mut guest), [], "80 words fit");
        guest.store(SPRITES.base + 8 * number, 50 << 16).store(SPRITES.base + 8 * number + 4, wide);
    }
    assert_blames_last(&mut guest, Mistake::SpritesDropped { line: 50, first: 10 });
}

#[test]
fn shapes() {
    let drawing = |changes: &[(u32, u32)]| {
        let square = [(blit::DST, VRAM.base), (blit::SRC, TILES.base), (blit::ROWS, 8), (blit::END, 8 * ONE)];
        writing(&square).set(changes).set(&[(blit::GO, 0)]).clone()
    };
    let minus = |value: u32| value.wrapping_neg();
    for (register, value) in
        [(blit::END, 8), (blit::START, 2), (blit::SLOPE, minus(1)), (blit::U_COL, 1), (blit::V, 16)]
    {
        let guest = &mut drawing(&[(register, value)]);
        assert_eq!(
            found(guest),
            [(Mistake::NotFixedPoint { register, value: value as i32 }, guest.last() - 20)]
        );
    }
    let guest = &mut drawing(&[(blit::ROWS, minus(8))]);
    assert_eq!(found(guest), [(Mistake::NegativeRows { rows: -8 }, guest.last() - 20)]);

    let flip = (blit::CTRL, BlitCtrl::FLIP_Y.bits());
    assert_blames_last(&mut drawing(&[flip]), Mistake::FlippedOff { is_vertical: true });
    let backward = [(blit::U, 7 * ONE - 1), (blit::U_COL, minus(ONE))];
    assert_blames_last(
        &mut drawing(&backward),
        Mistake::SourceBelowZero { is_vertical: false, position: -1 },
    );
    assert_blames_last(
        &mut drawing(&[(blit::DST_STRIDE, 7)]),
        Mistake::ClipPastStride { width: 256, stride: 7 },
    );
    assert_blames_last(
        &mut drawing(&[(blit::CLIP_MAX, 9 << 16 | 320)]),
        Mistake::ClipPastStride { width: 320, stride: 256 },
    );

    for right in [
        &[flip, (blit::ORIGIN, 8 << 16)][..],
        &[(blit::U, 7 * ONE), (blit::U_COL, minus(ONE))],
        &[backward[0], backward[1], (blit::SRC_MASK, 0x7_0007)],
        &[(blit::DST_STRIDE, 8)],
        &[(blit::START, ONE / 3), (blit::SLOPE, 2)],
    ] {
        assert_eq!(found(&mut drawing(right)), [], "{right:x?}");
    }
}

#[test]
fn an_endless_list() {
    let mut guest = writing(&[(blit::LIST, VRAM.base)]);
    guest.data(VIDEO.base, &vec![1 << 20; VIDEO.size as usize / 4 - 1]);
    assert_eq!(found(&mut guest), []);
    assert_blames_last(guest.data(VIDEO.end() - 4, &[1 << 20]), Mistake::EndlessList);
}

#[test]
fn overlapping_channels() {
    let mut guest = Guest::default();
    guest.data(TABLES, &[1, 0, 0, 0]).channel(0, TABLES, display::BACKDROP, 2);
    assert_eq!(found(guest.clone().channel(1, TABLES, display::BLEND, 1)), []);
    let mistake = Mistake::HdmaOverlap { channels: [0, 1], address: REGISTERS.base + display::FIXED };
    let target_set = guest.here() + 16;
    assert_eq!(found(guest.channel(1, TABLES, display::FIXED, 1)), [(mistake, target_set)]);
}

#[test]
fn a_warning_names_the_source_line_and_the_fix_and_follows_the_history() {
    let mut session = steps();
    session.play_frame();
    let text = format!(
        "steps.c:{} in main: CPU writes to 0x10000020, where there is no register; check the offset",
        line_of("main: mistake")
    );
    assert!(matches!(session.take_warnings(), [only] if only.to_string().starts_with(&text)));
    session.seek(0);
    session.play_frame();
    assert!(session.take_warnings().is_empty() && session.warnings().len() == 1);
    session.seek(0);
    session.set_pads(1);
    assert!(session.warnings().is_empty());
}

#[test]
fn endless_mistakes_give_few_warnings() {
    assert_eq!(found(&mut writing(&[(0x20, 0); 500])).len(), 20);
}

#[test]
fn the_demos_raise_none() {
    let mut random = fastrand::Rng::with_seed(7);
    for demo in slope7_roms::ALL.iter().filter(|rom| rom.kind == Kind::Demo) {
        let mut linter = Linter::new(&Rom::parse(demo.elf).unwrap());
        linter.machine.mute(Sources::all());
        for second in 1..=10 {
            linter.run_until(second * 60 * FRAME_CYCLES);
            linter.machine.set_pads(if second < 3 { 0 } else { random.u32(..) });
        }
        assert_eq!(
            Vec::from_iter(linter.warnings().iter().map(ToString::to_string)),
            [""; 0],
            "{}",
            demo.name
        );
    }
}

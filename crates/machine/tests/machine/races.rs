//! Races that random programs seldom run, each over a range of delays, against the reference.

use slope7_regs::memory::{PALETTE, RAM, TILES, VRAM};
use slope7_regs::timing::VBLANK_START;
use slope7_regs::{BlitCtrl, Bpp, LayerCtrl, ListHeader, ONE, blit, display, layer};

use crate::assembler::*;
use crate::properties::assert_matches_reference;

const LIST: u32 = TILES.base;
const EMPTY_COMMAND: u32 = 1 << 20;
/// Loads `DST` and draws.
const RETARGET: u32 = ListHeader::DRAW.bits() | 1 << ((blit::DST - blit::CTRL) / 4);

/// Counts in a0 for ever, which shows how far the CPU got before a fault.
fn count(program: &mut Program) -> Vec<u8> {
    let start = program.here();
    program.emit(&[i_type(0x13, 0, A0, A0, 1); 8]).jump(start).elf()
}

fn list_with(commands: &[u32]) -> Vec<u32> {
    [commands, &[EMPTY_COMMAND; 100], &[RETARGET, VRAM.base], &[EMPTY_COMMAND; 2000]].concat()
}

#[test]
fn a_store_into_a_running_list_is_seen_if_it_comes_first() {
    for delay in 0..40 {
        let mut program = Program::default();
        program.place(LIST, &list_with(&[])).set(blit::CTRL, BlitCtrl::FILL.bits()).set(blit::LIST, LIST);
        program.emit(&vec![NOP; delay]).poke(LIST + 4 * 101, 4, 0);
        assert_matches_reference(&count(&mut program), 1500, &format!("delay {delay}"));
    }
}

#[test]
fn a_list_that_draws_over_itself_faults_in_time() {
    for delay in 0..8 {
        let mut program = Program::default();
        let commands = [&[EMPTY_COMMAND; 8][..delay], &[ListHeader::DRAW.bits()]].concat();
        let victim = LIST + 4 * (commands.len() as u32 + 101);
        program.place(LIST, &list_with(&commands)).set(blit::CTRL, BlitCtrl::FILL.bits());
        program.set(blit::DST, victim).set(blit::ROWS, 1).set(blit::END, 4 * ONE).set(blit::LIST, LIST);
        assert_matches_reference(&count(&mut program), 1500, &format!("delay {delay}"));
    }
}

#[test]
fn dots_before_a_scroll_do_not_show_a_later_blit() {
    let size = LayerCtrl::BITMAP.with(LayerCtrl::WIDTH, 5).with(LayerCtrl::HEIGHT, 6);
    for delay in 0..4 {
        let mut program = Program::default();
        program
            .place(PALETTE.base, &[0x001F_0000])
            .set(blit::CTRL, BlitCtrl::FILL.with(BlitCtrl::COLOR, 1).bits());
        program
            .set(blit::DST, VRAM.base)
            .set(blit::CLIP_MAX, 1 << 16 | 256)
            .set(blit::ROWS, 1)
            .set(blit::END, 256 * ONE);
        program.set(layer::at(0, layer::CTRL), size.with(LayerCtrl::BPP, Bpp::Eight as u32).bits());
        program.set(display::MAIN, 1).emit(&vec![NOP; 10 * delay]).poke(VRAM.base + 255, 1, 1);
        program.set(layer::at(0, layer::SCROLL_Y), 256 * ONE).set(blit::GO, 0).halt();
        assert_matches_reference(&program.elf(), VBLANK_START, &format!("delay {delay}"));
    }
}

#[test]
fn a_scroll_shows_at_once_amid_stores_to_unused_tiles() {
    let mut random = fastrand::Rng::with_seed(1);
    let [colors, tiles] = [128, 16].map(|words| (0..words).map(|_| random.u32(..)).collect::<Vec<_>>());
    let mut program = Program::default();
    program.place(PALETTE.base, &colors).place(TILES.base, &tiles).set(display::MAIN, 1);
    let start = program.set(layer::at(0, layer::CTRL), LayerCtrl::BPP.put(Bpp::Eight as u32)).here();
    for step in 1..=8 {
        for _ in 0..100 {
            program.poke(TILES.base + 0x1000, 4, random.u32(..));
        }
        program.set(layer::at(0, layer::SCROLL_X), step * ONE);
    }
    assert_matches_reference(&program.jump(start).elf(), VBLANK_START, "the program");
}

#[test]
fn code_that_changes_after_it_has_run_is_decoded_anew() {
    let add = |amount| i_type(0x13, 0, A0, A0, amount);
    for (place, by_dma) in (0..6).flat_map(|place| [(place, false), (place, true)]) {
        let (mut program, mut routine) = (Program::default(), Program::default());
        let (target, call) = (RAM.base + 4 * place, i_type(0x67, 0, 1, T0, 0));
        routine.emit(&[add(1), add(2), add(4), add(8), add(16), add(32), i_type(0x67, 0, 0, 1, 0)]);
        // A shift of another register has another handler, and other operands.
        let shift = i_type(0x13, 1, A0 + 1, A0, 3);
        program
            .place(RAM.base, &routine.code)
            .place(RAM.base + 0x100, &[shift])
            .li(T0, RAM.base)
            .emit(&[call]);
        if by_dma {
            program.dma(RAM.base + 0x100, target, 1, 2);
        } else {
            program.poke(target, 4, shift);
        }
        assert_eq!(program.li(T0, RAM.base).emit(&[call]).result(), 2 * 63 - (1 << place), "place {place}");
    }
}

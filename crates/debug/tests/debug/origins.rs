use slope7_debug::{PixelOrigin, Session, Write, Writer, views};
use slope7_machine::ppu::{self, Access, Agent, BlitPixel};
use slope7_machine::{Machine, Probe};
use slope7_regs::memory::{PALETTE, SPRITES, TILES, VIDEO, VRAM};
use slope7_regs::timing::{FRAME_CYCLES, LINE_CYCLES};
use slope7_regs::{
    Blend, BlitCtrl, Bpp, LayerCtrl, ONE, Sources, SpriteAttributes, blit, display, dma, layer,
};

use crate::guest::*;

#[track_caller]
fn write_of<'a>(origin: &'a PixelOrigin, source: Option<usize>, name: &str) -> &'a Write {
    match origin
        .inputs
        .iter()
        .find(|found| found.source == source && found.name == name)
        .map(|found| &found.writer)
    {
        Some(Writer::Guest(write)) => write,
        other => panic!("{name}: {other:?}\n{origin}"),
    }
}

#[test]
fn a_blit_is_found_minutes_later_under_keyed_shapes() {
    let mut guest = Guest::default();
    guest.show_bitmap().store(PALETTE.base + 12, 31 << 16);
    let colored = guest.last();
    let drawn = guest.wait().wait().square(fill(7), (40, 20), 8).last();
    // Every frame, a shape covers the square but draws only its own first pixel.
    guest.data(TILES.base, &[1]).set(&[(blit::SRC, TILES.base)]);
    let again = guest.here();
    let stamped = guest.wait().square(BlitCtrl::KEYED, (40, 20), 8).last();
    let mut session = guest.jump(again).session();
    session.play_until(7300 * FRAME_CYCLES);

    let origin = session.pixel_origin(43, 22).unwrap();
    assert_eq!(
        (origin.dot.composition.rgba, origin.cycle),
        ([255, 0, 0, 255], 7299 * FRAME_CYCLES + 22 * LINE_CYCLES + 4 * 43)
    );
    assert_eq!(write_of(&origin, Some(0), "palette entry 7").place.pc, Some(colored));
    let texel = write_of(&origin, Some(0), "texel");
    let blit = texel.blit.unwrap();
    assert_eq!(
        (texel.place.pc, blit.shape.origin, blit.start / FRAME_CYCLES),
        (Some(drawn), 20 << 16 | 40, 1)
    );
    assert_eq!(texel.access.cycle, blit.start + 4 + 2 * 4 + 2);

    let corner = session.pixel_origin(40, 20).unwrap();
    let stamp = write_of(&corner, Some(0), "texel");
    assert_eq!(
        (stamp.place.pc, stamp.from, stamp.access.cycle / FRAME_CYCLES),
        (Some(stamped), Some(TILES.base), 7298)
    );

    for (cycle, value) in [(texel.access.cycle, 0), (texel.access.cycle + 1, 7)] {
        session.seek(cycle);
        assert_eq!(session.machine().peek(VRAM.base + 22 * 256 + 43), Some(value));
    }
}

#[test]
fn a_sprite_hides_a_tile_and_is_blended() {
    let mut guest = Guest::default();
    // Map cell (3, 2) of a 64×64 plane holds tile 5, in which every pixel is 2.
    let ctrl = LayerCtrl::empty()
        .with(LayerCtrl::BPP, Bpp::Eight as u32)
        .with(LayerCtrl::WIDTH, 3)
        .with(LayerCtrl::HEIGHT, 3);
    guest.set(&[(layer::at(1, layer::CTRL), ctrl.bits()), (layer::at(1, layer::SCROLL_X), 16 * ONE)]);
    let mapped = guest.store(VRAM.base + 2 * (2 * 8 + 2), 5 << 16).last();
    guest.data(TABLES, &[0x0202_0202]).set(&[
        (dma::SRC, TABLES),
        (dma::DST, TILES.base + 5 * 64),
        (dma::COUNT, 16),
        (dma::GO, 6),
    ]);
    let filled = guest.last();
    guest.data(TILES.base, &[0x3333_3333; 8]).data(PALETTE.base + 4, &[10 << 16]);
    let placed = guest.store(SPRITES.base + 8 * 9, 15 << 16 | 70).last();
    guest.store(SPRITES.base + 8 * 9 + 4, (SpriteAttributes::ENABLE | SpriteAttributes::BLEND).bits());
    guest.set(&[
        (display::MAIN, (Sources::LAYER1 | Sources::SPRITES).bits()),
        (display::BLEND, Blend::SPRITES.bits()),
    ]);
    let tabled =
        guest.data(TABLES + 16, &[17, 1, 1, 4, 0]).channel(0, TABLES + 16, display::FIXED, 1).last() - 20;
    let mut session = guest.session();
    session.play_until(20 * FRAME_CYCLES);

    let origin = session.complete_pixel_origin(74, 17).unwrap();
    assert_eq!(origin.dot.composition.rgba, [14 << 3 | 14 >> 2, 0, 0, 255]);
    assert_eq!(write_of(&origin, Some(4), "sprite 9 position").place.pc, Some(placed));
    assert_eq!(write_of(&origin, Some(1), "map entry").place.pc, Some(mapped));
    let (texel, fixed) = (write_of(&origin, Some(1), "texel"), write_of(&origin, None, "FIXED"));
    assert_eq!(
        (texel.access.agent, texel.access.address, texel.place.pc),
        (Agent::Dma, TILES.base + 5 * 64 + 8, Some(filled))
    );
    assert_eq!(
        (fixed.access.agent, fixed.from, fixed.place.pc),
        (Agent::Hdma(0), Some(TABLES + 28), Some(tabled))
    );
    let text = origin.to_string();
    for words in [
        "Pixel 74,17 is #730000, from sprite 9",
        "layer 1: lies behind sprite 9 on the main screen, at depth 0; plane position (90, 17), which becomes (26, 17), map cell (3, 2), tile 5, pixel (2, 1)",
        "palette entry 3 at 0x10001006 = rgb(10, 0, 0), not written since the ROM was loaded",
        "rgb(10, 0, 0), plus rgb(4, 0, 0) from FIXED",
    ] {
        assert!(text.contains(words), "{words}\n{text}");
    }
}

/// Notes the cycle of every write to video memory, the slow and plain way.
struct LastWrites(Vec<Option<u64>>);

impl LastWrites {
    fn note(&mut self, address: u32, cycle: u64) {
        if let Some(last) = self.0.get_mut(address.wrapping_sub(VIDEO.base) as usize) {
            *last = Some(cycle).max(*last);
        }
    }
}

impl ppu::Probe for LastWrites {
    const WANTS_PIXELS: bool = true;

    fn access(&mut self, access: Access) {
        (0..u32::from(access.bytes))
            .filter(|_| access.is_write)
            .for_each(|byte| self.note(access.address + byte, access.cycle));
    }

    fn blit_pixel(&mut self, pixel: BlitPixel) {
        pixel.value.into_iter().for_each(|_| self.note(pixel.target, pixel.cycle));
    }
}

impl Probe for LastWrites {}

#[test]
fn random_programs_agree_with_the_picture_and_with_a_plain_table_of_writes() {
    let mut random = fastrand::Rng::with_seed(8);
    for name in RANDOM_ROMS {
        let (mut session, mut writes) =
            (Session::new(&random_rom(name)), LastWrites(vec![None; VIDEO.size as usize]));
        session.play_until(random.u64(17 * FRAME_CYCLES..26 * FRAME_CYCLES));
        Machine::new(session.machine().rom()).run_probed(session.cycle(), &mut writes);
        let picture = views::paused_picture(session.machine(), false);
        for _ in 0..6 {
            let (x, y) = (random.u8(..), random.u8(..224));
            let origin = session.pixel_origin(x, y).unwrap();
            assert_eq!(
                origin.dot.composition.rgba,
                picture.pixels[256 * usize::from(y) + usize::from(x)],
                "{name}\n{origin}"
            );
        }
        for offset in (0..20).map(|_| random.u32(..VIDEO.size)) {
            let writer = session.last_writer(VIDEO.base + offset, session.cycle()).unwrap();
            assert_eq!(writer.cycle(), writes.0[offset as usize], "{name}: {offset:#x}");
        }
    }
}

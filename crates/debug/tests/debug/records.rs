use slope7_debug::views::{self, Texels};
use slope7_debug::{Budget, BusOwner, PortOwner, Session, What};
use slope7_regs::memory::{PALETTE, REGISTERS, ROM, SPRITES, TILES, VRAM};
use slope7_regs::timing::{FRAME_CYCLES, LINE_CYCLES};
use slope7_regs::{BlitCtrl, HdmaHeader, LayerCtrl, ONE, SpriteAttributes, display, dma, layer};

use crate::guest::*;

#[test]
fn a_frames_budget_and_owners() {
    let mut guest = Guest::default();
    guest.square(fill(1), (0, 0), 64).square(fill(2), (60, 60), 8);
    guest.set(&[(dma::SRC, ROM.base), (dma::DST, TILES.base), (dma::COUNT, 10), (dma::GO, 2)]).show_bitmap();
    let mut session = guest.session();
    let record = session.record();
    let (large, small) = (4 + 64 * (2 + 16), 4 + 8 * (2 + 2));
    // The second store to GO is ready after 6 × 17 - 1 cycles. `csrw` and `wfi` end the program.
    let (cpu, waits) = (18 * 17 + 4 + 2, large - (6 * 17 - 1));
    let asleep = FRAME_CYCLES - cpu - waits - 20;
    assert_eq!(
        record.budget(),
        Budget {
            cpu,
            asleep,
            blitter_waits: waits,
            dma: 20,
            hdma: 0,
            slot_waits: 0,
            blitter: large + small,
            blits: 2
        }
    );
    assert_eq!(
        Vec::from_iter(record.blits.iter().map(|blit| (blit.slots(), blit.end.unwrap() - blit.start))),
        [(large, large), (small, small)]
    );

    let count = |owner| record.port_owners().iter().filter(|&&found| found == owner).count() as u64;
    assert_eq!((count(PortOwner::Blitter), count(PortOwner::Dma)), (large + small, 10));
    assert_eq!(
        record.port_owners()[5 * LINE_CYCLES as usize..][..2],
        [PortOwner::Display, PortOwner::Nobody]
    );
    assert_eq!(
        [0, 500, 5000].map(|cycle| record.bus_owners()[cycle]),
        [BusOwner::Cpu, BusOwner::WaitingForBlitter, BusOwner::Asleep]
    );
    assert!(
        matches!(record.events_in(16..17), [write] if write.what.to_string() == "CPU writes BLIT_DST = 0x40000000")
    );
    assert!(
        record
            .events
            .iter()
            .any(|event| matches!(event.what, What::Transfer(transfer) if transfer.bytes() == 40))
    );

    let [target] = views::targets(&record)[..] else { panic!("one target") };
    let overdraw = target.overdraw(&record);
    assert_eq!([59, 63, 64, 68].map(|n| overdraw[256 * n + n]), [1, 2, 1, 0]);
    let mirrored = slope7_machine::ppu::Shape {
        ctrl: BlitCtrl::FLIP_X.bits(),
        slope: ONE as i32 / 2,
        ..record.blits[1].shape
    };
    assert_eq!(views::outline(&mirrored), [(60.0, 60.0), (52.0, 60.0), (52.0, 68.0), (56.0, 68.0)]);
}

#[test]
fn random_frames_account_for_every_cycle_and_slot() {
    for name in RANDOM_ROMS {
        let mut session = Session::new(&random_rom(name));
        for frame in 1..10 {
            session.play_until(frame * FRAME_CYCLES);
            let (record, budget) = (session.record(), session.record().budget());
            assert_eq!(
                budget.cpu + budget.asleep + budget.blitter_waits + budget.dma + budget.hdma,
                FRAME_CYCLES,
                "{name}"
            );
            assert_eq!(record.lines.len(), 224);
            for blit in
                record.blits.iter().filter(|blit| blit.start >= record.cycles.start && blit.end.is_some())
            {
                let cycles = (blit.start - record.cycles.start) as usize
                    ..(blit.end.unwrap() - record.cycles.start) as usize;
                let slots =
                    record.port_owners()[cycles].iter().filter(|&&owner| owner == PortOwner::Blitter).count();
                assert_eq!(slots as u64, blit.slots(), "{name}: {blit:?}");
            }
        }
    }
}

#[test]
fn hdma_tables_and_mode7_lines() {
    let each_line = (HdmaHeader::EACH_LINE | HdmaHeader::INDIRECT).bits();
    let mut guest = Guest::default();
    guest.set(&[(layer::at(0, layer::CTRL), LayerCtrl::MATRIX.bits()), (display::MAIN, 1)]);
    guest.data(TABLES, &[100, 2 * ONE, 0, each_line | 2, TABLES + 24, 0, 3 * ONE, ONE, ONE / 2, 0]);
    let mut session = guest.channel(0, TABLES, layer::at(0, layer::A), 2).session();
    session.play_until(3 * FRAME_CYCLES);

    let [table] = &views::hdma_tables(&mut session)[..] else { panic!("one channel") };
    assert_eq!(
        Vec::from_iter(table.targets.iter().map(|&address| views::address_name(address))),
        ["LAYER0_A", "LAYER0_B"]
    );
    let entries = Vec::from_iter(
        table.entries.iter().map(|entry| (entry.address - TABLES, entry.first_line, entry.records.concat())),
    );
    assert_eq!(
        entries,
        [(0, 0, vec![2 * ONE, 0]), (12, 100, vec![3 * ONE, ONE, ONE / 2, 0]), (20, 102, vec![])]
    );

    let lines = views::mode7_lines(&session.record(), 0);
    assert_eq!((lines[99].matrix, lines[99].path), ([2.0, 0.0, 0.0, 1.0], [(0, 99), (510, 99)]));
    assert_eq!(lines[100].path, [(100, 100), (865, 100)]);
}

#[test]
fn memory_as_pictures_and_code() {
    const RED: [u8; 4] = [255, 0, 0, 255];
    let mut guest = Guest::default();
    // At 4 bpp, pixel (1, 2) of tile 1 is index 3. Map cell (1, 0) holds that tile, and so does sprite 2, mirrored.
    guest.data(TILES.base + 32 + 8, &[0x30]).data(PALETTE.base + 4, &[31 << 16]).data(VRAM.base, &[1 << 16]);
    guest.data(SPRITES.base + 16, &[0xFFFF_0005, SpriteAttributes::FLIP_X.bits() | 1]);
    let mut session = guest.store(REGISTERS.base + layer::at(0, layer::CTRL), 0x1020).session();
    session.play_frame();
    let (machine, registers) = (session.machine(), session.machine().ppu().display_registers());
    let red = |image: views::Image| {
        Vec::from_iter(
            (0..image.pixels.len())
                .filter(|&n| image.pixels[n] == RED)
                .map(|n| (n % image.width, n / image.width)),
        )
    };
    assert_eq!(red(Texels::tiles_of(registers, 0).image(machine)), [(9, 2)]);
    assert_eq!(red(views::plane_image(machine.ppu(), registers, 0)), [(9, 2)]);
    let sprite = views::sprites(machine).nth(2).unwrap();
    assert_eq!((sprite.position, red(sprite.image(machine))), ((5, -1), vec![(6, 2)]));

    let store = &views::disassembly(machine, session.program(), ROM.base, 5)[4];
    assert_eq!((&*store.text, store.comment.as_deref()), ("sw t2, 0(t1)", Some("LAYER0_CTRL")));
    let ctrl =
        views::registers(machine).find(|register| register.instance.to_string() == "LAYER0_CTRL").unwrap();
    assert_eq!(ctrl.text(), "BPP=4 OUTSIDE=WRAP WIDTH=1 HEIGHT=0 MOSAIC=0");
    session.edit(ctrl.with_field(LayerCtrl::MOSAIC, 3));
    assert_eq!(session.evaluate("LAYER0_CTRL"), Ok(0x30_1020));
}

use slope7_debug::Direction::{Backward, Forward};
use slope7_debug::{Edit, Halt, Session};
use slope7_machine::Stop;
use slope7_regs::memory::{PALETTE, RAM, REGISTERS, ROM, VRAM};
use slope7_regs::timing::{FRAME_CYCLES, LINE_CYCLES, VBLANK_START};
use slope7_regs::{BlitCtrl, Irq, blit, display, dma, system};

use crate::guest::*;

/// The first cycles, up to three, at which `text` stops a run. Running backward finds the same.
#[track_caller]
fn stops(mut session: Session, text: &str) -> Vec<u64> {
    session.add_breakpoint(text).unwrap();
    let mut hits = |direction, most| {
        let next =
            || matches!(run(&mut session, direction), Some(Halt::Breakpoint(_))).then(|| session.cycle());
        let mut hits: Vec<_> = std::iter::from_fn(next).take(most).collect();
        session.seek(session.cycle() + 1);
        hits.sort();
        hits
    };
    let forward = hits(Forward, 3);
    assert_eq!(hits(Backward, 4), forward, "backward");
    forward
}

#[test]
fn code() {
    let looping = || Guest::default().store(RAM.base, 1).jump(ROM.base).session();
    assert_eq!(stops(looping(), "0x20000008"), [6, 35, 64]);
    assert_eq!(stops(looping(), "at 0x2000_0000 + 8 IF cycle > 40"), [64, 93, 122]);

    for (text, check) in [("twice", "pc == twice"), ("tint if counter != 0", "[total] == 2 && BACKDROP == 0")]
    {
        let mut session = steps();
        session.add_breakpoint(text).unwrap();
        assert!(matches!(run(&mut session, Forward), Some(Halt::Breakpoint(hit)) if hit.text == text));
        assert_eq!(session.evaluate(check), Ok(1), "{text}");
    }
    let mut session = steps();
    session.add_breakpoint(&format!("steps.c:{} if [counter] == 1000", line_of("twice: second"))).unwrap();
    run(&mut session, Forward);
    assert_eq!(session.evaluate("[counter] * 10000 + [total]"), Ok(10_001_998));
}

#[test]
fn a_line_that_the_compiler_duplicated_or_scattered_stops_once_a_pass() {
    for (name, file, code) in
        [("hello-c", "hello-c.c", "= REG_PAD"), ("triangles", "triangles.rs", "Matrix3::rotation_x(")]
    {
        let mut session =
            Session::new(&slope7_machine::Rom::parse(slope7_roms::find(name).unwrap().elf).unwrap());
        let path = session.program().files().into_iter().find(|path| path.ends_with(file)).unwrap();
        let line =
            1 + slope7_roms::source(&path).unwrap().lines().position(|line| line.contains(code)).unwrap();
        session.add_breakpoint(&format!("{file}:{line} if frame >= 3")).unwrap();
        let frames = [(); 4].map(|()| run(&mut session, Forward).map(|_| session.cycle() / FRAME_CYCLES));
        assert_eq!(frames, [3, 4, 5, 6].map(Some), "{name}");
    }
}

#[test]
fn accesses_by_each_unit() {
    let mut guest = Guest::default();
    guest.store(VRAM.base, 0x0403_0201).copy(VRAM.base, RAM.base);
    guest.set(&[(dma::SRC, VRAM.base), (dma::DST, PALETTE.base), (dma::COUNT, 1), (dma::GO, 2)]);
    guest.set(&[(blit::SRC, VRAM.base)]).square(BlitCtrl::KEYED, (0, 100), 8);
    guest.data(TABLES, &[10, 5, 1, 6, 0]).channel(0, TABLES, display::BACKDROP, 1);
    let (copied, go) = (17 + 22 + 4 * 17, 17 + 22 + 11 * 17 + 2);
    let pass = |line: u64| FRAME_CYCLES + line * LINE_CYCLES - 340;

    assert_eq!(stops(guest.session(), "write 0x40000002"), [16]);
    assert_eq!(stops(guest.session(), "read 0x40000002"), [17 + 10, copied, go + 4 + 2 + 2]);
    assert_eq!(stops(guest.session(), "access 0x40000000..0x40000002 by cpu, dma"), [16, 27, copied]);
    assert_eq!(stops(guest.session(), "write palette"), [copied + 1]);
    assert_eq!(stops(guest.session(), "write vram by blitter if value >= 3"), [go + 8, go + 9]);
    assert_eq!(stops(guest.session(), "write dma_count"), [copied - 18]);
    assert_eq!(
        stops(guest.session(), "write BACKDROP by hdma"),
        [pass(0) + 3, pass(10) + 3, pass(0) + 3 + FRAME_CYCLES]
    );
    assert_eq!(stops(guest.session(), "write BACKDROP by cpu"), [0_u64; 0]);
    assert_eq!(stops(guest.session(), "blit if BLIT_CTRL.KEYED"), [go]);
    assert_eq!(stops(guest.session(), "blit if BLIT_CTRL.FILL"), [0_u64; 0]);
}

#[test]
fn a_blit_condition_sees_the_registers_that_a_list_loaded() {
    let rows = |count| [1 << 31 | 1 << 6, count];
    let mut guest = Guest::default();
    guest.data(VRAM.base, [rows(1), rows(2), rows(3)].as_flattened());
    guest.set(&[(blit::CTRL, 1), (blit::DST, VRAM.base), (blit::LIST, VRAM.base)]);
    assert_eq!(stops(guest.session(), "blit if BLIT_ROWS == 2"), [3 * 17 + 2 + 6 + 2]);
}

#[test]
fn the_beam_interrupts_and_warnings() {
    let each_frame = |cycle: u64| [0, 1, 2].map(|frame| cycle + frame * FRAME_CYCLES);
    assert_eq!(stops(echo().session(), "beam 100, 30"), each_frame(100 * LINE_CYCLES + 120));
    assert_eq!(stops(echo().session(), "interrupt"), each_frame(VBLANK_START));
    assert_eq!(stops(echo().session(), "interrupt hblank raster"), [0_u64; 0]);

    let mut guest = Guest::default();
    guest
        .set(&[(system::RASTER, 5 << 16 | 2), (system::IRQ_ENABLE, Irq::all().bits())])
        .square(fill(1), (0, 0), 0)
        .set(&[(0x20, 1)]);
    assert_eq!(stops(guest.session(), "interrupt raster"), each_frame(5 * LINE_CYCLES + 8));
    assert_eq!(
        stops(guest.session(), "interrupt hblank if line >= 222"),
        [222, 223, 262 + 222].map(|line| line * LINE_CYCLES + 1024)
    );
    assert_eq!(stops(guest.session(), "interrupt blit"), [8 * 17 + 4]);
    assert_eq!(stops(guest.session(), "warning no-register"), [9 * 17 - 1]);
    assert_eq!(stops(guest.session(), "warning read-only"), [0_u64; 0]);
}

#[test]
fn an_instruction_that_waits_for_an_interrupt_stops_once() {
    const HANDLER: u32 = ROM.base + 0x1000;
    let mut guest = Guest::default();
    // The handler clears the interrupt and returns.
    guest.data(HANDLER, &[0x1000_0437, 0x0010_0493, 0x0094_2C23, 0x3020_0073]);
    guest.load(7, HANDLER).then(0x3053_9073).then(0x3004_6073).wait();
    assert_eq!(stops(guest.session(), "trap"), [VBLANK_START + 1 + 4]);
    assert_eq!(stops(guest.session(), &format!("{:#x}", guest.here())), [VBLANK_START + 1 + 4 + 17]);
}

#[test]
fn ebreak_stops_before_its_exception() {
    let mut session = Guest::default().then(EBREAK).set(&[(system::EXIT, 9)]).session();
    assert_eq!((run(&mut session, Forward), session.machine().cpu().pc()), (Some(Halt::Ebreak), ROM.base));
    assert!(matches!(run(&mut session, Forward), Some(Halt::Stopped(Stop::Fault(_)))));
    assert_eq!(run(&mut session, Backward), Some(Halt::Ebreak));
    session.edit(Edit::Pc(ROM.base + 4));
    assert_eq!(run(&mut session, Forward), Some(Halt::Stopped(Stop::Exit(9))));
}

#[test]
fn breakpoints_survive_a_reload() {
    let mut session = steps();
    let rom = session.machine().rom().clone();
    session.add_breakpoint("write total").unwrap();
    session.reload(&Guest::default().store(REGISTERS.base, 0).rom());
    assert!(session.breakpoints()[0].error().is_some() && run(&mut session, Forward).is_none());
    session.reload(&rom);
    assert!(matches!(run(&mut session, Forward), Some(Halt::Breakpoint(_))));
}

#[test]
fn wrong_text_names_the_cause() {
    for (text, cause) in [
        ("mian", "`mian` is no variable, register or symbol"),
        ("steps.c:500", "no code for line 500"),
        ("0x20000002", "multiple of 4"),
        ("write 0x108", "no memory at 0x00000108"),
        ("write MAIN by gpu", "not one of cpu, dma, hdma, blitter"),
        ("write total..counter", "must lie after"),
        ("beam 262", "0 to 261"),
        ("main if a0 = 1", "`==`"),
        ("main if", "expected a number or a name at the end"),
    ] {
        let error = steps().add_breakpoint(text).unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

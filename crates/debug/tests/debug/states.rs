use std::path::Path;

use slope7_debug::{BadState, Direction, Motion, Session, Step};
use slope7_regs::timing::FRAME_CYCLES;
use slope7_regs::{Sources, display};

use crate::guest::*;

/// The magic, the version, the checksum and the ROM's fingerprint.
const HEADER: usize = 8 + 4 + 4 + 32;

#[test]
fn a_loaded_state_goes_on_as_the_run_did() {
    let (mut random, folder) = (fastrand::Rng::with_seed(9), tempfile::tempdir().unwrap());
    let path = folder.path().join("run.state");
    for name in RANDOM_ROMS {
        let (mut first, mut second) = (Session::new(&random_rom(name)), Session::new(&random_rom(name)));
        let saved = random.u64(..9 * FRAME_CYCLES);
        first.set_muted(Sources::all());
        first.play_until(saved);
        first.save_state(&path).unwrap();
        second.load_state(&path).unwrap();
        for cycle in [saved, saved + 1000, saved + 10 * FRAME_CYCLES, saved + FRAME_CYCLES / 2, 0] {
            second.play_until(cycle);
            assert_is_plain_run(&second);
        }
        assert_eq!((second.cycle(), second.record().lines.len()), (saved, 224));
    }
}

#[test]
fn the_sample_of_version_1_still_loads() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/version-1.state");
    let mut guest = Guest::default();
    guest
        .data(TABLES, &[1 << 16 | 200])
        .channel(0, TABLES, display::FIXED, 1)
        .set(&[(0, b'!'.into()), (display::BACKDROP, 31)]);
    let mut session = guest.wait().wait().square(fill(5), (0, 0), 200).session();
    if std::env::var_os("SLOPE7_ACCEPT").is_some() {
        session.play_until(2 * FRAME_CYCLES - 45_000);
        session.save_state(&path).unwrap();
    }
    session.load_state(&path).unwrap();
    assert_eq!((session.cycle(), session.evaluate("BLIT_BUSY")), (2 * FRAME_CYCLES - 45_000, Ok(1)));
    assert_is_plain_run(&session);
    session.play_until(4 * FRAME_CYCLES);
    assert_is_plain_run(&session);
}

#[test]
fn wrong_files_are_refused_and_change_nothing() {
    let mut session = echo().session();
    let state = session.state();
    session.play_frame();
    let changed = |at: usize, byte: u8| [&state[..at], &[byte], &state[at + 1..]].concat();
    assert_eq!(session.restore_state(b"\x7FELF"), Err(BadState::NotAState));
    assert_eq!(session.restore_state(&changed(8, 2)), Err(BadState::Newer(2)));
    assert_eq!(session.restore_state(&steps().state()), Err(BadState::OtherRom));
    for at in (12..state.len()).step_by(7) {
        assert_eq!(session.restore_state(&changed(at, !state[at])), Err(BadState::Damaged));
        assert_eq!(session.restore_state(&state[..at - 4]), Err(BadState::Damaged));
    }
    assert_eq!(session.machine().frames(), 1);
    assert!(session.load_state("no such.state".as_ref()).unwrap_err().to_string().contains("no such.state"));
}

#[test]
fn well_checksummed_nonsense_neither_panics_nor_hangs() {
    let rounds = std::env::var("SLOPE7_FUZZ_ROUNDS").map_or(150, |rounds| rounds.parse().unwrap());
    let (mut random, mut loaded) = (fastrand::Rng::with_seed(10), 0);
    let mut session = Session::new(&random_rom("chaos-1"));
    let states = [5, 11, 17, 23].map(|frame| {
        (session.play_until(frame * FRAME_CYCLES + random.u64(..FRAME_CYCLES)), session.state()).1
    });
    for _ in 0..rounds {
        let state = random.choice(&states).unwrap();
        let mut plain = lz4_flex::block::decompress(&state[HEADER..], 4 << 20).unwrap();
        // The chips come first, and the size of RAM follows them. Their two ends hold all but the tables.
        let chips = plain.windows(3).position(|bytes| bytes == [0x80, 0x80, 0x40]).unwrap();
        for _ in 0..random.usize(1..4) {
            let at = if random.bool() { random.usize(..400) } else { chips - random.usize(1..400) };
            // Numbers take seven bits a byte, so these keep the rest in place or make one much longer.
            match random.u8(..4) {
                0 => drop(plain.splice(at..at, vec![0xFF; random.usize(1..10)])),
                _ => plain[at] ^= random.u8(1..0x80),
            }
        }
        let body = [&state[16..HEADER], &lz4_flex::block::compress(&plain)].concat();
        if session
            .restore_state(&[&state[..12], &crc32fast::hash(&body).to_le_bytes(), &body].concat())
            .is_ok()
        {
            loaded += 1;
            session.record().port_owners();
            session.travel(Motion::Run, Direction::Forward, 2);
            session.travel(Motion::Step(Step::Instruction), Direction::Backward, 1);
            session.pixel_origin(100, 100);
        }
    }
    assert!(loaded > rounds / 5, "{loaded}");
}

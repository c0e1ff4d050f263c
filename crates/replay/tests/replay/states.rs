//! Today's save states.

use std::path::Path;

use slope7_debug::{Direction, Motion, Session, Step};
use slope7_machine::{Machine, Rom, StateError};
use slope7_regs::Sources;
use slope7_regs::timing::FRAME_CYCLES;
use slope7_replay::{RomNote, open_state, state_of};

use crate::assert_is_plain_run;

/// The magic, the version and the checksum.
const HEADER: usize = 8 + 4 + 4;

/// One of the machine's conformance cases, which use every unit at random.
fn random_rom(name: &str) -> Rom {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../machine/tests/conformance/random");
    Rom::parse(&std::fs::read(folder.join(name).with_extension("elf")).unwrap()).unwrap()
}

fn unpacked(state: &[u8]) -> Vec<u8> {
    lz4_flex::block::decompress_size_prepended(&state[HEADER..]).unwrap()
}

fn with_checksum(state: &[u8], body: &[u8]) -> Vec<u8> {
    [&state[..12], &crc32fast::hash(body).to_le_bytes(), body].concat()
}

#[test]
fn a_loaded_state_goes_on_as_the_run_did() {
    let mut random = fastrand::Rng::with_seed(9);
    for name in ["chaos-1", "chaos-2", "blit-1", "bus-1", "race-1", "cpu-1", "midline-1"] {
        let (mut first, saved) = (Session::new(&random_rom(name)), random.u64(..9 * FRAME_CYCLES));
        first.set_muted(Sources::all());
        first.play_until(saved);
        let mut second = Session::new(open_state(&state_of(&mut first), None).unwrap());
        for cycle in [saved, saved + 1000, saved + 10 * FRAME_CYCLES, saved + FRAME_CYCLES / 2, 0] {
            second.play_until(cycle);
            assert_is_plain_run(second.machine(), second.console());
        }
        assert_eq!((second.cycle(), second.record().lines.len()), (saved, 224));
    }
}

#[test]
fn a_state_brings_its_own_rom_and_says_so() {
    let (own, other) = (random_rom("cpu-1"), random_rom("bus-1"));
    let start = open_state(&Machine::new(&own).save_state(b""), Some(&other)).unwrap();
    assert!(start.rom().bytes() == own.bytes());
    assert_eq!(RomNote::for_state(&start, &other), Some(RomNote::StateHasAnother));
    assert_eq!(RomNote::for_state(&start, &own), None);
}

#[test]
fn buttons_that_wait_for_the_next_vblank_are_saved() {
    let mut machine = Machine::new(&random_rom("cpu-1"));
    machine.run_until(1000);
    machine.set_pads(0x10);
    let mut loaded = Machine::load_state(&machine.save_state(b"")).unwrap();
    assert_eq!(loaded.peek_word(0x1000_0008), Some(0));
    loaded.run_frame();
    assert_eq!(loaded.peek_word(0x1000_0008), Some(0x10));
}

/// The samples were saved by the first release that wrote version 2. They fail if the schema changes.
#[test]
fn the_samples_of_version_2_still_open() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/version-2");
    let files = Vec::from_iter(folder.read_dir().unwrap().map(|entry| entry.unwrap().path()));
    assert_eq!(files.len(), 5);
    for path in files {
        let start = open_state(&std::fs::read(path).unwrap(), None).unwrap();
        assert_is_plain_run(&start.machine(), start.console());
    }
}

#[test]
fn wrong_files_are_refused() {
    let state = Machine::new(&random_rom("cpu-1")).save_state(b"");
    let error = |file: &[u8]| open_state(file, None).err();
    let changed = |at: usize, byte: u8| [&state[..at], &[byte], &state[at + 1..]].concat();
    assert_eq!(error(b"\x7FELF"), Some(StateError::NotAState));
    assert_eq!(error(&changed(8, 3)), Some(StateError::Newer(3)));
    for at in (12..state.len()).step_by(97) {
        assert_eq!(error(&changed(at, !state[at])), Some(StateError::Damaged));
        assert_eq!(error(&state[..at - 4]), Some(StateError::Damaged));
    }
    assert_eq!(error(&with_checksum(&state, &[0xFF; 8])), Some(StateError::Damaged), "4 GiB unpacked");
}

#[test]
fn well_checksummed_nonsense_neither_panics_nor_hangs() {
    let rounds = std::env::var("SLOPE7_FUZZ_ROUNDS").map_or(100, |rounds| rounds.parse().unwrap());
    let (mut random, mut loaded) = (fastrand::Rng::with_seed(10), 0);
    let mut session = Session::new(&random_rom("chaos-1"));
    let states = [5, 11, 17, 23].map(|frame| {
        session.play_until(frame * FRAME_CYCLES + random.u64(..FRAME_CYCLES));
        state_of(&mut session)
    });
    for _ in 0..rounds {
        let state = random.choice(&states).unwrap();
        let mut plain = unpacked(state);
        let place = |key: &[u8]| plain.windows(key.len()).position(|bytes| bytes == key).unwrap();
        let parts = [place(b"echips")..place(b"gpalette"), place(b"mhdma_channels")..place(b"cram")];
        // In CBOR, these bytes announce a number of 1, 2 or 4 bytes, and any below them is a number itself.
        let numbers = Vec::from_iter(parts.into_iter().flatten().filter(|&at| plain[at] <= 0x1A));
        for _ in 0..random.usize(1..6) {
            let at = *random.choice(&numbers).unwrap();
            match plain[at] {
                0x18..=0x1A => plain[at + 1] = random.u8(..),
                _ => plain[at] = random.u8(..0x18),
            }
        }
        let file = with_checksum(state, &lz4_flex::block::compress_prepend_size(&plain));
        if let Ok(start) = open_state(&file, None) {
            loaded += 1;
            session.reload(start);
            session.record().port_owners();
            session.travel(Motion::Run, Direction::Forward, 2);
            session.travel(Motion::Step(Step::Instruction), Direction::Backward, 1);
            session.pixel_origin(100, 100);
        }
    }
    assert!(loaded > rounds / 5, "{loaded}");
}

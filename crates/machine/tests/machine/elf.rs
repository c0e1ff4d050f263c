//! Which files load, and what is said of the others.

use slope7_machine::rom::write_elf;
use slope7_machine::{Machine, Rom, RomError};
use slope7_regs::memory::{PALETTE, RAM, REGISTERS, ROM, SPRITES, TILES};

const EDGES: &[u8] = include_bytes!("../conformance/random/edges.elf");
/// Where `write_elf` puts the first segment's header.
const SEGMENT: usize = 52;

fn patched(file: &[u8], at: usize, bytes: &[u8]) -> Vec<u8> {
    let mut file = file.to_vec();
    file[at..at + bytes.len()].copy_from_slice(bytes);
    file
}

fn refusal(file: &[u8]) -> RomError {
    Rom::parse(file).expect_err("the file is refused")
}

#[test]
fn segments_land_at_their_physical_addresses_in_any_memory() {
    let places = [RAM.end() - 2, ROM.end() - 2, TILES.base - 1, PALETTE.base + 1, SPRITES.base + 3];
    let segments: Vec<_> = places.iter().map(|&at| (at, &[0xAB, 0xCD][..])).chain([(0, &[][..])]).collect();
    let elsewhere_at_run_time = patched(&write_elf(ROM.base, &segments), SEGMENT + 8, &[0; 4]);
    let with_huge_bss = patched(&elsewhere_at_run_time, SEGMENT + 20, &[0xFF; 4]);
    let machine = Machine::new(&Rom::parse(&with_huge_bss).unwrap());
    for at in places {
        assert_eq!(
            [at - 1, at, at + 1].map(|at| machine.peek(at)),
            [Some(0), Some(0xAB), Some(0xCD)],
            "{at:#x}"
        );
    }
}

#[test]
fn wrong_files_are_refused_with_their_cause() {
    let attribute = EDGES.windows(6).position(|text| text == b"_m2p0_").unwrap();
    let table = [
        (vec![], RomError::Empty),
        (b"\x89PNG".to_vec(), RomError::NotElf),
        (patched(EDGES, 4, &[2]), RomError::SixtyFourBit),
        (patched(&patched(EDGES, 4, &[2]), 18, &[62]), RomError::Architecture("x86-64".into())),
        (patched(&patched(EDGES, 5, &[2]), 18, &[0, 243]), RomError::BigEndian),
        (patched(EDGES, 36, &[1]), RomError::Compressed),
        (patched(EDGES, 36, &[4]), RomError::FloatingPoint),
        (patched(EDGES, attribute, b"_f"), RomError::FloatingPoint),
        (patched(EDGES, 16, &[1]), RomError::ObjectFile),
        (patched(EDGES, 16, &[3]), RomError::NotExecutable),
        (patched(EDGES, 24, &[2]), RomError::MisalignedEntry(ROM.base + 2)),
        (
            patched(&write_elf(ROM.base, &[(0x1_0000, &[0; 84])]), SEGMENT + 4, &[0]),
            RomError::HeadersOutsideMemory(0x1_0000),
        ),
        (write_elf(ROM.base, &[]), RomError::NothingToLoad),
        (write_elf(ROM.base, &[(ROM.base + 3, &[1]), (ROM.base, &[1; 4])]), RomError::Overlap(ROM.base + 3)),
    ];
    for (file, error) in table {
        assert_eq!(refusal(&file), error);
    }
    for address in [0x1_0000, REGISTERS.base, RAM.end() - 1, PALETTE.end() - 1, u32::MAX] {
        assert_eq!(
            refusal(&write_elf(ROM.base, &[(address, &[1, 2])])),
            RomError::OutsideMemory { address, size: 2 }
        );
    }
}

#[test]
fn a_file_cut_off_anywhere_is_refused() {
    for length in 4..EDGES.len() {
        assert!(matches!(refusal(&EDGES[..length]), RomError::CutOff(_)), "{length}");
    }
}

#[test]
fn symbols_are_found_and_stay_plain_text() {
    let rom = Rom::parse(EDGES).unwrap();
    assert_eq!(rom.symbol_at(ROM.base + 8).unwrap().to_string(), "_start+0x8");
    assert_eq!(rom.symbol_at(0), None);
    let name = EDGES.windows(7).position(|text| text == b"_start\0").unwrap();
    assert_eq!(
        Rom::parse(&patched(EDGES, name, b"\x1B[2J")).unwrap().symbol_at(ROM.base).unwrap().name,
        "\u{FFFD}[2Jrt"
    );
}

#[test]
fn damaged_files_never_panic() {
    let (mut random, mut loaded) = (fastrand::Rng::with_seed(7), 0);
    for _ in 0..1500 {
        let mut file = EDGES.to_vec();
        for _ in 0..random.u32(1..6) {
            let at = if random.bool() { random.usize(..150) } else { EDGES.len() - 1 - random.usize(..1500) };
            file[at] = [0, 0xFF, random.u8(..)][random.usize(..3)];
        }
        if let Ok(rom) = Rom::parse(&file) {
            rom.symbol_at(rom.entry());
            Machine::new(&rom).run_until(200);
            loaded += 1;
        }
    }
    assert!((300..1400).contains(&loaded), "{loaded} loaded");
}

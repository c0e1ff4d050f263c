//! Cases whose results come from elsewhere; see `tests/conformance/README.md`.

use std::path::{Path, PathBuf};

use slope7_machine::{Machine, Rom, Start, Stop};
use slope7_regs::timing::FRAME_CYCLES;
use slope7_verify::reference_at;

use crate::properties::{assert_matches_reference, assert_same, vector_levels};

const LIMIT: u64 = 60 * FRAME_CYCLES;

fn cases() -> Vec<(PathBuf, u64)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/conformance");
    let table = std::fs::read_to_string(folder.join("cycles.tsv")).unwrap();
    let cases = table.lines().map(|line| line.split_once('\t').unwrap());
    let cases: Vec<_> = cases.map(|(name, cycles)| (folder.join(name), cycles.parse().unwrap())).collect();
    assert_eq!(cases.len(), 31);
    cases
}

fn check(path: &Path, expected_cycles: u64, cycles: u64, console: &[u8], picture: &[u8]) {
    let name = path.display();
    let text = if path.parent().unwrap().ends_with("snes") {
        vec![]
    } else {
        std::fs::read(path.with_extension("txt")).unwrap()
    };
    assert_same(console, &text, &format!("console of {name}"));
    assert_eq!(cycles, expected_cycles, "{name}");

    let mut decoder =
        png::Decoder::new(std::io::Cursor::new(std::fs::read(path.with_extension("png")).unwrap()));
    decoder.set_transformations(png::Transformations::ALPHA);
    let mut expected = vec![0; picture.len()];
    decoder.read_info().unwrap().next_frame(&mut expected).unwrap();
    assert_same(picture, &expected, &format!("picture of {name}"));
}

#[test]
fn the_machine_passes_at_every_vector_level() {
    for (path, cycles) in cases() {
        for level in vector_levels() {
            let mut machine =
                Machine::with_vector_level(&Rom::parse(&std::fs::read(&path).unwrap()).unwrap(), level);
            assert_eq!(machine.run_until(LIMIT), Some(Stop::Exit(0)), "{}", path.display());
            check(&path, cycles, machine.cycle(), &machine.take_console(), machine.picture());
        }
    }
}

#[test]
fn the_reference_passes_too() {
    for (path, cycles) in cases() {
        let mut reference = reference_at(&Start::from(&Rom::parse(&std::fs::read(&path).unwrap()).unwrap()));
        reference.run_until(LIMIT);
        check(&path, cycles, reference.cycle, &reference.console, reference.display.picture.as_flattened());
    }
}

#[test]
fn every_picture_on_the_way_matches_the_reference() {
    for (path, _) in cases() {
        assert_matches_reference(&std::fs::read(&path).unwrap(), LIMIT, &path.display().to_string());
    }
}

//! What holds for every program. `SLOPE7_SEEDS=n` tries more of them.

use crate::scenarios::{collisions, random_code};
use slope7_machine::ppu::{self, VectorLevel};
use slope7_machine::{BusUse, Machine, Probe, Rom, Start};
use slope7_regs::timing::{FRAME_CYCLES, LINE_CYCLES, VBLANK_START, next_vblank};
use slope7_verify::{Comparison, differences, reference_at};

const END: u64 = FRAME_CYCLES + VBLANK_START;

fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..std::env::var("SLOPE7_SEEDS").map_or(usual, |count| count.parse().expect("SLOPE7_SEEDS is a number"))
}

/// Every level of vector instructions that this host has.
pub fn vector_levels() -> Vec<VectorLevel> {
    ppu::vector_levels().into_iter().map(|(_, level)| level).collect()
}

/// Like `assert_eq`, but names the first difference instead of printing everything.
#[track_caller]
pub fn assert_same(ours: &[u8], expected: &[u8], what: &str) {
    let first = ours.iter().zip(expected).position(|(ours, expected)| ours != expected);
    assert_eq!((first, ours.len()), (None, expected.len()), "first difference and length: {what}");
}

/// Compares the whole state, at every vector level, with each picture and at the end.
pub fn assert_matches_reference(elf: &[u8], until: u64, name: &str) {
    let rom = Rom::parse(elf).unwrap();
    let mut reference = reference_at(&Start::from(&rom));
    let mut engines: Vec<_> =
        vector_levels().into_iter().map(|level| (level, Machine::with_vector_level(&rom, level))).collect();
    while reference.cycle < until && reference.stop.is_none() {
        let cycle = next_vblank(reference.cycle).min(until);
        reference.run_until(cycle);
        for &mut (level, ref mut engine) in &mut engines {
            engine.run_until(cycle);
            if !differences(engine, &reference).is_empty() {
                let reference = reference_at(&Start::from(&rom));
                let mut comparison =
                    Comparison::between(move || Machine::with_vector_level(&rom, level), reference);
                panic!("{name} at {level:?}: {}", comparison.run_until(until, 0).unwrap_err());
            }
        }
        reference.console.clear();
    }
}

#[track_caller]
fn assert_same_state(ours: &Machine, expected: &Machine, seed: u64) {
    assert_eq!(ours.chips(), expected.chips(), "seed {seed}");
    let parts = |machine: &Machine| {
        [machine.ram(), machine.ppu().video(), machine.picture(), machine.ppu().partial_picture()].concat()
    };
    assert_same(&parts(ours), &parts(expected), &format!("memories and pictures of seed {seed}"));
}

#[test]
fn catching_up_equals_the_reference() {
    seeds(48).for_each(|seed| assert_matches_reference(&collisions(seed), END, &format!("seed {seed}")));
}

#[test]
fn random_code_runs_as_in_the_reference() {
    seeds(40).for_each(|seed| assert_matches_reference(&random_code(seed), 30_000, &format!("seed {seed}")));
}

#[test]
fn the_reference_agrees_at_any_cycle_and_goes_on_from_any_state() {
    for seed in seeds(12) {
        let rom = Rom::parse(&if seed % 4 == 3 { random_code(seed) } else { collisions(seed) }).unwrap();
        let (mut random, mut comparison) =
            (fastrand::Rng::with_seed(seed), Comparison::new(&Start::from(&rom)));
        for leg in 0..40 {
            // Every other leg ends early in an hblank, where a pass may be running.
            let mut cycle = comparison.engine().cycle() + random.u64(1..30_000);
            if leg % 2 == 1 {
                cycle = cycle.next_multiple_of(LINE_CYCLES) + 1024 + random.u64(..20);
            }
            comparison
                .run_until(cycle, random.u32(..))
                .unwrap_or_else(|found| panic!("seed {seed}: {found}"));
            if leg % 7 == 0 {
                let state = comparison.engine().save_state(b"");
                comparison = Comparison::new(&Start::from_state(&state, |_| None).unwrap());
            }
        }
    }
}

#[test]
fn the_scenarios_both_fault_and_draw() {
    let machines = (0..48).map(|seed| {
        let mut machine = Machine::new(&Rom::parse(&collisions(seed)).unwrap());
        (
            machine.run_until(END).is_some(),
            machine.picture().chunks(4).collect::<std::collections::HashSet<_>>().len() > 50,
        )
    });
    let (faults, pictures) =
        machines.fold((0, 0), |(faults, pictures), (a, b)| (faults + u32::from(a), pictures + u32::from(b)));
    assert!(faults >= 3 && pictures >= 24, "{faults} faults, {pictures} rich pictures");
}

#[test]
fn cutting_saving_and_restoring_change_nothing() {
    for seed in seeds(24) {
        let rom = Rom::parse(&if seed % 6 == 5 { random_code(seed) } else { collisions(seed) }).unwrap();
        let (mut random, mut whole, mut cut) =
            (fastrand::Rng::with_seed(seed), Machine::new(&rom), Machine::new(&rom));
        let (end, mut console) = (END + random.u64(..FRAME_CYCLES), Vec::new());
        while cut.cycle() < end && cut.stop().is_none() {
            let to_next_line = LINE_CYCLES - cut.cycle() % LINE_CYCLES;
            let length = [1, 1, 1, random.u64(1..50), random.u64(1..500), to_next_line][random.usize(..6)];
            cut.run_until(end.min(cut.cycle() + length));
            console.extend(cut.take_console());
            if random.u32(..100) == 0 {
                let mut copy = Machine::new(&rom);
                copy.run_until(random.u64(..3000));
                copy.restore(&cut.chips(), cut.ram(), cut.ppu().video()).unwrap();
                copy.restore_pictures(cut.picture(), cut.ppu().partial_picture()).unwrap();
                cut = copy;
            }
        }
        whole.run_until(end);
        assert_same(&console, &whole.take_console(), &format!("console of seed {seed}"));
        assert_same_state(&cut, &whole, seed);
    }
}

/// Asks for everything, and keeps the stretches of bus time and a copy of video memory.
struct Witness {
    turns: Vec<std::ops::Range<u64>>,
    writes: Vec<(u64, u32, u8)>,
}

impl ppu::Probe for Witness {
    const WANTS_PIXELS: bool = true;

    fn access(&mut self, access: ppu::Access) {
        let bytes = (access.address..).zip(access.value.to_le_bytes()).take(access.bytes.into());
        self.writes
            .extend(bytes.filter(|_| access.is_write).map(|(address, byte)| (access.cycle, address, byte)));
    }

    fn blit_pixel(&mut self, pixel: ppu::BlitPixel) {
        self.writes.extend(pixel.value.map(|byte| (pixel.cycle, pixel.target, byte)));
    }

    fn hdma_turn(&mut self, _channel: u8, cycles: std::ops::Range<u64>) {
        self.turns.push(cycles);
    }
}

impl Probe for Witness {
    fn bus_used(&mut self, cycles: std::ops::Range<u64>, _usage: BusUse) {
        self.turns.push(cycles);
    }
}

#[test]
fn a_probe_changes_nothing_and_misses_nothing() {
    for seed in seeds(24) {
        let rom = Rom::parse(&if seed % 3 == 2 { random_code(seed) } else { collisions(seed) }).unwrap();
        let (mut plain, mut probed) = (Machine::new(&rom), Machine::new(&rom));
        let (mut video, mut witness) =
            (plain.ppu().video().to_vec(), Witness { turns: vec![], writes: vec![] });
        plain.run_until(END);
        probed.run_probed(END, &mut witness);
        assert_same_state(&probed, &plain, seed);

        let covered = witness.turns.iter().try_fold(0, |end, turn| (turn.start == end).then_some(turn.end));
        assert_eq!(covered, Some(plain.cycle()), "bus time of seed {seed}");
        witness.writes.sort_by_key(|&(cycle, ..)| cycle);
        for (_, address, byte) in
            witness.writes.into_iter().filter(|write| slope7_regs::memory::VIDEO.contains(write.1))
        {
            video[address as usize % 0x8_0000] = byte;
        }
        assert_same(&video, plain.ppu().video(), &format!("replayed writes of seed {seed}"));
    }
}

#[test]
fn explaining_a_dot_gives_the_pixel_that_is_drawn() {
    for seed in seeds(16) {
        let (mut machine, mut random) =
            (Machine::new(&Rom::parse(&collisions(4 * seed)).unwrap()), fastrand::Rng::with_seed(seed));
        for y in 0..224 {
            let (x, line_start) = (random.u8(..), FRAME_CYCLES + u64::from(y) * LINE_CYCLES);
            machine.run_until(line_start);
            let sprites = machine.ppu().sprites_at(x, y);
            machine.run_until(line_start + 4 * u64::from(x));
            let origin = machine.ppu().explain_dot(x, y, &sprites);
            if machine.run_until(machine.cycle() + 1).is_some() {
                break;
            }
            assert_eq!(
                machine.ppu().partial_picture().last_chunk(),
                Some(&origin.composition.rgba),
                "seed {seed}: {origin:?}"
            );
            let winner = origin.main.iter().find(|candidate| !candidate.is_hidden);
            assert!(
                winner.is_none_or(|winner| winner.color == origin.composition.main_color),
                "seed {seed}: {origin:?}"
            );
        }
    }
}

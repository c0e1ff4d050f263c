//! What every demo promises.

use slope7_debug::{Linter, Program};
use slope7_machine::{Machine, Rom};
use slope7_roms::{ALL, BuiltIn, Kind};
use slope7_sdk::regs::memory::REGISTERS;
use slope7_sdk::regs::timing::next_vblank;
use slope7_sdk::regs::{Buttons, blit};

const WFI: u32 = 0x1050_0073;
const START_UP_FRAMES: u32 = 3;

fn demos() -> impl Iterator<Item = &'static BuiltIn> {
    ALL.iter().filter(|rom| rom.kind == Kind::Demo)
}

/// A demo whose first picture is complete.
fn started(demo: &BuiltIn) -> Machine {
    let mut machine = Machine::new(&Rom::parse(demo.elf).unwrap());
    (0..START_UP_FRAMES).for_each(|_| assert_eq!(machine.run_frame(), None));
    machine
}

/// Other buttons every third of a second, but never Start, which would keep restarting the race.
fn mashed(frame: u64) -> u32 {
    let mut rng = fastrand::Rng::with_seed(frame / 20);
    rng.u32(..) & rng.u32(..) & (Buttons::all() - Buttons::START).bits()
}

fn picture_after(demo: &BuiltIn, frames: u32, buttons: Buttons) -> Vec<u8> {
    let mut machine = started(demo);
    machine.set_pads(buttons.bits());
    (0..frames).for_each(|_| assert_eq!(machine.run_frame(), None));
    machine.picture().to_vec()
}

#[test]
fn each_shows_its_picture_at_once_and_moves_by_itself() {
    for demo in demos() {
        let first = picture_after(demo, 0, Buttons::empty());
        let colors: std::collections::HashSet<_> = first.chunks(4).collect();
        assert!(colors.len() > 1, "{} starts with {} colours", demo.name, colors.len());
        assert!(picture_after(demo, 50, Buttons::empty()) != first, "{} stands still", demo.name);
    }
}

#[test]
fn each_tells_left_from_right() {
    for demo in demos() {
        // A race starts with a countdown, and a kart steers only as it moves.
        let (frames, also) = if demo.name == "racer" { (200, Buttons::A) } else { (10, Buttons::empty()) };
        let [left, right] =
            [Buttons::LEFT, Buttons::RIGHT].map(|button| picture_after(demo, frames, button | also));
        assert!(left != right, "{} ignores the pad", demo.name);
    }
}

/// A program that is asleep with the blitter idle as vblank starts has finished its frame in time.
#[test]
fn each_is_asleep_by_every_vblank_whatever_is_pressed() {
    let play = |demo: &BuiltIn| {
        let mut machine = started(demo);
        for frame in 0..1200 {
            machine.set_pads(if frame < 600 { 0 } else { mashed(frame) });
            let vblank = next_vblank(machine.cycle());
            assert_eq!(machine.run_until(vblank - 1), None, "{}", demo.name);
            let state =
                [machine.cpu().pc(), REGISTERS.base + blit::BUSY].map(|address| machine.peek_word(address));
            assert_eq!(state, [Some(WFI), Some(0)], "{} is late in frame {frame}", demo.name);
            machine.run_until(vblank);
        }
        assert_eq!(machine.take_console(), b"", "{}", demo.name);
    };
    std::thread::scope(|scope| demos().for_each(|demo| drop(scope.spawn(move || play(demo)))));
}

#[test]
fn none_raises_a_warning() {
    for demo in demos() {
        let mut linter = Linter::new(&Rom::parse(demo.elf).unwrap());
        for frame in 0..400 {
            linter.machine.set_pads(if frame < 100 { 0 } else { mashed(frame) });
            linter.run_until(next_vblank(linter.machine.cycle()));
        }
        assert_eq!(linter.warnings(), [], "{}", demo.name);
    }
}

#[test]
fn debug_information_leads_to_the_sources() {
    for demo in demos() {
        let files = Program::new(&Rom::parse(demo.elf).unwrap()).files();
        let own = format!("/slope7/roms/demos/{}", demo.name);
        let main = files.iter().find(|file| file.starts_with(&own) && !file.ends_with(".h"));
        assert!(main.is_some_and(|file| slope7_roms::source(file).is_some()), "{files:?}");
    }
    assert!(slope7_roms::source("/slope7/crates/sdk/src/irq.rs").unwrap().contains("fn wait_for_vblank"));
    assert_eq!(slope7_roms::source("/home/someone/demos/racer.rs"), None);
}

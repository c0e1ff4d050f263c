//! Plays the platformer by pad, going only by what the machine shows.

use slope7_machine::{Machine, Rom};
use slope7_replay::Script;
use slope7_sdk::regs::memory::{PALETTE, REGISTERS, VRAM};
use slope7_sdk::regs::timing::next_vblank;
use slope7_sdk::regs::{Buttons, MapEntry, layer};

const WFI: u32 = 0x1050_0073;

fn new_game() -> Machine {
    Machine::new(&Rom::parse(slope7_roms::find("platformer").unwrap().elf).unwrap())
}

fn play(machine: &mut Machine, frames: u32, buttons: Buttons) {
    machine.set_pads(buttons.bits());
    (0..frames).for_each(|_| assert_eq!(machine.run_frame(), None));
}

fn register(machine: &Machine, layer: u32, offset: u32) -> u32 {
    machine.peek_word(REGISTERS.base + layer::at(layer, offset)).unwrap()
}

fn camera_x(machine: &Machine) -> u32 {
    register(machine, 0, layer::SCROLL_X) >> 16
}

/// The words on the screen.
fn text(machine: &Machine) -> String {
    let start = register(machine, 3, layer::MAP) | VRAM.base;
    let words = (0..16 * 28).map(|pair| machine.peek_word(start + 4 * pair).unwrap());
    let tiles = words.flat_map(|word| [word, word >> 16]).map(|entry| MapEntry::TILE.get(entry) as u8);
    let text: String = tiles.map(|tile| char::from(b' ' + tile)).collect();
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn the_script_reaches_the_shrine_at_60_frames_a_second() {
    let script: Script = include_str!("../demos/platformer/tests/to-the-shrine.input").parse().unwrap();
    let mut machine = new_game();
    for frame in 1..=3800 {
        machine.set_pads(script.pads_at(frame));
        let vblank = next_vblank(machine.cycle());
        assert_eq!(machine.run_until(vblank - 1), None);
        assert!(frame < 3 || machine.peek_word(machine.cpu().pc()) == Some(WFI), "late in frame {frame}");
        machine.run_until(vblank + 1);
    }
    assert_eq!(
        (text(&machine).as_str(), camera_x(&machine)),
        ("45 YOU ARE HOME! Start plays again", 8192 - 256)
    );

    play(&mut machine, 5, Buttons::START);
    let mut fresh = new_game();
    play(&mut fresh, 5, Buttons::empty());
    assert_eq!(text(&machine), "0 FOXGLOVE FALLS");
    // The jump back to the start is streamed at once. The rock under the fox is not animated.
    let rock = |machine: &Machine| {
        machine.picture().chunks(4 * 256).skip(176).flat_map(|row| row[..400].to_vec()).collect::<Vec<_>>()
    };
    assert!(rock(&machine) == rock(&fresh));
}

#[test]
fn a_slime_sends_the_fox_back_and_it_keeps_its_gems() {
    let mut machine = new_game();
    let cameras: Vec<u32> = (0..200)
        .map(|_| {
            play(&mut machine, 1, Buttons::RIGHT);
            camera_x(&machine)
        })
        .collect();
    assert!(cameras.windows(2).any(|pair| pair[0] > 150 && pair[1] == 0), "{cameras:?}");
    assert_eq!(text(&machine), "3");
}

#[test]
fn the_waterfall_cycles_the_entries_that_the_artist_chose() {
    let mut machine = new_game();
    let mut entries = |frames| {
        play(&mut machine, frames, Buttons::empty());
        let entry = |entry: u32| {
            (machine.peek_word(PALETTE.base + entry / 2 * 4).unwrap() >> (entry % 2 * 16)) as u16
        };
        (32..42).map(entry).collect::<Vec<_>>()
    };
    let (mut expected, later) = (entries(10), entries(3));
    expected[1..9].rotate_right(1);
    assert_eq!(later, expected);
}

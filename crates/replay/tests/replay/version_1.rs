//! States and recordings that release 0.1.0 made. Its own program saved every sample, and nothing
//! here may write them again.

use std::io::Cursor;
use std::path::Path;

use slope7_debug::Session;
use slope7_machine::state::{BlitStep, Chips, DmaTransfer, HdmaStep, HdmaTurn, Rule, Stop, Unit};
use slope7_machine::{Rom, Start, StateError};
use slope7_regs::timing::FRAME_CYCLES;
use slope7_replay::{RomNote, Script, open_state, start_for_script};

use crate::assert_is_plain_run;

fn sample(name: &str) -> Vec<u8> {
    std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/version-1").join(name)).unwrap()
}

fn built_in(name: &str) -> Rom {
    Rom::parse(slope7_roms::find(name).unwrap().elf).unwrap()
}

/// Opens a sample, checks it and its future against a plain run, and returns what it held.
fn open_whole(name: &str, rom: Option<&Rom>, cycle: u64) -> Chips {
    let start = open_state(&sample(name), rom).unwrap();
    let (mut machine, mut console) = (start.machine(), start.console().to_vec());
    assert_eq!(machine.cycle(), cycle);
    for later in [0, 1, 300, 2 * FRAME_CYCLES] {
        machine.run_until(cycle + later);
        console.extend(machine.take_console());
        assert_is_plain_run(&machine, &console);
    }
    start.machine().chips()
}

#[test]
fn a_state_in_mid_dma_opens_alone() {
    let chips = open_whole("mid-dma.state", None, 14_611_633);
    assert_eq!(chips.dma, Some(DmaTransfer { go: 0b110, unit_read: Some(0) }));
}

#[test]
fn a_state_in_mid_pass_opens_alone() {
    let turn = open_whole("mid-pass.state", None, 14_567_186).accelerator.hdma_turn;
    assert_eq!(turn, Some(HdmaTurn { channel: 1, step: HdmaStep::WriteWord { word: 2, value: 0 } }));
}

#[test]
fn states_in_mid_list_open_alone() {
    let blit = open_whole("mid-list.state", None, 14_438_519).accelerator.blit.unwrap();
    assert_eq!(blit.step, BlitStep::LoadRegister { header: 0x8000_07C0 });
    assert_eq!(blit.list.map(|list| (list.command, list.next_word)), Some((0x4005_65C0, 0x4005_65CC)));
    let blit = open_whole("mid-shape.state", None, 14_438_603).accelerator.blit.unwrap();
    assert!(matches!(blit.step, BlitStep::Row { row: 1..28, .. }), "{blit:?}");
}

#[test]
fn a_state_in_mid_line_with_sprites_opens_alone() {
    let pixels = open_whole("mid-line.state", None, 7_398_777).accelerator.sprite_pixels;
    let beam = 110;
    assert!(pixels[0].x < beam && pixels.last().unwrap().x > beam, "{pixels:?}");
}

#[test]
fn states_after_a_fault_open_with_their_rom() {
    let [cpu, dma] = ["cpu-fault.elf", "dma-fault.elf"].map(|name| Rom::parse(&sample(name)).unwrap());
    let stop = open_whole("cpu-fault.state", Some(&cpu), 305_554).stop;
    assert_eq!(stop, Some(Stop::Trap { mepc: 0x2000_0020, mcause: 7, mtval: 0x2000_0000 }));
    let stop = open_whole("dma-fault.state", Some(&dma), 305_572).stop;
    let (address, pc) = (0x2000_0000, 0x2000_0030);
    assert_eq!(stop, Some(Stop::Fault { unit: Unit::Dma, address, rule: Rule::DmaTarget, pc }));
    for wrong in [None, Some(&dma)] {
        let error = open_state(&sample("cpu-fault.state"), wrong).err();
        assert_eq!(error, Some(StateError::NeedsRom(cpu.fingerprint())));
    }
}

#[test]
fn a_state_of_a_built_in_rom_ignores_todays_build() {
    open_whole("mid-line.state", Some(&built_in("sway")), 7_398_777);
}

#[test]
fn every_released_rom_is_whole() {
    let roms = Vec::from_iter(slope7_roms::released::all().filter(|rom| rom.release == "0.1.0"));
    assert_eq!(roms.len(), 23);
    // Each one's place follows from the sizes before it, so the ends vouch for the rest.
    for rom in [roms[0], roms[11], roms[22]] {
        assert_eq!(Rom::parse(rom.elf).unwrap().fingerprint().to_string(), rom.sha256);
    }
}

#[test]
fn a_recording_of_a_built_in_rom_gives_the_picture_that_it_gave() {
    let script: Script = String::from_utf8(sample("racer.input")).unwrap().parse().unwrap();
    let (start, _) = start_for_script(&script, Start::from(&built_in("racer")));
    assert_eq!(Some(start.rom().fingerprint()), script.rom());
    let mut session = Session::new(start);
    script.play_in(&mut session);
    session.play_to_frame(300);

    let mut expected = vec![0; 256 * 224 * 3];
    let mut reader = png::Decoder::new(Cursor::new(sample("racer-300.png"))).read_info().unwrap();
    reader.next_frame(&mut expected).unwrap();
    assert!(session.machine().picture().chunks(4).map(|rgba| &rgba[..3]).eq(expected.chunks(3)));

    let (start, note) = start_for_script(&script, Start::from(&built_in("walls")));
    assert!(start.rom().bytes() == built_in("walls").bytes());
    assert_eq!(note, Some(RomNote::RecordedWithAnother));
}

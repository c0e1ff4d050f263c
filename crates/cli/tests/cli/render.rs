use serde_json::{Value, json};
use slope7_regs::system;

use crate::folder::{Folder, next_colour};
use crate::guest::{Guest, rgb, showing};

fn report(folder: &Folder, code: i32) -> Value {
    folder.call("render rom.elf --frames 3 --report run.json --out last.PNG", code);
    serde_json::from_slice(&folder.read("run.json")).unwrap()
}

#[test]
fn a_run_lasts_its_frames_and_keeps_the_last_picture() {
    let folder = Folder::with_rom(&showing(system::FRAME));
    let report = report(&folder, 0);
    assert_eq!([&report["cycles"], &report["frames"]], [3 * 357_368, 3]);
    assert_eq!([&report["stop"], &report["warnings"]], [&json!("frames"), &json!([])]);
    assert_eq!(folder.png("last.PNG").info().size(), (256, 224));
    // The third picture is drawn after two vblanks.
    assert_eq!(folder.colour("last.PNG"), rgb(2));
}

#[test]
fn an_exit_gives_its_code_and_a_fault_125() {
    let folder = Folder::with_rom(&Guest::new().print(b"hi\n").exit(7));
    let exited = report(&folder, 7);
    assert_eq!(
        [&exited["stop"], &exited["exit_code"], &exited["cycles"]],
        [&json!("exit"), &json!(7), &json!(35)]
    );
    assert_eq!(folder.colour("last.PNG"), [0; 3]);
    let printed = folder.call("render rom.elf --frames 1", 7);
    assert_eq!([printed.out, printed.err], ["hi\n", ""]);

    folder.write("rom.elf", Guest::new().fault());
    assert_eq!(report(&folder, 125)["stop"], "fault");
    assert!(folder.call("render rom.elf --frames 1", 125).err.contains("illegal instruction"));
}

#[test]
fn a_series_is_numbered_by_frame() {
    let folder = Folder::with_rom(&showing(system::FRAME));
    folder.call("render rom.elf --frames 12 --from 4 --every 4 --scale 2 --out shots/f%03d.png", 0);
    assert_eq!(folder.list("shots"), ["f004.png", "f008.png", "f012.png"]);
    assert_eq!(folder.colour("shots/f008.png"), rgb(7));
    assert_eq!(folder.png("shots/f008.png").info().size(), (512, 448));
}

#[test]
fn an_apng_has_every_picture_at_the_machines_rate() {
    let folder = Folder::with_rom(&showing(system::FRAME));
    folder.call("render rom.elf --frames 20 --out run.apng", 0);
    let mut png = folder.png("run.apng");
    assert_eq!(png.info().animation_control.unwrap().num_frames, 20);
    let mut seconds = 0.0;
    for frame in 0..20 {
        assert_eq!(next_colour(&mut png), rgb(frame));
        let control = png.info().frame_control.unwrap();
        seconds += f64::from(control.delay_num) / f64::from(control.delay_den);
    }
    assert!((seconds - 20.0 / 60.0985).abs() < 0.001, "{seconds}");
}

/// Each frame's delay and RGBA pixels.
fn gif_frames(folder: &Folder) -> Vec<(u16, Vec<u8>)> {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let decoder = options.read_info(std::io::Cursor::new(folder.read("run.gif"))).unwrap();
    decoder
        .into_iter()
        .map(|frame| frame.map(|frame| (frame.delay, frame.buffer.into_owned())).unwrap())
        .collect()
}

#[test]
fn a_gif_has_exact_colours_and_delays_that_browsers_keep() {
    let folder = Folder::with_rom(&showing(system::FRAME));
    folder.call("render rom.elf --frames 30 --out run.gif", 0);
    let frames = gif_frames(&folder);
    assert_eq!(frames.iter().map(|frame| frame.0).sum::<u16>(), 50);
    for (frame, (delay, pixels)) in (0..).step_by(2).zip(&frames) {
        assert!(*delay >= 2);
        assert_eq!(pixels[pixels.len() - 4..][..3], rgb(frame));
    }
}

#[test]
fn a_rom_that_exits_at_once_still_gives_an_animation() {
    let folder = Folder::with_rom(&Guest::new().exit(0));
    folder.call("render rom.elf --frames 9 --out run.gif", 0);
    assert_eq!(gif_frames(&folder).len(), 1);
}

#[test]
fn a_script_as_notepad_saves_it_drives_the_pad() {
    let folder = Folder::with_rom(&showing(system::PAD));
    let script = "\u{FEFF}# Ünïcode\r\n2: Up, A\r\n3-3\tSTART\r\n\r\n5 -";
    folder.write("keys.txt", script.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    folder.call("render rom.elf --frames 6 --input keys.txt --out %d.png", 0);
    let shown: Vec<_> = (1..=6).map(|number| folder.colour(&format!("{number}.png"))).collect();
    assert_eq!(shown, [0, 0, 0x11, 0x811, 0x11, 0].map(rgb));
}

#[test]
fn a_recording_replays_exactly_and_plays_on_a_rebuilt_rom_with_a_note() {
    let elf = showing(system::PAD);
    let rom = slope7_machine::Rom::parse(&elf).unwrap();
    let mut machine = slope7_machine::Machine::new(&rom);
    let mut recording = slope7_headless::Script::recording(&rom);
    let seen = [1, 2, 2, 0, 0x30, 7].map(|pads| {
        recording.record(machine.cycle(), pads);
        machine.set_pads(pads);
        machine.run_frame();
        machine.picture().last_chunk::<4>().map(|&[r, g, b, _]| [r, g, b]).unwrap()
    });
    assert_eq!(seen[4], rgb(0x30));
    let folder = Folder::with_rom(&elf);
    folder.write("play.input", recording.to_string());
    assert_eq!(folder.call("render rom.elf --frames 6 --input play.input --out %d.png", 0).err, "");
    assert_eq!([1, 2, 3, 4, 5, 6].map(|number| folder.colour(&format!("{number}.png"))), seen);

    folder.write("rom.elf", showing(system::FRAME));
    assert!(folder.call("render rom.elf --frames 6 --input play.input", 0).err.contains("another build"));
}

//! The input script format.

use slope7_regs::timing::{FRAME_CYCLES, VBLANK_START};
use slope7_replay::Script;

const SAMPLE: &str = include_str!("../data/version-1/every-button.input");

fn script(text: &str) -> Script {
    text.parse().unwrap()
}

#[test]
fn a_version_1_recording_reads_and_is_written_the_same() {
    let recording = script(SAMPLE);
    let pads = [11, 12, 39, 40, 41, 3600, u64::MAX].map(|frame| recording.pads_at(frame));
    assert_eq!(pads, [0, 0x11, 0x11, 0x0802_0015, 0, 0x7E0, 0x7E0]);
    assert_eq!(recording.to_string(), SAMPLE);
}

#[test]
fn ways_of_typing_it_are_one_script() {
    let plain = script("10 up a\n20 2:left\n30 -\n");
    for typed in [
        "  10:  UP+A # jump\r\n\r\n20\tP2:Left\r\n30 none",
        "30\r10,up,a\r20;2.left\r",
        "10-19 up\n10–14 a\n12-19 1:a\n20-29 2:left",
        "10 up\n010 a\n20\u{A0}2:left\n30",
    ] {
        assert_eq!(script(typed), plain, "{typed:?}");
    }
}

#[test]
fn mistakes_name_the_line_and_the_cause() {
    for (line, named) in [
        ("up 10", "`up` is not a frame"),
        ("-5 up", "not a frame"),
        ("1.5 up", "not a frame"),
        ("99999999999999999999 up", "not a frame"),
        ("10 jump", "`jump` is not a button"),
        ("10 3:up", "`2:up`"),
        ("10 - 20 up", "no space"),
        ("1,000 up", "no space or comma"),
        ("20-10 up", "backward"),
        ("0-0 up", "frame 1"),
        ("version 2", "update slope7"),
        ("rom e3b0", "64 hexadecimal digits"),
    ] {
        let message = format!("# first\r\n{line}").parse::<Script>().unwrap_err().to_string();
        assert!(message.starts_with("line 2: ") && message.contains(named), "{message}");
    }
}

#[test]
fn a_recording_follows_the_vblanks_and_a_rewind() {
    let mut recording = Script::default();
    recording.record(VBLANK_START, 1);
    recording.record(VBLANK_START + 1, 2);
    recording.record(VBLANK_START + 9 * FRAME_CYCLES, 4);
    assert_eq!(recording, script("1 up\n2 down\n10 left"));
    recording.record(5 * FRAME_CYCLES, 8);
    assert_eq!(recording, script("1 up\n2 down\n6 right"));
}

#[test]
fn a_damaged_script_is_refused_or_read_and_never_panics() {
    let mut random = fastrand::Rng::with_seed(7);
    let pieces =
        ["-", "–", ":", " ", "\n", "\r", "#", "0", "9", "18446744073709551615", "up", "2:", "é", "\0"];
    let mut read = 0;
    for _ in 0..3000 {
        let mut text: Vec<String> = SAMPLE.chars().map(String::from).collect();
        for _ in 0..random.usize(1..4) {
            let at = random.usize(..text.len());
            text[at] = random.choice(pieces).unwrap().into();
        }
        if let Ok(damaged) = text.concat().parse::<Script>() {
            assert_eq!(script(&damaged.to_string()), damaged);
            read += 1;
        }
    }
    assert!((100..2900).contains(&read), "{read}");
}

#[test]
fn a_session_that_was_rewound_replays_from_its_recording() {
    let rom = slope7_machine::Rom::parse(slope7_roms::find("hello-c").unwrap().elf).unwrap();
    let (mut session, mut random) = (slope7_debug::Session::new(&rom), fastrand::Rng::with_seed(1));
    for frame in 0..200 {
        session.set_pads(random.u32(..16));
        session.play_frame();
        if frame % 50 == 30 {
            session.seek(session.cycle() - random.u64(..5_000_000));
        }
    }
    let script: Script =
        Script::from_changes(&rom, session.pad_changes().unwrap()).to_string().parse().unwrap();
    let mut machine = slope7_machine::Machine::new(&rom);
    while machine.frames() < session.machine().frames() {
        machine.set_pads(script.pads_at(machine.frames()));
        machine.run_frame();
    }
    assert!(machine.picture() == session.machine().picture());

    let mut again = slope7_debug::Session::new(&rom);
    script.play_in(&mut again);
    again.play_to_frame(machine.frames());
    assert!(again.machine().picture() == machine.picture());
    assert_eq!((again.cycle(), again.pad_changes()), (machine.cycle(), session.pad_changes()));
}

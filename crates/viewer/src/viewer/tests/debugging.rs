//! Rewinding, save states, recordings, warnings and the debugger, by key.

use std::io::{Read, Write};
use std::net::TcpStream;

use slope7_headless::picture::save_screen;
use slope7_headless::{Playback, Script};

use super::*;

/// Adds `PAD` to x3 for ever, so that any other button in any frame leaves its mark.
const SUM_PAD: &[u32] = &[0x1000_00B7, 0x0080_A103, 0x0021_81B3, 0xFF9F_F06F];
/// Writes to `PAD`, which is read-only, and sleeps.
const WRITE_PAD: &[u32] = &[0x1000_00B7, 0x0000_A423, 0x1050_0073];

impl Session {
    fn tap(&mut self, key: Key) {
        [true, false].into_iter().for_each(|pressed| self.key(key, pressed));
    }

    fn hold(&mut self, key: Key, frames: usize) {
        self.key(key, true);
        (0..frames).for_each(|_| _ = self.wait());
        self.key(key, false);
    }

    fn moment(&self) -> (u64, [u32; 32]) {
        (self.player().session().cycle(), self.player().session().machine().cpu().registers())
    }

    fn files(&self, extension: &str) -> Vec<PathBuf> {
        let paths = self.folder.path().read_dir().unwrap().map(|entry| entry.unwrap().path());
        paths.filter(|path| path.extension().unwrap() == extension).collect()
    }
}

#[test]
fn a_recording_replays_exactly_even_after_rewinding() {
    let mut session = Session::of(SUM_PAD, Mode::Play);
    session.hold(Key::X, 3);
    session.tap(Key::F9);
    session.hold(Key::ArrowUp, 20);
    session.hold(Key::Backspace, 12);
    assert_eq!(session.player().frames(), 1 + 3 + 20 - 12);
    session.hold(Key::L, 5);
    session.hold(Key::Z, 4);
    session.click("Save");
    session.click("Stop recording");

    let rom = session.player().session().machine().rom();
    let script = std::fs::read_to_string(session.folder.path().join("pad-21.input"))
        .unwrap()
        .parse::<Script>()
        .unwrap();
    assert_eq!([3, 10, 15, 19].map(|frame| script.pads_at(frame)), [0x10, 1, 0x8_0000, 0x20]);
    let mut playback = Playback::new(rom, &script, 22);
    (0..21).for_each(|_| _ = playback.step());
    assert_eq!((playback.machine.cycle(), playback.machine.cpu().registers()), session.moment());
}

#[test]
fn a_recording_is_saved_before_a_reset_or_a_loaded_state_would_spoil_it() {
    let mut session = Session::of(SUM_PAD, Mode::Play);
    for (count, key) in [(1, Key::R), (2, Key::F7)] {
        session.wait();
        [Key::F5, Key::F9].into_iter().for_each(|key| session.tap(key));
        session.hold(Key::X, 3);
        session.tap(key);
        assert_eq!(session.files("input").len(), count);
    }
    session.tap(Key::F9);
    assert!(session.viewer.recording.is_none() && session.find("Reset, then record").is_some());
}

#[test]
fn states_replace_no_file_and_load_by_key_or_by_drop() {
    let mut session = Session::of(SUM_PAD, Mode::Play);
    session.tap(Key::F7);
    assert!(session.find("No state of pad").is_some());
    session.hold(Key::X, 5);
    let saved = session.moment();
    (0..2).for_each(|_| session.tap(Key::F5));
    assert_eq!(session.files("state").len(), 2);
    session.hold(Key::Z, 5);
    session.tap(Key::F7);
    assert_eq!(session.moment(), saved);

    let damaged = session.folder.path().join("pad-6.state");
    std::fs::write(&damaged, &std::fs::read(&damaged).unwrap()[..99]).unwrap();
    session.viewer.open(Source::Path(damaged));
    assert!(session.find("damaged or cut off").is_some());
    assert_eq!(session.wait(), 1);
}

#[test]
fn a_warning_shows_over_the_picture() {
    assert!(Session::of(WRITE_PAD, Mode::Play).find("read-only").is_some());
}

#[test]
fn typing_in_the_debugger_presses_no_button_and_breakpoints_count_only_there() {
    let mut session = Session::of(SUM_PAD, Mode::Debug);
    session.size = vec2(1280.0, 720.0);
    assert_eq!((session.wait(), session.moment().0), (0, 0));
    session.click("Break at:");
    // A is a pad button, M another, and Space pauses.
    [Key::A, Key::M, Key::Space].into_iter().for_each(|key| session.key(key, true));
    assert!(session.viewer.is_paused() && session.viewer.keyboard.take_pads() == 0);
    let enter = Event::Key {
        key: Key::Enter,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers: Default::default(),
    };
    for event in [Event::Text("beam 100".into()), enter] {
        session.draw(RawInput { events: vec![event], ..Default::default() });
    }
    session.find("");
    session.tap(Key::Space);
    session.wait();
    assert_eq!(session.viewer.title(), "pad (paused at frame 0, line 100, dot 0) - Slope7");

    session.tap(Key::F4);
    assert!(session.player().shows_beam());
    session.tap(Key::Space);
    assert_eq!((0..3).map(|_| session.wait()).sum::<u64>(), 3);
    [Key::R, Key::F4].into_iter().for_each(|key| session.tap(key));
    session.wait();
    assert!(session.viewer.is_paused(), "the breakpoint outlasts a reset");
}

#[test]
fn gdb_drives_the_windows_machine() {
    let server =
        Server::bind(0, slope7_gdb::Host { save_picture: save_screen, reread_rom: Box::new(|| None) })
            .unwrap();
    let mut gdb = TcpStream::connect(server.address().unwrap()).unwrap();
    gdb.set_read_timeout(Some(Duration::from_millis(5))).unwrap();
    let mut session = Session::of(SUM_PAD, Mode::Gdb(server.into()));
    let mut ask = |session: &mut Session, request: &str, wanted: &str| {
        write!(gdb, "${request}#{:02x}", request.bytes().fold(0, u8::wrapping_add)).unwrap();
        let mut reply = Vec::new();
        let is_answered = (0..2000).any(|_| {
            session.wait();
            _ = gdb.read_to_end(&mut reply);
            String::from_utf8_lossy(&reply).contains(wanted)
        });
        assert!(is_answered, "{request} got {reply:?}");
    };
    ask(&mut session, "Z0,2000000c,4", "$OK");
    ask(&mut session, "c", "05");
    assert_eq!(session.viewer.title(), "pad (paused at frame 0, line 0, dot 2) - Slope7");
    ask(&mut session, "z0,2000000c,4", "$OK");
    ask(&mut session, "c", "+");
    assert!(!session.viewer.is_paused());
    session.tap(Key::Space);
    let mut reply = [0; 2];
    session.wait();
    gdb.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
    gdb.read_exact(&mut reply).unwrap();
    assert_eq!(reply[0], b'$', "GDB is told of the pause");
}

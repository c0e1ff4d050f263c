//! The whole viewer, driven through `egui` with no window.

mod debugging;

use egui::{Event, Key, PointerButton, Pos2, RawInput, Rect, Shape, TextureId, Vec2, vec2};
use slope7_machine::rom::write_elf;
use tempfile::TempDir;

use super::*;

/// Shows `PAD` as the backdrop's colour, for ever.
const SHOW_PAD: &[u32] = &[0x1000_00B7, 0x0080_A103, 0x1020_A423, 0xFF9F_F06F];
const ILLEGAL: &[u32] = &[0];

struct Session {
    viewer: Viewer,
    folder: TempDir,
    size: Vec2,
    now: Instant,
}

fn write_rom(folder: &TempDir, name: &str, code: &[u32]) -> PathBuf {
    let bytes: Vec<u8> = code.iter().flat_map(|word| word.to_le_bytes()).collect();
    let path = folder.path().join(name);
    std::fs::write(&path, write_elf(0x2000_0000, &[(0x2000_0000, &bytes)])).unwrap();
    path
}

impl Session {
    fn new() -> Self {
        Self::of(SHOW_PAD, Mode::Play)
    }

    fn of(code: &[u32], mode: Mode) -> Self {
        let folder = TempDir::new().unwrap();
        let start = Start::Program(Source::Path(write_rom(&folder, "pad.elf", code)).load().unwrap());
        let folders = Folders { settings: Some(folder.path().into()), saves: folder.path().into() };
        let viewer = Viewer::new(Default::default(), start, mode, folders, Gamepads::default());
        Self { viewer, folder, size: vec2(900.0, 800.0), now: Instant::now() }
    }

    /// Lays out the window, and returns each text in it with its middle.
    fn draw(&mut self, input: RawInput) -> Vec<(String, Pos2)> {
        let input = RawInput { screen_rect: Some(Rect::from_min_size(Pos2::ZERO, self.size)), ..input };
        let context = self.viewer.context.clone();
        let output = context.run_ui(input, |ui| crate::ui::show(ui, &mut self.viewer, TextureId::User(0)));
        let texts = output.shapes.into_iter().filter_map(|clipped| match clipped.shape {
            Shape::Text(text) => Some((text.galley.text().into(), text.visual_bounding_rect().center())),
            _ => None,
        });
        texts.collect()
    }

    fn find(&mut self, part: &str) -> Option<Pos2> {
        // A new panel is measured before it is shown.
        (0..3).for_each(|_| drop(self.draw(RawInput::default())));
        self.draw(RawInput::default())
            .into_iter()
            .rfind(|(text, _)| text.contains(part))
            .map(|(_, middle)| middle)
    }

    fn click(&mut self, part: &str) {
        let pos = self.find(part).unwrap();
        self.draw(RawInput { events: vec![Event::PointerMoved(pos)], ..Default::default() });
        for pressed in [true, false] {
            let button = Event::PointerButton {
                pos,
                button: PointerButton::Primary,
                pressed,
                modifiers: Default::default(),
            };
            self.draw(RawInput { events: vec![button], ..Default::default() });
        }
    }

    fn key(&mut self, key: Key, pressed: bool) {
        let modifiers = Default::default();
        self.viewer.claim_keys(&mut vec![Event::Key {
            key,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers,
        }]);
    }

    fn drop_file(&mut self, path: PathBuf) {
        let file = egui::DroppedFile { path: Some(path), ..Default::default() };
        self.draw(RawInput { dropped_files: vec![file], ..Default::default() });
        while !self.viewer.take_news() || self.viewer.loading.is_some() {
            std::thread::yield_now();
        }
    }

    /// Lets the time of one frame pass, and returns how many were run.
    fn wait(&mut self) -> u64 {
        let before = self.player().frames();
        self.now += Duration::from_micros(16_640);
        self.viewer.tick(self.now);
        self.player().frames().saturating_sub(before)
    }

    fn player(&self) -> &Player {
        self.viewer.player.as_ref().unwrap()
    }
}

#[test]
fn the_toolbar_pauses_steps_and_resets() {
    let mut session = Session::new();
    assert_eq!(session.wait(), 1);
    session.click("⏸");
    assert_eq!(session.wait(), 0);
    assert!(session.viewer.pacer.is_none(), "a paused viewer has nothing to wake up for");
    session.click("Step");
    assert_eq!(session.viewer.title(), "pad (paused at frame 3) - Slope7");
    session.click("Reset");
    assert_eq!(session.player().frames(), 0);
    session.key(Key::Tab, true);
    assert!(session.viewer.is_fast());
    session.key(Key::Tab, false);
    assert!(!session.viewer.is_fast());
}

#[test]
fn a_bad_file_is_named_and_the_old_rom_runs_on() {
    let mut session = Session::new();
    let path = session.folder.path().join("notes.txt");
    std::fs::write(&path, "not a ROM").unwrap();
    session.drop_file(path);
    assert!(session.find("notes.txt").is_some());
    assert_eq!((session.wait(), session.viewer.title().as_str()), (1, "pad - Slope7"));
    session.click("Close");
    assert!(session.find("notes.txt").is_none());
}

#[test]
fn a_dropped_rom_that_faults_shows_the_reason_at_any_size() {
    let mut session = Session::new();
    session.drop_file(write_rom(&session.folder, "bad.elf", ILLEGAL));
    for size in [vec2(900.0, 800.0), vec2(300.0, 250.0)] {
        session.size = size;
        assert!(session.find("illegal instruction").is_some());
    }
    (session.viewer.keys_open, session.viewer.gallery.open) = (true, true);
    session.viewer.notices.fail("Title", &"details");
    for size in [Vec2::ZERO, vec2(1.0, 900.0), vec2(900.0, 1.0)] {
        session.size = size;
        session.find("");
    }
    assert_eq!(session.viewer.title(), "bad (fault) - Slope7");
}

#[test]
fn a_key_changed_in_the_window_works_and_is_saved() {
    let mut session = Session::new();
    session.click("⌨");
    session.click("⏴");
    session.key(Key::C, true);
    session.key(Key::C, false);
    assert!(
        std::fs::read_to_string(session.folder.path().join("keys.toml"))
            .unwrap()
            .contains("pad1-left = \"C\"")
    );
    session.key(Key::C, true);
    session.wait();
    // Left is bit 2, so red is 4 of 31.
    assert_eq!(session.player().picture()[..3], [4 << 3 | 4 >> 2, 0, 0]);
}

#[test]
fn the_gallery_opens_a_built_in_rom() {
    let mut session = Session::new();
    session.click("Gallery");
    let name = slope7_roms::ALL[1].name;
    session.click(name);
    assert_eq!(session.player().source().name(), name);
    session.key(Key::PageUp, true);
    assert_eq!(session.player().source().name(), slope7_roms::ALL[0].name);
}

//! A window that is laid out but never drawn, and a user's hands.

use std::rc::Rc;
use std::time::Duration;

use egui::{Event, Key, Modifiers, PointerButton, Pos2, RawInput, Rect, Shape, TextureId, Vec2, vec2};
use slope7_machine::rom::write_elf;

use super::platform::TestPlatform;
use crate::player::Player;
use crate::{Launch, LoadEvent, Viewer};

/// Shows `PAD` as the backdrop's colour, for ever.
pub const SHOW_PAD: &[u32] = &[0x1000_00B7, 0x0080_A103, 0x1020_A423, 0xFF9F_F06F];
/// Adds `PAD` to x3 for ever, so that any other button in any frame leaves its mark.
pub const SUM_PAD: &[u32] = &[0x1000_00B7, 0x0080_A103, 0x0021_81B3, 0xFF9F_F06F];

pub fn elf(code: &[u32]) -> Vec<u8> {
    let bytes: Vec<u8> = code.iter().flat_map(|word| word.to_le_bytes()).collect();
    write_elf(0x2000_0000, &[(0x2000_0000, &bytes)])
}

pub struct Window {
    pub viewer: Viewer,
    pub platform: Rc<TestPlatform>,
    pub size: Vec2,
}

impl Window {
    pub fn playing(code: &[u32]) -> Self {
        Self::open(code, TestPlatform::default(), Launch::default())
    }

    /// Opens on `pad.elf`, which holds `code`.
    pub fn open(code: &[u32], platform: TestPlatform, launch: Launch) -> Self {
        platform.write("pad.elf", elf(code));
        let LoadEvent::Rom(rom) = platform.open("pad.elf") else { unreachable!() };
        let (platform, size) = (Rc::new(platform), vec2(1280.0, 720.0));
        let viewer = Viewer::new(Default::default(), platform.clone(), Launch { rom: Some(rom), ..launch });
        Self { viewer, platform, size }
    }

    /// Lays out the window, and returns each text in it with its middle.
    pub fn draw(&mut self, mut input: RawInput) -> Vec<(String, Pos2)> {
        input.screen_rect = Some(Rect::from_min_size(Pos2::ZERO, self.size));
        self.viewer.claim_keys(&mut input.events);
        let output =
            self.viewer.context().clone().run_ui(input, |ui| self.viewer.show(ui, TextureId::User(0)));
        let texts = output.shapes.into_iter().filter_map(|clipped| match clipped.shape {
            Shape::Text(text) => Some((text.galley.text().into(), text.visual_bounding_rect().center())),
            _ => None,
        });
        texts.collect()
    }

    pub fn send(&mut self, event: Event) {
        self.draw(RawInput { events: vec![event], ..Default::default() });
    }

    pub fn find(&mut self, part: &str) -> Option<Pos2> {
        // A new panel is measured before it is shown.
        (0..3).for_each(|_| drop(self.draw(RawInput::default())));
        self.draw(RawInput::default())
            .into_iter()
            .rfind(|(text, _)| text.contains(part))
            .map(|(_, middle)| middle)
    }

    pub fn click(&mut self, part: &str) {
        let pos = self.find(part).expect(part);
        self.send(Event::PointerMoved(pos));
        for pressed in [true, false] {
            self.send(Event::PointerButton {
                pos,
                button: PointerButton::Primary,
                pressed,
                modifiers: Modifiers::NONE,
            });
        }
    }

    pub fn key_with(&mut self, modifiers: Modifiers, key: Key, pressed: bool) {
        self.send(Event::Key { key, physical_key: None, pressed, repeat: false, modifiers });
    }

    pub fn key(&mut self, key: Key, pressed: bool) {
        self.key_with(Modifiers::NONE, key, pressed);
    }

    pub fn tap_with(&mut self, modifiers: Modifiers, key: Key) {
        [true, false].into_iter().for_each(|pressed| self.key_with(modifiers, key, pressed));
    }

    pub fn tap(&mut self, key: Key) {
        self.tap_with(Modifiers::NONE, key);
    }

    pub fn hold(&mut self, key: Key, frames: usize) {
        self.key(key, true);
        self.wait(frames);
        self.key(key, false);
    }

    pub fn type_text(&mut self, text: &str) {
        for letter in text.chars().map(String::from) {
            self.tap(Key::from_name(&letter).expect("a key"));
            self.send(Event::Text(letter));
        }
    }

    pub fn drop_file(&mut self, name: &str) {
        let file = egui::DroppedFile { path: Some(name.into()), ..Default::default() };
        self.draw(RawInput { dropped_files: vec![file], ..Default::default() });
        self.viewer.poll_loads();
    }

    /// Takes in what has been loaded, and lets all background work finish.
    pub fn settle(&mut self) {
        self.viewer.poll_loads();
        for mut job in self.platform.jobs.take() {
            while job().is_continue() {}
        }
        self.viewer.poll_loads();
    }

    /// Lets the time of some frames pass, and returns how many were run.
    pub fn wait(&mut self, frames: usize) -> u64 {
        let before = self.player().frames();
        for _ in 0..frames {
            self.platform.now.update(|now| now + Duration::from_micros(16_640));
            self.viewer.tick();
        }
        self.player().frames().saturating_sub(before)
    }

    pub fn player(&self) -> &Player {
        self.viewer.player.as_ref().unwrap()
    }

    pub fn moment(&self) -> (u64, [u32; 32]) {
        (self.player().session().cycle(), self.player().session().machine().cpu().registers())
    }
}

//! Keys with their positions, which `eframe` does not report in a browser.

use std::cell::RefCell;

use egui::{Event, Key, Modifiers};
use slope7_viewer::Viewer;
use web_sys::KeyboardEvent;

/// The key events since the last frame that the viewer has left for the panels.
#[derive(Default)]
pub struct Keys(RefCell<Vec<Event>>);

impl Keys {
    /// Returns whether the viewer has used the key. It acts at once, so that the very next frame sees it.
    pub fn take(&self, event: &KeyboardEvent, viewer: &mut Viewer) -> bool {
        let code = event.code();
        let position = Key::from_name(code.strip_prefix("Key").unwrap_or(&code));
        // A letter that is not Latin goes by its position, as on the desktop.
        let Some(key) = Key::from_name(&event.key()).or(position).filter(|_| !event.is_composing()) else {
            return false;
        };
        let (alt, ctrl, shift, meta) =
            (event.alt_key(), event.ctrl_key(), event.shift_key(), event.meta_key());
        let modifiers = Modifiers { alt, ctrl, shift, mac_cmd: meta, command: ctrl || meta };
        let pressed = event.type_() == "keydown";
        let mut events = vec![Event::Key { key, physical_key: position, pressed, repeat: false, modifiers }];
        viewer.claim_keys(&mut events);
        viewer.context().request_repaint();
        let is_used = events.is_empty();
        self.0.borrow_mut().append(&mut events);
        is_used
    }

    /// Puts those events in place of `eframe`'s, which keeps their order among typed text.
    pub fn complete(&self, events: &mut Vec<Event>) {
        for own in self.0.take() {
            let Event::Key { key: own_key, pressed: is_pressed, .. } = own else { continue };
            let is_same = |event: &&mut Event| {
                matches!(event, Event::Key { key, physical_key: None, pressed, .. }
                    if *key == own_key && *pressed == is_pressed)
            };
            match events.iter_mut().find(is_same) {
                Some(event) => *event = own,
                None => events.push(own),
            }
        }
    }
}

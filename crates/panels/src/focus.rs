//! Which panel the keys go to.

use egui::style::ScrollAnimation;
use egui::{Event, Key, StrokeKind, Ui, vec2};

use crate::widgets::ROW_HEIGHT;
use crate::{Tab, theme};

/// The panel in use is the one that was last clicked. While that is the picture, or none has been, the
/// keys are the game's and the viewer's.
#[derive(Default)]
pub struct Focus {
    in_use: Option<Tab>,
    was_playing: bool,
}

impl Focus {
    pub fn panel(&self) -> Option<Tab> {
        self.in_use
    }

    pub fn give_to(&mut self, tab: Tab) {
        self.in_use = (tab != Tab::Picture).then_some(tab);
    }

    /// A run that starts takes the keys back, so that the game can be played at once.
    pub fn follow_run(&mut self, is_playing: bool) {
        if !std::mem::replace(&mut self.was_playing, is_playing) && is_playing {
            self.in_use = None;
        }
    }

    /// Call this just before the panel `tab` fills `ui`.
    pub fn enter_panel(&mut self, ui: &Ui, tab: Tab) {
        let is_hovered = ui.rect_contains_pointer(ui.clip_rect());
        if is_hovered && ui.input(|input| input.pointer.any_pressed()) {
            self.give_to(tab);
        }
        let is_in_use = self.in_use == Some(tab);
        if is_in_use {
            let outline = (1.0, theme::ACCENT.gamma_multiply(0.35));
            ui.painter().rect_stroke(ui.clip_rect(), 0.0, outline, StrokeKind::Inside);
        }
        // Like the wheel, the keys that only ever scroll also work on the panel under the pointer.
        if (is_in_use || is_hovered && self.in_use.is_none()) && !ui.text_edit_focused() {
            scroll_by_keys(ui, is_in_use);
        }
    }
}

/// Leaves the distance for the panel's first scroll area to take.
fn scroll_by_keys(ui: &Ui, with_arrows: bool) {
    /// Further than any list is long.
    const ALL: f32 = 1e9;
    let page = (ui.available_height() - 4.0 * ROW_HEIGHT).max(ROW_HEIGHT);
    let distance = |event: &Event| match event {
        Event::Key { key, pressed: true, .. } => match key {
            Key::PageUp => page,
            Key::PageDown => -page,
            Key::Home => ALL,
            Key::End => -ALL,
            Key::ArrowUp if with_arrows => ROW_HEIGHT,
            Key::ArrowDown if with_arrows => -ROW_HEIGHT,
            _ => 0.0,
        },
        _ => 0.0,
    };
    let distance: f32 = ui.input(|input| input.events.iter().map(distance).sum());
    if distance != 0.0 {
        ui.scroll_with_delta_animation(vec2(0.0, distance), ScrollAnimation::none());
    }
}

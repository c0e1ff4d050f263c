use egui::{Align, Button, Layout, Panel, Ui};

use super::theme;
use crate::input::{Action, Command};
use crate::viewer::Viewer;

pub const HEIGHT: f32 = 38.0;

/// In a narrower window, the buttons have only their icons.
const LABELLED_WIDTH: f32 = 790.0;

pub fn show(ui: &mut Ui, viewer: &mut Viewer) {
    let roomy = ui.available_width() >= LABELLED_WIDTH;
    Panel::top("toolbar").exact_size(HEIGHT).resizable(false).frame(theme::panel()).show(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        let (gallery, paused, fast, keys) =
            (viewer.gallery.open, viewer.paused, viewer.is_fast(), viewer.keys_open);
        let mut button = |ui: &mut Ui, command, icon: &str, on: bool| {
            let action = Action::Command(command);
            let text = if roomy { format!("{icon}  {}", action.label()) } else { icon.into() };
            let key = viewer.keyboard.bindings.key(action).map_or("", theme::key_name);
            if ui
                .add(Button::selectable(on, text))
                .on_hover_text(format!("{} ({key})", action.label()))
                .clicked()
            {
                viewer.obey(command);
            }
        };
        ui.horizontal_centered(|ui| {
            button(ui, Command::Gallery, "☰", gallery);
            button(ui, Command::Open, "🗁", false);
            ui.separator();
            button(ui, Command::Pause, "⏸", paused);
            button(ui, Command::Step, "⏭", false);
            button(ui, Command::FastForward, "⏩", fast);
            button(ui, Command::Reset, "⟲", false);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                button(ui, Command::Keys, "⌨", keys);
                button(ui, Command::FullScreen, "⛶", false);
                button(ui, Command::Screenshot, "📷", false);
            });
        });
    });
}

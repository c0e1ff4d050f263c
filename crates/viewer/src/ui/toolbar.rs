//! The bar of buttons above the picture.

use egui::{Align, Button, Layout, Panel, RichText, Ui};

use super::theme;
use crate::input::{Action, Bindings, Command, Keyboard};
use crate::viewer::Viewer;

pub const HEIGHT: f32 = 38.0;
pub const SAVE_MENU: [Command; 5] =
    [Command::SaveState, Command::LoadState, Command::Record, Command::Undo, Command::Redo];

/// In narrower windows, the main buttons and the lesser ones have only their icons.
const LABELLED_WIDTHS: [f32; 2] = [815.0, 1100.0];

pub fn show(ui: &mut Ui, viewer: &mut Viewer) {
    let [main, lesser] = LABELLED_WIDTHS.map(|width| ui.available_width() >= width);
    let (keys, mut chosen) = (KeyNames(&viewer.keyboard, &viewer.bindings), Vec::new());
    let tool = |ui: &mut Ui, command, icon: &str, is_labelled: bool, on: bool| {
        let text =
            if is_labelled { format!("{icon}  {}", Action::Command(command).label()) } else { icon.into() };
        button(ui, keys, command, &text, on)
    };
    Panel::top("toolbar").exact_size(HEIGHT).resizable(false).frame(theme::panel()).show(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.horizontal_centered(|ui| {
            chosen.push(tool(ui, Command::Gallery, "☰", main, viewer.gallery.open));
            chosen.push(tool(ui, Command::Open, "🗁", main, false));
            chosen.push(menu(
                ui,
                keys,
                if main { "💾  Save" } else { "💾" },
                &SAVE_MENU,
                viewer.recording.is_some(),
            ));
            ui.separator();
            chosen.push(tool(ui, Command::Pause, "⏸", main, viewer.is_paused()));
            chosen.push(tool(ui, Command::Step, "⏭", main, false));
            chosen.push(tool(ui, Command::FastForward, "⏩", main, viewer.is_fast()));
            chosen.push(tool(ui, Command::Reset, "⟲", main, false));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                chosen.push(tool(ui, Command::Keys, "⌨", lesser, viewer.keys_open));
                chosen.push(tool(ui, Command::FullScreen, "⛶", lesser, false));
                chosen.push(tool(ui, Command::Screenshot, "📷", lesser, false));
                chosen.push(tool(ui, Command::Debugger, "🔍", main, false));
                if viewer.hd.is_on && lesser {
                    chosen.push(button(ui, keys, Command::Smooth, "Smooth", viewer.hd.is_smooth));
                }
                chosen.push(button(ui, keys, Command::Hd, "HD", viewer.hd.is_on));
            });
        });
    });
    chosen.into_iter().flatten().for_each(|command| viewer.execute(command));
}

/// What to call the key of each command.
#[derive(Clone, Copy)]
pub struct KeyNames<'a>(pub &'a Keyboard, pub &'a Bindings);

impl KeyNames<'_> {
    pub fn get(self, command: Command) -> &'static str {
        match command {
            Command::Undo => "Ctrl+Z",
            Command::Redo => "Ctrl+Shift+Z",
            _ => self.0.label(self.1, Action::Command(command)).map_or("", theme::key_name),
        }
    }
}

/// Returns the command if its button is clicked.
pub fn button(ui: &mut Ui, keys: KeyNames, command: Command, text: &str, on: bool) -> Option<Command> {
    let hint = format!("{} ({})", Action::Command(command).label(), keys.get(command));
    ui.add(Button::selectable(on, text)).on_hover_text(hint).clicked().then_some(command)
}

/// Returns the command that is chosen from it. Its title is red while the pads are recorded.
pub fn menu(
    ui: &mut Ui,
    keys: KeyNames,
    title: &str,
    commands: &[Command],
    is_recording: bool,
) -> Option<Command> {
    let title = RichText::new(title).color(if is_recording { theme::BAD } else { theme::TEXT });
    let item = |ui: &mut Ui, command: Command| {
        let is_stop = is_recording && command == Command::Record;
        let label = if is_stop { "Stop recording" } else { Action::Command(command).label() };
        ui.add(Button::new(label).shortcut_text(keys.get(command))).clicked().then_some(command)
    };
    let menu = egui::containers::menu::MenuButton::from_button(Button::selectable(false, title));
    menu.ui(ui, |ui| commands.iter().filter_map(|&command| item(ui, command)).last()).1?.inner
}

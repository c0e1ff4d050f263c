//! The debugger, with the viewer's own commands in its toolbar.

use std::cell::Cell;

use egui::Ui;

use super::toolbar::{self, KeyNames, SAVE_MENU};
use crate::input::Command;
use crate::viewer::Viewer;

pub fn show(ui: &mut Ui, viewer: &mut Viewer) {
    let Some(player) = &mut viewer.player else { return };
    let (keys, is_recording) = (KeyNames(&viewer.keyboard, &viewer.bindings), viewer.recording.is_some());
    let (chosen, hd) = (Cell::new(None), viewer.hd);
    let (has_links, mut wants_link) = (viewer.links.is_some(), false);
    let choose = |command: Option<Command>| chosen.set(command.or(chosen.get()));
    let button = |ui: &mut Ui, command, text| choose(toolbar::button(ui, keys, command, text, false));
    let start = |ui: &mut Ui| {
        let commands = [&[Command::Open, Command::Gallery, Command::Screenshot], &SAVE_MENU[..]].concat();
        choose(toolbar::menu(ui, keys, "File", &commands, is_recording));
        button(ui, Command::Reset, "Reset");
    };
    let end = |ui: &mut Ui| {
        choose(toolbar::button(ui, keys, Command::Hd, "HD", hd.is_on));
        if hd.is_on {
            choose(toolbar::button(ui, keys, Command::Smooth, "Smooth", hd.is_smooth));
        }
        if has_links {
            wants_link = ui.button("Link").on_hover_text("Copy a link to this frame and panel").clicked();
        }
        button(ui, Command::Keys, "Keys");
        button(ui, Command::Debugger, "Close");
    };
    viewer.debugger.show(ui, &mut player.transport, start, end);
    viewer.report_session();
    if wants_link {
        viewer.copy_link();
    }
    if let Some(command) = chosen.get() {
        viewer.execute(command);
    }
}

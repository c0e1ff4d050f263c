//! The table of keys, where they are also changed.

use egui::{Button, Grid, Id, Modal, ScrollArea, Ui, vec2};

use super::theme;
use crate::input::{Action, Keyboard};
use crate::viewer::Viewer;

const WIDTH: f32 = 540.0;

pub fn show(ui: &mut Ui, viewer: &mut Viewer) {
    if !viewer.keys_open {
        viewer.keyboard.rebinding = None;
        return;
    }
    let room = ui.content_rect().size() - vec2(48.0, 140.0);
    let frame = egui::Frame::popup(ui.style()).inner_margin(16);
    let modal = Modal::new(Id::new("keys")).frame(frame).show(ui.ctx(), |ui| {
        ui.set_width(room.x.clamp(0.0, WIDTH));
        ui.heading("Keys");
        ui.weak("Click a key to change it. The first two gamepads are pads 1 and 2.");
        ui.add_space(6.0);
        let table = ScrollArea::both().max_width(room.x.max(0.0)).max_height(room.y.max(0.0));
        table.min_scrolled_height(room.y.max(0.0)).show(ui, |ui| {
            ui.horizontal_top(|ui| {
                ui.vertical(|ui| {
                    pads(ui, &mut viewer.keyboard);
                    debugger(ui);
                });
                ui.add_space(24.0);
                commands(ui, &mut viewer.keyboard);
            });
        });
        ui.add_space(10.0);
        ui.horizontal(|ui| {
            viewer.keys_open = !ui.button("Close").clicked();
            if ui.button("Restore the defaults").clicked() {
                viewer.keyboard.bindings.restore_defaults();
                viewer.save_keys();
            }
        });
    });
    viewer.keys_open &= !modal.should_close();
}

fn pads(ui: &mut Ui, keyboard: &mut Keyboard) {
    Grid::new("pads").show(ui, |ui| {
        ["", "Pad 1", "Pad 2"].into_iter().for_each(|heading| _ = ui.weak(heading));
        ui.end_row();
        for (action, label, _) in Action::all() {
            if let Action::Button(0, button) = action {
                ui.label(label);
                (0..2).for_each(|pad| key_button(ui, keyboard, Action::Button(pad, button)));
                ui.end_row();
            }
        }
    });
}

fn debugger(ui: &mut Ui) {
    ui.add_space(8.0);
    ui.weak("In the debugger");
    Grid::new("debugger").min_row_height(14.0).show(ui, |ui| {
        for &(keys, meaning) in slope7_panels::SHORTCUTS {
            ui.small(keys);
            ui.small(meaning);
            ui.end_row();
        }
    });
}

fn commands(ui: &mut Ui, keyboard: &mut Keyboard) {
    Grid::new("commands").show(ui, |ui| {
        ["", "Viewer"].into_iter().for_each(|heading| _ = ui.weak(heading));
        ui.end_row();
        for (action, label, _) in Action::all().filter(|(action, ..)| matches!(action, Action::Command(_))) {
            ui.label(label);
            key_button(ui, keyboard, action);
            ui.end_row();
        }
    });
}

fn key_button(ui: &mut Ui, keyboard: &mut Keyboard, action: Action) {
    let waiting = keyboard.rebinding == Some(action);
    let text =
        if waiting { "press a key" } else { keyboard.bindings.key(action).map_or("", theme::key_name) };
    if ui.add_sized([96.0, 22.0], Button::new(text).selected(waiting || keyboard.is_down(action))).clicked() {
        keyboard.rebinding = (!waiting).then_some(action);
    }
}

//! The table of keys, where they are also changed.

use egui::{Button, Grid, Id, Modal, ScrollArea, Ui, vec2};
use slope7_regs::Buttons;

use super::theme;
use crate::input::{Action, Bindings};
use crate::viewer::Viewer;

const WIDTH: f32 = 580.0;
const BUTTON_SIZE: [f32; 2] = [96.0, 22.0];
const SHORTCUTS: &[(&str, &str)] = &[
    ("Ctrl+Z", "Undo a reset or a load"),
    ("Ctrl+Shift+Z", "Redo it"),
    ("Ctrl+R, O, Q", "Reset, open, quit"),
];

pub fn show(ui: &mut Ui, viewer: &mut Viewer) {
    if !viewer.keys_open {
        (viewer.keyboard.rebinding, viewer.gamepads.rebinding) = (None, None);
        return;
    }
    let gamepads = (0..2).filter_map(|pad| viewer.gamepads.of_pad(pad)).count();
    let width = WIDTH + gamepads as f32 * (BUTTON_SIZE[0] + 8.0);
    let room = ui.content_rect().size() - vec2(48.0, 140.0);
    let frame = egui::Frame::popup(ui.style()).inner_margin(16);
    let modal = Modal::new(Id::new("keys")).frame(frame).show(ui.ctx(), |ui| {
        ui.set_width(room.x.clamp(0.0, width));
        ui.heading("Keys");
        ui.weak(
            "Click a key or a control to change it. Keys go by position. Press a gamepad to make it a pad.",
        );
        ui.add_space(6.0);
        let table = ScrollArea::both().max_width(room.x.max(0.0)).max_height(room.y.max(0.0));
        table.min_scrolled_height(room.y.max(0.0)).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.horizontal_top(|ui| {
                ui.vertical(|ui| {
                    pads(ui, viewer);
                    fixed_keys(ui, "In the debugger", slope7_panels::SHORTCUTS);
                });
                ui.add_space(24.0);
                ui.vertical(|ui| {
                    commands(ui, viewer);
                    fixed_keys(ui, "Everywhere", SHORTCUTS);
                });
            });
        });
        ui.add_space(10.0);
        ui.horizontal(|ui| {
            viewer.keys_open = !ui.button("Close").clicked();
            if ui.button("Restore the defaults").clicked() {
                viewer.change_bindings(|bindings| *bindings = Bindings::default());
            }
        });
    });
    viewer.keys_open &= !modal.should_close();
}

fn pads(ui: &mut Ui, viewer: &mut Viewer) {
    Grid::new("pads").show(ui, |ui| {
        ["", "Pad 1", "Pad 2"].into_iter().for_each(|heading| _ = ui.weak(heading));
        for (pad, gamepad) in (0..2).filter_map(|pad| Some((pad, viewer.gamepads.of_pad(pad)?))) {
            ui.weak(format!("Gamepad {}", pad + 1)).on_hover_text(&gamepad.name);
        }
        ui.end_row();
        for (button, label) in Action::buttons() {
            ui.label(label);
            (0..2).for_each(|pad| key_button(ui, viewer, Action::Button(pad, button)));
            (0..2).for_each(|pad| control_button(ui, viewer, pad, button));
            ui.end_row();
        }
    });
}

fn fixed_keys(ui: &mut Ui, heading: &str, keys: &[(&str, &str)]) {
    ui.add_space(4.0);
    ui.weak(heading);
    Grid::new(heading).min_row_height(14.0).spacing([8.0, 1.0]).show(ui, |ui| {
        for &(keys, meaning) in keys {
            ui.small(keys);
            ui.small(meaning);
            ui.end_row();
        }
    });
}

fn commands(ui: &mut Ui, viewer: &mut Viewer) {
    Grid::new("commands").show(ui, |ui| {
        ["", "Viewer"].into_iter().for_each(|heading| _ = ui.weak(heading));
        ui.end_row();
        for (action, label, _) in Action::all().filter(|(action, ..)| matches!(action, Action::Command(_))) {
            ui.label(label);
            key_button(ui, viewer, action);
            ui.end_row();
        }
    });
}

fn key_button(ui: &mut Ui, Viewer { keyboard, bindings, .. }: &mut Viewer, action: Action) {
    let waiting = keyboard.rebinding == Some(action);
    let text =
        if waiting { "press a key" } else { keyboard.label(bindings, action).map_or("", theme::key_name) };
    if ui.add_sized(BUTTON_SIZE, Button::new(text).selected(waiting || keyboard.is_down(action))).clicked() {
        keyboard.rebinding = (!waiting).then_some(action);
    }
}

/// The control that presses `button` on the gamepad of `pad`, if that pad has one.
fn control_button(ui: &mut Ui, Viewer { gamepads, bindings, .. }: &mut Viewer, pad: usize, button: Buttons) {
    let Some(gamepad) = gamepads.of_pad(pad) else { return };
    let mut controls =
        bindings.layout(gamepad).iter().filter(|(_, pressed)| **pressed == button).map(|(it, _)| it);
    let is_down = controls.clone().any(|control| gamepad.held.contains(control));
    let waiting = gamepads.rebinding == Some((pad, button));
    let text =
        if waiting { "press it".into() } else { controls.next().map_or(String::new(), |it| it.to_string()) };
    if ui.add_sized(BUTTON_SIZE, Button::new(text).selected(waiting || is_down)).clicked() {
        gamepads.rebinding = (!waiting).then_some((pad, button));
    }
}

//! The bar under the picture: what is running, and its keys or the reason that it stopped.

use egui::{Label, Panel, RichText, Sides, Ui};
use slope7_debug::Ending;

use super::theme;
use crate::input::{Action, Command};
use crate::player::Player;
use crate::viewer::Viewer;

pub const HEIGHT: f32 = 58.0;

pub fn show(ui: &mut Ui, viewer: &Viewer) {
    Panel::bottom("status").min_size(HEIGHT).resizable(false).frame(theme::panel()).show(ui, |ui| {
        Sides::new().shrink_left().truncate().show(ui, |ui| subject(ui, viewer), |ui| state(ui, viewer));
        match viewer.player.as_ref().and_then(|player| ending(player.ending()?)) {
            Some(reason) => _ = ui.add(Label::new(reason).wrap().selectable(true)),
            None => _ = ui.horizontal(|ui| keys(ui, viewer)),
        }
    });
}

/// Why the ROM stopped, in a colour that says whether that is good.
pub fn ending(ending: &Ending) -> Option<RichText> {
    let (text, colour) = match ending {
        Ending::Frames => return None,
        Ending::Exit(code) => {
            (format!("Exited with code {code}."), if *code == 0 { theme::GOOD } else { theme::BAD })
        }
        Ending::Fault(description) => (description.clone(), theme::BAD),
    };
    Some(RichText::new(text).color(colour))
}

fn subject(ui: &mut Ui, viewer: &Viewer) {
    if let Some(activity) = viewer.activity() {
        ui.spinner();
        ui.label(activity);
    } else if let Some(Player { info, .. }) = &viewer.player {
        ui.colored_label(theme::ACCENT, &info.name);
        ui.label(match info.built_in {
            Some(built_in) => built_in.controls.into(),
            None if viewer.watcher.is_some() => format!("Watching {}", info.location),
            None => info.location.clone(),
        });
    } else if viewer.watcher.is_some() {
        ui.label("Waiting for the next save");
    }
}

fn state(ui: &mut Ui, viewer: &Viewer) {
    let Some(player) = &viewer.player else { return };
    let share_met = player.session().share_of_frames_met();
    match viewer.pacer.as_ref().and_then(|pacer| pacer.rate()) {
        Some(rate) if share_met < 1.0 => {
            let hint = "The program misses vblanks. The debugger marks them on its timeline.";
            ui.colored_label(
                theme::BAD,
                format!("program {:.1} of {rate:.1} fps", share_met * f64::from(rate)),
            )
            .on_hover_text(hint);
        }
        Some(rate) => _ = ui.weak(format!("{rate:.1} fps")),
        None if viewer.is_paused() => _ = ui.colored_label(theme::ACCENT, "paused"),
        None => {}
    }
    ui.weak(format!("frame {}", player.frames()));
    if viewer.recording.is_some() {
        ui.colored_label(theme::BAD, "⏺ recording");
    }
    if let count @ 1.. = player.session().warnings().len() {
        let hint = "The debugger's Warnings panel has the details";
        ui.colored_label(theme::BAD, format!("⚠ {count}")).on_hover_text(hint);
    }
}

/// Pad 1's keys, each after the button that it presses, and the most used commands.
fn keys(ui: &mut Ui, viewer: &Viewer) {
    ui.spacing_mut().item_spacing.x = 3.0;
    let pad =
        Action::all().map(|(action, ..)| action).filter(|action| matches!(action, Action::Button(0, _)));
    let commands = [Command::Pause, Command::Keys].map(Action::Command);
    for (index, action) in pad.chain(commands).enumerate() {
        let Some(key) = viewer.keyboard.label(&viewer.bindings, action) else { continue };
        match index {
            0 => _ = ui.label(RichText::new("Pad").small().weak()),
            1..=3 => {}
            _ => {
                ui.add_space(9.0);
                ui.label(RichText::new(action.label()).small().weak());
            }
        }
        theme::key_cap(ui, key, viewer.keyboard.is_down(action));
    }
}

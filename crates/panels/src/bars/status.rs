//! Where the machine is in time, why it stopped, and the frame's budget.

use egui::{Button, DragValue, Label, Panel, RichText, Sides, Ui};
use slope7_debug::{Edit, Halt};
use slope7_machine::Stop;
use slope7_regs::timing::{Beam, FRAME_LINES, LINE_DOTS};

use super::timeline::timeline;
use crate::desk::Desk;
use crate::theme;

pub fn status(ui: &mut Ui, desk: &mut Desk) {
    Panel::bottom("time").resizable(false).frame(super::frame()).show(ui, |ui| {
        ui.horizontal(|ui| {
            position(ui, desk);
            let back = ui.add_enabled(desk.transport.can_jump_back(), Button::new("Back"));
            if back.on_hover_text("Back to before the last jump in time (B)").clicked() {
                desk.transport.jump_back();
            }
            timeline(ui, desk);
        });
        let record = desk.session_mut().record();
        let budget = RichText::new(format!("Frame {}: {}", record.frame, record.budget())).small().weak();
        let (text, color) = state(desk);
        let state = |ui: &mut Ui| {
            if desk.transport.halt() == Some(&Halt::Ebreak) && ui.small_button("Skip the ebreak").clicked() {
                desk.edit(Edit::Pc(desk.machine().cpu().pc().wrapping_add(4)));
                desk.transport.set_paused(true);
            }
            ui.add(Label::new(RichText::new(text).color(color)).truncate())
        };
        Sides::new().shrink_left().height(15.0).show(ui, state, |ui| ui.label(budget));
    });
}

fn state(desk: &Desk) -> (String, egui::Color32) {
    let stop = desk.machine().stop().map(Halt::Stopped);
    let (text, color) = match (&desk.shared.complaint, stop.as_ref().or(desk.transport.halt())) {
        (Some(complaint), _) => (slope7_files::printable(complaint).into(), theme::BAD),
        (_, Some(halt @ Halt::Stopped(Stop::Exit(0)))) => (halt.describe(desk.machine()), theme::GOOD),
        (_, Some(halt @ Halt::Stopped(_))) => (halt.describe(desk.machine()), theme::BAD),
        (_, Some(halt)) if *halt != Halt::Stepped => (halt.describe(desk.machine()), theme::ACCENT),
        _ if desk.transport.is_paused() => ("paused".into(), theme::ACCENT),
        _ => ("running".into(), theme::GOOD),
    };
    (text, color)
}

/// The beam's position and the cycle, each of which can be dragged or typed to go there.
fn position(ui: &mut Ui, desk: &mut Desk) {
    let now = desk.session().cycle();
    let (mut beam, mut cycle) = (Beam::at(now), now);
    let mut field = |name: &str, width: f32, value: DragValue| {
        let label = ui.weak(name);
        let value = value.speed(0.25).update_while_editing(false);
        ui.add_sized([width, 18.0], value).labelled_by(label.id).on_hover_text("Drag or type to go there");
    };
    field("frame", 48.0, DragValue::new(&mut beam.frame).range(0..=u32::MAX));
    field("line", 34.0, DragValue::new(&mut beam.line).range(0..=FRAME_LINES - 1));
    field("dot", 34.0, DragValue::new(&mut beam.dot).range(0..=LINE_DOTS - 1));
    field("cycle", 84.0, DragValue::new(&mut cycle));
    if beam != Beam::at(now) {
        desk.transport.seek(beam.cycle());
    } else if cycle != now {
        desk.transport.seek(cycle);
    }
}

//! Where the machine is in time, why it stopped, and the frame's budget.

use egui::{Button, DragValue, Label, Panel, RichText, Sides, Ui};
use slope7_debug::{Edit, Halt};
use slope7_machine::Stop;
use slope7_regs::timing::{Beam, FRAME_LINES, LINE_DOTS};

use super::timeline::timeline;
use crate::context::PanelContext;
use crate::theme;

pub fn status(ui: &mut Ui, context: &mut PanelContext) {
    Panel::bottom("time").resizable(false).frame(super::frame()).show(ui, |ui| {
        ui.horizontal(|ui| {
            position(ui, context);
            let back = ui.add_enabled(context.transport.can_jump_back(), Button::new("Back"));
            if back.on_hover_text("Back to before the last jump in time (B)").clicked() {
                context.transport.jump_back();
            }
            timeline(ui, context);
        });
        let record = context.session_mut().record();
        let budget = RichText::new(format!("Frame {}: {}", record.frame, record.budget())).small().weak();
        let (text, color) = state(context);
        let state = |ui: &mut Ui| {
            if context.transport.halt() == Some(&Halt::Ebreak) && ui.small_button("Skip the ebreak").clicked()
            {
                context.edit(Edit::Pc(context.machine().cpu().pc().wrapping_add(4)));
                context.transport.set_paused(true);
            }
            ui.add(Label::new(RichText::new(text).color(color)).truncate())
        };
        Sides::new().shrink_left().height(15.0).show(ui, state, |ui| ui.label(budget));
    });
}

fn state(context: &PanelContext) -> (String, egui::Color32) {
    let stop = context.machine().stop().map(Halt::Stopped);
    let (text, color) = match (&context.shared.error, stop.as_ref().or(context.transport.halt())) {
        (Some(error), _) => (slope7_files::printable(error).into(), theme::BAD),
        (_, Some(halt @ Halt::Stopped(Stop::Exit(0)))) => (halt.describe(context.machine()), theme::GOOD),
        (_, Some(halt @ Halt::Stopped(_))) => (halt.describe(context.machine()), theme::BAD),
        (_, Some(halt)) if *halt != Halt::Stepped => (halt.describe(context.machine()), theme::ACCENT),
        _ if context.transport.is_paused() => ("paused".into(), theme::ACCENT),
        _ => ("running".into(), theme::GOOD),
    };
    (text, color)
}

/// The beam's position and the cycle, each of which can be dragged or typed to go there.
fn position(ui: &mut Ui, context: &mut PanelContext) {
    let now = context.session().cycle();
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
        context.transport.seek(beam.cycle());
    } else if cycle != now {
        context.transport.seek(cycle);
    }
}

//! Where the machine is in time, why it stopped, and the frame's budget.

use egui::{Button, DragValue, Panel, RichText, TextStyle, Ui, WidgetText};
use slope7_debug::{Edit, Halt, Session};
use slope7_machine::Stop;
use slope7_regs::timing::{Beam, CLOCK_HZ, FRAME_CYCLES, FRAME_LINES, LINE_DOTS};

use super::timeline::timeline;
use crate::context::PanelContext;
use crate::theme;

/// An error may quote any amount of what the user has pasted.
const MOST_CHARACTERS: usize = 1000;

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
        let budget = format!("Frame {}: {}", record.frame, record.budget());
        let (text, color) = state(context);
        // A message is never cut off. The budget gives way to it first, since another line would shrink the panels.
        ui.spacing_mut().interact_size.y = 15.0;
        ui.horizontal_wrapped(|ui| {
            if context.transport.halt() == Some(&Halt::Ebreak) && ui.small_button("Skip the ebreak").clicked()
            {
                context.edit(Edit::Pc(context.machine().cpu().pc().wrapping_add(4)));
                context.transport.set_paused(true);
            }
            ui.colored_label(color, format!("{text:.MOST_CHARACTERS$}")).on_hover_text(&budget);
            dropped_frames(ui, context.session());
            right_aligned(ui, RichText::new(budget).small().weak());
        });
    });
}

/// The program's own rate over the last second, once it has missed a vblank.
fn dropped_frames(ui: &mut Ui, session: &Session) {
    let (count @ 1.., share) = (session.lag_frames(), session.share_of_frames_met()) else { return };
    let rate = share * CLOCK_HZ as f64 / FRAME_CYCLES as f64;
    let color = if share < 1.0 { theme::WAITING } else { theme::QUIET };
    ui.colored_label(color, format!("program {rate:.1} fps, {count} dropped"))
        .on_hover_text("The vblanks that the program has missed are marked under the timeline");
}

/// Ends a wrapped row with `text`, if there is room for that.
fn right_aligned(ui: &mut Ui, text: RichText) {
    let galley = WidgetText::from(text).into_galley(ui, None, ui.max_rect().width(), TextStyle::Small);
    if galley.size().x > ui.available_size_before_wrap().x {
        return;
    }
    ui.add_space((ui.available_size_before_wrap().x - galley.size().x - 1.0).max(0.0));
    ui.label(galley);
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

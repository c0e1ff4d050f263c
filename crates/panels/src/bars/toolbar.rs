//! Running and stepping, by button and by key.

use egui::{Button, CornerRadius, Event, Key, Panel, RichText, Ui, vec2};
use slope7_debug::Direction::{Backward, Forward};
use slope7_debug::{Motion, Step};

use crate::context::PanelContext;
use crate::widgets::named;
use crate::{Tab, theme};

/// Each motion with its key, its name, and what it does going forward.
const MOTIONS: [(Motion, Key, &str, &str); 10] = [
    (Motion::Run, Key::Num0, "Run", "Run to the next breakpoint"),
    (Motion::Step(Step::Frame), Key::Num1, "Frame", "Step to the same dot of the next frame"),
    (Motion::Step(Step::Line), Key::Num2, "Line", "Step to the same dot of the next raster line"),
    (Motion::Step(Step::Dot), Key::Num3, "Dot", "Step one dot: four cycles"),
    (Motion::Step(Step::Cycle), Key::Num4, "Cycle", "Step one cycle"),
    (Motion::Step(Step::Instruction), Key::Num5, "Instruction", "Step one instruction"),
    (Motion::Step(Step::Over), Key::Num6, "Over", "Step one source line, over calls"),
    (Motion::Step(Step::Into), Key::Num7, "Into", "Step one source line, into calls"),
    (Motion::Step(Step::Out), Key::Num8, "Out", "Step out to the caller"),
    (Motion::Step(Step::Blit), Key::Num9, "Blit", "Step to the end of the blitter's next shape"),
];

/// A narrow toolbar wraps before a button, not between its halves.
const WIDEST_BUTTON: f32 = 115.0;

/// The debugger's own keys, and what they do.
pub const SHORTCUTS: &[(&str, &str)] = &[
    ("0", "Run or pause"),
    ("1 2 3 4", "Step a frame, line, dot, cycle"),
    ("5", "Step an instruction"),
    ("6 7 8", "Step a source line: over, into, out"),
    ("9", "Step a blit"),
    ("Shift with 0 to 9", "The same, backward"),
    ("B", "Back to before the last jump in time"),
    ("Ctrl+F", "Find in the source"),
    ("Escape", "Give the keys back to the game"),
];

pub fn toolbar(
    ui: &mut Ui,
    context: &mut PanelContext,
    start: impl FnOnce(&mut Ui),
    end: impl FnOnce(&mut Ui, &mut PanelContext),
) {
    handle_keys(ui, context);
    Panel::top("steps").resizable(false).frame(super::frame()).show(ui, |ui| {
        ui.spacing_mut().interact_size.y = 22.0;
        ui.horizontal_wrapped(|ui| {
            start(ui);
            ui.separator();
            MOTIONS.into_iter().for_each(|motion| buttons(ui, context, motion));
            ui.separator();
            end(ui, context);
        });
    });
}

fn handle_keys(ui: &Ui, context: &mut PanelContext) {
    if ui.text_edit_focused() {
        return;
    }
    let takes_letters = context.shared.keyboard_panel.is_some_and(Tab::takes_letters);
    for event in ui.input(|input| input.events.clone()) {
        let Event::Key { key, physical_key, pressed: true, repeat, modifiers } = event else { continue };
        // Shift changes what a digit's key means.
        let digit = MOTIONS.iter().find(|(_, digit, ..)| Some(*digit) == physical_key || *digit == key);
        match digit {
            Some((Motion::Run, ..)) if repeat => {}
            Some(&(motion, ..)) => begin(context, motion, modifiers.shift),
            None if key == Key::B && !takes_letters => context.transport.jump_back(),
            None => {}
        }
    }
}

fn begin(context: &mut PanelContext, motion: Motion, is_backward: bool) {
    context.shared.error = None;
    if motion == Motion::Run && !is_backward && !context.transport.is_paused() {
        context.transport.set_paused(true);
    } else {
        context.transport.start(motion, if is_backward { Backward } else { Forward });
    }
}

/// A button with two halves: backward and forward.
fn buttons(ui: &mut Ui, context: &mut PanelContext, (motion, key, name, meaning): (Motion, Key, &str, &str)) {
    if ui.available_size_before_wrap().x < WIDEST_BUTTON {
        ui.end_row();
    }
    let gap = std::mem::replace(&mut ui.spacing_mut().item_spacing.x, 1.0);
    let back = Button::new(RichText::new("⏴").color(theme::QUIET));
    let back = ui.add(back.corner_radius(CornerRadius { nw: 5, sw: 5, ne: 0, se: 0 }));
    ui.spacing_mut().item_spacing.x = gap;

    let is_run = motion == Motion::Run;
    let (label, meaning) =
        if is_run && !context.transport.is_paused() { ("Pause", "Pause") } else { (name, meaning) };
    let forward = Button::new(label)
        .right_text(RichText::new(key.name()).small().color(theme::QUIET))
        .selected(is_run)
        .min_size(vec2(if is_run { 62.0 } else { 0.0 }, 0.0));
    let forward = ui.add(forward.corner_radius(CornerRadius { nw: 0, sw: 0, ne: 5, se: 5 }));

    let key = key.name();
    if named(back, &format!("{name} backward"))
        .on_hover_text(format!("{name} backward (Shift+{key})"))
        .clicked()
    {
        begin(context, motion, true);
    }
    if named(forward, label).on_hover_text(format!("{meaning} ({key})")).clicked() {
        begin(context, motion, false);
    }
}

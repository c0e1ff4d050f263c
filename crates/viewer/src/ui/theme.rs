//! The style, and the small parts that several panels use.

use egui::{Color32, Context, FontId, Frame, Margin, RichText, Stroke, TextStyle, Theme, Ui, vec2};
pub use slope7_panels::theme::{ACCENT, BACKDROP, BAD, CHOSEN, GOOD, PANEL, QUIET, RAISED, TEXT};

pub fn apply_theme(context: &Context) {
    context.set_theme(Theme::Dark);
    context.global_style_mut(|style| {
        style.text_styles.insert(TextStyle::Body, FontId::proportional(13.5));
        style.text_styles.insert(TextStyle::Button, FontId::proportional(13.5));
        style.text_styles.insert(TextStyle::Small, FontId::proportional(12.0));
        style.spacing.button_padding = vec2(8.0, 4.0);
        style.interaction.selectable_labels = false;
        let visuals = &mut style.visuals;
        (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) = (PANEL, PANEL, BACKDROP);
        visuals.window_stroke = Stroke::new(1.0, RAISED);
        visuals.weak_text_color = Some(QUIET);
        visuals.selection.bg_fill = CHOSEN;
        visuals.selection.stroke.color = ACCENT;
        let widgets = &mut visuals.widgets;
        widgets.noninteractive.fg_stroke.color = TEXT;
        widgets.noninteractive.bg_stroke.color = RAISED;
        widgets.inactive.fg_stroke.color = TEXT;
        (widgets.inactive.bg_fill, widgets.inactive.weak_bg_fill) = (RAISED, RAISED);
        widgets.hovered.weak_bg_fill = Color32::from_rgb(0x38, 0x3D, 0x4F);
        for widget in [&mut widgets.inactive, &mut widgets.hovered, &mut widgets.active] {
            widget.corner_radius = 5.into();
        }
    });
}

/// The frame of a bar or a side panel.
pub fn panel() -> Frame {
    Frame::new().fill(PANEL).inner_margin(Margin::symmetric(10, 6))
}

/// What a key is called on screen.
pub fn key_name(key: egui::Key) -> &'static str {
    match key {
        egui::Key::ShiftLeft => "Left Shift",
        egui::Key::ShiftRight => "Right Shift",
        egui::Key::PageUp => "Page Up",
        egui::Key::PageDown => "Page Down",
        egui::Key::Period | egui::Key::Comma | egui::Key::Backspace => key.name(),
        _ => key.symbol_or_name(),
    }
}

/// Draws a key's cap, lit while it is `down`.
pub fn key_cap(ui: &mut Ui, key: egui::Key, down: bool) {
    let (fill, ink) = if down { (ACCENT, BACKDROP) } else { (RAISED, TEXT) };
    Frame::new().fill(fill).corner_radius(4).inner_margin(Margin::symmetric(5, 0)).show(ui, |ui| {
        ui.label(RichText::new(key_name(key)).small().color(ink));
    });
}

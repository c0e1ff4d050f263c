//! The window's colours, and the panels' compact style.

use egui::{Color32, FontId, Margin, Stroke, TextStyle, Ui, vec2};

/// Behind pictures and text fields.
pub const BACKDROP: Color32 = Color32::from_rgb(0x0C, 0x0D, 0x12);
/// Bars and panels.
pub const PANEL: Color32 = Color32::from_rgb(0x18, 0x1A, 0x22);
/// Buttons and rules.
pub const RAISED: Color32 = Color32::from_rgb(0x29, 0x2D, 0x3A);
/// Plain text.
pub const TEXT: Color32 = Color32::from_rgb(0xE4, 0xE6, 0xEE);
/// Text of less weight.
pub const QUIET: Color32 = Color32::from_rgb(0x9C, 0xA2, 0xB4);
/// What is current, chosen or new.
pub const ACCENT: Color32 = Color32::from_rgb(0xFF, 0xB8, 0x4D);
/// Success.
pub const GOOD: Color32 = Color32::from_rgb(0x7D, 0xDB, 0x9A);
/// Errors and breakpoints.
pub const BAD: Color32 = Color32::from_rgb(0xFF, 0x85, 0x7D);
/// Behind what is current or chosen.
pub const CHOSEN: Color32 = Color32::from_rgb(0x4A, 0x3A, 0x1E);

/// What is switched off, or has not happened yet.
pub const FAINT: Color32 = Color32::from_rgb(0x6C, 0x72, 0x86);
pub(crate) const LINK: Color32 = Color32::from_rgb(0x7C, 0xC4, 0xFF);

// Each unit has one colour in every panel.
pub const CPU: Color32 = Color32::from_rgb(0x5C, 0xB0, 0xFF);
pub(crate) const DMA: Color32 = Color32::from_rgb(0xF2, 0xE0, 0x5C);
pub const HDMA: Color32 = Color32::from_rgb(0x5C, 0xE0, 0xA0);
pub const BLITTER: Color32 = Color32::from_rgb(0xF0, 0x7C, 0xE0);
pub(crate) const WAITING: Color32 = Color32::from_rgb(0xFF, 0x8C, 0x42);

pub(crate) const MONOSPACE: FontId = FontId::monospace(12.0);
pub(crate) const SMALL: FontId = FontId::proportional(11.0);

/// Makes room for more in `ui` than the viewer's own style would.
pub fn compact(ui: &mut Ui) {
    let style = ui.style_mut();
    style.text_styles.insert(TextStyle::Body, FontId::proportional(12.5));
    style.text_styles.insert(TextStyle::Button, FontId::proportional(12.5));
    style.text_styles.insert(TextStyle::Small, SMALL);
    style.text_styles.insert(TextStyle::Monospace, MONOSPACE);
    style.drag_value_text_style = TextStyle::Monospace;
    style.spacing.button_padding = vec2(5.0, 1.0);
    style.spacing.item_spacing = vec2(5.0, 3.0);
    style.spacing.interact_size = vec2(24.0, 18.0);
    style.spacing.combo_width = 40.0;
    style.visuals.hyperlink_color = LINK;
    let widgets = &mut style.visuals.widgets;
    for widget in [&mut widgets.inactive, &mut widgets.hovered, &mut widgets.active] {
        widget.corner_radius = 3.into();
    }
}

pub(crate) fn dock(ui: &Ui) -> egui_dock::Style {
    let mut style = egui_dock::Style::from_egui(ui.style());
    style.main_surface_border_stroke = Stroke::NONE;
    (style.separator.width, style.separator.extra) = (2.0, 60.0);
    (style.separator.color_idle, style.separator.color_hovered) = (BACKDROP, ACCENT);
    (style.tab_bar.bg_fill, style.tab_bar.hline_color, style.tab_bar.height) = (BACKDROP, BACKDROP, 22.0);
    style.tab_bar.corner_radius = 0.into();
    style.overlay.selection_color = ACCENT.gamma_multiply(0.3);
    let tab = &mut style.tab;
    (tab.tab_body.inner_margin, tab.tab_body.stroke) = (Margin::same(4), Stroke::NONE);
    (tab.tab_body.bg_fill, tab.tab_body.corner_radius) = (PANEL, 0.into());
    for (look, fill, ink) in [
        (&mut tab.active, PANEL, ACCENT),
        (&mut tab.focused, PANEL, ACCENT),
        (&mut tab.inactive, BACKDROP, QUIET),
        (&mut tab.hovered, RAISED, TEXT),
    ] {
        (look.bg_fill, look.outline_color, look.text_color) = (fill, fill, ink);
    }
    style
}

/// A colour of the machine's.
pub(crate) fn color_of(color: u16) -> Color32 {
    let [red, green, blue, _] = slope7_machine::ppu::rgba(color);
    Color32::from_rgb(red, green, blue)
}

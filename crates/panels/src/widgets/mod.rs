//! The parts that the panels and the lab are made of.

mod cache;
mod canvas;
mod list;
mod plane;
mod plot;
mod value;

use egui::{
    Color32, Painter, Rect, Response, RichText, Sense, Stroke, Ui, UiBuilder, WidgetInfo, WidgetType, vec2,
};
use slope7_regs::timing::{Beam, HEIGHT, WIDTH};

pub use cache::{Cached, Changes, Texture};
pub use canvas::{Canvas, View};
pub(crate) use list::{List, ROW_HEIGHT, Row};
pub use plane::{MATRIX_COLORS, paint_plane};
pub use plot::plot;
pub(crate) use value::{field_editor, hex_editor, value_editor};

use crate::theme;

/// Gives a widget the name that screen readers and tests know it by.
pub fn named(response: Response, name: &str) -> Response {
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, response.enabled(), name));
    response
}

/// A line of text to type in. `hint` shows while it is empty, and is also its name and its id.
pub fn text_field(ui: &mut Ui, text: &mut String, hint: &str, width: f32) -> Response {
    let field = egui::TextEdit::singleline(text).id(egui::Id::new(hint)).desired_width(width);
    let response = ui.add(field.hint_text(RichText::new(hint).color(theme::FAINT)));
    ui.accesskit_node_builder(response.id, |node| node.set_label(hint));
    response
}

/// A small cross that removes `what` from a list. Returns whether it was clicked.
pub fn remove_button(ui: &mut Ui, what: &str) -> bool {
    named(ui.add(egui::Button::new("🗙").frame(false)), &format!("Remove {what}")).clicked()
}

/// Says why a panel has nothing to show.
pub fn placeholder(ui: &mut Ui, text: impl Into<String>) {
    ui.centered_and_justified(|ui| ui.weak(text.into()));
}

/// A small square of a colour.
pub fn swatch(ui: &mut Ui, color: Color32) {
    let (rect, _) = ui.allocate_exact_size(vec2(11.0, 11.0), Sense::hover());
    ui.painter().rect(rect, 2.0, color, Stroke::new(1.0, theme::FAINT), egui::StrokeKind::Outside);
}

/// Names and values, as in a tooltip.
pub fn name_value_grid<'a>(ui: &mut Ui, rows: impl IntoIterator<Item = (&'a str, String)>) {
    theme::compact(ui);
    egui::Grid::new("names and values").min_row_height(14.0).spacing([12.0, 2.0]).show(ui, |ui| {
        for (name, value) in rows {
            ui.weak(name);
            ui.add(egui::Label::new(RichText::new(value).monospace()).extend());
            ui.end_row();
        }
    });
}

/// Cuts the rest of `ui` in two: side by side if it is wide, else one above the other.
pub fn halves(ui: &mut Ui, first_share: f32) -> [Ui; 2] {
    const GAP: f32 = 3.0;
    let room = ui.available_rect_before_wrap();
    let parts = if room.width() > room.height() {
        let (left, right) = room.split_left_right_at_fraction(first_share);
        [left.with_max_x(left.right() - GAP), right.with_min_x(right.left() + GAP)]
    } else {
        let (top, bottom) = room.split_top_bottom_at_fraction(first_share);
        [top.with_max_y(top.bottom() - GAP), bottom.with_min_y(bottom.top() + GAP)]
    };
    [0, 1].map(|index| {
        let rect = Rect::from_min_size(parts[index].min, parts[index].size().max(vec2(0.0, 0.0)));
        let mut part = ui.new_child(UiBuilder::new().id_salt(index).max_rect(rect));
        part.shrink_clip_rect(rect.expand(1.0));
        part
    })
}

/// Highlights the beam on a picture that fills `picture`, if it is on one of its lines.
pub fn paint_beam(painter: &Painter, picture: Rect, cycle: u64) {
    let Beam { line, dot, .. } = Beam::at(cycle);
    if line as usize >= HEIGHT {
        return;
    }
    let scale = picture.width() / WIDTH as f32;
    let at = picture.min + vec2((dot as f32).min(WIDTH as f32), line as f32 + 0.5) * scale;
    painter.hline(at.x..=picture.right(), at.y, Stroke::new(1.0, theme::ACCENT));
    painter.circle(at, 3.0, Color32::WHITE, Stroke::new(1.5, theme::ACCENT));
}

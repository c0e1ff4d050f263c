//! The fields and handles that both benches use.

use std::ops::RangeInclusive;

use egui::{Color32, CursorIcon, DragValue, Pos2, Rect, RichText, Sense, Slider, Ui, Vec2};
use slope7_debug::views::format_value;
use slope7_panels::theme;
use slope7_panels::widgets::{View, named};
use slope7_regs::{Format, ONE};

/// How near to a handle the pointer must be, in points.
const REACH: f32 = 9.0;

pub fn to_real(fixed: i32) -> f32 {
    fixed as f32 / ONE as f32
}

pub fn to_fixed(real: f32) -> i32 {
    (real * ONE as f32).round() as i32
}

pub fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(6.0);
    ui.label(RichText::new(text).small().weak());
}

/// A row of a grid with a fixed-point register: its name, a number to drag or type, and its bits.
pub fn fixed_register(ui: &mut Ui, name: &str, meaning: &str, value: &mut i32, speed: f64) {
    let label = ui.monospace(name).on_hover_text(meaning);
    let mut real = f64::from(*value) / f64::from(ONE);
    let bits = |real: f64| (real * f64::from(ONE)).round() as i32;
    let field = DragValue::new(&mut real).speed(speed).range(-32768.0..=32767.0);
    let field = field.custom_formatter(|real, _| format_value(Format::Fixed, bits(real) as u32));
    if ui.add_sized([78.0, 18.0], field).labelled_by(label.id).on_hover_text(meaning).changed() {
        *value = bits(real);
    }
    ui.label(RichText::new(format!("{:#010x}", *value)).monospace().color(theme::FAINT));
    ui.end_row();
}

/// Returns whether the user has moved it.
pub fn slider(ui: &mut Ui, name: &str, value: &mut f32, range: RangeInclusive<f32>, suffix: &str) -> bool {
    let decimals = if range.end() - range.start() > 20.0 { 0 } else { 2 };
    ui.add(Slider::new(value, range).text(name).suffix(suffix).fixed_decimals(decimals)).changed()
}

/// A dot at a place of the canvas's picture. While it is dragged, returns where in the picture the pointer is.
pub fn handle(ui: &Ui, view: &View, name: &str, at: Pos2, color: Color32) -> Option<Pos2> {
    let centre = view.point(at.x, at.y);
    let room = Rect::from_center_size(centre, Vec2::splat(2.0 * REACH)).intersect(view.response.rect);
    let response = named(ui.interact(room, view.response.id.with(name), Sense::drag()), name);
    let radius = if response.hovered() || response.dragged() { 7.0 } else { 5.0 };
    view.painter.circle(centre, radius, color, (1.5, Color32::BLACK));
    let response = response.on_hover_cursor(CursorIcon::Grab).on_hover_text(name);
    response.interact_pointer_pos().filter(|_| response.dragged()).map(|pointer| view.to_picture(pointer))
}

/// A closed outline through places of the canvas's picture, which shows on any colour.
pub fn outline(view: &View, corners: &[Pos2], color: Color32) {
    for stroke in [(3.5, Color32::BLACK), (1.5, color)] {
        for (from, to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            view.painter.line_segment([from, to].map(|it| view.point(it.x, it.y)), stroke);
        }
    }
}

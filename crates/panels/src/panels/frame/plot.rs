//! One value against the picture's lines.

use egui::{Align2, Color32, Rect, Sense, Shape, Ui, pos2, vec2};
use slope7_regs::timing::HEIGHT;

use crate::theme;
use crate::widgets::named;

/// Plots `points`, which are lines and values, and marks line `marked`. Returns the line under the pointer.
pub fn plot(ui: &mut Ui, name: &str, color: Color32, height: f32, points: &[(u8, f64)], marked: Option<u32>) -> Option<u32> {
    let (room, response) = ui.allocate_exact_size(vec2(ui.available_width(), height.max(0.0)), Sense::hover());
    let (low, high) = points.iter().fold((f64::MAX, f64::MIN), |(low, high), &(_, value)| (low.min(value), high.max(value)));
    let painter = ui.painter_at(room);
    let area = Rect::from_min_max(room.min + vec2(62.0, 0.0), room.max);
    let inner = area.shrink(4.0);
    let x_of = |line: f32| inner.left() + inner.width() * line / (HEIGHT - 1) as f32;
    let y_of = |value: f64| inner.bottom() - inner.height() * if high > low { (value - low) / (high - low) } else { 0.5 } as f32;

    painter.rect_filled(area, 2.0, theme::BACKDROP);
    (0..HEIGHT).step_by(32).for_each(|line| _ = painter.vline(x_of(line as f32), area.y_range(), (1.0, theme::PANEL)));
    if low < 0.0 && high > 0.0 {
        painter.hline(area.x_range(), y_of(0.0), (1.0, theme::RAISED));
    }
    let label = |at, align, text: String, color| painter.text(at, align, text, theme::SMALL, color);
    label(pos2(area.left() - 4.0, area.top()), Align2::RIGHT_TOP, format!("{high:.3}"), theme::QUIET);
    label(pos2(area.left() - 4.0, area.bottom()), Align2::RIGHT_BOTTOM, format!("{low:.3}"), theme::QUIET);
    painter.text(room.left_center(), Align2::LEFT_CENTER, name, egui::FontId::proportional(15.0), color);
    for pair in points.windows(2).filter(|pair| pair[0].0 + 1 == pair[1].0) {
        let ends = [pair[0], pair[1]].map(|(line, value)| pos2(x_of(line.into()), y_of(value)));
        painter.add(Shape::line_segment(ends, (1.5, color)));
    }
    if let Some(&(line, value)) = points.iter().find(|(line, _)| Some(u32::from(*line)) == marked) {
        painter.vline(x_of(line.into()), area.y_range(), (1.0, theme::FAINT));
        painter.circle_filled(pos2(x_of(line.into()), y_of(value)), 3.0, Color32::WHITE);
        label(inner.center_top(), Align2::CENTER_TOP, format!("line {line}: {value:.5}"), theme::TEXT);
    }
    let pointer = named(response, &format!("{name} from {low:.3} to {high:.3}")).hover_pos()?;
    Some((((pointer.x - inner.left()) / inner.width()).clamp(0.0, 1.0) * (HEIGHT - 1) as f32).round() as u32)
}

//! A plot of one value against the line number.

use egui::{Align2, Color32, Rect, Sense, Shape, Ui, pos2, vec2};
use slope7_regs::timing::HEIGHT;

use super::named;
use crate::theme;

/// Values this many times the usual size, as near a horizon, would flatten all the others.
const OUTLIER: f64 = 8.0;
const LABEL_WIDTH: f32 = 68.0;

/// The vertical axis.
struct Scale {
    low: f64,
    high: f64,
    /// If there is one, the axis is logarithmic for sizes beyond it.
    knee: Option<f64>,
}

impl Scale {
    fn of(values: impl Iterator<Item = f64> + Clone) -> Self {
        let mut sizes: Vec<_> = values.clone().map(f64::abs).filter(|&size| size != 0.0).collect();
        sizes.sort_by(f64::total_cmp);
        let knee =
            sizes.get(sizes.len() / 2).copied().filter(|usual| sizes[sizes.len() - 1] > OUTLIER * usual);
        Self { low: values.clone().fold(f64::MAX, f64::min), high: values.fold(f64::MIN, f64::max), knee }
    }

    /// From 0 for the lowest value to 1 for the highest.
    fn share(&self, value: f64) -> f32 {
        let [low, value, high] =
            [self.low, value, self.high].map(|it| self.knee.map_or(it, |knee| (it / knee).asinh()));
        if high > low { ((value - low) / (high - low)) as f32 } else { 0.5 }
    }
}

/// Plots `points`, which are lines and values, and marks line `marked`. Returns the line under the pointer.
pub fn plot(
    ui: &mut Ui,
    name: &str,
    color: Color32,
    height: f32,
    points: &[(u8, f64)],
    marked: Option<u32>,
) -> Option<u32> {
    let (room, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), height.max(0.0)), Sense::hover());
    let scale @ Scale { low, high, knee } = &Scale::of(points.iter().map(|&(_, value)| value));
    let area = Rect::from_min_max(room.min + vec2(LABEL_WIDTH, 0.0), room.max);
    let (inner, painter) = (area.shrink(4.0), ui.painter_at(room));
    let x_of = |line: f32| inner.left() + inner.width() * line / (HEIGHT - 1) as f32;
    let place = |&(line, value): &(u8, f64)| {
        pos2(x_of(line.into()), inner.bottom() - inner.height() * scale.share(value))
    };
    let label = |at, align, text: String, color| painter.text(at, align, text, theme::SMALL, color);

    painter.rect_filled(area, 2.0, theme::BACKDROP);
    for line in (0..HEIGHT).step_by(32) {
        painter.vline(x_of(line as f32), area.y_range(), (1.0, theme::PANEL));
        label(
            pos2(x_of(line as f32) + 2.0, area.bottom()),
            Align2::LEFT_BOTTOM,
            line.to_string(),
            theme::FAINT.gamma_multiply(0.7),
        );
    }
    if *low < 0.0 && *high > 0.0 {
        painter.hline(area.x_range(), place(&(0, 0.0)).y, (1.0, theme::RAISED));
    }
    let axis = area.left() - 4.0;
    label(pos2(axis, area.top()), Align2::RIGHT_TOP, format!("{high:.3}"), theme::QUIET);
    label(pos2(axis, area.bottom()), Align2::RIGHT_BOTTOM, format!("{low:.3}"), theme::QUIET);
    if knee.is_some() {
        label(pos2(axis, area.center().y), Align2::RIGHT_CENTER, "log".into(), theme::FAINT);
    }
    painter.text(room.left_center(), Align2::LEFT_CENTER, name, egui::FontId::proportional(15.0), color);
    for run in points.chunk_by(|a, b| a.0 + 1 == b.0) {
        painter.circle_filled(place(&run[0]), 1.0, color);
        painter.add(Shape::line(run.iter().map(place).collect(), (1.5, color)));
    }
    if let Some(point @ (line, value)) = points.iter().find(|(line, _)| Some(u32::from(*line)) == marked) {
        painter.vline(place(point).x, area.y_range(), (1.0, theme::FAINT));
        painter.circle_filled(place(point), 3.0, Color32::WHITE);
        let text = painter.layout_no_wrap(format!("line {line}: {value:.5}"), theme::SMALL, theme::TEXT);
        let corner = if usize::from(*line) < HEIGHT / 2 { Align2::RIGHT_CENTER } else { Align2::LEFT_CENTER };
        let rect = corner.align_size_within_rect(text.size(), inner);
        painter.rect_filled(rect.expand(2.0), 2.0, theme::PANEL);
        painter.galley(rect.min, text, theme::TEXT);
    }
    let pointer = named(response, &format!("{name} from {low:.3} to {high:.3}")).hover_pos()?;
    Some((((pointer.x - inner.left()) / inner.width()).clamp(0.0, 1.0) * (HEIGHT - 1) as f32).round() as u32)
}

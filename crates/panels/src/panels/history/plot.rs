//! Values over the whole history.

use egui::{Align2, Id, Rect, ScrollArea, Sense, Shape, Ui, pos2, vec2};
use slope7_debug::Plot;
use slope7_regs::timing::{vblank_start, vblanks_at};

use crate::Tab;
use crate::context::PanelContext;
use crate::panels::Panel;
use crate::panels::code::{add_once, catch_letters, entry};
use crate::theme;
use crate::widgets::{named, placeholder, remove_button};

const HINT: &str = "Plot: hero.y, score, lag_frames";
/// The frames that are replayed for one repaint, over all plots.
const SAMPLED_PER_REPAINT: u64 = 60;
const LABEL_WIDTH: f32 = 64.0;
const LOWEST_PLOT: f32 = 44.0;
const HEADING_HEIGHT: f32 = 24.0;

#[derive(Default)]
pub struct PlotPanel {
    draft: String,
    plots: Vec<Plot>,
    run_id: u64,
}

impl Panel for PlotPanel {
    fn show(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        catch_letters(ui, context, Tab::Plot, HINT);
        if entry(ui, &mut self.draft, HINT) {
            ui.memory_mut(|memory| memory.request_focus(Id::new(HINT)));
            add_once(&mut context.shared.plots, std::mem::take(&mut self.draft).trim());
        }
        self.follow_list(context);
        if self.plots.is_empty() {
            return placeholder(
                ui,
                "Type an expression, or right-click a variable, to see it in every frame.",
            );
        }
        let count = self.plots.len();
        let height = (ui.available_height() / count as f32 - HEADING_HEIGHT).max(LOWEST_PLOT);
        ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
            for plot in &mut self.plots {
                if !context.session_mut().extend_plot(plot, SAMPLED_PER_REPAINT / count as u64 + 2) {
                    ui.request_repaint();
                }
                ui.horizontal(|ui| heading(ui, context, plot.expression()));
                graph(ui, context, plot, height);
            }
        });
    }
}

impl PlotPanel {
    /// Keeps one plot for each of the shared expressions.
    fn follow_list(&mut self, context: &PanelContext) {
        let mut old = std::mem::take(&mut self.plots);
        if std::mem::replace(&mut self.run_id, context.transport.run_id()) != self.run_id {
            old.clear();
        }
        for text in &context.shared.plots {
            let kept = old.extract_if(.., |plot| plot.expression() == text).next();
            self.plots.push(kept.unwrap_or_else(|| Plot::new(text)));
        }
    }
}

fn heading(ui: &mut Ui, context: &mut PanelContext, text: &str) {
    if remove_button(ui, text) {
        context.shared.plots.retain(|other| other != text);
    }
    let inspector = context.inspector();
    let value =
        inspector.evaluate(text).and_then(|value| inspector.integer(&value).and(inspector.summary(&value)));
    let (line, color) = match value {
        Ok(summary) => (format!("{text} = {summary}"), theme::TEXT),
        Err(error) => {
            (format!("{text}: {error}"), if error.is_invalid() { theme::BAD } else { theme::QUIET })
        }
    };
    ui.add(egui::Label::new(egui::RichText::new(line).monospace().color(color)).truncate());
}

/// A value with no more digits than a label has room for.
fn short(value: f64) -> String {
    if value.fract() == 0.0 || value.abs() >= 1e4 { format!("{value:.0}") } else { format!("{value:.3}") }
}

fn graph(ui: &mut Ui, context: &mut PanelContext, plot: &Plot, height: f32) {
    let (room, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::click_and_drag());
    let area = room.with_min_x(room.left() + LABEL_WIDTH);
    let (inner, painter) = (area.shrink(4.0), ui.painter_at(room));
    painter.rect_filled(area, 2.0, theme::BACKDROP);
    let values = || plot.samples().iter().filter_map(|&(_, value)| value);
    let (Some(low), Some(high)) = (values().reduce(f64::min), values().reduce(f64::max)) else { return };
    let response =
        named(response, &format!("Plot of {} from {} to {}", plot.expression(), short(low), short(high)));
    let (first, last) = (plot.samples()[0].0, vblanks_at(*context.session().timeline().end()));
    let span = last.saturating_sub(first).max(1) as f32;
    let x_of = |frame: u64| inner.left() + inner.width() * frame.saturating_sub(first) as f32 / span;
    let y_of = |value: f64| {
        inner.bottom() - inner.height() * if high > low { ((value - low) / (high - low)) as f32 } else { 0.5 }
    };

    for (value, corner, y) in
        [(high, Align2::RIGHT_TOP, area.top()), (low, Align2::RIGHT_BOTTOM, area.bottom())]
    {
        painter.text(pos2(area.left() - 4.0, y), corner, short(value), theme::SMALL, theme::QUIET);
    }
    if low < 0.0 && high > 0.0 {
        painter.hline(area.x_range(), y_of(0.0), (1.0, theme::RAISED));
    }
    painter.vline(x_of(context.machine().frames()), area.y_range(), (1.0, theme::ACCENT));
    for run in plot.samples().split(|(_, value)| value.is_none()).filter(|run| !run.is_empty()) {
        let points =
            Vec::from_iter(run.iter().filter_map(|&(frame, value)| Some(pos2(x_of(frame), y_of(value?)))));
        painter.rect_filled(Rect::from_center_size(points[0], vec2(2.0, 2.0)), 0.0, theme::CPU);
        painter.add(Shape::line(points, (1.5, theme::CPU)));
    }

    let Some(pointer) = response.interact_pointer_pos().or(response.hover_pos()) else { return };
    let distance = |&&(frame, _): &&(u64, Option<f64>)| (x_of(frame) - pointer.x).abs();
    let Some(&(frame, value)) = plot.samples().iter().min_by(|a, b| distance(a).total_cmp(&distance(b)))
    else {
        return;
    };
    painter.circle_filled(pos2(x_of(frame), y_of(value.unwrap_or(low))), 3.0, theme::TEXT);
    let response = response
        .on_hover_text_at_pointer(format!("vblank {frame}: {}", value.map_or("no value".into(), short)));
    if response.clicked() || response.drag_started() {
        context.transport.jump(vblank_start(frame));
    } else if response.dragged() && context.session().cycle() != vblank_start(frame) {
        context.transport.seek(vblank_start(frame));
    }
}

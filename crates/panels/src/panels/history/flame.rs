//! The CPU's calls against the raster, with its waits and the blitter's work beneath.

use std::ops::Range;

use egui::{Align2, Color32, Painter, Pos2, Rangef, Rect, Response, Sense, Stroke, Ui, pos2, vec2};
use slope7_debug::{BusOwner, FlameBar, Profile, Session, Site};
use slope7_regs::timing::{Beam, FRAME_CYCLES, FRAME_LINES, HEIGHT, LINE_CYCLES, vblank_start, vblanks_at};

use super::Profiling;
use crate::context::PanelContext;
use crate::panels::Panel;
use crate::theme;
use crate::widgets::{Cached, named};

const LANE: f32 = 16.0;
const LABEL_WIDTH: f32 = 44.0;
/// The fewest cycles that can be zoomed in on.
const CLOSEST: f64 = 100.0;

#[derive(Default)]
pub struct Flame {
    /// The vblanks that the chart runs between.
    frames: Cached<Range<u64>>,
    profiling: Profiling,
    bars: Cached<Vec<FlameBar>>,
    /// The part that is zoomed in on, from 0 to 1, and the vblanks that it was chosen for.
    zoom: Option<(Range<f64>, Range<u64>)>,
}

/// One turn of the program's loop: from the last vblank that it met to the next that it meets.
fn turn_around_now(session: &Session) -> Range<u64> {
    let is_dropped = |frame: u64| session.dropped_frames().binary_search(&frame).is_ok();
    let (now, most) = (vblanks_at(session.cycle().saturating_sub(1)), Profile::MAX_FLAME_FRAMES / 2 - 1);
    let first = (now.saturating_sub(most)..=now).rev().find(|&frame| !is_dropped(frame));
    let last = (now + 1..=now + 1 + most).find(|&frame| !is_dropped(frame));
    first.unwrap_or(now.saturating_sub(most))..last.unwrap_or(now + 1 + most)
}

/// Turns cycles into columns of the chart.
struct Axis {
    x: Rangef,
    cycles: Range<f64>,
}

impl Axis {
    fn x_of(&self, cycle: u64) -> f32 {
        let share = (cycle as f64 - self.cycles.start) / (self.cycles.end - self.cycles.start);
        (self.x.min + self.x.span() * share as f32).clamp(self.x.min - 1.0, self.x.max + 1.0)
    }

    fn cycle_at(&self, x: f32) -> u64 {
        let share = f64::from((x - self.x.min) / self.x.span()).clamp(0.0, 1.0);
        (self.cycles.start + share * (self.cycles.end - self.cycles.start)) as u64
    }

    fn rect(&self, cycles: &Range<u64>, y: Rangef) -> Rect {
        Rect::from_x_y_ranges(self.x_of(cycles.start)..=self.x_of(cycles.end), y)
    }

    /// Draws a span, unless it adds less than a pixel to its lane, which is drawn up to `drawn_until`.
    fn fill(&self, painter: &Painter, rect: Rect, color: Color32, drawn_until: &mut f32) -> bool {
        let is_seen = rect.right() > self.x.min.max(*drawn_until) && rect.left() < self.x.max;
        if is_seen {
            let rect = rect.with_max_x((rect.right() - 1.0).max(rect.left() + 1.0));
            painter.rect_filled(rect, 0.0, color);
            *drawn_until = rect.right();
        }
        is_seen
    }
}

impl Panel for Flame {
    fn show(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        let frames =
            self.frames.get(context.throttled_revision(), || turn_around_now(context.session())).clone();
        let cycles = vblank_start(frames.start)..vblank_start(frames.end);
        let (profile, revision) = self.profiling.update(ui, context, cycles.clone());
        let bars = self.bars.get(revision, || profile.flame_chart());
        match frames.end - frames.start - 1 {
            0 => ui.weak(format!(
                "From vblank {} to vblank {}. Scroll to zoom, and click to go there.",
                frames.start, frames.end
            )),
            count => ui.colored_label(
                theme::WAITING,
                format!(
                    "From vblank {} to vblank {}: the program missed {count} between them.",
                    frames.start, frames.end
                ),
            ),
        };
        let (room, response) =
            ui.allocate_exact_size(ui.available_size().max(vec2(0.0, 0.0)), Sense::click_and_drag());
        let response = named(response, "Flame chart");
        let area = room.with_min_x(room.left() + LABEL_WIDTH);
        if area.width() < 1.0 {
            return;
        }
        self.zoom.take_if(|(_, chosen_for)| *chosen_for != frames);
        let (part, _) = self.zoom.get_or_insert((0.0..1.0, frames));
        let length = (cycles.end - cycles.start) as f64;
        follow_pointer(ui, &response, area, part, CLOSEST / length);
        let at = |share: f64| cycles.start as f64 + share * length;
        let axis = Axis { x: area.x_range(), cycles: at(part.start)..at(part.end) };

        let levels = bars.iter().map(|bar| bar.depth + 1).max().unwrap_or(1) as f32;
        let level_height = ((area.height() - 3.5 * LANE) / levels).clamp(2.0, LANE);
        let lane = |top: f32, height: f32| Rangef::new(area.top() + top, area.top() + top + height - 1.0);
        let (bus, blitter) =
            (lane(1.5 * LANE + levels * level_height, LANE), lane(2.5 * LANE + levels * level_height, LANE));
        for (name, y) in
            [("line", lane(0.0, LANE)), ("calls", lane(LANE, LANE)), ("waits", bus), ("blitter", blitter)]
        {
            ui.painter_at(room).text(
                pos2(room.left(), y.center()),
                Align2::LEFT_CENTER,
                name,
                theme::SMALL,
                theme::QUIET,
            );
        }
        let painter = ui.painter_at(area);
        paint_raster(&painter, &axis, area, context.session());
        let pointer = response.hover_pos().filter(|&pointer| area.contains(pointer));
        let hovered = paint_calls(
            &painter,
            &axis,
            bars,
            |depth| lane(LANE + depth as f32 * level_height, level_height),
            pointer,
        );
        let wait = paint_lanes(&painter, &axis, profile, [bus, blitter], pointer);
        painter.vline(axis.x_of(context.session().cycle()), area.y_range(), Stroke::new(1.0, theme::ACCENT));

        let Some(cycle) = pointer.map(|pointer| axis.cycle_at(pointer.x)) else { return };
        let what =
            hovered.map(|bar| (bar.name.to_string(), bar.cycles.clone())).or(wait).map(|(name, cycles)| {
                let count = cycles.end - cycles.start;
                format!(
                    "{name}\n{count} cycles, {:.1}% of a frame\n",
                    100.0 * count as f64 / FRAME_CYCLES as f64
                )
            });
        if response
            .on_hover_text_at_pointer(format!("{}{}", what.unwrap_or_default(), Beam::at(cycle)))
            .clicked()
        {
            context.transport.jump(cycle);
            if let Some(bar) = hovered {
                context.show_place(&context.session().program().place(Site::at(bar.address)));
            }
        }
    }
}

/// The wheel zooms about the pointer, and a drag pans.
fn follow_pointer(ui: &Ui, response: &Response, area: Rect, part: &mut Range<f64>, smallest: f64) {
    let Some(pointer) = response.hover_pos().or(response.interact_pointer_pos()) else { return };
    let (share, width) = (f64::from((pointer.x - area.left()) / area.width()), part.end - part.start);
    let factor = ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y / 200.0).exp());
    let new_width = (width / f64::from(factor)).clamp(smallest.min(1.0), 1.0);
    let panned = f64::from(response.drag_delta().x / area.width()) * width;
    let start = (part.start + share * (width - new_width) - panned).clamp(0.0, 1.0 - new_width);
    *part = start..start + new_width;
}

/// Shades each vblank, marks those that were missed, and numbers some lines.
fn paint_raster(painter: &Painter, axis: &Axis, area: Rect, session: &Session) {
    painter.rect_filled(area, 2.0, theme::BACKDROP);
    let (first, last) = (axis.cycle_at(area.left()), axis.cycle_at(area.right()));
    let lines_apart = (40.0 * (last - first) as f32 / LINE_CYCLES as f32 / area.width()) as u64;
    for frame in first / FRAME_CYCLES..=last / FRAME_CYCLES {
        let start = vblank_start(frame + 1);
        painter.rect_filled(
            axis.rect(&(start..(frame + 1) * FRAME_CYCLES), area.y_range()),
            0.0,
            theme::RAISED.gamma_multiply(0.6),
        );
        for line in
            (0..FRAME_LINES - lines_apart.min(16)).step_by((lines_apart + 1).next_power_of_two() as usize)
        {
            let x = axis.x_of(frame * FRAME_CYCLES + line * LINE_CYCLES);
            if area.x_range().contains(x) {
                let color = if (line as usize) < HEIGHT { theme::QUIET } else { theme::FAINT };
                painter.vline(x, area.y_range(), (1.0, theme::PANEL));
                painter.text(pos2(x + 2.0, area.top()), Align2::LEFT_TOP, line, theme::SMALL, color);
            }
        }
        if session.dropped_frames().binary_search(&(frame + 1)).is_ok() {
            painter.vline(axis.x_of(start), area.y_range(), (2.0, theme::BAD));
            painter.text(
                pos2(axis.x_of(start) + 4.0, area.bottom()),
                Align2::LEFT_BOTTOM,
                "missed",
                theme::SMALL,
                theme::BAD,
            );
        }
    }
}

/// Returns the bar under the pointer.
fn paint_calls<'a>(
    painter: &Painter,
    axis: &Axis,
    bars: &'a [FlameBar],
    level: impl Fn(usize) -> Rangef,
    pointer: Option<Pos2>,
) -> Option<&'a FlameBar> {
    let (mut drawn_until, mut hovered) = (Vec::new(), None);
    for bar in bars {
        drawn_until.resize(drawn_until.len().max(bar.depth + 1), f32::MIN);
        let rect = axis.rect(&bar.cycles, level(bar.depth));
        if pointer.is_some_and(|pointer| rect.expand2(vec2(0.5, 0.5)).contains(pointer)) {
            hovered = Some(bar);
        }
        // Neighbours differ in shade, and a function keeps its own.
        let shade = 0.75 + 0.05 * (bar.name.bytes().map(usize::from).sum::<usize>() % 6) as f32;
        let color = theme::BACKDROP.lerp_to_gamma(if bar.is_own { theme::CPU } else { theme::QUIET }, shade);
        if axis.fill(painter, rect, color, &mut drawn_until[bar.depth])
            && rect.width() > 20.0
            && rect.height() > 10.0
        {
            let name = bar.name.rsplit("::").next().unwrap_or_default();
            let left = pos2(rect.left().max(axis.x.min) + 2.0, rect.center().y);
            painter.with_clip_rect(rect.shrink2(vec2(1.0, 0.0))).text(
                left,
                Align2::LEFT_CENTER,
                name,
                theme::SMALL,
                theme::BACKDROP,
            );
        }
    }
    hovered
}

/// Draws what kept the CPU from running, and the blitter's shapes. Returns the span under the pointer.
fn paint_lanes(
    painter: &Painter,
    axis: &Axis,
    profile: &Profile,
    [bus, blitter]: [Rangef; 2],
    pointer: Option<Pos2>,
) -> Option<(String, Range<u64>)> {
    let waits = profile.waits().iter().map(|span| {
        let (name, color) = match span.owner {
            BusOwner::WaitingForBlitter => ("The CPU waits for the blitter", theme::WAITING),
            BusOwner::Dma => ("DMA has the bus", theme::DMA),
            _ => ("The CPU is asleep", theme::FAINT),
        };
        (name, color, &span.cycles, 0)
    });
    let shapes = profile.shapes().iter().map(|cycles| ("A shape", theme::BLITTER, cycles, 1));
    let (mut drawn_until, mut hovered) = ([f32::MIN; 2], None);
    for (name, color, cycles, lane) in waits.chain(shapes) {
        let rect = axis.rect(cycles, [bus, blitter][lane]);
        // A span of less than a pixel is drawn fainter, so that many brief ones do not look like one long.
        let color = color.gamma_multiply(rect.width().clamp(0.25, 1.0));
        axis.fill(painter, rect.with_max_x(rect.right() + 1.0), color, &mut drawn_until[lane]);
        if pointer.is_some_and(|pointer| rect.contains(pointer)) {
            hovered = Some((name.into(), cycles.clone()));
        }
    }
    hovered
}

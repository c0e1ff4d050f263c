use egui::{Color32, Pos2, Rect, Ui, Vec2, pos2, vec2};
use slope7_debug::views::{Mode7Line, mode7_lines, plane_image, plane_size};
use slope7_regs::timing::HEIGHT;
use slope7_regs::{LayerCtrl, Outside, layer};

use super::marked_line;
use crate::context::PanelContext;
use crate::panels::Panel;
use crate::panels::video::layer_choice;
use crate::theme;
use crate::widgets::{
    Canvas, MATRIX_COLORS, Texture, View, halves, name_value_grid, paint_plane, placeholder, plot,
};

/// How near the pointer must be to a path, in points.
const PICK_DISTANCE: f32 = 8.0;

#[derive(Default)]
pub struct Mode7 {
    /// None until the user chooses: then it is the first that uses its matrix.
    layer: Option<usize>,
    canvas: Canvas,
    texture: Texture,
}

fn ends(line: &Mode7Line) -> [Pos2; 2] {
    line.path.map(|(u, v)| pos2(u as f32 + 0.5, v as f32 + 0.5))
}

/// A square around all but the longest paths, which near a horizon have no bounds.
fn bounds(lines: &[Mode7Line]) -> Rect {
    let mut paths: Vec<_> = lines.iter().map(ends).collect();
    paths.sort_by(|a, b| a[0].distance(a[1]).total_cmp(&b[0].distance(b[1])));
    let typical = paths[paths.len() * 4 / 5];
    paths.retain(|path| path[0].distance(path[1]) <= 1.1 * typical[0].distance(typical[1]));
    let points = paths.as_flattened();
    let middle = Rect::from_points(points).center();
    let radius = points.iter().map(|point| point.distance(middle)).fold(8.0, f32::max);
    Rect::from_center_size(middle, Vec2::splat(2.1 * radius))
}

impl Panel for Mode7 {
    fn show(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        let record = context.session_mut().record();
        let has_matrix = |layer| record.lines.iter().any(|registers| registers.uses_matrix(layer));
        let mut layer = self.layer.unwrap_or(usize::from(!has_matrix(0) && has_matrix(1)));
        let mut lines = mode7_lines(&record, layer);
        lines.retain(|line| line.uses_matrix);
        ui.horizontal_wrapped(|ui| {
            if layer_choice(ui, &mut layer, 2) {
                (self.layer, self.canvas) = (Some(layer), Canvas::default());
            }
            ui.weak(format!(
                "{} lines of frame {} go through the matrix. A bead marks each line's left end.",
                lines.len(),
                record.frame
            ));
        });
        let Some(last) = lines.last() else {
            return placeholder(ui, format!("No line of this frame shows layer {layer} with MATRIX set."));
        };
        let marked = marked_line(context, &record);

        let [mut left, mut right] = halves(ui, 0.5);
        let registers = &record.lines[usize::from(last.line)];
        let view = self.canvas.show_part(&mut left, "Sampling paths", bounds(&lines));
        let texture = self.texture.get(ui, (context.throttled_revision(), layer), || {
            plane_image(context.machine().ppu(), registers, layer)
        });
        let (width, height) = plane_size(registers, layer);
        let outside = Outside::from_field(LayerCtrl::OUTSIDE.get(registers.layer(layer, layer::CTRL)));
        paint_plane(&view, texture, vec2(width as f32, height as f32), outside);
        paint_paths(&view, &lines, marked);
        if let Some(line) = hovered_path(&view, &lines) {
            context.shared.next_highlights.line = Some(line.line.into());
            let [from, to] = line.path;
            view.details(|ui| {
                name_value_grid(
                    ui,
                    [
                        ("line", line.line.to_string()),
                        ("from", format!("{from:?}")),
                        ("to", format!("{to:?}")),
                    ],
                )
            });
        }

        let height = right.available_height() / 4.0 - right.spacing().item_spacing.y;
        for (index, (name, color)) in MATRIX_COLORS.into_iter().enumerate() {
            let points: Vec<_> = lines.iter().map(|line| (line.line, line.matrix[index])).collect();
            let hovered = plot(&mut right, name, color, height, &points, marked);
            context.shared.next_highlights.line = hovered.or(context.shared.next_highlights.line);
        }
    }
}

fn paint_paths(view: &View, lines: &[Mode7Line], marked: Option<u32>) {
    let on_screen = |line| ends(line).map(|end| view.point(end.x, end.y));
    for line in lines {
        let color = theme::ACCENT.lerp_to_gamma(Color32::WHITE, f32::from(line.line) / HEIGHT as f32);
        let is_strong = line.line % 8 == 0;
        view.painter
            .line_segment(on_screen(line), (1.0, color.gamma_multiply(if is_strong { 0.9 } else { 0.3 })));
        view.painter.circle_filled(on_screen(line)[0], if is_strong { 2.0 } else { 1.0 }, color);
    }
    if let Some(line) = lines.iter().find(|line| Some(u32::from(line.line)) == marked) {
        view.painter.line_segment(on_screen(line), (4.0, Color32::BLACK));
        view.painter.line_segment(on_screen(line), (2.0, theme::BAD));
        view.painter.circle_filled(on_screen(line)[0], 3.5, theme::BAD);
    }
}

fn hovered_path<'a>(view: &View, lines: &'a [Mode7Line]) -> Option<&'a Mode7Line> {
    let pointer = view.pointer()?;
    let distance = |line: &Mode7Line| {
        let [from, to] = ends(line);
        let along = ((pointer - from).dot(to - from) / (to - from).length_sq().max(1.0)).clamp(0.0, 1.0);
        from.lerp(to, along).distance(pointer) * view.scale
    };
    lines
        .iter()
        .filter(|line| distance(line) < PICK_DISTANCE)
        .min_by(|a, b| distance(a).total_cmp(&distance(b)))
}

//! A layer's plane on a canvas.

use egui::{Color32, Pos2, Rect, TextureId, Vec2, pos2};
use slope7_regs::Outside;

use super::View;
use crate::theme;

/// The matrix's registers, each with the colour that it is plotted in.
pub const MATRIX_COLORS: [(&str, Color32); 4] =
    [("A", theme::CPU), ("B", theme::HDMA), ("C", theme::DMA), ("D", theme::BLITTER)];

/// Paints the plane, and its repeats where it has any.
pub fn paint_plane(view: &View, texture: TextureId, size: Vec2, outside: Outside) {
    let plane = Rect::from_min_size(Pos2::ZERO, size);
    let quarter = |x: f32, y: f32| Rect::from_two_pos(Pos2::ZERO, pos2(x, y) * 1e6);
    let parts = match outside {
        Outside::Wrap => vec![Rect::EVERYTHING],
        Outside::Fold => vec![quarter(1.0, 1.0), quarter(-1.0, 1.0), quarter(1.0, -1.0), quarter(-1.0, -1.0)],
        Outside::Transparent | Outside::Tile0 => vec![plane],
    };
    for part in parts.into_iter().map(|part| part.intersect(view.visible())).filter(Rect::is_positive) {
        let uv = |corner: Pos2| if outside == Outside::Fold { corner.to_vec2().abs() } else { corner.to_vec2() } / size;
        let uv = Rect::from_min_max(uv(part.min).to_pos2(), uv(part.max).to_pos2());
        view.painter.image(texture, view.rect(part), uv, Color32::from_gray(170));
    }
    view.painter.rect_stroke(view.rect(plane), 0.0, (1.0, theme::QUIET), egui::StrokeKind::Outside);
}

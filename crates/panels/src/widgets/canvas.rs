//! A picture that the wheel zooms and a drag moves.

use egui::emath::GuiRounding;
use egui::{
    Color32, Painter, Pos2, Rect, Response, Sense, Stroke, StrokeKind, TextureId, Tooltip, Ui, Vec2, pos2,
    vec2,
};

use super::named;
use crate::theme;

const SCALES: std::ops::RangeInclusive<f32> = 1.0 / 64.0..=64.0;
/// Shows through transparent pixels.
const CLEAR: Color32 = Color32::from_rgb(0x22, 0x24, 0x2E);

/// The middle and the scale that the user has chosen. Without them, the picture is fitted.
#[derive(Default)]
pub struct Canvas(Option<(Pos2, f32)>);

/// A canvas during one repaint. Its methods take the picture's own coordinates.
pub struct View {
    pub response: Response,
    pub painter: Painter,
    origin: Pos2,
    /// Points for each of the picture's pixels.
    pub scale: f32,
    bounds: Rect,
}

impl Canvas {
    /// Fills the rest of `ui` with a picture of `size`, fitted at a whole number of the monitor's pixels.
    pub fn show(&mut self, ui: &mut Ui, name: &str, size: Vec2) -> View {
        let bounds = Rect::from_min_size(Pos2::ZERO, size);
        let pixels = (ui.available_size() / size).min_elem() * ui.pixels_per_point();
        let scale = if pixels >= 1.0 { pixels.floor() } else { pixels } / ui.pixels_per_point();
        let view = self.show_at(ui, name, bounds, scale);
        // Keep the picture from being dragged out of view.
        self.0.iter_mut().for_each(|(middle, _)| *middle = bounds.clamp(*middle));
        view
    }

    /// The same for any part of a picture, at any scale.
    pub fn show_part(&mut self, ui: &mut Ui, name: &str, bounds: Rect) -> View {
        self.show_at(ui, name, bounds, (ui.available_size() / bounds.size()).min_elem())
    }

    fn show_at(&mut self, ui: &mut Ui, name: &str, bounds: Rect, fitting_scale: f32) -> View {
        let (room, response) =
            ui.allocate_exact_size(ui.available_size().max(Vec2::ZERO), Sense::click_and_drag());
        let fitted = (bounds.center(), fitting_scale.max(1e-4));
        let (mut middle, mut scale) = self.0.unwrap_or(fitted);
        if let Some(pointer) = response.hover_pos() {
            let zoom = ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y / 300.0).exp());
            if zoom != 1.0 {
                let zoomed = (scale * zoom).clamp(*SCALES.start(), *SCALES.end());
                middle += (pointer - room.center()) * (1.0 / scale - 1.0 / zoomed);
                scale = zoomed;
            }
        }
        middle -= response.drag_delta() / scale;
        self.0 = Some((middle, scale)).filter(|chosen| *chosen != fitted);

        let painter = ui.painter_at(room);
        painter.rect_filled(room, 0.0, theme::BACKDROP);
        if self.0.is_some() {
            let corner = egui::Area::new(response.id.with("fit")).fixed_pos(room.min + vec2(4.0, 4.0));
            if corner.show(ui.ctx(), |ui| ui.small_button("Fit")).inner.clicked() {
                self.0 = None;
            }
        }
        let origin = (room.center() - middle.to_vec2() * scale).round_to_pixels(ui.pixels_per_point());
        View { response: named(response, name), painter, origin, scale, bounds }
    }
}

impl View {
    pub fn point(&self, x: f32, y: f32) -> Pos2 {
        self.origin + vec2(x, y) * self.scale
    }

    pub fn rect(&self, rect: Rect) -> Rect {
        Rect::from_min_size(self.point(rect.left(), rect.top()), rect.size() * self.scale)
    }

    /// Where the whole picture is on the screen.
    pub fn whole(&self) -> Rect {
        self.rect(self.bounds)
    }

    /// The part of the picture's plane that the canvas covers.
    pub fn visible(&self) -> Rect {
        self.response.rect.translate(-self.origin.to_vec2()) / self.scale
    }

    pub fn image(&self, texture: TextureId) {
        self.painter.rect_filled(self.whole(), 0.0, CLEAR);
        self.painter.image(
            texture,
            self.whole(),
            Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)),
            Color32::WHITE,
        );
    }

    /// The opposite of [`View::point`].
    pub fn to_picture(&self, on_screen: Pos2) -> Pos2 {
        ((on_screen - self.origin) / self.scale).to_pos2()
    }

    /// Where the pointer is, even outside the picture.
    pub fn pointer(&self) -> Option<Pos2> {
        self.response.hover_pos().map(|pointer| self.to_picture(pointer))
    }

    /// The pixel under the pointer.
    pub fn hovered(&self) -> Option<(u32, u32)> {
        let at = self.pointer().filter(|at| self.bounds.contains(*at))?;
        (at.x < self.bounds.right() && at.y < self.bounds.bottom()).then_some((at.x as u32, at.y as u32))
    }

    /// Frames `rect`, so that it shows on any colour.
    pub fn outline(&self, rect: Rect, color: Color32) {
        self.painter.rect_stroke(self.rect(rect), 0.0, Stroke::new(2.0, Color32::BLACK), StrokeKind::Outside);
        self.painter.rect_stroke(self.rect(rect), 0.0, Stroke::new(1.0, color), StrokeKind::Outside);
    }

    /// Frames the square of `side` pixels that holds a pixel.
    pub fn outline_cell(&self, (x, y): (u32, u32), side: u32, color: Color32) {
        let corner = pos2((x - x % side) as f32, (y - y % side) as f32);
        self.outline(Rect::from_min_size(corner, Vec2::splat(side as f32)), color);
    }

    /// Details beside the pointer, with no delay.
    pub fn details(&self, contents: impl FnOnce(&mut Ui)) {
        if !self.response.dragged() && !self.response.context_menu_opened() {
            Tooltip::for_widget(&self.response).at_pointer().gap(16.0).show(contents);
        }
    }
}

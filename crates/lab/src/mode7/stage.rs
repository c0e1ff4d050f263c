//! The plane with the screen's outline on it, the picture, and each line's values.

use egui::{Color32, Pos2, Rect, Ui, Vec2, pos2, vec2};
use slope7_debug::views::{Image, plane_image};
use slope7_machine::ppu::{DisplayRegisters, Ppu};
use slope7_panels::theme;
use slope7_panels::widgets::{Canvas, MATRIX_COLORS, Texture, View, halves, paint_plane, plot};
use slope7_regs::timing::{HEIGHT, WIDTH};
use slope7_regs::{Blend, Outside, display, layer};
use slope7_sdk::{Fixed, Matrix};

use super::controls::angle_of;
use super::{Flat, MIDDLE, Mode7Bench, Step};
use crate::controls::{handle, outline, to_fixed, to_real};
use crate::scene::Drawn;

/// The dot that the eye looks at lies this share of the plane's height ahead.
const LOOK_AHEAD: f32 = 0.4;

#[derive(Default)]
pub struct Stage {
    plane: (Canvas, Texture),
    picture: (Canvas, Texture),
    /// The picture line that the pointer is over, in the picture or in a plot.
    line: Option<u32>,
}

fn fixed_place(place: Pos2) -> slope7_sdk::Vec2 {
    slope7_sdk::Vec2::new(Fixed(to_fixed(place.x)), Fixed(to_fixed(place.y)))
}

/// The places on the plane that the two ends of a picture line show.
fn ends(registers: &DisplayRegisters, line: usize) -> [Pos2; 2] {
    [0, u8::MAX]
        .map(|x| registers.plane_position(0, x, line as u8))
        .map(|(u, v)| pos2(u as f32 + 0.5, v as f32 + 0.5))
}

impl Mode7Bench {
    pub fn stage(&mut self, ui: &mut Ui, ppu: &Ppu, drawn: &Drawn) {
        let plots_height =
            if self.step.has_perspective() { (ui.available_height() * 0.3).min(200.0) } else { 0.0 };
        let mut hovered = None;
        ui.allocate_ui(ui.available_size() - vec2(0.0, plots_height), |ui| {
            let [mut left, mut right] = halves(ui, 0.48);
            left.weak("The plane, which repeats, and what the screen shows of it");
            self.plane_view(&mut left, ppu, drawn);
            right.weak("The screen");
            hovered = self.picture_view(&mut right, ppu, drawn);
            ui.allocate_space(ui.available_size());
        });
        if self.step.has_perspective() {
            hovered = hovered.or(self.plots(ui, drawn));
        }
        if std::mem::replace(&mut self.stage.line, hovered) != hovered {
            ui.request_repaint();
        }
    }

    fn plane_view(&mut self, ui: &mut Ui, ppu: &Ppu, drawn: &Drawn) {
        let size = vec2(self.plane.size().0 as f32, self.plane.size().1 as f32);
        let (canvas, texture) = &mut self.stage.plane;
        let view = canvas.show_part(
            ui,
            "The plane",
            Rect::from_min_size(Pos2::ZERO, size).expand(0.45 * size.max_elem()),
        );
        let texture = texture.get(ui, &self.plane.map, || plane_image(ppu, ppu.display_registers(), 0));
        paint_plane(&view, texture, size, Outside::Wrap);
        if self.step.has_perspective() {
            self.camera_on_plane(ui, &view, drawn, size.y);
        } else {
            self.outline_on_plane(ui, &view);
        }
        if let Some(line) =
            self.stage.line.map(|line| line as usize).filter(|&line| drawn.lines[line].shows_layer(0))
        {
            outline(&view, &ends(&drawn.lines[line], line), theme::BAD);
        }
    }

    fn outline_on_plane(&mut self, ui: &Ui, view: &View) {
        let [a, b, c, d] = self.flat.matrix.map(to_real);
        let (across, down, half) = (vec2(a, c), vec2(b, d), vec2(MIDDLE.0 as f32, MIDDLE.1 as f32));
        let [center, scroll] = [self.flat.center, self.flat.scroll].map(|it| Pos2::from(it.map(to_real)));
        // Dots are numbered by their centres, so the screen's middle lies between four of them.
        let offset = half - Vec2::splat(0.5) + (scroll - center);
        let middle = center + across * offset.x + down * offset.y;
        let at = |x: f32, y: f32| middle + across * half.x * x + down * half.y * y;
        outline(view, &[at(-1.0, -1.0), at(1.0, -1.0), at(1.0, 1.0), at(-1.0, 1.0)], theme::ACCENT);

        let mut moved = handle(ui, view, "The middle: moves the screen", middle, Color32::WHITE)
            .map(|to| (to, across, down));
        if let Some(to) = handle(ui, view, "The right edge: A and C", at(1.0, 0.0), theme::CPU) {
            moved = Some((middle, (to - middle) / half.x, down));
        }
        if let Some(to) = handle(ui, view, "The bottom edge: B and D", at(0.0, 1.0), theme::BLITTER) {
            moved = Some((middle, across, (to - middle) / half.y));
        }
        if let Some(to) =
            handle(ui, view, "The top left corner: turns and zooms", at(-1.0, -1.0), theme::ACCENT)
        {
            // The corner lies at −(half.x · across + half.y · down), and `down` is `across` turned by a quarter.
            let corner = middle - to;
            let across = vec2(corner.dot(half), corner.y * half.x - corner.x * half.y) / half.length_sq();
            moved = Some((middle, across, vec2(-across.y, across.x)));
        }
        if let Some((middle, across, down)) = moved {
            let [a, b, c, d] = [across.x, down.x, across.y, down.y].map(|it| Fixed(to_fixed(it)));
            self.flat = Flat::placed(Matrix { a, b, c, d }, fixed_place(middle), MIDDLE);
        }
    }

    fn camera_on_plane(&mut self, ui: &Ui, view: &View, drawn: &Drawn, plane_height: f32) {
        let shown = drawn
            .lines
            .iter()
            .enumerate()
            .filter(|(line, registers)| line % 8 == 7 && registers.shows_layer(0));
        for (line, registers) in shown {
            view.painter.line_segment(
                ends(registers, line).map(|end| view.point(end.x, end.y)),
                (1.5, theme::ACCENT),
            );
        }
        let camera = self.camera();
        let (eye, forward) = (camera.position, camera.view().forward);
        let eye = pos2(to_real(eye.x.0), to_real(eye.y.0));
        if self.step >= Step::Camera {
            let target = eye + vec2(to_real(forward.x.0), to_real(forward.y.0)) * LOOK_AHEAD * plane_height;
            outline(view, &[eye, target], Color32::WHITE);
            if let Some(to) = handle(ui, view, "What the eye looks at: the heading", target, theme::CPU) {
                self.camera.heading = angle_of((to.x - eye.x).atan2(eye.y - to.y).to_degrees());
            }
        }
        if let Some(to) = handle(ui, view, "The eye", eye, Color32::WHITE) {
            self.camera.position = fixed_place(to);
        }
    }

    /// Returns the line under the pointer.
    fn picture_view(&mut self, ui: &mut Ui, ppu: &Ppu, drawn: &Drawn) -> Option<u32> {
        let (canvas, texture) = &mut self.stage.picture;
        let view = canvas.show_part(
            ui,
            "The screen",
            Rect::from_min_size(Pos2::ZERO, vec2(WIDTH as f32, HEIGHT as f32)),
        );
        view.image(texture.get(ui, drawn.revision, || Image::of_picture(ppu.picture())));
        if let Some(line) = self.stage.line {
            view.painter.hline(
                view.whole().x_range(),
                view.point(0.0, line as f32 + 0.5).y,
                (1.5, theme::BAD),
            );
        }
        view.hovered().map(|(_, line)| line)
    }

    /// Returns the line under the pointer.
    fn plots(&self, ui: &mut Ui, drawn: &Drawn) -> Option<u32> {
        let points = |value: &dyn Fn(&DisplayRegisters) -> f64| {
            let shown = (0..=u8::MAX).zip(&drawn.lines).filter(|(_, registers)| registers.shows_layer(0));
            Vec::from_iter(shown.map(|(line, registers)| (line, value(registers))))
        };
        let matrix = [layer::A, layer::B, layer::C, layer::D].into_iter().zip(MATRIX_COLORS);
        let mut plots = Vec::from_iter(matrix.map(|(register, (name, color))| {
            (name, color, points(&|registers| to_real(registers.layer(0, register) as i32).into()))
        }));
        match self.step {
            Step::Perspective => plots.retain(|&(name, ..)| matches!(name, "A" | "D")),
            Step::Fog => {
                plots = vec![(
                    "fog",
                    Color32::WHITE,
                    points(&|it| Blend::WEIGHT.get(it.get(display::BLEND)).into()),
                )]
            }
            _ => {}
        }
        ui.weak("What HDMA writes, against the line");
        let height = ui.available_height();
        ui.columns(plots.len(), |columns| {
            let shown = columns
                .iter_mut()
                .zip(&plots)
                .map(|(ui, (name, color, points))| plot(ui, name, *color, height, points, self.stage.line));
            shown.fold(None, Option::or)
        })
    }
}

//! The steps, and the numbers beside the stage.

use egui::{Grid, Ui};
use slope7_sdk::{Angle, Fixed, Matrix};

use super::{DISTANCES, FIELDS_OF_VIEW, HEIGHTS, HORIZONS, Mode7Bench, Step};
use crate::controls::{fixed_register, heading, slider, to_fixed, to_real};

const MATRIX: [(&str, &str); 4] = [
    ("A", "How far right on the plane one dot to the right is"),
    ("B", "How far right on the plane one line down is"),
    ("C", "How far down the plane one dot to the right is"),
    ("D", "How far down the plane one line down is"),
];

pub fn angle_of(degrees: f32) -> Angle {
    Angle(to_fixed(degrees / 360.0))
}

fn angle_slider(ui: &mut Ui, name: &str, angle: &mut Angle, range: std::ops::RangeInclusive<f32>) {
    let mut degrees = 360.0 * to_real(angle.0);
    if slider(ui, name, &mut degrees, range, "°") {
        *angle = angle_of(degrees);
    }
}

fn fixed_slider(ui: &mut Ui, name: &str, value: &mut Fixed, range: std::ops::RangeInclusive<f32>) {
    let mut real = to_real(value.0);
    if slider(ui, name, &mut real, range, "") {
        *value = Fixed(to_fixed(real));
    }
}

impl Mode7Bench {
    /// Returns the chosen step's explanation.
    pub fn choose_step(&mut self, ui: &mut Ui) -> &'static str {
        for (number, step) in (1..).zip(Step::ALL) {
            ui.selectable_value(&mut self.step, step, format!("{number}. {}", step.name()));
        }
        self.step.sentence()
    }

    pub fn controls(&mut self, ui: &mut Ui) {
        if self.step == Step::TurnAndZoom {
            self.turn_and_zoom(ui);
        }
        if self.step.has_perspective() {
            self.camera_controls(ui)
        } else {
            self.registers(ui)
        }
        ui.add_space(10.0);
        if ui.button("Start again").clicked() {
            self.use_plane(self.plane.clone());
        }
        ui.weak("Drop a picture on this window to make it the plane.");
    }

    /// The sliders follow the registers, and set them when they are moved.
    fn turn_and_zoom(&mut self, ui: &mut Ui) {
        let [a, _, c, _] = self.flat.matrix.map(to_real);
        let (mut degrees, mut zoom) = ((-c).atan2(a).to_degrees(), a.hypot(c).max(1e-3).recip());
        let is_turned = slider(ui, "turn", &mut degrees, -180.0..=180.0, "°");
        let zoom_slider = egui::Slider::new(&mut zoom, 0.25..=16.0)
            .logarithmic(true)
            .text("zoom")
            .suffix("×")
            .fixed_decimals(2);
        if ui.add(zoom_slider.clamping(egui::SliderClamping::Edits)).changed() || is_turned {
            self.flat.matrix =
                Matrix::rotate_zoom(angle_of(degrees), Fixed(to_fixed(zoom))).record().map(u32::cast_signed);
        }
    }

    fn registers(&mut self, ui: &mut Ui) {
        heading(ui, "Layer 0's registers. Drag a number, or click it and type.");
        Grid::new("registers").show(ui, |ui| {
            for ((name, meaning), value) in MATRIX.into_iter().zip(&mut self.flat.matrix) {
                fixed_register(ui, name, meaning, value, 0.004);
            }
            for (name, value) in ["SCROLL_X", "SCROLL_Y"].into_iter().zip(&mut self.flat.scroll) {
                fixed_register(ui, name, "Moves the screen, before the matrix applies", value, 0.5);
            }
            for (name, value) in ["CENTER_X", "CENTER_Y"].into_iter().zip(&mut self.flat.center) {
                fixed_register(ui, name, "The place on the plane that the matrix turns about", value, 0.5);
            }
        });
        heading(ui, "Dot (x, y) shows the place (u, v) of the plane:");
        ui.monospace("h = x + SCROLL_X − CENTER_X\nk = y + SCROLL_Y − CENTER_Y\nu = CENTER_X + A·h + B·k\nv = CENTER_Y + C·h + D·k");
    }

    fn camera_controls(&mut self, ui: &mut Ui) {
        heading(ui, "The eye. Lengths are in the plane's pixels.");
        fixed_slider(ui, "height", &mut self.camera.height, HEIGHTS);
        let mut horizon = self.camera.horizon as f32;
        slider(ui, "horizon", &mut horizon, HORIZONS, "");
        self.camera.horizon = horizon as i32;
        if self.step >= Step::Camera {
            angle_slider(ui, "heading", &mut self.camera.heading, -180.0..=180.0);
            angle_slider(ui, "field of view", &mut self.camera.field_of_view, FIELDS_OF_VIEW);
        }
        if self.step == Step::Fog {
            heading(ui, "The fog, by distance from the eye.");
            fixed_slider(ui, "starts at", &mut self.fog.near, DISTANCES);
            fixed_slider(ui, "hides all at", &mut self.fog.far, DISTANCES);
        }
        self.clamp();
        heading(ui, "For the line that is z below the horizon:");
        ui.monospace(match self.step {
            Step::Perspective => "A = height / z\nD = −A · focal / z\nB = C = 0",
            Step::Camera => "A = cos(heading) · height / z\nC = sin(heading) · height / z\nB = C · focal / z\nD = −A · focal / z",
            _ => "depth = height · focal / z\nWEIGHT = 16 · (depth − start)\n            / (end − start)",
        });
        ui.weak(format!("focal = {:.0}, from the field of view", to_real(self.camera.view().focal.0)));
    }
}

//! The presets, and the blitter's registers beside the grid.

use egui::{DragValue, Grid, Ui};
use slope7_machine::ppu::Shape;
use slope7_regs::BlitCtrl;

use super::{MOST_ROWS, PRESETS, TrapezoidBench, coordinates, point};
use crate::controls::{fixed_register, heading};

const FLAGS: [(&str, BlitCtrl, &str); 4] = [
    ("FLIP_X", BlitCtrl::FLIP_X, "Mirrors the shape left to right, about its origin"),
    ("FLIP_Y", BlitCtrl::FLIP_Y, "Mirrors the shape top to bottom, about its origin"),
    ("TRANSPOSE", BlitCtrl::TRANSPOSE, "Rows run down the target, and follow each other to the right"),
    ("FILL", BlitCtrl::FILL, "Paints with COLOR, and reads no picture"),
];
const SOURCE_FLAGS: [(&str, BlitCtrl, &str); 2] = [
    ("GRID", BlitCtrl::GRID, "The picture stays put, and does not slide with the first edge"),
    ("KEYED", BlitCtrl::KEYED, "The picture's pixels of index 0 leave the target as it is"),
];

impl TrapezoidBench {
    /// Returns the chosen preset's explanation.
    pub fn choose_preset(&mut self, ui: &mut Ui) -> &'static str {
        for (index, preset) in PRESETS.iter().enumerate() {
            if ui.selectable_label(index == self.preset, preset.name).clicked() {
                self.load_preset(index);
            }
        }
        PRESETS[self.preset].sentence
    }

    pub fn controls(&mut self, ui: &mut Ui) {
        if self.shapes.len() > 1 {
            ui.horizontal(|ui| {
                for index in 0..self.shapes.len() {
                    ui.selectable_value(&mut self.selected, index, format!("Shape {}", index + 1));
                }
            });
        }
        let mut shape = self.shape();
        heading(ui, "The edges. Drag a number, or click it and type.");
        Grid::new("edges").show(ui, |ui| edges(ui, &mut shape));
        heading(ui, "CTRL");
        ui.horizontal_wrapped(|ui| mode(ui, &mut shape));
        if !shape.is_fill() {
            heading(ui, "Where in the picture it starts, and the steps from there");
            Grid::new("source").show(ui, |ui| source(ui, &mut shape));
        }
        heading(ui, "Nothing is drawn outside the clip rectangle");
        Grid::new("clip").show(ui, |ui| {
            point_register(ui, "CLIP_MIN", &mut shape.clip_min);
            point_register(ui, "CLIP_MAX", &mut shape.clip_max);
        });
        self.shapes[self.selected] = shape;
        ui.add_space(6.0);
        ui.weak("Drop a picture on this window to make it the texture.");
    }
}

fn point_register(ui: &mut Ui, name: &str, word: &mut u32) {
    ui.monospace(name);
    let [mut x, mut y] = coordinates(*word);
    for (axis, value) in [("x", &mut x), ("y", &mut y)] {
        let field = ui.add_sized([78.0, 18.0], DragValue::new(value).speed(0.15).prefix(format!("{axis} ")));
        ui.accesskit_node_builder(field.id, |node| node.set_label(format!("{name} {axis}")));
    }
    *word = point(x, y);
    ui.end_row();
}

fn edges(ui: &mut Ui, shape: &mut Shape) {
    point_register(ui, "ORIGIN", &mut shape.origin);
    let label = ui.monospace("ROWS");
    ui.add_sized([78.0, 18.0], DragValue::new(&mut shape.rows).speed(0.15).range(0..=MOST_ROWS))
        .labelled_by(label.id);
    ui.end_row();
    fixed_register(ui, "START", "The first column of row 0", &mut shape.start, 0.1);
    fixed_register(ui, "SLOPE", "How far the first edge moves in each row", &mut shape.slope, 0.005);
    fixed_register(ui, "END", "The column after the last of row 0", &mut shape.end, 0.1);
    fixed_register(ui, "END_INC", "How far the second edge moves in each row", &mut shape.end_inc, 0.005);
}

fn mode(ui: &mut Ui, shape: &mut Shape) {
    let mut ctrl = shape.mode();
    for (name, flag, meaning) in FLAGS.into_iter().chain(SOURCE_FLAGS) {
        let is_used = !(shape.is_fill() && SOURCE_FLAGS.iter().any(|it| it.1 == flag));
        let switch = ui
            .add_enabled(is_used, egui::Checkbox::new(&mut ctrl.contains(flag), name))
            .on_hover_text(meaning)
            .clicked();
        if switch {
            ctrl.toggle(flag);
        }
    }
    // A colour that is added to a picture garbles it, and a fill with 0 shows nothing.
    let mut color = match (shape.is_fill(), ctrl.contains(BlitCtrl::FILL)) {
        (true, false) => 0,
        (false, true) => 5,
        _ => ctrl.get(BlitCtrl::COLOR),
    };
    let meaning = if shape.is_fill() {
        "The palette entry to fill with"
    } else {
        "Is added to each of the picture's indices"
    };
    ui.add(DragValue::new(&mut color).speed(0.05).range(0..=255).prefix("COLOR ")).on_hover_text(meaning);
    shape.ctrl = ctrl.with(BlitCtrl::COLOR, color).bits();
}

fn source(ui: &mut Ui, shape: &mut Shape) {
    fixed_register(ui, "U", "The picture's column at the shape's first pixel", &mut shape.u, 0.1);
    fixed_register(ui, "V", "The picture's row there", &mut shape.v, 0.1);
    fixed_register(ui, "U_COL", "The step in u for each column of the shape", &mut shape.u_col, 0.005);
    fixed_register(ui, "V_COL", "The step in v for each column", &mut shape.v_col, 0.005);
    fixed_register(ui, "U_ROW", "The step in u for each row", &mut shape.u_row, 0.005);
    fixed_register(ui, "V_ROW", "The step in v for each row", &mut shape.v_row, 0.005);
}

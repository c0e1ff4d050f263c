//! The enlarged grid with its handles, and stepping through a shape row by row.

use egui::{Color32, Pos2, Rect, Slider, Ui, Vec2, pos2, vec2};
use slope7_debug::views::{self, Image, format_value};
use slope7_machine::ppu::{Ppu, Shape};
use slope7_panels::theme;
use slope7_panels::widgets::{Canvas, Texture, View, named};
use slope7_regs::Format;

use super::{GRID, MOST_ROWS, TrapezoidBench, coordinates, point};
use crate::controls::{handle, outline, to_fixed, to_real};
use crate::scene::Drawn;

/// In the order of [`views::outline`].
const CORNERS: [&str; 4] =
    ["START", "END", "The second edge's end: END_INC and ROWS", "The first edge's end: SLOPE and ROWS"];

#[derive(Default)]
pub struct Stage {
    canvas: Canvas,
    texture: Texture,
}

impl TrapezoidBench {
    pub fn stage(&mut self, ui: &mut Ui, ppu: &Ppu, drawn: &Drawn) {
        let shape = self.shape();
        self.row_stepper(ui, &shape);
        let grid = Rect::from_min_size(Pos2::ZERO, vec2(GRID.0 as f32, GRID.1 as f32));
        let view = self.stage.canvas.show_part(ui, "The target", grid.expand(1.5));
        let picture = self.stage.texture.get(ui, drawn.revision, || Image::of_picture(ppu.picture()));
        view.painter.image(
            picture,
            view.rect(grid),
            Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)),
            Color32::WHITE,
        );
        paint_grid(&view, grid);
        if let Some(row) = self.rows_drawn.and_then(|count| count.min(shape.rows).checked_sub(1)) {
            let (columns, row) = (shape.columns(row), row as f32);
            let corners =
                [shape.point(columns.start as f32, row), shape.point(columns.end as f32, row + 1.0)];
            view.outline(Rect::from_two_pos(corners[0].into(), corners[1].into()), theme::BAD);
        }
        self.shapes[self.selected] = dragged(ui, &view, shape);
    }

    fn row_stepper(&mut self, ui: &mut Ui, shape: &Shape) {
        let mut count = self.rows_drawn.unwrap_or(shape.rows).min(shape.rows);
        let before = count;
        let rows = Vec::from_iter(shape.drawn_rows());
        let slots =
            |count: usize| Shape::SETUP_SLOTS + rows[..count].iter().map(|row| row.slots).sum::<u32>();
        ui.horizontal_wrapped(|ui| {
            if named(ui.button("⏴"), "One row fewer").clicked() {
                count = count.saturating_sub(1);
            }
            if named(ui.button("⏵"), "One row more").clicked() {
                count = (count + 1) % (shape.rows + 1);
            }
            ui.add(Slider::new(&mut count, 0..=shape.rows).text("rows drawn"));
            ui.colored_label(theme::BLITTER, format!("{} of {} slots", slots(count as usize), slots(rows.len())))
                .on_hover_text("A shape takes 4 slots, each row 2, and each pixel 1. A fill across the target draws up to 4 pixels in one.");
        });
        if count != before {
            self.rows_drawn = Some(count).filter(|&count| count != shape.rows);
        }
        ui.monospace(match count.checked_sub(1) {
            None => format!("Setting up takes {} slots.", Shape::SETUP_SLOTS),
            Some(row) => {
                let (columns, drawn) = (shape.columns(row), rows[row as usize]);
                let edge = |first: i32, step: i32| {
                    let [first, step] = [first, step].map(|it| format_value(Format::Fixed, it as u32));
                    format!("floor({first} + {row} × {step})")
                };
                let (start, end) = (edge(shape.start, shape.slope), edge(shape.end, shape.end_inc));
                format!(
                    "Row {row}: from {start} = {} to {end} = {}: {} pixels in {} slots.",
                    columns.start, columns.end, drawn.count, drawn.slots
                )
            }
        });
    }
}

fn paint_grid(view: &View, grid: Rect) {
    let whole = view.rect(grid);
    let shade = |index: i32| Color32::from_black_alpha(if index % 8 == 0 { 110 } else { 45 });
    (0..=GRID.0)
        .for_each(|x| _ = view.painter.vline(view.point(x as f32, 0.0).x, whole.y_range(), (1.0, shade(x))));
    (0..=GRID.1)
        .for_each(|y| _ = view.painter.hline(whole.x_range(), view.point(0.0, y as f32).y, (1.0, shade(y))));
}

/// Draws the shape's outline and handles, and returns it as the user has dragged it.
fn dragged(ui: &Ui, view: &View, mut shape: Shape) -> Shape {
    let place = |word| Pos2::from(coordinates(word).map(|it| it as f32));
    let word = |place: Pos2| point(place.x.round() as i32, place.y.round() as i32);
    let (corners, clip) = (
        views::outline(&shape).map(Pos2::from),
        Rect::from_min_max(place(shape.clip_min), place(shape.clip_max)),
    );
    outline(view, &[clip.left_top(), clip.right_top(), clip.right_bottom(), clip.left_bottom()], theme::HDMA);
    outline(view, &corners, theme::ACCENT);
    for (name, register) in [("CLIP_MIN", &mut shape.clip_min), ("CLIP_MAX", &mut shape.clip_max)] {
        *register = handle(ui, view, &format!("{name}'s corner"), place(*register), theme::HDMA)
            .map_or(*register, word);
    }
    if let Some(to) = handle(ui, view, "ORIGIN: moves the shape", place(shape.origin), Color32::WHITE) {
        shape.origin = word(to);
    }
    for (index, (name, corner)) in CORNERS.into_iter().zip(corners).enumerate() {
        if let Some(to) =
            handle(ui, view, &format!("{name} (hold Shift for fractions)"), corner, theme::ACCENT)
        {
            shape = with_corner_at(shape, index, to, ui.input(|input| input.modifiers.shift));
        }
    }
    shape
}

/// Moves one corner. The corner beside it follows only from row to row, and the other two stay.
fn with_corner_at(mut shape: Shape, corner: usize, to: Pos2, allows_fractions: bool) -> Shape {
    let origin = Pos2::from(shape.point(0.0, 0.0));
    let [along, down]: [Vec2; 2] =
        [(1.0, 0.0), (0.0, 1.0)].map(|(column, row)| Pos2::from(shape.point(column, row)) - origin);
    let (column, row) = ((to - origin).dot(along), (to - origin).dot(down).round() as i32);
    let at_last_row = |first: i32, step: i32| to_real(first) + to_real(step) * shape.rows as f32;
    let mut columns = [
        to_real(shape.start),
        to_real(shape.end),
        at_last_row(shape.end, shape.end_inc),
        at_last_row(shape.start, shape.slope),
    ];
    columns[corner] = if allows_fractions { (column * 16.0).round() / 16.0 } else { column.round() };

    let is_in_first_row = corner < 2;
    let rows = if is_in_first_row { shape.rows as i32 - row } else { row }.clamp(1, MOST_ROWS as i32);
    if is_in_first_row {
        let [x, y] = coordinates(shape.origin);
        let shift = down * (shape.rows as i32 - rows) as f32;
        shape.origin = point(x + shift.x as i32, y + shift.y as i32);
    }
    let edge = |first: f32, last: f32| (to_fixed(first), to_fixed((last - first) / rows as f32));
    ((shape.start, shape.slope), (shape.end, shape.end_inc)) =
        (edge(columns[0], columns[3]), edge(columns[1], columns[2]));
    Shape { rows: rows as u32, ..shape }
}

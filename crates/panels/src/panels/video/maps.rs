use egui::{Color32, Pos2, Rect, Shape, Ui, vec2};
use slope7_debug::views::{fields_text, mode7_lines, plane_image, plane_size};
use slope7_machine::Machine;
use slope7_machine::ppu::LayerSample;
use slope7_regs::{Bpp, LayerCtrl, MapEntry, layer};

use super::{entry_text, layer_choice, layer_ctrl};
use crate::context::PanelContext;
use crate::panels::Panel;
use crate::theme;
use crate::widgets::{Canvas, Texture, View, name_value_grid};

#[derive(Default)]
pub struct Maps {
    layer: usize,
    canvas: Canvas,
    texture: Texture,
}

impl Panel for Maps {
    fn show(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        let registers = context.machine().ppu().display_registers().clone();
        ui.horizontal_wrapped(|ui| {
            if layer_choice(ui, &mut self.layer, 4) {
                self.canvas = Canvas::default();
            }
            let (ctrl, (width, height)) =
                (layer_ctrl(&registers, self.layer), plane_size(&registers, self.layer));
            let kind = if ctrl.contains(LayerCtrl::BITMAP) { "bitmap" } else { "tile map" };
            let (bits, map) =
                (Bpp::from_field(ctrl.get(LayerCtrl::BPP)).bits(), registers.layer(self.layer, layer::MAP));
            ui.weak(format!(
                "{width}×{height} {kind} of {bits} bpp at {map:#010x}; the screen's part is outlined"
            ));
        });
        let (width, height) = plane_size(&registers, self.layer);
        let view = self.canvas.show(ui, "Plane", vec2(width as f32, height as f32));
        let key = (context.throttled_revision(), self.layer);
        view.image(
            self.texture.get(ui, key, || plane_image(context.machine().ppu(), &registers, self.layer)),
        );
        self.outline_screen(&view, context, (width as i32, height as i32));

        let sample =
            view.hovered().map(|(u, v)| context.machine().ppu().plane_sampler(&registers, self.layer)(u, v));
        if let Some(sample) = sample {
            view.outline_cell(
                sample.confined,
                if sample.entry_address.is_some() { 8 } else { 1 },
                Color32::WHITE,
            );
            view.details(|ui| details(ui, context.machine(), &sample));
        }
        let place = sample
            .and_then(|it| it.entry_address.map(|address| (address, 2)).or(Some((it.texel_address?, 1))));
        context.address_menu(&view.response, place);
    }
}

impl Maps {
    /// Joins the ends of the lines that the frame sampled, moved by whole planes to where they wrap.
    fn outline_screen(&self, view: &View, context: &mut PanelContext, (width, height): (i32, i32)) {
        let lines = mode7_lines(&context.session_mut().record(), self.layer);
        let Some(&(u, v)) = lines.last().map(|line| &line.path[0]) else { return };
        let home = (u.div_euclid(width) * width, v.div_euclid(height) * height);
        let left_side = lines.iter().map(|line| (line.path[0], 0.0)).collect::<Vec<_>>();
        let right_side = lines.iter().rev().map(|line| (line.path[1], 1.0)).collect::<Vec<_>>();
        // A side may lie on the plane's very edge.
        let painter = view.painter.with_clip_rect(view.whole().expand(1.0));
        // A view in perspective reaches over many repeats, which would be a tangle.
        let is_scrolled = lines.iter().all(|line| !line.uses_matrix);
        for &(across, down) in if is_scrolled { &[(0, 0), (-1, 0), (0, 1), (-1, 1)][..] } else { &[(0, 0)] } {
            let point = |&((u, v), far_edge): &((i32, i32), f32)| {
                let (u, v) = (u - home.0 + across * width, v - home.1 + down * height);
                view.point(u as f32 + far_edge, v as f32)
            };
            let sides = [&left_side, &right_side].map(|side| thinned(side.iter().map(point).collect()));
            let points = sides.concat();
            if !Rect::from_points(&points).intersects(view.whole().shrink(view.scale / 2.0)) {
                continue;
            }
            let segments = points.iter().zip(points.iter().cycle().skip(1));
            painter
                .extend(segments.map(|(&from, &to)| Shape::line_segment([from, to], (1.0, theme::ACCENT))));
        }
    }
}

/// Leaves out points that lie close together. On a plane that is scaled down, the step from one line
/// to the next is shorter than a pixel, and so short a segment is not drawn.
fn thinned(mut points: Vec<Pos2>) -> Vec<Pos2> {
    const SHORTEST_SEGMENT: f32 = 4.0;
    let last = points.pop();
    points.dedup_by(|next, kept| {
        next.distance(*kept) < SHORTEST_SEGMENT
            || last.is_some_and(|last| next.distance(last) < SHORTEST_SEGMENT)
    });
    points.extend(last);
    points
}

fn details(ui: &mut Ui, machine: &Machine, sample: &LayerSample) {
    let (u, v) = sample.confined;
    let mut lines = vec![("position", format!("{u}, {v}"))];
    if let Some(address) = sample.entry_address {
        lines.push(("map cell", format!("{}, {} at {address:#010x}", u / 8, v / 8)));
        lines.push(("map entry", fields_text(&MapEntry::LAYOUT, sample.entry.bits())));
    }
    lines.extend(
        sample.texel_address.map(|address| ("texel", format!("{} at {address:#010x}", sample.index))),
    );
    lines.push(("palette entry", entry_text(machine, sample.palette_entry().map(u32::from))));
    name_value_grid(ui, lines);
}

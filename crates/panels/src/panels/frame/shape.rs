//! One of the blitter's shapes: its outline and its registers.

use egui::{Color32, Pos2, Shape, Ui};
use slope7_debug::views::{outline, shape_registers};
use slope7_debug::{Blit, FrameRecord};
use slope7_regs::memory::VRAM;
use slope7_regs::timing::Beam;
use slope7_regs::{BlitCtrl, blit, display, layer};

use super::jump_within;
use crate::context::PanelContext;
use crate::theme;
use crate::widgets::{List, View};

pub fn paint_outline(view: &View, blit: &Blit, width: f32, color: Color32) {
    let corners = outline(&blit.shape).map(|(x, y)| view.point(x, y));
    view.painter.extend(
        (0..4).map(|side| Shape::line_segment([corners[side], corners[(side + 1) % 4]], (width, color))),
    );
}

/// The even-odd rule: a ray from a point inside crosses an odd number of sides.
pub fn is_inside(blit: &Blit, point: Pos2) -> bool {
    let corners = outline(&blit.shape).map(Pos2::from);
    let crosses = |side: &usize| {
        let (a, b) = (corners[*side], corners[(side + 1) % 4]);
        (a.y > point.y) != (b.y > point.y) && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x)
    };
    (0..4).filter(crosses).count() % 2 == 1
}

/// The layer that has the shape's target on screen as the shape starts.
fn layer_showing(record: &FrameRecord, blit: &Blit) -> Option<usize> {
    let registers = record.lines.get(Beam::at(blit.start).line as usize)?;
    let shown = registers.get(display::MAIN) | registers.get(display::SUB);
    let map = |number| VRAM.base + registers.layer(number, layer::MAP) % VRAM.size;
    (0..4).find(|&number| shown >> number & 1 != 0 && map(number) == blit.shape.dst)
}

pub fn details(ui: &mut Ui, context: &mut PanelContext, record: &FrameRecord, index: usize) {
    let blit = &record.blits[index];
    ui.add_space(3.0);
    ui.horizontal_wrapped(|ui| {
        let took = blit
            .end
            .map_or("runs past this frame".into(), |end| format!("takes {} cycles", end - blit.start));
        ui.colored_label(theme::ACCENT, format!("Shape {index} {took}."));
        ui.weak("Go to its");
        ui.spacing_mut().item_spacing.x = 10.0;
        let moments = [("store", Some(blit.ordered)), ("start", Some(blit.start)), ("end", blit.end)];
        for (name, cycle) in moments.into_iter().filter_map(|(name, cycle)| Some((name, cycle?))) {
            if ui.link(name).clicked() {
                jump_within(context, record, cycle);
                context.show_place(&context.session().program().place(blit.site));
            }
        }
        if let Some(command) = blit.command
            && ui
                .link("list entry")
                .on_hover_text(format!("Go to where {command:#010x} was written"))
                .clicked()
        {
            context.go_to_last_write(command..command + 4, blit.start);
        }
    });
    if let Some(layer) = layer_showing(record, blit) {
        ui.colored_label(theme::BAD, format!("⚠ The beam is showing its target on layer {layer} meanwhile."));
    }
    // A fill has no source.
    let is_used =
        |offset| !blit.shape.mode().contains(BlitCtrl::FILL) || !(blit::SRC..=blit::V_ROW).contains(&offset);
    let registers: Vec<_> = shape_registers(&blit.shape).filter(|it| is_used(it.instance.offset())).collect();
    let (ctrl, rest) = registers.split_at(1);
    let down = rest.len().div_ceil(2);
    List::new(&[("", 10), ("", 16), ("", 10), ("", 0)], 1 + down).show(ui, |row, index| {
        for register in if index == 0 { ctrl } else { &rest[index - 1..] }.iter().step_by(down) {
            row.text(register.instance.register.name, theme::QUIET);
            if index == 0 { row.span() } else { &mut *row }.text(register.text(), theme::TEXT);
        }
    });
}

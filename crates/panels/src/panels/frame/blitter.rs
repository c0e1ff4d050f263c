use egui::{Color32, Ui, pos2, vec2};
use slope7_debug::views::{BlitTarget, Image, shape_summary, targets};
use slope7_debug::{Blit, FrameRecord};
use slope7_regs::BlitCtrl;

use super::line_and_dot;
use super::shape::{details, is_inside, paint_outline};
use crate::context::{PanelContext, short_place};
use crate::panels::Panel;
use crate::theme;
use crate::widgets::{Cached, Canvas, List, Texture, halves, name_value_grid, placeholder, swatch};

const COLUMNS: [(&str, usize); 7] =
    [("#", 3), ("line, dot", 7), ("kind", 5), ("rows", 4), ("pixels", 6), ("slots", 6), ("code", 0)];
/// The colours of pixels that are drawn once, twice and so on.
const HEAT: [Color32; 5] = [
    Color32::from_rgb(0x24, 0x48, 0x90),
    theme::HDMA,
    theme::DMA,
    theme::WAITING,
    Color32::from_rgb(0xF0, 0x30, 0x40),
];
/// More outlines than this would only hide the target.
const MOST_OUTLINES: usize = 4000;

#[derive(Default)]
pub struct Blitter {
    /// The first cycle of the chosen shape.
    chosen: Option<u64>,
    /// Which of the frame's targets shows when no shape is chosen.
    target: usize,
    shows_overdraw: bool,
    hides_outlines: bool,
    /// The cycle in which the shape under way was last chosen.
    followed: Option<u64>,
    overdraw: Cached<Vec<u8>>,
    canvas: Canvas,
    texture: Texture,
}

impl Panel for Blitter {
    fn show(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        let record = context.session_mut().record();
        let targets = targets(&record);
        if targets.is_empty() {
            return placeholder(ui, format!("The blitter draws nothing in frame {}.", record.frame));
        }
        let before = self.chosen;
        self.follow(context, &record);
        let chosen = record.blits.iter().position(|blit| Some(blit.start) == self.chosen);
        let of_chosen =
            chosen.and_then(|index| targets.iter().position(|it| it.holds(&record.blits[index].shape)));
        self.target = of_chosen.unwrap_or(self.target).min(targets.len() - 1);
        let target = targets[self.target];
        ui.horizontal_wrapped(|ui| self.controls(ui, &targets));

        let [mut left, mut right] = halves(ui, 0.42);
        self.canvas(&mut left, context, &record, target, chosen.map(|index| &record.blits[index]));
        let scroll_to =
            record.blits.iter().position(|blit| self.chosen != before && Some(blit.start) == self.chosen);
        if let Some(index) = chosen {
            let height = (right.available_height() * 0.68).min(222.0);
            let panel =
                egui::Panel::bottom("shape").exact_size(height).resizable(false).frame(egui::Frame::NONE);
            panel.show(&mut right, |ui| details(ui, context, &record, index));
        }
        self.list(&mut right, context, &record, scroll_to);
        if self.chosen != before {
            ui.request_repaint();
        }
    }
}

impl Blitter {
    /// Chooses the shape that another panel asks for, or that a step has come to.
    fn follow(&mut self, context: &mut PanelContext, record: &FrameRecord) {
        let now = context.session().cycle();
        if context.transport.is_paused() && self.followed.replace(now) != Some(now) {
            let is_under_way = |blit: &&Blit| blit.start <= now && blit.end.is_none_or(|end| now <= end);
            // One shape's end may be the next one's start.
            let mut under_way = record.blits.iter().filter(is_under_way).map(|blit| blit.start);
            if self.chosen != Some(now) {
                self.chosen = under_way.next().or(self.chosen);
            }
        }
        let is_in_frame = |start: &u64| record.blits.iter().any(|blit| blit.start == *start);
        self.chosen = context.shared.blit.take().or(self.chosen).filter(is_in_frame);
    }

    fn controls(&mut self, ui: &mut Ui, targets: &[BlitTarget]) {
        let name = |target: &BlitTarget| format!("Target {:#010x}, stride {}", target.address, target.stride);
        let menu = egui::ComboBox::from_id_salt("target");
        if menu
            .show_index(ui, &mut self.target, targets.len().min(256), |index| name(&targets[index]))
            .changed()
        {
            self.chosen = None;
        }
        self.hides_outlines ^= ui.checkbox(&mut !self.hides_outlines, "Outlines").clicked();
        ui.checkbox(&mut self.shows_overdraw, "Overdraw");
        ui.separator();
        if self.shows_overdraw {
            for (color, name) in HEAT.into_iter().zip(["1", "2", "3", "4", "5+"]) {
                swatch(ui, color);
                ui.small(name);
            }
        } else {
            ui.weak(if self.chosen.is_some() {
                "The target after the chosen shape"
            } else {
                "The target at the end of the frame"
            });
        }
    }

    fn canvas(
        &mut self,
        ui: &mut Ui,
        context: &mut PanelContext,
        record: &FrameRecord,
        target: BlitTarget,
        chosen: Option<&Blit>,
    ) {
        let view = self.canvas.show(ui, "Target", vec2(target.width as f32, target.height as f32));
        let moment = chosen.and_then(|blit| blit.end).unwrap_or(record.cycles.end);
        let key = (context.revision(), target.address, target.stride);
        let mut overdraw = |index: usize| self.overdraw.get(key, || target.overdraw(record))[index];
        view.image(self.texture.get(ui, (key, moment, self.shows_overdraw), || {
            if !self.shows_overdraw {
                return target.image(context.session_mut().machine_at(moment), record);
            }
            let heat = |count: u8| {
                count.checked_sub(1).map_or([0; 4], |more| HEAT[usize::from(more).min(4)].to_array())
            };
            let pixels = target.overdraw(record).into_iter().map(heat).collect();
            Image { width: target.width as usize, height: target.height as usize, pixels }
        }));

        let mut shapes = record.blits.iter().enumerate().filter(|(_, blit)| target.holds(&blit.shape));
        if !self.hides_outlines && !self.shows_overdraw {
            let color = Color32::WHITE.gamma_multiply(if chosen.is_some() { 0.2 } else { 0.5 });
            shapes.clone().take(MOST_OUTLINES).for_each(|(_, blit)| paint_outline(&view, blit, 1.0, color));
        }
        if let Some(blit) = chosen {
            paint_outline(&view, blit, 3.5, Color32::BLACK);
            paint_outline(&view, blit, 1.5, theme::ACCENT);
        }
        let hovered = view.hovered();
        if let Some((x, y)) = hovered {
            let middle = pos2(x as f32 + 0.5, y as f32 + 0.5);
            let top = shapes.rfind(|(_, blit)| is_inside(blit, middle));
            let mut lines = vec![
                ("pixel", format!("{x}, {y} at {:#010x}", target.address_at(x, y))),
                ("times drawn", overdraw((y * target.width + x) as usize).to_string()),
            ];
            if let Some((index, blit)) = top {
                paint_outline(&view, blit, 1.5, Color32::WHITE);
                lines.push((
                    "last shape",
                    format!("#{index}, {}", context.session().program().place(blit.site)),
                ));
            }
            view.details(|ui| name_value_grid(ui, lines));
            if view.response.clicked() {
                self.chosen = top.map(|(_, blit)| blit.start).filter(|&start| Some(start) != self.chosen);
            }
        }
        context.address_menu(&view.response, hovered.map(|(x, y)| (target.address_at(x, y), 1)));
    }

    fn list(
        &mut self,
        ui: &mut Ui,
        context: &mut PanelContext,
        record: &FrameRecord,
        scroll_to: Option<usize>,
    ) {
        List::new(&COLUMNS, record.blits.len()).scroll_to(scroll_to).show(ui, |row, index| {
            let blit = &record.blits[index];
            let is_chosen = self.chosen == Some(blit.start);
            if is_chosen {
                row.tint(theme::CHOSEN);
            }
            let color = if blit.start < context.session().cycle() { theme::TEXT } else { theme::QUIET };
            let kinds = [(BlitCtrl::FILL, "fill"), (BlitCtrl::KEYED, "keyed")];
            let kind = kinds.into_iter().find(|(flag, _)| blit.shape.mode().contains(*flag));
            row.text(index.to_string(), theme::QUIET);
            row.text(line_and_dot(blit.start), color);
            row.text(kind.map_or("copy", |(_, name)| name), color);
            for number in [blit.shape.rows.into(), blit.pixels(), blit.slots()] {
                row.text(number.to_string(), color);
            }
            let place = context.session().program().place(blit.site);
            if row.link(short_place(&place)).clicked() {
                context.show_place(&place);
            }
            if row.response.clone().on_hover_text(shape_summary(&blit.shape)).clicked() {
                self.chosen = (!is_chosen).then_some(blit.start);
            }
        });
    }
}

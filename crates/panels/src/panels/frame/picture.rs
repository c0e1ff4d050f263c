use egui::{Align2, Color32, CursorIcon, FontId, Rect, Ui, pos2, vec2};
use slope7_debug::views::paused_picture;
use slope7_machine::Stop;
use slope7_regs::Sources;
use slope7_regs::timing::{HEIGHT, WIDTH};

use crate::Tab;
use crate::desk::Desk;
use crate::panels::Panel;
use crate::theme;
use crate::widgets::{Canvas, Texture, View, paint_beam};

pub const SOURCES: [&str; 5] = ["Layer 0", "Layer 1", "Layer 2", "Layer 3", "Sprites"];

#[derive(Default)]
pub struct Picture {
    canvas: Canvas,
    texture: Texture,
    hovered: Option<(u32, u32)>,
}

impl Panel for Picture {
    fn show(&mut self, ui: &mut Ui, desk: &mut Desk) {
        ui.horizontal(|ui| self.switches(ui, desk));
        let view = self.canvas.show(ui, "Screen", vec2(WIDTH as f32, HEIGHT as f32));
        let is_paused = desk.transport.is_paused() && desk.machine().stop().is_none();
        view.image(
            self.texture.get(ui, (desk.revision(), is_paused), || paused_picture(desk.machine(), is_paused)),
        );
        if is_paused {
            paint_beam(&view.painter, view.whole(), desk.session().cycle());
        }
        if desk.session().cycle() == 0 {
            let hint = "Paused before the first cycle.\nPress 0 to run, or 1 to step a frame.";
            view.painter.text(
                view.whole().center(),
                Align2::CENTER_CENTER,
                hint,
                FontId::proportional(14.0),
                theme::QUIET,
            );
        }
        marks(&view, desk);
        fault(&view, desk);

        if std::mem::replace(&mut self.hovered, view.hovered()) != self.hovered {
            ui.request_repaint();
        }
        if let Some((x, y)) = self.hovered {
            desk.shared.next_marks.line = Some(y);
            if view.response.clone().on_hover_cursor(CursorIcon::Crosshair).clicked() {
                desk.shared.explain = Some((x as u8, y as u8));
                desk.shared.reveal.push(Tab::Pixel);
                desk.transport.set_paused(true);
            }
        }
    }
}

impl Picture {
    fn switches(&self, ui: &mut Ui, desk: &mut Desk) {
        let muted = desk.session().muted();
        for (source, name) in Sources::all().iter().zip(SOURCES) {
            let switch = ui.checkbox(&mut !muted.contains(source), name);
            if switch.on_hover_text("Shows or hides it. The run is not affected.").clicked() {
                desk.session_mut().set_muted(muted ^ source);
            }
        }
        let text = self.hovered.map_or("Click a pixel".into(), |(x, y)| format!("{x}, {y}"));
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            ui.add(egui::Label::new(egui::RichText::new(text).weak()).truncate());
        });
    }
}

/// The whole reason for a fault, which is too long for the status line.
fn fault(view: &View, desk: &Desk) {
    let Some(Stop::Fault(fault)) = desk.machine().stop() else { return };
    let room = view.response.rect.shrink(16.0);
    let text = view.painter.layout(
        desk.machine().describe(&fault),
        FontId::proportional(13.0),
        theme::BAD,
        room.width(),
    );
    let place = Align2::CENTER_BOTTOM.align_size_within_rect(text.size(), room);
    view.painter.rect_filled(place.expand(8.0), 4.0, theme::PANEL);
    view.painter.galley(place.min, text, theme::BAD);
}

/// Points out what other panels are about.
fn marks(view: &View, desk: &Desk) {
    if let Some(line) =
        desk.shared.marks.line.filter(|&line| (line as usize) < HEIGHT && !view.response.hovered())
    {
        view.outline(Rect::from_min_size(pos2(0.0, line as f32), vec2(WIDTH as f32, 1.0)), Color32::WHITE);
    }
    if let Some(area) = desk.shared.marks.area {
        view.outline(area, Color32::WHITE);
    }
    if let Some((x, y)) = desk.shared.pixel.filter(|_| desk.transport.is_paused()) {
        let middle = view.point(f32::from(x) + 0.5, f32::from(y) + 0.5);
        for (width, color) in [(3.5, Color32::BLACK), (1.5, Color32::WHITE)] {
            view.painter.circle_stroke(middle, 5.0 + view.scale, (width, color));
        }
    }
}

use egui::{Align2, Color32, CursorIcon, FontId, Rect, Ui, pos2, vec2};
use slope7_debug::views::Image;
use slope7_machine::Stop;
use slope7_regs::Sources;
use slope7_regs::timing::{HEIGHT, WIDTH};

use crate::context::PanelContext;
use crate::panels::Panel;
use crate::theme;
use crate::widgets::{Canvas, Texture, View, paint_beam};
use crate::{ScreenPicture, Tab};

pub const SOURCES: [&str; 5] = ["Layer 0", "Layer 1", "Layer 2", "Layer 3", "Sprites"];

#[derive(Default)]
pub struct Picture {
    canvas: Canvas,
    texture: Texture,
    hovered: Option<(u32, u32)>,
}

impl Panel for Picture {
    fn show(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        ui.horizontal(|ui| self.switches(ui, context));
        let view = self.canvas.show(ui, "Screen", vec2(WIDTH as f32, HEIGHT as f32));
        let is_paused = context.transport.is_paused() && context.machine().stop().is_none();
        context.transport.set_shown_scale(view.scale * ui.pixels_per_point());
        let quality = context.transport.screen.quality().map(|it| (it.scale(), it.is_smooth()));
        view.image(self.texture.get(ui, (context.revision(), is_paused, quality), || {
            let ScreenPicture { rgba, width } = context.transport.picture(is_paused);
            Image { width, height: width / WIDTH * HEIGHT, pixels: rgba.as_chunks().0.into() }
        }));
        if is_paused {
            paint_beam(&view.painter, view.whole(), context.session().cycle());
        }
        if context.session().cycle() == 0 {
            let hint = "Paused before the first cycle.\nPress 0 to run, or 1 to step a frame.";
            view.painter.text(
                view.whole().center(),
                Align2::CENTER_CENTER,
                hint,
                FontId::proportional(14.0),
                theme::QUIET,
            );
        }
        highlights(&view, context);
        fault(&view, context);

        if std::mem::replace(&mut self.hovered, view.hovered()) != self.hovered {
            ui.request_repaint();
        }
        if let Some((x, y)) = self.hovered {
            context.shared.next_highlights.line = Some(y);
            if view.response.clone().on_hover_cursor(CursorIcon::Crosshair).clicked() {
                context.shared.explain = Some((x as u8, y as u8));
                context.shared.reveal.push(Tab::Pixel);
                context.transport.set_paused(true);
            }
        }
    }
}

impl Picture {
    fn switches(&self, ui: &mut Ui, context: &mut PanelContext) {
        let muted = context.session().muted();
        for (source, name) in Sources::all().iter().zip(SOURCES) {
            let switch = ui.checkbox(&mut !muted.contains(source), name);
            if switch.on_hover_text("Shows or hides it. The run is not affected.").clicked() {
                context.session_mut().set_muted(muted ^ source);
            }
        }
        let text = self.hovered.map_or("Click a pixel".into(), |(x, y)| format!("{x}, {y}"));
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            ui.add(egui::Label::new(egui::RichText::new(text).weak()).truncate());
        });
    }
}

/// The whole reason for a fault, which is too long for the status line.
fn fault(view: &View, context: &PanelContext) {
    let Some(Stop::Fault(fault)) = context.machine().stop() else { return };
    let room = view.response.rect.shrink(16.0);
    let text = view.painter.layout(
        context.machine().describe(&fault),
        FontId::proportional(13.0),
        theme::BAD,
        room.width(),
    );
    let place = Align2::CENTER_BOTTOM.align_size_within_rect(text.size(), room);
    view.painter.rect_filled(place.expand(8.0), 4.0, theme::PANEL);
    view.painter.galley(place.min, text, theme::BAD);
}

/// Outlines the line, area and pixel that other panels have selected.
fn highlights(view: &View, context: &PanelContext) {
    if let Some(line) =
        context.shared.highlights.line.filter(|&line| (line as usize) < HEIGHT && !view.response.hovered())
    {
        view.outline(Rect::from_min_size(pos2(0.0, line as f32), vec2(WIDTH as f32, 1.0)), Color32::WHITE);
    }
    if let Some(area) = context.shared.highlights.area {
        view.outline(area, Color32::WHITE);
    }
    if let Some((x, y)) = context.shared.pixel.filter(|_| context.transport.is_paused()) {
        let middle = view.point(f32::from(x) + 0.5, f32::from(y) + 0.5);
        for (width, color) in [(3.5, Color32::BLACK), (1.5, Color32::WHITE)] {
            view.painter.circle_stroke(middle, 5.0 + view.scale, (width, color));
        }
    }
}

use egui::{Color32, Rect, Ui, pos2, vec2};
use slope7_debug::Edit;
use slope7_debug::views::{Image, color_text};
use slope7_machine::ppu::rgba;
use slope7_regs::Color;
use slope7_regs::memory::PALETTE;

use crate::context::PanelContext;
use crate::panels::Panel;
use crate::theme;
use crate::widgets::{Canvas, Texture, field_editor, name_value_grid, swatch};

/// Each 256 colours are a square of this side, with a gap after it.
const SIDE: u32 = 16;
const PITCH: u32 = SIDE + 1;

#[derive(Default)]
pub struct Palette {
    chosen: u32,
    canvas: Canvas,
    texture: Texture,
}

impl Panel for Palette {
    fn show(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        self.editor(ui, context);
        let across = if ui.available_width() > 2.0 * ui.available_height() { 4 } else { 2 };
        let (width, height) = (across * PITCH - 1, 4 / across * PITCH - 1);
        let entry_at = |x: u32, y: u32| {
            let square = y / PITCH * across + x / PITCH;
            (x % PITCH < SIDE && y % PITCH < SIDE).then_some((square * SIDE + y % PITCH) * SIDE + x % PITCH)
        };
        let colors = *context.machine().ppu().palette();
        let view = self.canvas.show(ui, "Colours", vec2(width as f32, height as f32));
        let places = || (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
        view.image(self.texture.get(ui, (colors, across), || {
            let pixel = |(x, y)| {
                entry_at(x, y).map_or(theme::BACKDROP.to_array(), |entry| rgba(colors[entry as usize]))
            };
            Image { width: width as usize, height: height as usize, pixels: places().map(pixel).collect() }
        }));
        let line = (1.0, theme::PANEL);
        (0..=width)
            .for_each(|x| _ = view.painter.vline(view.point(x as f32, 0.0).x, view.whole().y_range(), line));
        (0..=height)
            .for_each(|y| _ = view.painter.hline(view.whole().x_range(), view.point(0.0, y as f32).y, line));
        if let Some((x, y)) = places().find(|&(x, y)| entry_at(x, y) == Some(self.chosen)) {
            view.outline(Rect::from_min_size(pos2(x as f32, y as f32), vec2(1.0, 1.0)), theme::ACCENT);
        }

        let hovered = view.hovered().and_then(|(x, y)| Some(((x, y), entry_at(x, y)?)));
        if let Some((cell, entry)) = hovered {
            let (color, address) = (colors[entry as usize], PALETTE.base + 2 * entry);
            view.outline_cell(cell, 1, Color32::WHITE);
            let lines = [
                ("entry", format!("{entry} at {address:#010x}")),
                ("colour", format!("{} = {color:#06x}", color_text(color))),
            ];
            view.details(|ui| name_value_grid(ui, lines));
            if view.response.clicked() {
                self.chosen = entry;
            }
        }
        context.address_menu(&view.response, hovered.map(|(_, entry)| (PALETTE.base + 2 * entry, 2)));
    }
}

impl Palette {
    fn editor(&self, ui: &mut Ui, context: &mut PanelContext) {
        let color = context.machine().ppu().palette()[self.chosen as usize];
        ui.horizontal(|ui| {
            swatch(ui, theme::color_of(color));
            ui.label(format!("Entry {}", self.chosen));
            for &field in Color::LAYOUT.fields {
                ui.weak(field.name.to_ascii_lowercase());
                if let Some(new) = field_editor(ui, context, field.name, field, color.into()) {
                    let bytes = (new as u16).to_le_bytes().into();
                    context.edit(Edit::Memory { address: PALETTE.base + 2 * self.chosen, bytes });
                }
            }
        });
    }
}

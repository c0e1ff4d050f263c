use std::collections::HashMap;

use egui::{Color32, Pos2, Rect, ScrollArea, TextureId, Ui, Vec2, pos2, vec2};
use slope7_debug::Edit;
use slope7_debug::views::{SpriteView, fields_text, sprites};
use slope7_regs::{Point, SpriteAttributes};

use crate::context::PanelContext;
use crate::panels::Panel;
use crate::theme;
use crate::widgets::{Canvas, List, Row, Texture, field_editor, halves, name_value_grid, placeholder};

const COLUMNS: [(&str, usize); 7] =
    [("", 2), ("#", 3), ("position", 11), ("size", 5), ("tile", 4), ("palette", 6), ("priority", 0)];

#[derive(Default)]
pub struct Sprites {
    shows_disabled: bool,
    chosen: u8,
    canvas: Canvas,
    textures: HashMap<u8, Texture>,
}

fn size(sprite: &SpriteView) -> Vec2 {
    vec2(sprite.size.0 as f32, sprite.size.1 as f32)
}

impl Panel for Sprites {
    fn show(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        let is_enabled = |sprite: &SpriteView| sprite.attributes.contains(SpriteAttributes::ENABLE);
        let enabled = sprites(context.machine()).filter(is_enabled).count();
        ui.horizontal(|ui| {
            ui.checkbox(&mut self.shows_disabled, "Disabled ones too");
            ui.weak(format!("{enabled} of 128 are enabled"));
        });
        let listed: Vec<_> =
            sprites(context.machine()).filter(|sprite| self.shows_disabled || is_enabled(sprite)).collect();
        let Some(&chosen) = listed.iter().find(|sprite| sprite.number == self.chosen).or(listed.first())
        else {
            return placeholder(ui, "No sprite is enabled.");
        };
        let [mut left, mut right] = halves(ui, 0.48);
        List::new(&COLUMNS, listed.len()).show(&mut left, |row, index| {
            if listed[index] == chosen {
                row.tint(theme::CHOSEN);
            }
            self.row(
                row,
                context,
                &listed[index],
                if is_enabled(&listed[index]) { theme::TEXT } else { theme::FAINT },
            );
        });
        let [mut preview, mut fields] = halves(&mut right, 0.5);
        self.preview(&mut preview, context, &chosen);
        editor(&mut fields, context, &chosen);
    }
}

impl Sprites {
    fn texture(&mut self, ui: &Ui, context: &PanelContext, sprite: &SpriteView) -> TextureId {
        let key = (context.throttled_revision(), sprite.attributes.bits());
        self.textures.entry(sprite.number).or_default().get(ui, key, || sprite.image(context.machine()))
    }

    fn row(&mut self, row: &mut Row, context: &mut PanelContext, sprite: &SpriteView, color: Color32) {
        let (cell, (x, y), (width, height)) = (row.cell(), sprite.position, sprite.size);
        let thumbnail =
            Rect::from_center_size(cell.center(), size(sprite) * cell.height() / size(sprite).max_elem());
        let texture = self.texture(row.ui, context, sprite);
        row.ui.painter().image(
            texture,
            thumbnail,
            Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)),
            Color32::WHITE,
        );
        row.text(sprite.number.to_string(), theme::QUIET);
        row.text(format!("{x}, {y}"), color);
        row.text(format!("{width}×{height}"), color);
        for field in [SpriteAttributes::TILE, SpriteAttributes::PALETTE, SpriteAttributes::PRIORITY] {
            row.text(sprite.attributes.get(field).to_string(), color);
        }
        if row.response.hovered() {
            context.shared.next_highlights.area =
                Some(Rect::from_min_size(pos2(x as f32, y as f32), size(sprite)));
        }
        if row
            .response
            .clone()
            .on_hover_text(fields_text(&SpriteAttributes::LAYOUT, sprite.attributes.bits()))
            .clicked()
        {
            self.chosen = sprite.number;
        }
        context.address_menu(&row.response, Some((sprite.address, 8)));
    }

    fn preview(&mut self, ui: &mut Ui, context: &mut PanelContext, sprite: &SpriteView) {
        let view = self.canvas.show(ui, "Sprite", size(sprite));
        view.image(self.texture(ui, context, sprite));
        let sample =
            view.hovered().and_then(|(x, y)| context.machine().ppu().sprite_sample(sprite.number, x, y));
        if let Some(sample) = sample {
            let texel = format!("{} at {:#010x}", sample.index, sample.texel_address);
            view.details(|ui| {
                name_value_grid(
                    ui,
                    [("pixel", format!("{}, {}", sample.texel.0, sample.texel.1)), ("texel", texel)],
                )
            });
        }
        context.address_menu(&view.response, sample.map(|sample| (sample.texel_address, 1)));
    }
}

fn editor(ui: &mut Ui, context: &mut PanelContext, sprite: &SpriteView) {
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        egui::Grid::new("fields").min_row_height(16.0).spacing([8.0, 1.0]).show(ui, |ui| {
            for (address, layout) in
                [(sprite.address, Point::LAYOUT), (sprite.address + 4, SpriteAttributes::LAYOUT)]
            {
                let word = context.machine().peek_word(address).unwrap_or(0);
                for &field in layout.fields {
                    ui.weak(field.name).on_hover_text(field.doc);
                    if let Some(new) =
                        field_editor(ui, context, &format!("sprite {}", field.name), field, word)
                    {
                        context.edit(Edit::word(address, new));
                    }
                    ui.end_row();
                }
            }
        });
    });
}

//! Video memory as a sheet of tiles or as a bitmap.

use egui::{Color32, DragValue, Ui, vec2};
use slope7_debug::views::{Texels, plane_size};
use slope7_machine::ppu::DisplayRegisters;
use slope7_regs::memory::{TILES, VRAM};
use slope7_regs::{Bpp, LayerCtrl, display, layer};

use super::{entry_text, layer_ctrl};
use crate::context::PanelContext;
use crate::panels::Panel;
use crate::theme;
use crate::widgets::{Canvas, Texture, field_editor, hex_editor, name_value_grid};

pub struct Sheet {
    is_tiled: bool,
    /// The name of the preset that is followed, until the user sets the view.
    preset: Option<String>,
    custom: Option<Texels>,
    canvas: Canvas,
    texture: Texture,
}

impl Sheet {
    pub fn new(is_tiled: bool) -> Self {
        Self { is_tiled, preset: None, custom: None, canvas: Canvas::default(), texture: Texture::default() }
    }

    /// The layers that are of this kind, and then the rest of the memory.
    fn presets(&self, registers: &DisplayRegisters) -> Vec<(String, Texels)> {
        let is_tiled = self.is_tiled;
        let layers =
            (0..4).filter(|&number| layer_ctrl(registers, number).contains(LayerCtrl::BITMAP) != is_tiled);
        let of_layer = |number| {
            let (tiles, (width, height)) =
                (Texels::tiles_of(registers, number), plane_size(registers, number));
            let address = VRAM.base + registers.layer(number, layer::MAP) % VRAM.size;
            let bitmap = Texels { address, width, height, is_tiled, ..tiles };
            (format!("Layer {number}"), if is_tiled { tiles } else { bitmap })
        };
        let whole =
            |address| Texels { address, bpp: Bpp::Eight, palette: 0, width: 256, height: 1024, is_tiled };
        let sprites = Texels {
            bpp: Bpp::Four,
            palette: registers.get(display::SPRITE_PALETTE),
            height: 256,
            ..whole(TILES.base)
        };
        let rest = if is_tiled {
            vec![("Sprites", sprites)]
        } else {
            vec![("VRAM", whole(VRAM.base)), ("Tile memory", whole(TILES.base))]
        };
        layers.map(of_layer).chain(rest.into_iter().map(|(name, texels)| (name.into(), texels))).collect()
    }

    fn controls(&mut self, ui: &mut Ui, context: &mut PanelContext) -> Texels {
        let presets = self.presets(context.machine().ppu().display_registers());
        let followed =
            presets.iter().find(|(name, _)| Some(name) == self.preset.as_ref()).unwrap_or(&presets[0]);
        let before = self.custom.unwrap_or(followed.1);
        let mut texels = before;
        for (name, _) in &presets {
            if ui.selectable_label(self.custom.is_none() && *name == followed.0, name).clicked() {
                (self.preset, self.custom, self.canvas) = (Some(name.clone()), None, Canvas::default());
            }
        }
        ui.separator();
        texels.address =
            hex_editor(ui, context, "address", texels.address, theme::TEXT).unwrap_or(texels.address);
        if let Some(word) =
            field_editor(ui, context, "bpp", LayerCtrl::BPP, LayerCtrl::BPP.put(texels.bpp as u32))
        {
            texels.bpp = Bpp::from_field(LayerCtrl::BPP.get(word));
        }
        ui.weak("bpp, palette");
        ui.add(DragValue::new(&mut texels.palette).range(0..=1023));
        for (name, side) in [("width", &mut texels.width), ("height", &mut texels.height)] {
            let label = ui.weak(name);
            ui.add(
                DragValue::new(side)
                    .range(1..=1024)
                    .clamp_existing_to_range(false)
                    .update_while_editing(false),
            )
            .labelled_by(label.id);
            *side = side.next_multiple_of(if self.is_tiled { 8 } else { 1 });
        }
        if texels != before {
            self.custom = Some(texels);
        }
        texels
    }
}

impl Panel for Sheet {
    fn show(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        let texels = ui.horizontal_wrapped(|ui| self.controls(ui, context)).inner;
        let Texels { address, bpp, palette, width, height, is_tiled } = texels;
        let name = if is_tiled { "Tile sheet" } else { "Bitmap" };
        let view = self.canvas.show(ui, name, vec2(width.min(1024) as f32, height.min(1024) as f32));
        let key = (context.throttled_revision(), address, bpp.bits(), palette, width, height);
        view.image(self.texture.get(ui, key, || texels.image(context.machine())));

        let place = view.hovered().map(|(x, y)| {
            let (address, index) = texels.texel_at(context.machine(), x, y);
            let position = match is_tiled {
                true => ("tile", format!("{}, pixel {}, {}", texels.tile_at(x, y), x % 8, y % 8)),
                false => ("position", format!("{x}, {y}")),
            };
            let entry = entry_text(context.machine(), (index != 0).then(|| palette + u32::from(index)));
            view.outline_cell((x, y), if is_tiled { 8 } else { 1 }, Color32::WHITE);
            view.details(|ui| {
                name_value_grid(
                    ui,
                    [position, ("texel", format!("{index} at {address:#010x}")), ("palette entry", entry)],
                )
            });
            (address, 1)
        });
        context.address_menu(&view.response, place);
    }
}

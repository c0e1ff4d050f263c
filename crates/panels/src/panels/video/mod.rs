//! The panels about video memory, the palette and the sprite table as they are now.

mod maps;
mod palette;
mod sheet;
mod sprites;

use egui::Ui;
use slope7_debug::views::color_text;
use slope7_machine::Machine;
use slope7_machine::ppu::DisplayRegisters;
use slope7_regs::{LayerCtrl, layer};

pub use maps::Maps;
pub use palette::Palette;
pub use sheet::Sheet;
pub use sprites::Sprites;

fn layer_ctrl(registers: &DisplayRegisters, number: usize) -> LayerCtrl {
    LayerCtrl::from_bits_retain(registers.layer(number, layer::CTRL))
}

/// The palette entry that a pixel shows, with its colour.
fn entry_text(machine: &Machine, entry: Option<u32>) -> String {
    let palette = machine.ppu().palette();
    let entry = entry.map(|entry| entry as usize % palette.len());
    entry.map_or("transparent".into(), |entry| format!("{entry}: {}", color_text(palette[entry])))
}

/// Buttons for the first `count` layers.
pub fn layer_choice(ui: &mut Ui, chosen: &mut usize, count: usize) -> bool {
    let buttons = (0..count).map(|number| ui.selectable_value(chosen, number, format!("Layer {number}")));
    buttons.filter(egui::Response::clicked).count() != 0
}

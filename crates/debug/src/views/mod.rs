//! A machine's state, decoded for showing. Nothing here changes a run.

mod code;
mod hdma;
mod images;
mod mode7;
mod past;
mod shapes;
mod values;

pub use code::{CodeLine, disassembly};
pub use hdma::{HdmaTable, hdma_tables};
pub use images::{Image, SpriteView, Texels, paused_picture, plane_image, plane_size, sprites};
pub use mode7::{Mode7Line, mode7_lines};
pub use past::revisit;
pub use shapes::{BlitTarget, outline, shape_registers, shape_summary, targets};
pub use slope7_machine::ppu::HdmaEntry;
pub use values::{
    FieldValue, RegisterValue, address_name, color_text, fields_text, format_value, registers, value_text,
};

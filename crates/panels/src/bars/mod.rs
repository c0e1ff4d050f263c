//! The toolbar above the panels, and the timeline and status line below them.

mod status;
mod timeline;
mod toolbar;

pub use status::status;
pub use toolbar::{SHORTCUTS, toolbar};

fn frame() -> egui::Frame {
    egui::Frame::new().fill(crate::theme::PANEL).inner_margin(egui::Margin::symmetric(8, 4))
}

//! The lab, which fills the window while it is open.

use std::path::PathBuf;

use egui::Ui;
use slope7_lab::Lab;

use crate::Viewer;

pub fn show(ui: &mut Ui, viewer: &mut Viewer) {
    if let Some(file) = ui.input(|input| input.raw.dropped_files.first().cloned()) {
        let location = file.path.unwrap_or_else(|| PathBuf::from(file.name));
        viewer.use_picture_in_lab(&location, file.bytes.as_deref());
    }
    let mut is_leaving = false;
    viewer.lab.get_or_insert_with(Lab::default).show(ui, viewer.lab_link.as_deref(), |ui| {
        is_leaving = ui.button("Leave the lab").on_hover_text("It keeps its settings").clicked();
        ui.separator();
    });
    viewer.notices.show(ui, viewer.platform.now(), ui.max_rect(), None);
    viewer.set_lab_open(!is_leaving);
}

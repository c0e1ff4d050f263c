//! The lab, which fills the window while it is open.

use egui::Ui;
use slope7_lab::Lab;

use crate::{LabPicture, Viewer};

pub fn show(ui: &mut Ui, viewer: &mut Viewer) {
    if let Some(location) = ui.input(|input| input.raw.dropped_files.first().and_then(|it| it.path.clone())) {
        let file = viewer.platform.read_picture(&location);
        viewer.use_picture_in_lab(file.map(|file| LabPicture { location, file, notes: Vec::new() }));
    }
    let (mut is_leaving, link_start) = (false, viewer.links.as_ref().map(|links| links.to_lab()));
    viewer.lab.get_or_insert_with(Lab::default).show(ui, link_start.as_deref(), |ui| {
        is_leaving = ui.button("Leave the lab").on_hover_text("It keeps its settings").clicked();
        ui.separator();
    });
    viewer.notices.show(ui, viewer.platform.now(), ui.max_rect(), None);
    viewer.set_lab_open(!is_leaving);
}

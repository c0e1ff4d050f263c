//! Going to the lab and back, and giving it pictures.

use std::path::Path;

use slope7_lab::Lab;

use super::Viewer;

impl Viewer {
    /// The ROM stands still while the lab is open, and the lab keeps its settings while it is closed.
    pub(crate) fn set_lab_open(&mut self, is_open: bool) {
        if std::mem::replace(&mut self.lab_open, is_open) != is_open {
            self.resize_for_mode();
        }
    }

    /// Makes a picture file the lab's plane or texture. The platform reads it, unless `bytes` are given.
    pub(crate) fn use_picture_in_lab(&mut self, location: &Path, bytes: Option<&[u8]>) {
        const FAILURE: &str = "The lab keeps its picture";
        let file = match bytes.map_or_else(|| self.platform.read_picture(location), |it| Ok(it.into())) {
            Ok(file) => file,
            Err(error) => return self.fail(FAILURE, &error),
        };
        match self.lab.get_or_insert_with(Lab::default).use_picture(location, file) {
            Ok(notes) => {
                self.notices.dismiss();
                notes.iter().for_each(|note| self.tell(note));
            }
            Err(error) => self.fail(FAILURE, &error),
        }
    }
}

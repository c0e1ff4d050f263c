//! Going to the lab and back, and giving it pictures.

use std::path::PathBuf;

use slope7_lab::Lab;

use super::Viewer;
use crate::PlatformError;

/// A picture file for the lab.
pub struct LabPicture {
    /// What the user knows it as.
    pub location: PathBuf,
    /// Its bytes.
    pub file: Vec<u8>,
    /// What has been lost of it already.
    pub notes: Vec<String>,
}

impl Viewer {
    /// The ROM stands still while the lab is open, and the lab keeps its settings while it is closed.
    pub(crate) fn set_lab_open(&mut self, is_open: bool) {
        if std::mem::replace(&mut self.lab_open, is_open) != is_open {
            self.resize_for_mode();
        }
    }

    /// Whether the lab fills the window.
    pub fn is_lab_open(&self) -> bool {
        self.lab_open
    }

    /// Makes a picture the lab's plane or texture, or shows why there is none.
    pub fn use_picture_in_lab(&mut self, picture: Result<LabPicture, PlatformError>) {
        let lab = self.lab.get_or_insert_with(Lab::default);
        let notes = picture.and_then(|LabPicture { location, file, notes }| {
            Ok([notes, lab.use_picture(&location, file)?].concat())
        });
        match notes {
            Ok(notes) => {
                self.notices.dismiss();
                notes.iter().for_each(|note| self.tell(note));
            }
            Err(error) => self.fail("The lab keeps its picture", &error),
        }
    }
}

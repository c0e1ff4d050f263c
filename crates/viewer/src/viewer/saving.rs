//! The commands that write and read the user's files.

use std::path::{Path, PathBuf};

use slope7_headless::{Error, Program};

use super::Viewer;
use crate::saves::Recording;

impl Viewer {
    pub(super) fn save_screenshot(&mut self) {
        if let Some(saved) = self.player.as_ref().map(|player| self.saves.screenshot(player)) {
            self.report("No screenshot was saved", saved);
        }
    }

    pub(super) fn save_state(&mut self) {
        if let Some(saved) = self.player.as_mut().map(|player| self.saves.state(player)) {
            self.report("No state was saved", saved);
        }
    }

    fn report(&mut self, failure: &'static str, saved: Result<PathBuf, Error>) {
        match saved {
            Ok(path) => self.notices.tell(format!("Saved {}", path.display())),
            Err(error) => self.notices.fail(failure, &error),
        }
    }

    pub(super) fn load_latest_state(&mut self) {
        let Some(name) = self.player.as_ref().map(|player| player.source().name()) else { return };
        match self.saves.latest_state(&name) {
            Some(path) => self.load_state(&path),
            None => {
                self.notices.tell(format!("No state of {name} has been saved in {}", self.saves.0.display()))
            }
        }
    }

    pub(super) fn load_state(&mut self, path: &Path) {
        let Some(player) = &mut self.player else { return };
        let start = player.session().machine().rom().into();
        let mut program = Program { source: player.source().clone(), start, notes: Vec::new() };
        match program.start_from(path) {
            Ok(()) => {
                player.transport.session.reload(program.start);
                player.transport.restarted();
                self.finish_recording();
                self.notices.tell(format!("Loaded {}", path.display()));
            }
            Err(error) => self.notices.fail("The state was not loaded", &error),
        }
    }

    pub(super) fn switch_recording(&mut self) {
        if self.recording.is_some() {
            return self.finish_recording();
        }
        self.recording = self.player.as_ref().and_then(Recording::of);
        self.notices.tell(match self.recording {
            Some(_) => "Recording the pads, from power-on".into(),
            None => {
                "A run that was edited or loaded from a state would not replay. Reset, then record.".into()
            }
        });
    }

    /// Saves the recording, if one is being made.
    pub fn finish_recording(&mut self) {
        let Some(recording) = self.recording.take() else { return };
        let saved = self.saves.recording(&recording);
        if let Ok(path) = &saved {
            let (path, frames) = (path.display(), recording.frames.max(1));
            crate::ui::log(format_args!(
                "recorded {path}; replay it with `slope7 render ROM --frames {frames} --input FILE`"
            ));
        }
        self.report("The recording was not saved", saved);
    }
}

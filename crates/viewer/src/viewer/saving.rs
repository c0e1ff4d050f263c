//! Screenshots, save states and recordings.

use super::Viewer;
use crate::recording::Recording;
use crate::{LoadRequest, Output, PlatformError};

impl Viewer {
    pub(super) fn save_screenshot(&mut self) {
        let Some(player) = &mut self.player else { return };
        let stem = stem(&player.info.name, player.frames());
        let saved = self.platform.save(&stem, Output::Screenshot(player.transport.picture(false)));
        self.report_saved("No screenshot was saved", saved);
    }

    pub(super) fn save_state(&mut self) {
        let Some(player) = &mut self.player else { return };
        let state = slope7_replay::state_of(&mut player.transport.session);
        let saved = self.platform.save(&stem(&player.info.name, player.frames()), Output::State(&state));
        self.report_saved("No state was saved", saved);
    }

    pub(super) fn load_latest_state(&mut self) {
        if let Some(player) = &self.player {
            self.open(LoadRequest::LatestState(player.info.name.clone()));
            // A platform that answers at once lets the keys that follow act on the state.
            self.poll_loads();
        }
    }

    pub(super) fn switch_recording(&mut self) {
        if self.recording.is_some() {
            return self.finish_recording();
        }
        self.recording = self.player.as_ref().and_then(Recording::of);
        self.tell(match self.recording {
            Some(_) => "Recording the pads, from power-on",
            None => "A run that was edited or loaded from a state would not replay. Reset, then record.",
        });
    }

    /// Saves the recording, if one is being made.
    pub(super) fn finish_recording(&mut self) {
        let Some(recording) = self.recording.take() else { return };
        let text = recording.script().to_string();
        let saved = self.platform.save(&stem(&recording.name, recording.frames), Output::Recording(&text));
        if let Ok(place) = &saved {
            let frames = recording.frames.max(1);
            self.platform.log(&format!(
                "recorded {place}; replay it with `slope7 render ROM --frames {frames} --input FILE`"
            ));
        }
        self.report_saved("The recording was not saved", saved);
    }

    fn report_saved(&mut self, failure: &'static str, saved: Result<String, PlatformError>) {
        match saved {
            Ok(place) => self.tell(&format!("Saved {place}")),
            Err(error) => self.fail(failure, &error),
        }
    }
}

fn stem(name: &str, frames: u64) -> String {
    format!("{name}-{frames}")
}

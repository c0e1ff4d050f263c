//! Links that lead others to what the user sees, where the viewer is a web page.

use slope7_panels::Tab;
use slope7_replay::Script;

use crate::{RomInfo, Viewer};

/// Makes web addresses.
pub trait Links {
    /// The address that [`Lab::settings`](crate::Lab::settings) follow in a link to the lab.
    fn to_lab(&self) -> String;

    /// The address of a moment, unless others cannot get its ROM.
    fn to_moment(&self, moment: &Moment) -> Option<String>;
}

/// A frame of a run.
pub struct Moment {
    /// What is running.
    pub rom: RomInfo,
    /// How many pictures are complete.
    pub frame: u64,
    /// The debugger's panel that is in use.
    pub panel: Option<Tab>,
    /// The buttons that lead there, if any were pressed.
    pub pads: Option<Script>,
}

impl Viewer {
    /// Puts a link to the present frame on the clipboard.
    pub(crate) fn copy_link(&mut self) {
        let (Some(player), Some(links)) = (&self.player, &self.links) else { return };
        let Some(changes) = player.session().pad_changes() else {
            return self
                .tell("A run that was edited or loaded from a state has no link. Save a state instead.");
        };
        let has_presses = changes.iter().any(|&(_, pads)| pads != 0);
        let pads = has_presses.then(|| Script::from_changes(player.session().machine().rom(), changes));
        let (rom, frame, panel) = (player.info.clone(), player.frames(), self.debugger.panel_in_use());
        match links.to_moment(&Moment { rom, frame, panel, pads }) {
            Some(link) => {
                self.context().copy_text(link);
                self.tell(&format!("The link to frame {frame} is copied"));
            }
            None => self.tell("Only a built-in ROM or one on this site has a link"),
        }
    }
}

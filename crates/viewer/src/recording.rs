//! Recording the pads.

use slope7_machine::Rom;
use slope7_replay::Script;

use crate::player::Player;

/// The pads from power-on to the last moment that could be replayed from there.
pub struct Recording {
    pub name: String,
    pub frames: u64,
    rom: Rom,
    changes: Vec<(u64, u32)>,
}

impl Recording {
    /// There is none of a run that has been edited, or that began at a saved state.
    pub fn of(player: &Player) -> Option<Self> {
        let (name, rom) = (player.info.name.clone(), player.session().machine().rom().clone());
        let mut recording = Self { name, frames: 0, rom, changes: Vec::new() };
        recording.follow(player).then_some(recording)
    }

    /// Keeps up with the run, forward or backward. Returns false if that can no longer be replayed.
    pub fn follow(&mut self, player: &Player) -> bool {
        let Some(changes) = player.session().pad_changes() else { return false };
        changes.clone_into(&mut self.changes);
        self.frames = player.frames();
        true
    }

    pub fn script(&self) -> Script {
        Script::from_changes(&self.rom, &self.changes)
    }
}

//! Screenshots, save states and recordings. Each gets a name that no file has yet.

use std::path::{Path, PathBuf};

use slope7_files::Kind;
use slope7_headless::picture::Picture;
use slope7_headless::{Error, Script};
use slope7_machine::Rom;

use crate::player::Player;

pub const STATE_EXTENSION: &str = "state";

/// The folder that they go to.
pub struct Saves(pub PathBuf);

impl Saves {
    pub fn screenshot(&self, player: &Player) -> Result<PathBuf, Error> {
        let path = self.unused_name(&player.source().name(), player.frames(), "png");
        Picture::from_screen(player.session().machine().picture()).write(&path)?;
        Ok(path)
    }

    pub fn state(&self, player: &mut Player) -> Result<PathBuf, Error> {
        let path = self.unused_name(&player.source().name(), player.frames(), STATE_EXTENSION);
        slope7_files::save(&path, Kind::State, &slope7_replay::state_of(&mut player.transport.session))?;
        Ok(path)
    }

    /// The state that was saved last for a ROM called `name`.
    pub fn latest_state(&self, name: &str) -> Option<PathBuf> {
        let is_own = |path: &PathBuf| {
            let numbers =
                path.file_stem().and_then(|stem| stem.to_str()?.strip_prefix(name)?.strip_prefix('-'));
            is_state(path)
                && numbers.is_some_and(|numbers| numbers.split('-').all(|it| it.parse::<u64>().is_ok()))
        };
        let paths = self.0.read_dir().ok()?.filter_map(|entry| Some(entry.ok()?.path()));
        paths.filter(is_own).max_by_key(|path| path.metadata().and_then(|file| file.modified()).ok())
    }

    pub fn recording(&self, recording: &Recording) -> Result<PathBuf, Error> {
        let path = self.unused_name(&recording.name, recording.frames, "input");
        let script = Script::from_changes(&recording.rom, &recording.changes);
        slope7_files::save(&path, Kind::Recording, script.to_string().as_bytes())?;
        Ok(path)
    }

    fn unused_name(&self, name: &str, frames: u64, extension: &str) -> PathBuf {
        let suffixes = std::iter::once(String::new()).chain((2u64..).map(|number| format!("-{number}")));
        let mut names = suffixes.map(|suffix| self.0.join(format!("{name}-{frames}{suffix}.{extension}")));
        names.find(|path| path.symlink_metadata().is_err()).expect("a folder holds only so many files")
    }
}

pub fn is_state(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(STATE_EXTENSION))
}

/// The pads from power-on to the last moment that could be replayed from there.
pub struct Recording {
    name: String,
    rom: Rom,
    changes: Vec<(u64, u32)>,
    pub frames: u64,
}

impl Recording {
    /// There is none of a run that has been edited, or that began at a saved state.
    pub fn of(player: &Player) -> Option<Self> {
        let (name, rom) = (player.source().name(), player.session().machine().rom().clone());
        let mut recording = Self { name, rom, changes: Vec::new(), frames: 0 };
        recording.follow(player).then_some(recording)
    }

    /// Keeps up with the run, forward or backward. Returns false if that can no longer be replayed.
    pub fn follow(&mut self, player: &Player) -> bool {
        let Some(changes) = player.session().pad_changes() else { return false };
        changes.clone_into(&mut self.changes);
        self.frames = player.frames();
        true
    }
}

#[test]
fn no_file_is_replaced() {
    let folder = tempfile::tempdir().unwrap();
    for expected in ["a.b-7.png", "a.b-7-2.png", "a.b-7-3.png"] {
        let path = Saves(folder.path().into()).unused_name("a.b", 7, "png");
        assert_eq!(path, folder.path().join(expected));
        std::fs::write(path, "").unwrap();
    }
}

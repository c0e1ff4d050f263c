//! Taking in the ROMs and states that the user opens, and new builds of a watched ROM.

use std::path::Path;

use slope7_debug::Session;
use slope7_replay::{RomNote, open_state};
use slope7_roms::BuiltIn;

use super::Viewer;
use crate::platform::Load;
use crate::replay::{Destination, Replay};
use crate::{LoadEvent, LoadRequest, LoadedRom, RomInfo, SourceLookup};

impl Viewer {
    /// Starts to load a ROM or a save state. The present ROM plays on meanwhile, and also if that fails.
    pub fn open(&mut self, request: LoadRequest) {
        (self.loader, self.loading) = (Some(Load::start(&*self.platform, &self.context, request)), None);
    }

    pub(crate) fn open_built_in(&mut self, built_in: &'static BuiltIn) {
        (self.loader, self.loading) = (None, None);
        self.open_rom(RomInfo::built_in(built_in).into());
    }

    pub(super) fn open_neighbour(&mut self, step: isize) {
        if let Some(built_in) = self.gallery.neighbour(self.player.as_ref().map(|it| &it.info), step) {
            self.open_built_in(built_in);
        }
    }

    pub(super) fn watch(&mut self, path: Option<&Path>) {
        let request = path.map(|path| LoadRequest::Watch(path.into()));
        self.watcher = request.map(|request| Load::start(&*self.platform, &self.context, request));
        self.loading = None;
    }

    pub(super) fn watched(&self) -> Option<&Path> {
        match &self.watcher.as_ref()?.request {
            LoadRequest::Watch(path) => Some(path),
            _ => None,
        }
    }

    /// Returns whether anything has arrived.
    pub(super) fn poll_loads(&mut self) -> bool {
        let mut any = false;
        while let Some(event) = self.watcher.as_ref().and_then(Load::poll) {
            self.handle_load(event, Self::reload);
            any = true;
        }
        while let Some(event) = self.loader.as_ref().and_then(Load::poll) {
            self.handle_load(event, Self::open_rom);
            any = true;
        }
        any | self.poll_replay()
    }

    fn handle_load(&mut self, event: LoadEvent, take_rom: fn(&mut Self, LoadedRom)) {
        self.loading = None;
        let latest_state_of = match self.loader.as_ref().map(|load| &load.request) {
            Some(LoadRequest::LatestState(name)) => Some(name.clone()),
            _ => None,
        };
        match event {
            LoadEvent::Started(name) => self.loading = Some(name),
            LoadEvent::Rom(rom) => take_rom(self, rom),
            LoadEvent::State { location, bytes, sources } => {
                self.open_state(&location, &bytes, sources, latest_state_of.is_some())
            }
            LoadEvent::Failed(error) if self.player.is_none() => self.fail("Not loaded", &error),
            LoadEvent::Failed(error) => self.fail("Not loaded; the last ROM runs on", &error),
            LoadEvent::Nothing => {
                latest_state_of.inspect(|name| self.tell(&format!("No state of {name} has been saved here")));
            }
        }
    }

    /// Takes a ROM that the user has opened. It replaces the watched one too.
    fn open_rom(&mut self, rom: LoadedRom) {
        self.announce(&rom);
        let was_users = self.player.as_ref().is_some_and(|player| player.info.built_in.is_none());
        self.replace_run(rom.info, Session::new(rom.start), was_users.then_some("Opened another ROM"));
        self.watch(None);
        self.player.iter_mut().for_each(|player| player.transport.set_paused(false));
        self.show_first_picture();
    }

    /// Takes a build of the watched ROM, and plays it to where the user is.
    fn reload(&mut self, rom: LoadedRom) {
        let newest = self.replay.as_ref().map(|it| &it.info).or(self.player.as_ref().map(|it| &it.info));
        let Some(newest) = newest else { return self.begin(rom, None) };
        if newest.rom.bytes() == rom.info.rom.bytes() {
            // The run stays as it is, with its edits. A mended file takes its error away.
            self.notices.dismiss();
            return;
        }
        let place = self.replay.take().map(|it| it.destination).or_else(|| self.player.as_ref()?.place());
        if place.is_some() {
            return self.begin(rom, place);
        }
        self.announce(&rom);
        let message = "Reloaded from power-on, since the run began at a save state";
        self.replace_run(rom.info, Session::new(rom.start), Some(message));
        self.show_first_picture();
    }

    /// Runs `rom` from its start, or from `destination` once it has been played to there.
    pub(super) fn begin(&mut self, rom: LoadedRom, destination: Option<Destination>) {
        self.announce(&rom);
        match destination {
            Some(destination) => {
                self.replay = Some(Replay::start(&*self.platform, &self.context, rom, destination));
            }
            None => {
                self.switch_session(rom.info, Session::new(rom.start));
                self.show_first_picture();
            }
        }
    }

    fn poll_replay(&mut self) -> bool {
        let Some(session) = self.replay.as_ref().and_then(Replay::poll) else { return false };
        let Some(Replay { info, destination, .. }) = self.replay.take() else { return false };
        let frames = session.machine().frames();
        if self.switch_session(info, session).is_some() {
            self.tell(&format!("Reloaded at frame {frames}. Ctrl+R starts from power-on"));
        }
        self.player.iter_mut().for_each(|it| it.transport.follow_scheduled_pads(destination.scripted_until));
        true
    }

    /// A state that the user has asked for as one of this ROM's keeps its name, even from an older build.
    fn open_state(&mut self, location: &Path, file: &[u8], sources: SourceLookup, is_of_this_rom: bool) {
        let current = self.player.as_ref().map(|player| player.info.clone());
        let start = match open_state(file, current.as_ref().map(|info| &info.rom)) {
            Ok(start) => start,
            Err(error) => {
                return self.fail("The state was not loaded", &format!("{}: {error}", location.display()));
            }
        };
        let note = current.as_ref().and_then(|info| RomNote::for_state(&start, &info.rom));
        let kept = current.filter(|_| is_of_this_rom || note.is_none());
        let stays = kept.is_some();
        let info = kept.unwrap_or_else(|| RomInfo { sources, ..RomInfo::of_state(location, start.rom()) });
        self.notices.dismiss();
        self.replace_run(info, Session::new(start), Some(&format!("Loaded {}", location.display())));
        match note {
            _ if !stays => self.watch(None),
            Some(note) => self.tell(&format!("The state {note}")),
            None => {}
        }
    }

    fn announce(&mut self, rom: &LoadedRom) {
        self.notices.dismiss();
        for note in &rom.notes {
            self.platform.log(note);
            self.tell(note);
        }
    }

    /// Outside the debugger, a new ROM's first picture shows even if the viewer is paused.
    fn show_first_picture(&mut self) {
        let player =
            self.player.as_mut().filter(|it| !it.transport.is_debugging && it.session().cycle() == 0);
        player.into_iter().for_each(|player| player.transport.play_frame());
        self.report_session();
    }
}

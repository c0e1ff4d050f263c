//! Taking in the ROMs that the user opens, and new builds of a watched one.

use slope7_headless::{Error, Program, Source};

use super::Viewer;
use crate::loader::{Loader, News};
use crate::player::Player;
use crate::saves::is_state;

impl Viewer {
    /// Starts on another ROM, or a saved state. The present ROM plays on until that has loaded, and if
    /// it never does.
    pub fn open(&mut self, source: Source) {
        match source {
            Source::BuiltIn(_) => {
                (self.loader, self.loading) = (None, None);
                self.take_opened(source.load().into());
            }
            Source::Path(path) if is_state(&path) => self.load_state(&path),
            Source::Path(_) => self.loader = Some(Loader::open(&self.context, source)),
        }
    }

    pub(super) fn open_neighbour(&mut self, step: isize) {
        if let Some(built_in) = self.gallery.neighbour(self.player.as_ref().map(Player::source), step) {
            self.open(Source::BuiltIn(built_in));
        }
    }

    pub(super) fn take_news(&mut self) -> bool {
        let mut any = false;
        while let Some(news) = self.watcher.as_ref().and_then(Loader::poll) {
            if matches!(news, News::Loaded(_)) && self.player.is_some() {
                self.notices.tell("Reloaded".into());
            }
            self.take(news);
            any = true;
        }
        while let Some(news) = self.loader.as_ref().and_then(Loader::poll) {
            self.take_opened(news);
            any = true;
        }
        any
    }

    /// Takes news of a ROM that the user opened, which replaces the watched one.
    fn take_opened(&mut self, news: News) {
        if let News::Loaded(_) = news {
            self.watcher = None;
            self.player.iter_mut().for_each(|player| player.transport.set_paused(false));
        }
        self.take(news);
    }

    fn take(&mut self, news: News) {
        self.loading = None;
        match news {
            News::Started(source) => self.loading = Some(source),
            News::Loaded(program) => self.play(program),
            News::Chosen(path) => self.open(Source::Path(path)),
            News::Failed(error) => self.refuse(&error),
            News::Cancelled => {}
        }
    }

    fn refuse(&mut self, error: &Error) {
        let title = if self.player.is_some() { "Not loaded; the last ROM runs on" } else { "Not loaded" };
        self.notices.fail(title, error);
    }

    pub(super) fn play(&mut self, program: Program) {
        self.notices.dismiss();
        self.finish_recording();
        for note in &program.notes {
            crate::ui::log(note);
            self.notices.tell(note.clone());
        }
        let is_debugging = self.is_debugging();
        let player = match self.player.take() {
            Some(mut player) => {
                player.load(program);
                self.player.insert(player)
            }
            None => {
                let player = self.player.insert(Player::new(program));
                player.transport.set_paused(is_debugging);
                player
            }
        };
        player.transport.is_debugging = is_debugging;
        let name = player.lasting_name();
        self.debugger.attach(&mut player.transport, &name);
        if !is_debugging {
            // Paused or not, the new ROM's first picture shows.
            player.transport.play_frame();
        }
        self.catch_up();
    }
}

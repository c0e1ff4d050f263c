//! The viewer's state, and what each command does to it.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use egui::ViewportCommand;
use slope7_headless::{Ending, Error, Program, Source};

use crate::input::{Bindings, Command, Gamepads, Keyboard, Taken};
use crate::loader::{Loader, News};
use crate::pacer::Pacer;
use crate::player::Player;
use crate::ui::{Gallery, Notices};
use crate::{Start, screenshot};

const FAST_FORWARD_SPEED: u32 = 8;
/// Frames that would keep the window from answering for longer than this are dropped.
const LONGEST_TICK: Duration = Duration::from_millis(50);

/// Everything in the window.
pub struct Viewer {
    pub context: egui::Context,
    /// None until a watched project first builds.
    pub player: Option<Player>,
    pub paused: bool,
    /// Fast-forward was switched on with the mouse.
    pub fast_locked: bool,
    /// None while the machine stands still.
    pub pacer: Option<Pacer>,
    pub keyboard: Keyboard,
    gamepads: Gamepads,
    loader: Option<Loader>,
    /// Outlives a failed attempt to open something else.
    pub watcher: Option<Loader>,
    /// What is being read or built.
    pub loading: Option<Source>,
    pub gallery: Gallery,
    pub notices: Notices,
    pub keys_open: bool,
    pub full_screen: bool,
}

impl Viewer {
    /// `keys_file` keeps the user's key bindings.
    pub fn new(context: egui::Context, start: Start, keys_file: Option<PathBuf>, gamepads: Gamepads) -> Self {
        let mut viewer = Self {
            context,
            player: None,
            paused: false,
            fast_locked: false,
            pacer: None,
            keyboard: Keyboard::default(),
            gamepads,
            loader: None,
            watcher: None,
            loading: None,
            gallery: Gallery::new(matches!(start, Start::Gallery)),
            notices: Notices::default(),
            keys_open: false,
            full_screen: false,
        };
        match start {
            Start::Gallery => viewer.open_neighbour(1),
            Start::Program(program) => viewer.play(program),
            Start::Watch(path) => viewer.watcher = Some(Loader::watch(&viewer.context, path)),
        }
        match keys_file.map(Bindings::load).transpose() {
            Ok(bindings) => viewer.keyboard.bindings = bindings.unwrap_or_default(),
            Err(error) => viewer.notices.fail("The default keys are in use", &error),
        }
        viewer
    }

    /// Takes in finished loads and runs the frames that are due. Returns whether anything changed.
    pub fn tick(&mut self, now: Instant) -> bool {
        let had_news = self.take_news();
        if self.paused || self.player.as_ref().is_none_or(|player| player.ending().is_some()) {
            return self.pacer.take().is_some() || had_news;
        }
        let speed = if self.is_fast() { FAST_FORWARD_SPEED } else { 1 };
        let due = self.pacer.get_or_insert_with(|| Pacer::new(now)).take_due(now) * speed;
        let started = Instant::now();
        let mut run = 0;
        while run < due && started.elapsed() < LONGEST_TICK {
            self.run_frame();
            run += 1;
        }
        self.pacer.iter_mut().for_each(|pacer| pacer.count(run));
        run > 0 || had_news
    }

    pub fn is_fast(&self) -> bool {
        self.fast_locked || self.keyboard.holds(Command::FastForward)
    }

    fn run_frame(&mut self) {
        let Some(player) = self.player.as_mut().filter(|player| player.ending().is_none()) else { return };
        player.run_frame(self.keyboard.take_pads() | self.gamepads.pads());
        if let Some(Ending::Fault(description)) = player.ending() {
            crate::ui::log(description);
        }
    }

    /// Acts on the key events that are the viewer's, and leaves the rest for `egui`.
    pub fn claim_keys(&mut self, events: &mut Vec<egui::Event>) {
        let typing = self.context.text_edit_focused();
        events.retain(|event| {
            match self.keyboard.take(event, typing) {
                Taken::No => return true,
                Taken::Yes => {}
                Taken::Command(command) => self.obey(command),
                Taken::Rebound => self.save_keys(),
            }
            false
        });
    }

    pub fn save_keys(&mut self) {
        if let Err(error) = self.keyboard.bindings.save() {
            self.notices.fail("The keys were changed, but not saved", &error);
        }
    }

    /// Does what a key or a button asks for.
    pub fn obey(&mut self, command: Command) {
        match command {
            Command::Pause => self.paused = !self.paused,
            Command::Step => {
                self.paused = true;
                self.run_frame();
            }
            Command::FastForward => self.fast_locked = !self.fast_locked,
            Command::Reset => self.player.iter_mut().for_each(Player::reset),
            Command::Screenshot => match self.player.as_ref().map(screenshot::save) {
                Some(Ok(path)) => self.notices.tell(format!("Saved {}", path.display())),
                Some(Err(error)) => self.notices.fail("No screenshot was saved", &error),
                None => {}
            },
            Command::Open => self.loader = Some(Loader::ask(&self.context)),
            Command::Gallery => self.gallery.open = !self.gallery.open,
            Command::Previous => self.open_neighbour(-1),
            Command::Next => self.open_neighbour(1),
            Command::FullScreen => self.set_full_screen(!self.full_screen),
            Command::Keys => self.keys_open = !self.keys_open,
            Command::Back if self.keys_open => self.keys_open = false,
            Command::Back if self.notices.dismiss() => {}
            Command::Back => self.set_full_screen(false),
            Command::Quit => self.context.send_viewport_cmd(ViewportCommand::Close),
        }
        self.context.request_repaint();
    }

    fn set_full_screen(&mut self, on: bool) {
        if on {
            self.gallery.open = false;
            self.notices.tell("Escape leaves the full screen".into());
        }
        self.context.send_viewport_cmd(ViewportCommand::Fullscreen(on));
    }

    /// Starts on another ROM. The present one plays on until that has loaded, and if it never does.
    pub fn open(&mut self, source: Source) {
        if let Source::BuiltIn(_) = source {
            (self.loader, self.loading) = (None, None);
            self.take_opened(source.load().into());
        } else {
            self.loader = Some(Loader::open(&self.context, source));
        }
    }

    fn open_neighbour(&mut self, step: isize) {
        if let Some(built_in) = self.gallery.neighbour(self.player.as_ref().map(Player::source), step) {
            self.open(Source::BuiltIn(built_in));
        }
    }

    fn take_news(&mut self) -> bool {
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
            (self.watcher, self.paused) = (None, false);
        }
        self.take(news);
    }

    fn take(&mut self, news: News) {
        self.loading = None;
        match news {
            News::Started(source) => self.loading = Some(source),
            News::Loaded(program) => self.play(program),
            News::Failed(error) => self.refuse(&error),
            News::Cancelled => {}
        }
    }

    fn refuse(&mut self, error: &Error) {
        let title = if self.player.is_some() { "Not loaded; the last ROM runs on" } else { "Not loaded" };
        self.notices.fail(title, error);
    }

    fn play(&mut self, program: Program) {
        self.notices.dismiss();
        for note in &program.notes {
            crate::ui::log(note);
            self.notices.tell(note.clone());
        }
        self.player = Some(Player::new(program));
        // Paused or not, the new ROM's first picture shows.
        self.run_frame();
    }

    /// What the title bar says.
    pub fn title(&self) -> String {
        let Some(player) = &self.player else { return "Slope7".into() };
        let state = match player.ending() {
            Some(Ending::Exit(code)) => format!(" (exited with code {code})"),
            Some(_) => " (fault)".into(),
            None if self.paused => format!(" (paused at frame {})", player.frames()),
            None => String::new(),
        };
        format!("{}{state} - Slope7", slope7_files::printable(&player.source().name()))
    }
}

#[cfg(test)]
mod tests;

//! The viewer's state, and what each command does to it.

mod loading;
mod saving;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use egui::{Vec2, ViewportCommand};
use slope7_debug::Direction;
use slope7_gdb::{Notice, Server};
use slope7_headless::{Ending, Source};
use slope7_panels::Debugger;

use crate::input::{Bindings, Command, Gamepads, Keyboard, Taken};
use crate::loader::Loader;
use crate::pacer::Pacer;
use crate::player::Player;
use crate::saves::{Recording, Saves};
use crate::ui::{self, Gallery, Notices};
use crate::{Mode, Start};

const FAST_FORWARD_SPEED: u32 = 8;
/// Frames that would keep the window from answering for longer than this are dropped.
const LONGEST_TICK: Duration = Duration::from_millis(50);
/// How often to look for GDB's requests, and for a GDB that wants to connect.
const GDB_INTERVALS: [Duration; 2] = [Duration::from_millis(10), Duration::from_millis(100)];

/// Where the viewer's files are.
pub struct Folders {
    /// The key bindings, and the debugger's layout and breakpoints.
    pub settings: Option<PathBuf>,
    /// Screenshots, save states and recordings.
    pub saves: PathBuf,
}

/// Everything in the window.
pub struct Viewer {
    pub context: egui::Context,
    /// None until a watched project first builds.
    pub player: Option<Player>,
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
    pub debugger: Debugger,
    pub debugger_open: bool,
    /// The window's size before it grew for the debugger.
    size_before: Option<Vec2>,
    gdb: Option<Box<Server>>,
    saves: Saves,
    pub recording: Option<Recording>,
}

impl Viewer {
    pub fn new(
        context: egui::Context,
        start: Start,
        mode: Mode,
        folders: Folders,
        gamepads: Gamepads,
    ) -> Self {
        let file = |name| folders.settings.as_ref().map(|folder| folder.join(name));
        let mut viewer = Self {
            context,
            player: None,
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
            debugger: Debugger::new(file("debugger.json")),
            debugger_open: !matches!(mode, Mode::Play),
            size_before: None,
            gdb: if let Mode::Gdb(server) = mode { Some(server) } else { None },
            saves: Saves(folders.saves),
            recording: None,
        };
        match start {
            Start::Gallery => viewer.open_neighbour(1),
            Start::Program(program) => viewer.play(program),
            Start::Watch(path) => viewer.watcher = Some(Loader::watch(&viewer.context, path)),
        }
        match file("keys.toml").map(Bindings::load).transpose() {
            Ok(bindings) => viewer.keyboard.bindings = bindings.unwrap_or_default(),
            Err(error) => viewer.notices.fail("The default keys are in use", &error),
        }
        viewer
    }

    /// Takes in finished loads and GDB's requests, and runs the frames that are due. Returns whether
    /// anything changed.
    pub fn tick(&mut self, now: Instant) -> bool {
        let state = |viewer: &Self| {
            viewer.player.as_ref().map(|it| (it.session().revision(), viewer.pacer.is_some()))
        };
        let before = state(self);
        let had_news = self.take_news() | self.serve_gdb();
        self.run_due_frames(now);
        self.catch_up();
        had_news || state(self) != before
    }

    /// When [`Viewer::tick`] next has something to do, unless the user does something first.
    pub fn next_tick(&self, now: Instant) -> Option<Instant> {
        let gdb = self.gdb.as_ref().map(|server| now + GDB_INTERVALS[usize::from(!server.is_connected())]);
        self.pacer.as_ref().map(Pacer::next).into_iter().chain(gdb).min()
    }

    fn run_due_frames(&mut self, now: Instant) {
        let speed = if self.is_fast() { FAST_FORWARD_SPEED } else { 1 };
        let is_rewinding = self.keyboard.holds(Command::Rewind);
        // In the debugger, a run that meets the ROM's end pauses by itself.
        let is_running = |player: &Player| {
            !player.transport.is_paused() && (player.ending().is_none() || player.transport.is_debugging)
        };
        let Some(player) = self.player.as_mut().filter(|player| is_rewinding || is_running(player)) else {
            self.pacer = None;
            return;
        };
        let pacer = self.pacer.get_or_insert_with(|| Pacer::new(now));
        let (due, started, mut run) = (pacer.take_due(now) * speed, Instant::now(), 0);
        if is_rewinding && due != 0 {
            player.transport.session.rewind(due.into());
            run = due;
        }
        while run < due && !player.transport.is_paused() && started.elapsed() < LONGEST_TICK {
            player.transport.pads = self.keyboard.take_pads() | self.gamepads.pads();
            player.transport.advance();
            run += 1;
        }
        pacer.count(run);
    }

    /// Returns whether GDB has come or gone, or has started or paused the machine.
    fn serve_gdb(&mut self) -> bool {
        let (Some(server), Some(Player { transport, .. })) = (&mut self.gdb, &mut self.player) else {
            return false;
        };
        if let Some(halt) = transport.halt().cloned() {
            server.halted(&mut transport.session, &halt);
        }
        let was_paused = transport.is_paused();
        let notice = transport.lend(|session| server.poll(session, Duration::ZERO));
        let text = notice.map(|notice| match notice {
            Notice::Connected => "GDB has connected".into(),
            Notice::Finished => "GDB has left".into(),
            Notice::Lost(cause) => cause,
        });
        text.iter().for_each(|text| self.notices.tell(text.clone()));
        text.is_some() || was_paused != transport.is_paused()
    }

    /// Passes on what the session has to tell after it has moved, whoever moved it.
    pub fn catch_up(&mut self) {
        let Some(player) = &mut self.player else { return };
        player.catch_up();
        for warning in player.transport.session.take_warnings() {
            ui::log(format_args!("warning: {warning}"));
            if !self.debugger_open {
                self.notices.warn(format!(
                    "⚠ {}: {}; {}",
                    warning.place,
                    warning.mistake,
                    warning.mistake.fix()
                ));
            }
        }
        if self.recording.as_mut().is_some_and(|recording| !recording.follow(player)) {
            self.finish_recording();
        }
    }

    /// Whether breakpoints count.
    fn is_debugging(&self) -> bool {
        self.debugger_open || self.gdb.is_some()
    }

    pub fn is_paused(&self) -> bool {
        self.player.as_ref().is_some_and(|player| player.transport.is_paused())
    }

    pub fn is_fast(&self) -> bool {
        self.fast_locked || self.keyboard.holds(Command::FastForward)
    }

    /// Acts on the key events that are the viewer's, and leaves the rest for `egui`.
    pub fn claim_keys(&mut self, events: &mut Vec<egui::Event>) {
        let typing = self.context.text_edit_focused();
        events.retain(|event| {
            let taken = self.keyboard.take(event, typing);
            if let Some(player) = &mut self.player {
                player.transport.pads = self.keyboard.held_pads() | self.gamepads.pads();
            }
            match taken {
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
            Command::Pause => {
                self.player.iter_mut().for_each(|it| it.transport.set_paused(!it.transport.is_paused()));
            }
            Command::Step => self.step(Direction::Forward),
            Command::StepBack | Command::Rewind => self.step(Direction::Backward),
            Command::FastForward => self.fast_locked = !self.fast_locked,
            Command::Reset => {
                self.finish_recording();
                self.player.iter_mut().for_each(Player::reset);
            }
            Command::Screenshot => self.save_screenshot(),
            Command::SaveState => self.save_state(),
            Command::LoadState => self.load_latest_state(),
            Command::Record => self.switch_recording(),
            Command::Debugger => self.switch_debugger(),
            Command::Open => self.loader = Some(Loader::ask(&self.context)),
            Command::Gallery => self.gallery.open = !self.gallery.open,
            Command::Previous => self.open_neighbour(-1),
            Command::Next => self.open_neighbour(1),
            Command::FullScreen => self.set_full_screen(!self.full_screen),
            Command::Keys => self.keys_open = !self.keys_open,
            Command::Back if self.keys_open => self.keys_open = false,
            Command::Back if self.context.any_popup_open() => egui::Popup::close_all(&self.context),
            Command::Back if self.notices.dismiss() => {}
            Command::Back => self.set_full_screen(false),
            Command::Quit => self.context.send_viewport_cmd(ViewportCommand::Close),
        }
        self.catch_up();
        self.context.request_repaint();
    }

    fn step(&mut self, direction: Direction) {
        if let Some(player) = &mut self.player {
            player.transport.pads = self.keyboard.take_pads() | self.gamepads.pads();
            player.step(direction);
        }
    }

    /// The window grows if the debugger needs it to, and shrinks again afterwards.
    fn switch_debugger(&mut self) {
        self.debugger_open = !self.debugger_open;
        let (is_debugging, size) = (self.is_debugging(), self.context.content_rect().size());
        self.player.iter_mut().for_each(|player| player.transport.is_debugging = is_debugging);
        let wanted = if self.debugger_open {
            self.gallery.open = false;
            self.size_before = Some(size);
            Some(size.max(ui::window_size(self, self.context.input(|input| input.viewport().monitor_size))))
        } else {
            self.size_before.take()
        };
        if let Some(wanted) = wanted.filter(|&wanted| wanted != size && !self.full_screen) {
            self.context.send_viewport_cmd(ViewportCommand::InnerSize(wanted));
        }
    }

    fn set_full_screen(&mut self, on: bool) {
        if on {
            self.gallery.open = false;
            self.notices.tell("Escape leaves the full screen".into());
        }
        self.context.send_viewport_cmd(ViewportCommand::Fullscreen(on));
    }

    /// What the title bar says.
    pub fn title(&self) -> String {
        let Some(player) = &self.player else { return "Slope7".into() };
        let state = match player.ending() {
            Some(Ending::Exit(code)) => format!(" (exited with code {code})"),
            Some(_) => " (fault)".into(),
            None if self.is_paused() && self.debugger_open => {
                format!(" (paused at {})", slope7_regs::timing::Beam::at(player.session().cycle()))
            }
            None if self.is_paused() => format!(" (paused at frame {})", player.frames()),
            None => String::new(),
        };
        format!("{}{state} - Slope7", slope7_files::printable(&player.source().name()))
    }
}

#[cfg(test)]
mod tests;

//! The viewer's state, and the calls that a shell makes.

mod commands;
mod keys;
mod lab;
mod loading;
mod running;
mod runs;
mod saving;
mod size;
#[cfg(test)]
mod tests;

use std::fmt::Display;
use std::rc::Rc;

use egui::{TextureId, Ui};
use slope7_debug::Ending;
use slope7_lab::Lab;
use slope7_panels::{Debugger, HdSettings, ScreenPicture, Stored, Transport};
use slope7_regs::timing::{Beam, FRAME_CYCLES, next_vblank};
use slope7_replay::Script;

use crate::input::{Bindings, Command, Gamepads, Keyboard};
use crate::pacer::Pacer;
use crate::platform::Load;
use crate::player::Player;
use crate::preferences::Preferences;
use crate::recording::Recording;
use crate::replay::{Destination, Replay};
use crate::ui::{self, Gallery, Notices};
use crate::undo::UndoHistory;
use crate::{Launch, Links, Platform};
pub use lab::LabPicture;

/// Everything in the window.
pub struct Viewer {
    context: egui::Context,
    pub(crate) platform: Rc<dyn Platform>,

    /// None until the first ROM is ready.
    pub(crate) player: Option<Player>,
    /// None while the machine stands still.
    pub(crate) pacer: Option<Pacer>,
    /// Fast-forward was switched on with the mouse.
    fast_locked: bool,
    pub(crate) recording: Option<Recording>,
    undo_history: UndoHistory,
    serves_gdb: bool,

    /// What the user has asked to open.
    loader: Option<Load>,
    /// Builds the watched ROM. It outlives a failed attempt to open something else.
    pub(crate) watcher: Option<Load>,
    /// The name of what is being read or built.
    loading: Option<String>,
    replay: Option<Replay>,

    pub(crate) bindings: Bindings,
    pub(crate) keyboard: Keyboard,
    pub(crate) gamepads: Gamepads,

    pub(crate) gallery: Gallery,
    pub(crate) notices: Notices,
    pub(crate) debugger: Debugger,
    pub(crate) debugger_open: bool,
    /// None until it is first opened.
    pub(crate) lab: Option<Lab>,
    pub(crate) lab_open: bool,
    pub(crate) links: Option<Rc<dyn Links>>,
    pub(crate) keys_open: bool,
    pub(crate) full_screen: bool,
    pub(crate) hd: HdSettings,
    preferences: Preferences,
    size: size::SizeTracker,
}

impl Viewer {
    /// Reads the settings, styles `context`, and starts on what `launch` names.
    pub fn new(context: egui::Context, platform: Rc<dyn Platform>, launch: Launch) -> Self {
        ui::apply_theme(&context);
        let mut viewer = Self {
            context,
            player: None,
            pacer: None,
            fast_locked: false,
            recording: None,
            undo_history: UndoHistory::default(),
            serves_gdb: launch.serves_gdb,
            loader: None,
            watcher: None,
            loading: None,
            replay: None,
            bindings: Bindings::default(),
            keyboard: Keyboard::default(),
            gamepads: Gamepads::default(),
            gallery: Gallery::new(launch.rom.is_none() && launch.watch.is_none()),
            notices: Notices::default(),
            debugger: Debugger::new(platform.clone()),
            debugger_open: launch.debugger,
            lab_open: launch.lab.is_some(),
            lab: launch.lab,
            links: launch.links,
            keys_open: false,
            full_screen: false,
            hd: HdSettings::default(),
            preferences: Preferences::default(),
            size: size::SizeTracker::default(),
            platform,
        };
        match launch.rom {
            Some(rom) if launch.script.is_none() && launch.frame.is_none() => viewer.begin(rom, None),
            Some(rom) => {
                // The moment at which `FRAME` takes that value.
                let frames_before = launch.frame.and_then(|frame| frame.checked_sub(1));
                let destination = Destination {
                    cycle: frames_before.map_or(0, |frames| next_vblank(frames.saturating_mul(FRAME_CYCLES))),
                    scripted_until: if launch.script.is_some() { u64::MAX } else { 0 },
                    script: launch.script.unwrap_or_else(|| Script::holding_pads_of(&rom.start)),
                };
                viewer.begin(rom, Some(destination));
            }
            None if launch.watch.is_none() => viewer.open_neighbour(1),
            None => {}
        }
        viewer.watch(launch.watch.as_deref());
        launch.panel.into_iter().for_each(|panel| viewer.debugger.reveal(panel));
        viewer.preferences = viewer.load_settings("The window has its default settings");
        viewer.bindings = viewer.load_settings("The default keys are in use");
        viewer.set_hd(match launch.hd {
            Some(quality) => {
                HdSettings { is_on: true, is_smooth: quality.is_smooth(), scale: Some(quality.scale()) }
            }
            None => {
                HdSettings { is_on: viewer.preferences.hd, is_smooth: viewer.preferences.smooth, scale: None }
            }
        });
        viewer
    }

    fn load_settings<T: Stored>(&mut self, failure: &'static str) -> T {
        T::load(&*self.platform).inspect_err(|error| self.fail(failure, error)).unwrap_or_default()
    }

    /// The context that it draws in.
    pub fn context(&self) -> &egui::Context {
        &self.context
    }

    /// Lays out the window. `screen` is a texture that the shell then fills with [`Viewer::picture`].
    pub fn show(&mut self, ui: &mut Ui, screen: TextureId) {
        ui::show(ui, self, screen);
    }

    /// The machine's picture, if the `screen` texture is on show.
    pub fn picture(&mut self) -> Option<ScreenPicture<'_>> {
        self.player.as_mut().filter(|_| !self.debugger_open && !self.lab_open).map(Player::picture)
    }

    /// The session and its controls, for a shell that lets GDB drive them too.
    pub fn transport(&mut self) -> Option<&mut Transport> {
        self.player.as_mut().map(|player| &mut player.transport)
    }

    /// Saves what would be lost with the window: a recording that is being made, and the window's size.
    pub fn shut_down(&mut self) {
        self.finish_recording();
        self.save_sizes();
    }

    /// Whether the pads are being recorded.
    pub fn is_recording(&self) -> bool {
        self.recording.is_some()
    }

    /// Shows `text` for a few seconds.
    pub fn tell(&mut self, text: &str) {
        self.notices.tell(text, self.platform.now());
        self.context.request_repaint();
    }

    /// Shows `error` until it is dismissed, and logs it.
    pub fn fail(&mut self, title: &'static str, error: &dyn Display) {
        self.platform.log(&format!("error: {error}"));
        self.notices.fail(title, &error.to_string());
    }

    /// What the title bar says.
    pub fn title(&self) -> String {
        if self.lab_open {
            return "The lab - Slope7".into();
        }
        let Some(player) = &self.player else { return "Slope7".into() };
        let state = match player.ending() {
            Some(Ending::Exit(code)) => format!(" (exited with code {code})"),
            Some(_) => " (fault)".into(),
            None if self.is_paused() && self.debugger_open => {
                format!(" (paused at {})", Beam::at(player.session().cycle()))
            }
            None if self.is_paused() => format!(" (paused at frame {})", player.frames()),
            None => String::new(),
        };
        format!("{}{state} - Slope7", slope7_files::printable(&player.info.name))
    }

    /// What the user is waiting for, if anything.
    pub(crate) fn activity(&self) -> Option<String> {
        let replaying = self.replay.as_ref().map(Replay::frames);
        let replaying = replaying.map(|(reached, goal)| format!("Replaying: frame {reached} of {goal}"));
        replaying.or(self.loading.as_ref().map(|name| format!("Loading {name}")))
    }

    /// Whether the window has the debugger's size, which the lab shares.
    pub(crate) fn needs_large_window(&self) -> bool {
        self.debugger_open || self.lab_open
    }

    /// Whether breakpoints count.
    fn is_debugging(&self) -> bool {
        self.debugger_open || self.serves_gdb
    }

    pub(crate) fn is_paused(&self) -> bool {
        self.player.as_ref().is_some_and(|player| player.transport.is_paused())
    }

    pub(crate) fn is_fast(&self) -> bool {
        self.fast_locked || self.keyboard.holds(Command::FastForward)
    }
}

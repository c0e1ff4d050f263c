//! What each key and button does.

use egui::ViewportCommand;
use slope7_debug::Direction;
use slope7_panels::HdSettings;

use super::Viewer;
use crate::LoadRequest;
use crate::input::Command;

impl Viewer {
    pub(crate) fn execute(&mut self, command: Command) {
        match command {
            _ if self.lab_open && !matches!(command, Command::FullScreen | Command::Quit) => {}
            Command::Pause => {
                self.player.iter_mut().for_each(|it| it.transport.set_paused(!it.transport.is_paused()));
            }
            Command::Step => self.step(Direction::Forward),
            Command::StepBack | Command::Rewind => self.step(Direction::Backward),
            Command::FastForward => self.fast_locked = !self.fast_locked,
            Command::Reset => self.reset(),
            Command::Undo => self.undo(false),
            Command::Redo => self.undo(true),
            Command::Screenshot => self.save_screenshot(),
            Command::SaveState => self.save_state(),
            Command::LoadState => self.load_latest_state(),
            Command::Record => self.switch_recording(),
            Command::Debugger => self.switch_debugger(),
            Command::Open => self.open(LoadRequest::Choose),
            Command::Gallery => self.gallery.open = !self.gallery.open,
            Command::Previous => self.open_neighbour(-1),
            Command::Next => self.open_neighbour(1),
            Command::Hd => self.choose_hd(!self.hd.is_on, self.hd.is_smooth),
            Command::Smooth => self.choose_hd(true, !(self.hd.is_on && self.hd.is_smooth)),
            Command::FullScreen => self.set_full_screen(!self.full_screen),
            Command::Keys => self.keys_open = !self.keys_open,
            Command::Back => self.back(),
            Command::Quit => self.context.send_viewport_cmd(ViewportCommand::Close),
        }
        self.report_session();
        self.context.request_repaint();
    }

    /// Escape closes the topmost thing.
    fn back(&mut self) {
        if self.gamepads.rebinding.take().is_some() || std::mem::take(&mut self.keys_open) {
            return;
        }
        if self.context.any_popup_open() {
            egui::Popup::close_all(&self.context);
        } else if !self.notices.dismiss() {
            match self.debugger_open && self.debugger.has_keyboard() {
                true => self.debugger.release_keyboard(),
                false => self.set_full_screen(false),
            }
        }
    }

    fn step(&mut self, direction: Direction) {
        let pads = self.take_pads();
        if let Some(player) = &mut self.player {
            player.transport.pads = pads;
            player.step(direction);
        }
    }

    fn switch_debugger(&mut self) {
        self.debugger_open = !self.debugger_open;
        self.gallery.open &= !self.debugger_open;
        self.debugger.release_keyboard();
        let is_debugging = self.is_debugging();
        self.player.iter_mut().for_each(|player| player.transport.is_debugging = is_debugging);
        self.resize_for_mode();
    }

    fn choose_hd(&mut self, is_on: bool, is_smooth: bool) {
        self.set_hd(HdSettings { is_on, is_smooth, ..self.hd });
        self.change_preferences(|preferences| (preferences.hd, preferences.smooth) = (is_on, is_smooth));
    }

    pub(super) fn set_hd(&mut self, hd: HdSettings) {
        self.hd = hd;
        self.player.iter_mut().for_each(|player| *player.transport.hd() = hd);
    }

    fn set_full_screen(&mut self, on: bool) {
        if on {
            self.gallery.open = false;
            self.tell("Escape leaves the full screen");
        }
        self.context.send_viewport_cmd(ViewportCommand::Fullscreen(on));
    }
}

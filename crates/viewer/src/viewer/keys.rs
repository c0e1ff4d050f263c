//! Taking keys and gamepads, and changing what they do.

use slope7_panels::Stored;

use super::Viewer;
use crate::input::{Bindings, KeyFocus, KeyOutcome};

impl Viewer {
    /// Acts on the key events that are the viewer's, and leaves the rest for `egui`.
    pub fn claim_keys(&mut self, events: &mut Vec<egui::Event>) {
        events.retain(|event| {
            let focus = self.key_focus();
            let outcome = self.keyboard.handle(event, &self.bindings, focus);
            self.update_held_pads();
            match outcome {
                KeyOutcome::Unused => return true,
                KeyOutcome::Used => {}
                KeyOutcome::Command(command) => self.execute(command),
                KeyOutcome::Rebind(action, press) => self.change_bindings(|it| it.rebind(action, press)),
            }
            false
        });
    }

    fn key_focus(&self) -> KeyFocus {
        match self.debugger_open && self.player.is_some() {
            _ if self.lab_open || self.context.text_edit_focused() => KeyFocus::Text,
            true if self.debugger.has_keyboard() => KeyFocus::Panel,
            true => KeyFocus::DebuggedGame,
            false => KeyFocus::Game,
        }
    }

    /// `PAD` for the next frame.
    pub(super) fn take_pads(&mut self) -> u32 {
        self.keyboard.take_pads() | self.gamepads.pads(&self.bindings)
    }

    pub(super) fn poll_gamepads(&mut self) {
        if let Some((gamepad, button, control)) = self.gamepads.update(self.platform.gamepads()) {
            self.change_bindings(|bindings| bindings.rebind_gamepad(&gamepad, button, control));
        }
        self.update_held_pads();
    }

    /// The debugger's own steps read the pads from the transport.
    fn update_held_pads(&mut self) {
        let pads = self.keyboard.held_pads() | self.gamepads.pads(&self.bindings);
        self.player.iter_mut().for_each(|player| player.transport.pads = pads);
    }

    /// Makes the change in the stored bindings, and so also takes over what another window has changed.
    pub(crate) fn change_bindings(&mut self, change: impl Fn(&mut Bindings)) {
        match Bindings::update(&*self.platform, &change) {
            Ok(stored) => self.bindings = stored,
            Err(error) => {
                change(&mut self.bindings);
                self.fail("The keys were changed, but not saved", &error);
            }
        }
    }
}

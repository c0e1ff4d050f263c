//! The connected gamepads, which threads keep up to date.

#[cfg(target_os = "linux")]
mod evdev;
#[cfg(any(target_os = "macos", windows))]
mod gilrs;
#[cfg(target_os = "linux")]
mod linux_layouts;

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use slope7_viewer::Gamepad;

#[derive(Clone)]
pub struct Gamepads {
    connected: Arc<Mutex<BTreeMap<usize, Gamepad>>>,
    context: egui::Context,
}

impl Gamepads {
    /// Follows the system's gamepads from now on, those plugged in later too.
    pub fn connect(context: &egui::Context) -> Self {
        let gamepads = Self { connected: Arc::default(), context: context.clone() };
        #[cfg(target_os = "linux")]
        evdev::follow(gamepads.clone());
        #[cfg(any(target_os = "macos", windows))]
        gilrs::follow(gamepads.clone());
        gamepads
    }

    pub fn all(&self) -> Vec<Gamepad> {
        self.lock().values().cloned().collect()
    }

    /// Notes what a gamepad holds, or with `None` that it is gone, and wakes a paused window.
    fn update(&self, id: usize, gamepad: Option<&Gamepad>) {
        let before = match gamepad {
            Some(gamepad) => self.lock().insert(id, gamepad.clone()),
            None => self.lock().remove(&id),
        };
        if before.as_ref() != gamepad {
            self.context.request_repaint();
        }
    }

    fn lock(&self) -> MutexGuard<'_, BTreeMap<usize, Gamepad>> {
        self.connected.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

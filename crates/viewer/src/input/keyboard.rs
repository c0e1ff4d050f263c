//! Turns key events into pads and commands.

use std::collections::HashMap;

use egui::{Event, Key};

use super::{Action, Bindings, Command, pad_bits};

/// What became of an event.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Taken {
    /// It is not the viewer's.
    No,
    /// It changed what is held.
    Yes,
    Command(Command),
    /// It changed the bindings.
    Rebound,
}

#[derive(Default)]
pub struct Keyboard {
    pub bindings: Bindings,
    /// The action that the next key will be bound to.
    pub rebinding: Option<Action>,
    /// By physical key, since Shift can change what a key means while it is down.
    held: HashMap<Key, Action>,
    /// Buttons pressed since the last frame, so that the shortest tap is seen.
    tapped: u32,
}

impl Keyboard {
    /// Takes an event. While the user is `typing` in a text field, only releases matter.
    pub fn take(&mut self, event: &Event, typing: bool) -> Taken {
        match *event {
            Event::WindowFocused(false) => {
                self.held.clear();
                self.tapped = 0;
                Taken::No
            }
            Event::Key { key, physical_key, pressed: false, .. } => {
                self.held.remove(&physical_key.unwrap_or(key)).map_or(Taken::No, |_| Taken::Yes)
            }
            Event::Key { .. } if typing => Taken::No,
            Event::Key { key: Key::O, modifiers, .. } if modifiers.command => Taken::Command(Command::Open),
            Event::Key { key: Key::Q, modifiers, .. } if modifiers.command => Taken::Command(Command::Quit),
            Event::Key { key, physical_key, .. } => self.press(key, physical_key.unwrap_or(key)),
            _ => Taken::No,
        }
    }

    fn press(&mut self, key: Key, physical: Key) -> Taken {
        match (self.rebinding.take(), key) {
            (Some(_), Key::Escape) => return Taken::Yes,
            (None, Key::Escape) => return Taken::Command(Command::Back),
            (Some(action), _) => {
                self.bindings.bind(action, key);
                return Taken::Rebound;
            }
            (None, _) => {}
        }
        let Some(action) = self.bindings.action(key) else { return Taken::No };
        let repeats = self.held.insert(physical, action).is_some();
        match action {
            Action::Button(pad, button) => {
                self.tapped |= if repeats { 0 } else { pad_bits(pad, button) };
                Taken::Yes
            }
            Action::Command(Command::FastForward | Command::Rewind) => Taken::Yes,
            Action::Command(command) if !repeats || matches!(command, Command::Step | Command::StepBack) => {
                Taken::Command(command)
            }
            Action::Command(_) => Taken::Yes,
        }
    }

    /// Whether the key for `action` is down.
    pub fn is_down(&self, action: Action) -> bool {
        self.held.values().any(|&held| held == action)
    }

    pub fn holds(&self, command: Command) -> bool {
        self.is_down(Action::Command(command))
    }

    /// `PAD` for the next frame.
    pub fn take_pads(&mut self) -> u32 {
        std::mem::take(&mut self.tapped) | self.held_pads()
    }

    /// The buttons that are down now.
    pub fn held_pads(&self) -> u32 {
        self.held.values().fold(0, |pads, action| match *action {
            Action::Button(pad, button) => pads | pad_bits(pad, button),
            Action::Command(_) => pads,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn key(key: Key, pressed: bool) -> Event {
        Event::Key { key, physical_key: None, pressed, repeat: false, modifiers: Default::default() }
    }

    #[test]
    fn both_pads_are_held_until_the_focus_goes() {
        let mut keyboard = Keyboard::default();
        for down in [Key::ArrowUp, Key::X, Key::L] {
            keyboard.take(&key(down, true), false);
        }
        assert_eq!([keyboard.take_pads(), keyboard.take_pads()], [0x0008_0011; 2]);
        keyboard.take(&Event::WindowFocused(false), false);
        assert_eq!(keyboard.take_pads(), 0);
    }

    #[test]
    fn a_tap_between_frames_lasts_one_frame() {
        let mut keyboard = Keyboard::default();
        keyboard.take(&key(Key::Enter, true), false);
        keyboard.take(&key(Key::Enter, false), false);
        assert_eq!([keyboard.take_pads(), keyboard.take_pads()], [0x800, 0]);
    }

    #[test]
    fn only_step_repeats() {
        let mut keyboard = Keyboard::default();
        let taken =
            [Key::Space, Key::Space, Key::Period, Key::Period].map(|k| keyboard.take(&key(k, true), false));
        let step = Taken::Command(Command::Step);
        assert_eq!(taken, [Taken::Command(Command::Pause), Taken::Yes, step, step]);
    }
}

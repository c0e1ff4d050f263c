//! Turns key events into pads and commands.

use std::collections::HashMap;

use egui::{Event, Key, Modifiers};

use super::bindings::BoundKey;
use super::{Action, Bindings, Command, KeyPress, pad_bits};

/// Who the keys are for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyFocus {
    /// The game, with the debugger closed.
    Game,
    /// The game, in the debugger's picture.
    DebuggedGame,
    /// Another of the debugger's panels.
    Panel,
    /// A text field.
    Text,
}

impl KeyFocus {
    /// Whether `key` does `action`, or is left for the user interface.
    fn allows(self, key: Key, action: Action) -> bool {
        // No panel or field has a use for these.
        let is_function_key = (Key::F1..=Key::F35).contains(&key);
        match (self, action) {
            (Self::Game, _) => true,
            _ if is_function_key => true,
            (Self::DebuggedGame, action) => {
                !matches!(action, Action::Command(Command::Previous | Command::Next))
            }
            (Self::Panel, Action::Command(Command::Pause | Command::Step | Command::StepBack)) => true,
            (Self::Panel | Self::Text, _) => false,
        }
    }
}

/// What became of an event.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum KeyOutcome {
    /// It is left for the user interface.
    Unused,
    /// It changed what is held, at most.
    Used,
    Command(Command),
    /// The user has chosen this key for the action.
    Rebind(Action, KeyPress),
}

#[derive(Default)]
pub struct Keyboard {
    /// The action that the next key will be bound to.
    pub rebinding: Option<Action>,
    /// By position, since Shift can change a key's label while it is down.
    held: HashMap<Key, Action>,
    /// Buttons pressed since the last frame, so that the shortest tap is seen.
    tapped: u32,
    /// The label at each position that has been pressed. No system tells the layout in advance.
    labels: HashMap<Key, Key>,
}

impl Keyboard {
    pub fn handle(&mut self, event: &Event, bindings: &Bindings, focus: KeyFocus) -> KeyOutcome {
        match *event {
            Event::WindowFocused(false) => {
                self.held.clear();
                self.tapped = 0;
                KeyOutcome::Unused
            }
            Event::Key { key, physical_key, pressed, modifiers, .. } => {
                let press = KeyPress { label: key, position: physical_key.unwrap_or(key) };
                if pressed {
                    return self.press(press, modifiers, bindings, focus);
                }
                self.held.remove(&press.position).map_or(KeyOutcome::Unused, |_| KeyOutcome::Used)
            }
            _ => KeyOutcome::Unused,
        }
    }

    fn press(
        &mut self,
        press: KeyPress,
        modifiers: Modifiers,
        bindings: &Bindings,
        focus: KeyFocus,
    ) -> KeyOutcome {
        if modifiers.is_none() {
            self.labels.insert(press.position, press.label);
        }
        match (self.rebinding.take(), press.label) {
            (Some(_), Key::Escape) => return KeyOutcome::Used,
            (Some(action), _) => return KeyOutcome::Rebind(action, press),
            (None, Key::Escape) if focus != KeyFocus::Text => return KeyOutcome::Command(Command::Back),
            (None, _) => {}
        }
        let is_shortcut =
            modifiers.command && !is_command_key(press.position) && !self.plays_with_command_key();
        let action = match is_shortcut {
            true => shortcut(press.label, modifiers, focus).map(Action::Command),
            false => bindings.action(press).filter(|&action| focus.allows(press.label, action)),
        };
        let Some(action) = action else { return KeyOutcome::Unused };
        let repeats = self.held.insert(press.position, action) == Some(action);
        match action {
            Action::Button(pad, button) => {
                self.tapped |= if repeats { 0 } else { pad_bits(pad, button) };
                KeyOutcome::Used
            }
            Action::Command(Command::FastForward | Command::Rewind) => KeyOutcome::Used,
            // macOS sends no release while Command is down, so a shortcut cannot be told from its repeats.
            Action::Command(command) if !repeats || modifiers.mac_cmd => KeyOutcome::Command(command),
            Action::Command(command @ (Command::Step | Command::StepBack)) => KeyOutcome::Command(command),
            Action::Command(_) => KeyOutcome::Used,
        }
    }

    /// Whether Ctrl is down as a bound key, and so makes no shortcuts.
    fn plays_with_command_key(&self) -> bool {
        self.held.keys().any(|&key| is_command_key(key))
    }

    /// What is printed on the key for `action`, as far as that is known.
    pub fn label(&self, bindings: &Bindings, action: Action) -> Option<Key> {
        Some(match bindings.key(action)? {
            BoundKey::Position(position) => self.labels.get(&position).copied().unwrap_or(position),
            BoundKey::Label(label) => label,
        })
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

    /// Forgets taps that no frame has taken. A key that was touched in a pause must not press a button
    /// when the run goes on, which would drop the history's future.
    pub fn forget_taps(&mut self) {
        self.tapped = 0;
    }
}

fn is_command_key(key: Key) -> bool {
    matches!(key, Key::ControlLeft | Key::ControlRight | Key::SuperLeft | Key::SuperRight)
}

/// The fixed keys with Ctrl, which go by label as in other programs.
fn shortcut(label: Key, modifiers: Modifiers, focus: KeyFocus) -> Option<Command> {
    match label {
        Key::O => Some(Command::Open),
        Key::Q => Some(Command::Quit),
        Key::R => Some(Command::Reset),
        // A text field has an undo of its own.
        Key::Z if focus != KeyFocus::Text => {
            Some(if modifiers.shift { Command::Redo } else { Command::Undo })
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use slope7_regs::Buttons;

    use super::*;

    fn event(key: Key, pressed: bool, modifiers: Modifiers) -> Event {
        Event::Key { key, physical_key: None, pressed, repeat: false, modifiers }
    }

    fn send(keyboard: &mut Keyboard, key: Key, pressed: bool) -> KeyOutcome {
        keyboard.handle(&event(key, pressed, Modifiers::NONE), &Bindings::default(), KeyFocus::Game)
    }

    #[test]
    fn both_pads_are_held_until_the_focus_goes() {
        let mut keyboard = Keyboard::default();
        for down in [Key::ArrowUp, Key::X, Key::L] {
            send(&mut keyboard, down, true);
        }
        assert_eq!([keyboard.take_pads(), keyboard.take_pads()], [0x0008_0011; 2]);
        keyboard.handle(&Event::WindowFocused(false), &Bindings::default(), KeyFocus::Game);
        assert_eq!(keyboard.take_pads(), 0);
    }

    #[test]
    fn a_tap_between_frames_lasts_one_frame() {
        let mut keyboard = Keyboard::default();
        send(&mut keyboard, Key::Enter, true);
        send(&mut keyboard, Key::Enter, false);
        assert_eq!([keyboard.take_pads(), keyboard.take_pads()], [0x800, 0]);
    }

    #[test]
    fn only_step_repeats() {
        let mut keyboard = Keyboard::default();
        let outcomes =
            [Key::Space, Key::Space, Key::Period, Key::Period].map(|key| send(&mut keyboard, key, true));
        let step = KeyOutcome::Command(Command::Step);
        assert_eq!(outcomes, [KeyOutcome::Command(Command::Pause), KeyOutcome::Used, step, step]);
    }

    #[test]
    fn ctrl_as_a_button_makes_no_shortcut() {
        let (mut keyboard, mut bindings) = (Keyboard::default(), Bindings::default());
        let ctrl = KeyPress { label: Key::ControlLeft, position: Key::ControlLeft };
        bindings.rebind(Action::Button(0, Buttons::A), ctrl);
        for key in [Key::ControlLeft, Key::Z] {
            let outcome = keyboard.handle(&event(key, true, Modifiers::COMMAND), &bindings, KeyFocus::Game);
            assert_eq!(outcome, KeyOutcome::Used);
        }
        assert_eq!(keyboard.held_pads(), 0x30);
    }
}

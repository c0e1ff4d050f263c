//! Which key, and which control of a gamepad, does what.

use std::collections::BTreeMap;

use egui::Key;
use slope7_regs::Buttons;

use super::{Action, Control, Gamepad, GamepadLayout};

/// How a binding names its key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoundKey {
    /// The key that is where a US keyboard has this one.
    Position(Key),
    /// The key that types this, wherever the layout has it.
    Label(Key),
}

/// One key of the keyboard, by both of its names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KeyPress {
    pub label: Key,
    pub position: Key,
}

/// The contents of `keys.toml`.
#[derive(Clone, Debug, PartialEq)]
pub struct Bindings {
    /// Every action, in the order of [`Action::all`]. No key is there twice.
    pub(super) keys: Vec<(Action, Option<BoundKey>)>,
    /// The layouts that the user has changed, by the gamepad's name.
    pub(super) gamepads: BTreeMap<String, GamepadLayout>,
}

impl Default for Bindings {
    fn default() -> Self {
        let keys = Action::all().map(|(action, _, key)| (action, Some(BoundKey::Position(key))));
        Self { keys: keys.collect(), gamepads: BTreeMap::new() }
    }
}

impl Bindings {
    /// What a key does. A binding by label goes first, since no default is one.
    pub fn action(&self, press: KeyPress) -> Option<Action> {
        let bound_to =
            |key| self.keys.iter().find(|(_, bound)| *bound == Some(key)).map(|&(action, _)| action);
        bound_to(BoundKey::Label(press.label)).or(bound_to(BoundKey::Position(press.position)))
    }

    pub fn key(&self, action: Action) -> Option<BoundKey> {
        self.keys.iter().find(|(other, _)| *other == action)?.1
    }

    /// Gives the key that was pressed to `action`, by its position.
    pub fn rebind(&mut self, action: Action, press: KeyPress) {
        let position = BoundKey::Position(press.position);
        self.assign(action, Some(position), &[BoundKey::Label(press.label), position]);
    }

    /// Gives `key` to `action`. Actions that have one of `taken` lose it, and the first gets the key
    /// that `action` had in exchange.
    pub(super) fn assign(&mut self, action: Action, key: Option<BoundKey>, taken: &[BoundKey]) {
        let mut spare = self.key(action).filter(|old| !taken.contains(old));
        for (other, bound) in &mut self.keys {
            if *other == action {
                *bound = key;
            } else if bound.is_some_and(|bound| taken.contains(&bound)) {
                *bound = spare.take();
            }
        }
    }

    /// The user's layout for a gamepad, or else its own.
    pub fn layout<'a>(&'a self, gamepad: &'a Gamepad) -> &'a GamepadLayout {
        self.gamepads.get(&gamepad.name).unwrap_or(&gamepad.layout)
    }

    /// Makes `control` press `button` on all gamepads of that name. The button that it pressed before
    /// gets the old controls in exchange.
    pub fn rebind_gamepad(&mut self, gamepad: &Gamepad, button: Buttons, control: Control) {
        let layout = self.gamepads.entry(gamepad.name.clone()).or_insert_with(|| gamepad.layout.clone());
        let displaced = layout.get(&control).copied();
        if displaced == Some(button) {
            return;
        }
        layout.retain(|_, pressed| {
            *pressed != button || displaced.inspect(|&other| *pressed = other).is_some()
        });
        layout.insert(control, button);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pads_go_by_position_on_any_layout() {
        let action = |label, position| Bindings::default().action(KeyPress { label, position });
        // German, French and Colemak. On the last, the key that types R must not reset.
        assert_eq!(action(Key::Y, Key::Z), Some(Action::Button(0, Buttons::B)));
        assert_eq!(action(Key::Z, Key::Y), Some(Action::Button(1, Buttons::START)));
        assert_eq!(action(Key::Q, Key::A), Some(Action::Button(0, Buttons::Y)));
        assert_eq!(action(Key::R, Key::S), Some(Action::Button(0, Buttons::X)));
    }

    #[test]
    fn a_key_in_use_is_swapped() {
        let (mut bindings, [a, b]) =
            (Bindings::default(), [Buttons::A, Buttons::B].map(|it| Action::Button(0, it)));
        bindings.rebind(a, KeyPress { label: Key::Y, position: Key::Z });
        assert_eq!(
            [a, b].map(|it| bindings.key(it)),
            [Key::Z, Key::X].map(|key| Some(BoundKey::Position(key)))
        );
    }
}

//! The text of `keys.toml`.
//!
//! In version 1, which is also a file that names no version, every key is meant by its label. In version
//! 2 a plain name is a position, `{ label = "Z" }` is a label, and gamepads have tables of their own.

use egui::Key;
use slope7_panels::{PlatformError, Stored};
use toml::{Table, Value};

use super::bindings::BoundKey;
use super::{Action, Bindings, Control, GamepadLayout};

const VERSION: i64 = 2;

#[derive(Debug, thiserror::Error)]
enum KeysError {
    #[error("this release reads only `version = 1` and `version = {VERSION}`")]
    Version,
    #[error("`{0}` is not an action, such as `pad1-up` or `pause`")]
    Action(String),
    #[error("`{0}` needs a key other than Escape, such as \"W\" or \"Up\"")]
    Key(String),
    #[error("{0} is given to two actions")]
    Twice(String),
    #[error("the gamepad `{0}` needs lines such as `a = [\"button 1\"]` and `up = [\"axis 1-\"]`")]
    Gamepad(String),
}

impl Stored for Bindings {
    const NAME: &str = "keys.toml";

    fn parse(text: &str) -> Result<Self, PlatformError> {
        let mut table: Table = text.parse()?;
        let version = table.remove("version").map_or(Some(1), |value| value.as_integer());
        let is_version_1 = version.filter(|it| (1..=VERSION).contains(it)).ok_or(KeysError::Version)? == 1;
        let mut bindings = Self::default();
        if let Some(gamepads) = table.remove("gamepad") {
            for (name, layout) in gamepads.as_table().ok_or(KeysError::Action("gamepad".into()))? {
                bindings.gamepads.insert(name.clone(), parse_layout(name, layout)?);
            }
        }
        // The defaults that a version 1 file leaves alone were labels too. As positions, they could fall
        // on a key that the file has given to something else.
        if is_version_1 && !table.is_empty() {
            bindings.keys =
                Action::all().map(|(action, _, key)| (action, Some(BoundKey::Label(key)))).collect();
        }
        let mut taken = Vec::new();
        for (name, value) in table {
            let action =
                Action::all().map(|(action, ..)| action).find(|it| it.name().eq_ignore_ascii_case(&name));
            let action = action.ok_or_else(|| KeysError::Action(name.clone()))?;
            let key = match &value {
                Value::String(text) if text.is_empty() => None,
                _ => Some(parse_bound_key(&value, is_version_1).ok_or(KeysError::Key(name))?),
            };
            if key.is_some_and(|key| taken.contains(&key)) {
                return Err(KeysError::Twice(format!("the key {value}")).into());
            }
            taken.extend(key);
            bindings.assign(action, key, key.as_slice());
        }
        Ok(bindings)
    }

    fn to_text(&self) -> String {
        let mut text = format!("version = {VERSION}\n\n");
        for (action, key) in &self.keys {
            let value = match key {
                Some(BoundKey::Position(key)) => format!("\"{}\"", key.name()),
                Some(BoundKey::Label(key)) => format!("{{ label = \"{}\" }}", key.name()),
                None => "\"\"".into(),
            };
            text += &format!("{} = {value}\n", action.name());
        }
        let gamepads: Table =
            self.gamepads.iter().map(|(name, layout)| (name.clone(), layout_table(layout))).collect();
        if !gamepads.is_empty() {
            text += &format!("\n{}", Table::from_iter([("gamepad".into(), gamepads.into())]));
        }
        text
    }
}

fn parse_bound_key(value: &Value, is_version_1: bool) -> Option<BoundKey> {
    let label = value.get("label");
    let name = label.unwrap_or(value).as_str()?;
    let any_case = || Key::ALL.iter().copied().find(|key| key.name().eq_ignore_ascii_case(name));
    let key = Key::from_name(name).or_else(any_case).filter(|&key| key != Key::Escape)?;
    // These are typed with Shift on a US keyboard, so they name no position.
    let is_shifted = matches!(key.symbol_or_name(), ":" | "|" | "?" | "!" | "{" | "}" | "+");
    Some(if is_version_1 || label.is_some() || is_shifted {
        BoundKey::Label(key)
    } else {
        BoundKey::Position(key)
    })
}

fn parse_layout(gamepad: &str, table: &Value) -> Result<GamepadLayout, KeysError> {
    let invalid = || KeysError::Gamepad(gamepad.into());
    let mut layout = GamepadLayout::new();
    for (name, controls) in table.as_table().ok_or_else(invalid)? {
        let (button, _) =
            Action::buttons().find(|(_, label)| label.eq_ignore_ascii_case(name)).ok_or_else(invalid)?;
        for control in controls.as_array().map_or(std::slice::from_ref(controls), Vec::as_slice) {
            let control = control.as_str().and_then(Control::parse).ok_or_else(invalid)?;
            if layout.insert(control, button).is_some() {
                return Err(KeysError::Twice(format!("{control} of `{gamepad}`")));
            }
        }
    }
    Ok(layout)
}

fn layout_table(layout: &GamepadLayout) -> Value {
    let line = |(button, label): (_, &str)| {
        let controls = layout.iter().filter(|(_, pressed)| **pressed == button);
        (label.to_ascii_lowercase(), Value::Array(controls.map(|(it, _)| it.to_string().into()).collect()))
    };
    Value::Table(Action::buttons().map(line).collect())
}

#[cfg(test)]
mod tests {
    use slope7_regs::Buttons;

    use super::*;
    use crate::input::{Command, KeyPress};

    /// What release 0.1.0 saved after a user with a German keyboard had put B on the key beside X.
    const VERSION_1: &str = include_str!("../../tests/data/keys-version-1.toml");

    fn action(bindings: &Bindings, label: Key, position: Key) -> Option<Action> {
        bindings.action(KeyPress { label, position })
    }

    #[test]
    fn version_1_keeps_its_meaning_also_once_saved_as_version_2() {
        for text in [VERSION_1, "pad1-b = 'Y'"] {
            let old = Bindings::parse(text).unwrap();
            let saved = old.to_text();
            assert!(saved.starts_with("version = 2") && saved.contains("pad1-b = { label = \"Y\" }"));
            for bindings in [old, Bindings::parse(&saved).unwrap()] {
                assert_eq!(action(&bindings, Key::Y, Key::Z), Some(Action::Button(0, Buttons::B)));
                assert_eq!(action(&bindings, Key::Z, Key::Y), Some(Action::Button(1, Buttons::START)));
                assert_eq!(action(&bindings, Key::R, Key::O), Some(Action::Command(Command::Reset)));
                assert_eq!(action(&bindings, Key::P, Key::R), None);
            }
        }
    }

    #[test]
    fn a_typed_file_may_have_any_case_and_a_taken_key_is_swapped() {
        for version in 1..=2 {
            let text =
                format!("version = {version}\r\nPad1-A = \"space\"\r\nfull-screen = 'F'\r\nkeys = '?'");
            let bindings = Bindings::parse(&text).unwrap();
            assert_eq!(action(&bindings, Key::Space, Key::Space), Some(Action::Button(0, Buttons::A)));
            assert_eq!(action(&bindings, Key::X, Key::X), Some(Action::Command(Command::Pause)));
            assert_eq!(action(&bindings, Key::F, Key::F), Some(Action::Command(Command::FullScreen)));
            assert_eq!(
                action(&bindings, Key::Questionmark, Key::Slash),
                Some(Action::Command(Command::Keys))
            );
        }
    }

    #[test]
    fn any_key_and_any_gamepad_name_survive_saving() {
        let mut bindings = Bindings::parse(VERSION_1).unwrap();
        let layout = [(Control::Button(304), Buttons::A), (Control::Axis(1, false), Buttons::UP)];
        bindings.gamepads.insert("a \"pad\"\n[x]".into(), layout.into());
        let actions: Vec<_> = Action::all().map(|(action, ..)| action).collect();
        for (&label, &action) in
            Key::ALL.iter().filter(|&&key| key != Key::Escape).zip(actions.iter().cycle())
        {
            bindings.rebind(action, KeyPress { label, position: Key::ALL[60 + label as usize % 20] });
            assert_eq!(Bindings::parse(&bindings.to_text()).unwrap(), bindings);
        }
    }

    #[test]
    fn mistakes_are_named() {
        for (text, named) in [
            ("jump = \"X\"", "`jump`"),
            ("pause = \"Any\"", "`pause`"),
            ("pause = \"P\"\nstep = \"p\"", "two actions"),
            ("version = 3", "`version = 2`"),
            ("\npause = P", "line 2"),
            ("[gamepad.Mine]\na = \"trigger\"", "`Mine`"),
            ("[gamepad.Mine]\na = \"button 1\"\nb = \"Button 1\"", "two actions"),
        ] {
            assert!(Bindings::parse(text).unwrap_err().to_string().contains(named), "{text}");
        }
    }
}

//! Which key does what, and the file that keeps it.

use std::io::ErrorKind;
use std::path::PathBuf;

use egui::Key;
use slope7_headless::Error;

use super::Action;

const VERSION: i64 = 1;
const MAX_FILE_BYTES: u64 = 1 << 20;

/// A key for each action. No key has two.
#[derive(Clone, Debug, PartialEq)]
pub struct Bindings {
    keys: Vec<(Action, Key)>,
    /// None after a file could not be understood, which must not be overwritten.
    file: Option<PathBuf>,
}

impl Default for Bindings {
    fn default() -> Self {
        Self { keys: Action::all().map(|(action, _, key)| (action, key)).collect(), file: None }
    }
}

impl Bindings {
    /// The defaults, changed as `file` says if it exists.
    pub fn load(file: PathBuf) -> Result<Self, Error> {
        let mut bindings = Self::default();
        match slope7_files::read_text(&file, MAX_FILE_BYTES) {
            Ok(text) => bindings.apply(&text).map_err(|problem| {
                Error::Invalid(format!(
                    "{}: {}\nMend or delete that file.",
                    file.display(),
                    problem.trim_end()
                ))
            })?,
            Err(error) if error.kind() == ErrorKind::NotFound => {}
            Err(error) => return Err(error.into()),
        }
        Ok(Self { file: Some(file), ..bindings })
    }

    fn apply(&mut self, text: &str) -> Result<(), String> {
        let mut taken = Vec::new();
        for (name, value) in text.parse::<toml::Table>().map_err(|error| error.to_string())? {
            if name == "version" {
                if value.as_integer() != Some(VERSION) {
                    return Err(format!("this release reads only `version = {VERSION}`"));
                }
                continue;
            }
            let action =
                self.keys.iter().map(|&(action, _)| action).find(|a| a.name().eq_ignore_ascii_case(&name));
            let action =
                action.ok_or_else(|| format!("`{name}` is not an action, such as `pad1-up` or `pause`"))?;
            let key = value.as_str().and_then(parse_key).filter(|&key| key != Key::Escape);
            let key = key
                .ok_or_else(|| format!("`{name}` needs a key other than Escape, such as \"W\" or \"Up\""))?;
            if taken.contains(&key) {
                return Err(format!("the key {} is given to two actions", key.name()));
            }
            taken.push(key);
            self.bind(action, key);
        }
        Ok(())
    }

    pub fn save(&self) -> Result<(), Error> {
        let file =
            self.file.as_ref().ok_or(Error::Invalid("There is no keys file that can be used.".into()))?;
        let lines = self.keys.iter().map(|(action, key)| format!("{} = \"{}\"\n", action.name(), key.name()));
        slope7_files::edit(file, 1 << 20, |_| {
            Ok(format!("version = {VERSION}\n\n{}", lines.collect::<String>()))
        })
    }

    pub fn action(&self, key: Key) -> Option<Action> {
        self.keys.iter().find(|binding| binding.1 == key).map(|binding| binding.0)
    }

    pub fn key(&self, action: Action) -> Option<Key> {
        self.keys.iter().find(|binding| binding.0 == action).map(|binding| binding.1)
    }

    /// Gives `key` to `action`. An action that had it gets the old key in exchange.
    pub fn bind(&mut self, action: Action, key: Key) {
        let Some(old) = self.key(action) else { return };
        for binding in &mut self.keys {
            if binding.0 == action {
                binding.1 = key;
            } else if binding.1 == key {
                binding.1 = old;
            }
        }
    }

    pub fn restore_defaults(&mut self) {
        self.keys = Self::default().keys;
    }
}

fn parse_key(name: &str) -> Option<Key> {
    Key::from_name(name)
        .or_else(|| Key::ALL.iter().copied().find(|key| key.name().eq_ignore_ascii_case(name)))
}

#[cfg(test)]
mod tests {
    use slope7_regs::Buttons;

    use super::*;
    use crate::input::Command;

    fn load(text: &str) -> Result<Bindings, Error> {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, text).unwrap();
        Bindings::load(file.path().into())
    }

    #[test]
    fn any_key_survives_saving() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("new folder/keys.toml");
        let mut bindings = Bindings::load(file.clone()).unwrap();
        for (&key, (action, ..)) in Key::ALL.iter().zip(Action::all().collect::<Vec<_>>().into_iter().cycle())
        {
            if key != Key::Escape {
                bindings.bind(action, key);
                bindings.save().unwrap();
                assert_eq!(Bindings::load(file.clone()).unwrap(), bindings);
            }
        }
    }

    #[test]
    fn a_version_1_file_from_notepad_loads_and_a_taken_key_is_swapped() {
        let bindings = load("\u{FEFF}version = 1\r\nPad1-A = \"space\"\r\nfull-screen = 'F'\r\n").unwrap();
        assert_eq!(bindings.action(Key::Space), Some(Action::Button(0, Buttons::A)));
        assert_eq!(bindings.action(Key::X), Some(Action::Command(Command::Pause)));
        assert_eq!(bindings.action(Key::F), Some(Action::Command(Command::FullScreen)));
    }

    #[test]
    fn mistakes_are_named() {
        for (text, named) in [
            ("jump = \"X\"", "`jump`"),
            ("pause = \"Any\"", "`pause`"),
            ("pause = \"P\"\nstep = \"p\"", "two actions"),
            ("version = 2", "`version = 1`"),
            ("\npause = P", "line 2"),
        ] {
            assert!(load(text).unwrap_err().to_string().contains(named), "{text}");
        }
    }
}

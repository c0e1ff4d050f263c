//! Where settings are kept: a folder on the desktop, and other places elsewhere.

use std::cell::RefCell;
use std::collections::HashMap;
use std::error::Error;

/// An error of the platform's own type.
pub type PlatformError = Box<dyn Error + Send + Sync>;

/// Makes a new text from the stored one, if there is one.
pub type TextChange<'a> = Box<dyn FnOnce(Option<&str>) -> Result<String, PlatformError> + 'a>;

/// Small named texts that outlast the program. Several windows may use them at once.
pub trait Storage {
    /// The text stored under `name`, if there is one.
    fn read(&self, name: &str) -> Result<Option<String>, PlatformError>;
    /// Replaces the text, all or nothing, with what `change` makes of it. No other window writes in between.
    fn edit(&self, name: &str, change: TextChange) -> Result<(), PlatformError>;
    /// Where a user would look for the text, such as a file's path.
    fn location(&self, name: &str) -> String {
        name.into()
    }
}

/// A stored text that is not understood. It is left as it is.
#[derive(Debug, thiserror::Error)]
#[error("{location}: {problem}\nMend or delete that file.")]
struct InvalidSettings {
    location: String,
    problem: PlatformError,
}

/// Settings that are stored as one text.
pub trait Stored: Default {
    /// The name in the [`Storage`].
    const NAME: &str;

    /// Reads any version of the format up to the newest.
    fn parse(text: &str) -> Result<Self, PlatformError>;

    /// Writes the newest version of the format.
    fn to_text(&self) -> String;

    /// The stored settings, or the defaults if there are none.
    fn load(storage: &dyn Storage) -> Result<Self, PlatformError> {
        parse_stored(storage, storage.read(Self::NAME)?.as_deref())
    }

    /// Applies `change` to what is stored now, so that another window's changes are kept.
    fn update(storage: &dyn Storage, change: impl FnOnce(&mut Self)) -> Result<Self, PlatformError> {
        let mut settings = Self::default();
        let rewrite = |text: Option<&str>| {
            settings = parse_stored(storage, text)?;
            change(&mut settings);
            Ok(settings.to_text())
        };
        storage.edit(Self::NAME, Box::new(rewrite))?;
        Ok(settings)
    }
}

fn parse_stored<T: Stored>(storage: &dyn Storage, text: Option<&str>) -> Result<T, PlatformError> {
    let parsed = text.map_or(Ok(T::default()), T::parse);
    parsed.map_err(|problem| InvalidSettings { location: storage.location(T::NAME), problem }.into())
}

/// Storage that ends with the program.
#[derive(Default)]
pub struct MemoryStorage(RefCell<HashMap<String, String>>);

impl Storage for MemoryStorage {
    fn read(&self, name: &str) -> Result<Option<String>, PlatformError> {
        Ok(self.0.borrow().get(name).cloned())
    }

    fn edit(&self, name: &str, change: TextChange) -> Result<(), PlatformError> {
        let text = change(self.read(name)?.as_deref())?;
        self.0.borrow_mut().insert(name.into(), text);
        Ok(())
    }
}

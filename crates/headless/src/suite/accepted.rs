//! `NAME.accepted`: what a test's picture and text do not say about the run that was accepted.

use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::Error;

const VERSION: u32 = 1;
const MAX_FILE_BYTES: u64 = 1 << 20;
const HEADING: &str = "# Written by `slope7 test --accept`.\n";

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Accepted {
    version: u32,
    /// The limit of the run.
    pub frames: u64,
    /// Whether the ROM exited within it.
    pub exits: bool,
    /// Of the console, which tells an accepted `NAME.txt` from one that a user wrote.
    pub text_checksum: u32,
}

impl Accepted {
    pub fn new(frames: u64, exits: bool, console: &[u8]) -> Self {
        Self { version: VERSION, frames, exits, text_checksum: text_checksum(console) }
    }

    pub fn read(path: &Path) -> Result<Self, Error> {
        Self::parse(&slope7_files::read_text(path, MAX_FILE_BYTES)?, path)
    }

    fn parse(text: &str, path: &Path) -> Result<Self, Error> {
        let accepted: Self = toml::from_str(text)
            .map_err(|cause| Error::Accepted { path: path.into(), cause: cause.into() })?;
        if accepted.version > VERSION {
            Err(Error::in_file(path, format!("version {} needs a newer slope7; update it", accepted.version)))
        } else if !(1..=crate::MAX_FRAMES).contains(&accepted.frames) {
            Err(Error::in_file(path, format!("`frames` must be from 1 to {}; mend it", crate::MAX_FRAMES)))
        } else {
            Ok(accepted)
        }
    }

    /// Writes the file, unless something else is at `path`.
    pub fn write(&self, path: &Path) -> Result<(), Error> {
        slope7_files::edit(path, MAX_FILE_BYTES, |old| {
            old.map(|old| Self::parse(old, path)).transpose()?;
            Ok(HEADING.to_owned() + &toml::to_string(self).expect("it has only numbers and a flag"))
        })
    }
}

/// Git may change the line ends of a text file, which is no edit.
pub fn text_checksum(text: &[u8]) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    text.split(|&byte| byte == b'\r').for_each(|part| hasher.update(part));
    hasher.finalize()
}

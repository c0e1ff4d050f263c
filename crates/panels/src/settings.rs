//! The file that keeps the layout, and each ROM's breakpoints and watches.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::Path;

use serde::{Deserialize, Serialize};
use slope7_files::FileError;

use crate::layout::Layout;

const VERSION: u32 = 1;
const MAX_FILE_BYTES: u64 = 16 << 20;

#[derive(Debug, thiserror::Error)]
pub enum SettingsError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("{file}: {problem}; mend or delete that file")]
    Invalid { file: String, problem: String },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedBreakpoint {
    pub text: String,
    pub enabled: bool,
}

/// What is kept for one ROM.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct RomSettings {
    pub breakpoints: Vec<SavedBreakpoint>,
    pub watches: Vec<String>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    version: u32,
    pub layout: Layout,
    pub roms: BTreeMap<String, RomSettings>,
}

impl Settings {
    /// The defaults if there is no such file.
    pub fn read(file: &Path) -> Result<Self, SettingsError> {
        let invalid = |problem| SettingsError::Invalid { file: file.display().to_string(), problem };
        let text = match slope7_files::read_text(file, MAX_FILE_BYTES) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Self::default()),
            text => text?,
        };
        let settings: Self = serde_json::from_str(&text).map_err(|error| invalid(error.to_string()))?;
        if settings.version > VERSION {
            return Err(invalid(format!("this release reads only version {VERSION}")));
        }
        Ok(settings)
    }

    /// Changes the file as it is now, since another window may have written to it.
    pub fn change(file: &Path, change: impl FnOnce(&mut Self)) -> Result<(), SettingsError> {
        let mut settings = Self { version: VERSION, ..Self::read(file)? };
        change(&mut settings);
        settings.roms.retain(|_, rom| *rom != RomSettings::default());
        let folder = file.with_file_name("");
        std::fs::create_dir_all(&folder).map_err(|cause| FileError::writing(&folder, cause))?;
        let text = serde_json::to_vec_pretty(&settings).expect("settings have only text for keys");
        Ok(slope7_files::write(file, &text)?)
    }
}

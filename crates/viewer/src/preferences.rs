//! `window.toml`: how the user last had the window.

use serde::{Deserialize, Serialize};
use slope7_panels::{PlatformError, Stored};

const VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct Preferences {
    version: u32,
    pub hd: bool,
    pub smooth: bool,
    /// The width and height that the user gave the window, with the debugger closed and open.
    pub viewer_size: Option<[u16; 2]>,
    pub debugger_size: Option<[u16; 2]>,
}

impl Default for Preferences {
    fn default() -> Self {
        Self { version: VERSION, hd: false, smooth: false, viewer_size: None, debugger_size: None }
    }
}

impl Stored for Preferences {
    const NAME: &str = "window.toml";

    fn parse(text: &str) -> Result<Self, PlatformError> {
        let preferences: Self = toml::from_str(text)?;
        if preferences.version > VERSION {
            return Err(format!("this release reads only `version = {VERSION}`").into());
        }
        Ok(preferences)
    }

    fn to_text(&self) -> String {
        toml::to_string(self).expect("preferences are a table of plain values")
    }
}

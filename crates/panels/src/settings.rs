//! `debugger.json`: the layout, and each ROM's breakpoints, watches and plots.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use slope7_debug::{Breakpoint, Program, expression_from_version_1};

use crate::layout::Layout;
use crate::{PlatformError, Stored};

const VERSION: u32 = 2;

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
    pub plots: Vec<String>,
    /// Its expressions are those of version 1. Rewriting them takes the ROM, so it waits until that is opened.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub has_version_1_expressions: bool,
}

impl RomSettings {
    /// The same with expressions that mean today, for `program`, what they meant when they were stored.
    pub fn migrated(&self, program: &Program) -> Self {
        let mut settings = Self { has_version_1_expressions: false, ..self.clone() };
        if self.has_version_1_expressions {
            settings.watches.iter_mut().for_each(|text| *text = expression_from_version_1(text, program));
            for SavedBreakpoint { text, .. } in &mut settings.breakpoints {
                *text = Breakpoint::text_from_version_1(text, program);
            }
        }
        settings
    }

    /// Makes the changes that lead from `before` to `after`, and keeps what another window has added.
    pub fn merge(&mut self, before: &Self, after: &Self) {
        merge_list(&mut self.breakpoints, &before.breakpoints, &after.breakpoints, |it| &it.text);
        merge_list(&mut self.watches, &before.watches, &after.watches, |text| text);
        merge_list(&mut self.plots, &before.plots, &after.plots, |text| text);
        self.has_version_1_expressions &= after.has_version_1_expressions;
    }
}

fn merge_list<T: Clone + PartialEq>(stored: &mut Vec<T>, before: &[T], after: &[T], key: fn(&T) -> &String) {
    if stored == before {
        return after.clone_into(stored);
    }
    let has_key = |list: &[T], item: &T| list.iter().any(|other| key(other) == key(item));
    stored.retain(|item| has_key(after, item) || !has_key(before, item));
    for changed in after.iter().filter(|item| !before.contains(item)) {
        match stored.iter_mut().find(|item| key(item) == key(changed)) {
            Some(item) => item.clone_from(changed),
            None => stored.push(changed.clone()),
        }
    }
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    version: u32,
    pub layout: Layout,
    pub roms: BTreeMap<String, RomSettings>,
}

impl Default for Settings {
    fn default() -> Self {
        Self { version: VERSION, layout: Layout::default(), roms: BTreeMap::new() }
    }
}

impl Stored for Settings {
    const NAME: &str = "debugger.json";

    fn parse(text: &str) -> Result<Self, PlatformError> {
        let mut settings: Self = serde_json::from_str(text)?;
        if settings.version > VERSION {
            return Err(format!("this release reads only versions up to {VERSION}").into());
        }
        if settings.version < 2 {
            settings.roms.values_mut().for_each(|rom| rom.has_version_1_expressions = true);
        }
        Ok(Self { version: VERSION, ..settings })
    }

    fn to_text(&self) -> String {
        serde_json::to_string_pretty(self).expect("settings have only text for keys")
    }
}

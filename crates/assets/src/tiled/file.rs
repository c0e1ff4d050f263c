//! Reading a map, tileset or template file of either format, within the limits.

use std::path::Path;

use serde::de::DeserializeOwned;

use super::xml;
use crate::{Error, Files, limits};

/// How much of the limits has been used by a map, or of all its tilesets and templates.
#[derive(Default)]
pub struct Budget {
    bytes: u64,
    elements: usize,
}

impl Budget {
    pub fn add_elements(&mut self, count: usize) -> Result<(), String> {
        self.elements += count;
        let limit = limits::MAP_ELEMENTS;
        if self.elements > limit { Err(format!("it is past the limit of {limit} elements")) } else { Ok(()) }
    }
}

/// Reads a file that should hold a `kind`: a map, a tileset or a template.
pub fn read<T: DeserializeOwned>(
    files: &dyn Files,
    path: &Path,
    kind: &str,
    budget: &mut Budget,
) -> Result<T, Error> {
    let bytes = files.read(path, limits::MAP_FILE_BYTES).map_err(|cause| Error::file(path, cause))?;
    let text = encoding_rs::UTF_8.decode(&bytes).0;
    budget.bytes += bytes.len() as u64;
    if budget.bytes > limits::MAP_FILE_BYTES {
        let limit = limits::MAP_FILE_BYTES >> 20;
        return Err(Error::invalid(
            path,
            format!("the tilesets and templates are past the limit of {limit} MiB; use fewer"),
        ));
    }
    parse(&text, kind, budget).map_err(|problem| {
        Error::invalid(path, format!("cannot read it as a Tiled {kind}: {problem}; check it in Tiled"))
    })
}

fn parse<T: DeserializeOwned>(text: &str, kind: &str, budget: &mut Budget) -> Result<T, String> {
    if text.trim().is_empty() {
        return Err("it is empty".into());
    }
    if !text.trim_start().starts_with('<') {
        budget.add_elements(text.bytes().filter(|byte| b"{[".contains(byte)).count())?;
        return serde_json::from_str(text).map_err(|cause| cause.to_string());
    }
    let root = xml::to_json(text, budget)?;
    if root["type"] != kind {
        return Err(format!("it holds a {}", root["type"]));
    }
    serde_json::from_value(root).map_err(|cause| cause.to_string())
}

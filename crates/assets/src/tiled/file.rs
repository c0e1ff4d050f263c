//! Reading a map or tileset file of either format, within the limits.

use std::path::Path;

use serde::de::DeserializeOwned;

use super::xml;
use crate::{Error, limits};

/// How much has been read of a map, or of all its tilesets.
#[derive(Default)]
pub struct Tally {
    bytes: u64,
    elements: usize,
}

impl Tally {
    pub fn add_elements(&mut self, count: usize) -> Result<(), String> {
        self.elements += count;
        let limit = limits::MAP_ELEMENTS;
        if self.elements > limit { Err(format!("it is past the limit of {limit} elements")) } else { Ok(()) }
    }
}

/// Reads a file that should hold a `kind`: a map or a tileset.
pub fn read<T: DeserializeOwned>(path: &Path, kind: &str, tally: &mut Tally) -> Result<T, Error> {
    let text =
        slope7_files::read_text(path, limits::MAP_FILE_BYTES).map_err(|cause| Error::file(path, cause))?;
    tally.bytes += text.len() as u64;
    if tally.bytes > limits::MAP_FILE_BYTES {
        let limit = limits::MAP_FILE_BYTES >> 20;
        return Err(Error::invalid(
            path,
            format!("the tilesets are past the limit of {limit} MiB; use fewer"),
        ));
    }
    parse(&text, kind, tally).map_err(|problem| {
        Error::invalid(path, format!("cannot read it as a Tiled {kind}: {problem}; check it in Tiled"))
    })
}

fn parse<T: DeserializeOwned>(text: &str, kind: &str, tally: &mut Tally) -> Result<T, String> {
    if text.trim().is_empty() {
        return Err("it is empty".into());
    }
    if !text.trim_start().starts_with('<') {
        tally.add_elements(text.bytes().filter(|byte| b"{[".contains(byte)).count())?;
        return serde_json::from_str(text).map_err(|cause| cause.to_string());
    }
    let root = xml::to_json(text, tally)?;
    if root["type"] != kind {
        return Err(format!("it holds a {}", root["type"]));
    }
    serde_json::from_value(root).map_err(|cause| cause.to_string())
}

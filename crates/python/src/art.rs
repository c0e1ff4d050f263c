//! Converting pictures and maps.

use std::path::PathBuf;

use pyo3::prelude::*;
use slope7_assets::Layout;

use crate::error::Result;

/// The fields of Python's `Art`.
#[derive(IntoPyObject)]
pub struct Art {
    width: usize,
    height: usize,
    bpp: u32,
    ctrl: Option<u32>,
    sprites: Vec<u32>,
    palette: Vec<u8>,
    tiles: Vec<u8>,
    map: Vec<u8>,
    backdrop: Option<u16>,
    notes: Vec<String>,
}

/// Converts a file. `options` is JSON, with the keys that art has in `slope7.toml`.
#[pyfunction]
pub fn convert(py: Python<'_>, path: PathBuf, options: &str) -> Result<Art> {
    // Going through a `Value` keeps positions in the JSON, which the user never saw, out of messages.
    let options = serde_json::from_value(serde_json::from_str(options)?)?;
    let art = py.detach(|| slope7_assets::convert(&path, &options))?;
    let (ctrl, sprites) = match &art.layout {
        Layout::Layer(ctrl) | Layout::Streamed { ctrl, .. } => (Some(ctrl.bits()), Vec::new()),
        Layout::Sprites { frames, .. } => (None, frames.iter().map(|frame| frame.bits()).collect()),
    };
    Ok(Art {
        width: art.width,
        height: art.height,
        bpp: art.bpp.bits(),
        ctrl,
        sprites,
        palette: art.palette_bytes(),
        tiles: art.tiles,
        map: art.map,
        backdrop: art.backdrop,
        notes: art.notes,
    })
}

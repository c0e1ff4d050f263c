//! The engine of the one-page player.

use std::fs;
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use flate2::{Compression, write::GzEncoder};

use crate::shell::root;
use crate::wasm;

/// Rebuilds the committed engine.
pub fn run(arguments: &[String]) -> Result<()> {
    ensure!(arguments.is_empty(), "player takes no arguments");
    let mut packer = GzEncoder::new(Vec::new(), Compression::best());
    packer.write_all(&fs::read(build()?)?)?;
    Ok(fs::write(root().join("crates/page/player/engine.wasm.gz"), packer.finish()?)?)
}

/// Builds the engine, and returns its path.
pub fn build() -> Result<PathBuf> {
    Ok(wasm::build("player", &["slope7-player"])?.join("slope7_player.wasm"))
}

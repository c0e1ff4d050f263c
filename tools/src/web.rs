//! The whole app as a static site in `target/web`.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::shell::{Run, cargo, root, work_folder};
use crate::wasm;

/// Selects the program in `tools/site`.
pub const PACKER: [&str; 4] = ["--package", "slope7-site", "--features", "pack"];

/// Builds the site, and says how large it is.
pub fn run(arguments: &[String]) -> Result<()> {
    ensure!(arguments.is_empty(), "web takes no arguments");
    build().map(drop)
}

/// Builds the site, and returns its folder.
pub fn build() -> Result<PathBuf> {
    let built = wasm::build("web", &["slope7-web", "slope7-web-unpack"])?;
    let site = root().join("target/web");
    cargo().args(["run", "--quiet"]).args(PACKER).args([&built, &work_folder("web")?, &site]).run()?;
    Ok(site)
}

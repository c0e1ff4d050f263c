//! Building for the browser, also on machines where rustup cannot download that target.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::shell::{Run, cargo, root};

pub const TARGET: &str = "wasm32-unknown-unknown";
/// The oldest release from this project's `rust-version` on for which conda-forge has the target.
const CONDA_RUST: &str = "1.96.0";

/// Checks that the viewer and the debugger build for the browser.
pub fn run(arguments: &[String]) -> Result<()> {
    ensure!(arguments.is_empty(), "wasm takes no arguments");
    cargo_for_wasm("check")?.args(["--package", "slope7-viewer"]).run()
}

/// A cargo command for [`TARGET`]: with the usual toolchain if that has it, else with conda-forge's.
pub fn cargo_for_wasm(command: &str) -> Result<Command> {
    let mut cargo = cargo();
    // A folder of its own, so that another compiler's files do not push out the usual ones.
    cargo.args([command, "--target", TARGET, "--target-dir"]).arg(root().join("target/wasm"));
    let libraries = Command::new("rustc").args(["--print", "target-libdir", "--target", TARGET]).read()?;
    if Path::new(libraries.trim()).exists() {
        return Ok(cargo);
    }
    let prefix = std::env::home_dir().context("no home folder")?.join(".cache/slope7/rust").join(CONDA_RUST);
    if !prefix.join("lib/rustlib").join(TARGET).exists() {
        Command::new("micromamba")
            .args(["create", "--yes", "--quiet", "--channel", "conda-forge", "--prefix"])
            .arg(&prefix)
            .args([format!("rust={CONDA_RUST}"), format!("rust-std-{TARGET}={CONDA_RUST}")])
            .read()
            .with_context(|| format!("no WebAssembly target; run `rustup target add {TARGET}`"))?;
    }
    cargo.env("RUSTC", prefix.join("bin/rustc"));
    Ok(cargo)
}

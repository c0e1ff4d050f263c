//! Building for the browser, also on machines where rustup cannot download that target.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::shell::{Run, cargo, root};

const TARGET: &str = "wasm32-unknown-unknown";
/// The oldest release from this project's `rust-version` on for which conda-forge has the target.
const CONDA_RUST: &str = "1.96.0";

/// Builds `packages` with one of Cargo's profiles, and returns the folder that they are in.
pub fn build(profile: &str, packages: &[&str]) -> Result<PathBuf> {
    let home = env::home_dir().unwrap_or_default();
    let cargo_home = env::var_os("CARGO_HOME").map_or(home.join(".cargo"), PathBuf::from);
    // The messages of panics would otherwise name the folders of whoever built it.
    let hidden = [&cargo_home, root()].map(|folder| format!("--remap-path-prefix={}=", folder.display()));
    cargo_for_wasm("build")?
        .args(["--profile", profile])
        .args(packages.iter().flat_map(|package| ["--package", package]))
        .env("CARGO_ENCODED_RUSTFLAGS", format!("-Ctarget-feature=+simd128\x1f{}", hidden.join("\x1f")))
        .run()?;
    Ok(root().join("target/wasm").join(TARGET).join(profile))
}

/// Runs clippy on the parts of `package` that build only for the browser.
pub fn lint(package: &str) -> Result<()> {
    cargo_for_wasm("clippy")?.args(["--package", package, "--no-deps", "--", "-Dwarnings"]).run()
}

/// A cargo command for [`TARGET`]: with the usual toolchain if that has it, else with conda-forge's.
fn cargo_for_wasm(command: &str) -> Result<Command> {
    let libraries = Command::new("rustc").args(["--print", "target-libdir", "--target", TARGET]).read()?;
    let mut cargo = if Path::new(libraries.trim()).exists() { cargo() } else { conda_cargo(command)? };
    // A folder of its own, so that another compiler's files do not push out the usual ones.
    cargo.args([command, "--target", TARGET, "--target-dir"]).arg(root().join("target/wasm"));
    Ok(cargo)
}

fn conda_cargo(command: &str) -> Result<Command> {
    let prefix = env::home_dir().context("no home folder")?.join(".cache/slope7/rust").join(CONDA_RUST);
    if !prefix.join("lib/rustlib").join(TARGET).exists() {
        Command::new("micromamba")
            .args(["create", "--yes", "--quiet", "--channel", "conda-forge", "--prefix"])
            .arg(&prefix)
            .args([format!("rust={CONDA_RUST}"), format!("rust-std-{TARGET}={CONDA_RUST}")])
            .read()
            .with_context(|| format!("no WebAssembly target; run `rustup target add {TARGET}`"))?;
    }
    // Clippy is a compiler too, so it has to be the one that goes with the libraries.
    let mut cargo = if command == "clippy" { Command::new(prefix.join("bin/cargo-clippy")) } else { cargo() };
    cargo.current_dir(root()).env("RUSTC", prefix.join("bin/rustc"));
    Ok(cargo)
}

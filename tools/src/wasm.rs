//! Building for the browser.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};

use crate::shell::{Run, cargo, cargo_home, root};

const TARGET: &str = "wasm32-unknown-unknown";

/// Builds `packages` with one of Cargo's profiles, and returns the folder that they are in.
pub fn build(profile: &str, packages: &[&str]) -> Result<PathBuf> {
    // The messages of panics would otherwise name the folders of whoever built it.
    let sysroot = Command::new("rustc").args(["--print", "sysroot"]).read()?;
    let hidden = [&cargo_home(), root(), Path::new(sysroot.trim())]
        .map(|folder| format!("--remap-path-prefix={}=", folder.display()));
    cargo_for_wasm("build", packages)?
        .args(["--profile", profile])
        .env("CARGO_ENCODED_RUSTFLAGS", format!("-Ctarget-feature=+simd128\x1f{}", hidden.join("\x1f")))
        .run()?;
    Ok(root().join("target/wasm").join(TARGET).join(profile))
}

/// Runs clippy on `packages`, parts of which build only for the browser.
pub fn lint(packages: &[&str]) -> Result<()> {
    cargo_for_wasm("clippy", packages)?.args(["--no-deps", "--", "-Dwarnings"]).run()
}

fn cargo_for_wasm(command: &str, packages: &[&str]) -> Result<Command> {
    let libraries = Command::new("rustc").args(["--print", "target-libdir", "--target", TARGET]).read()?;
    ensure!(Path::new(libraries.trim()).exists(), "no WebAssembly target; run `rustup target add {TARGET}`");
    let mut cargo = cargo();
    // A folder of its own, so that this can go on beside a build for the host.
    cargo.args([command, "--target", TARGET, "--target-dir"]).arg(root().join("target/wasm"));
    cargo.args(packages.iter().flat_map(|package| ["--package", package]));
    Ok(cargo)
}

//! Checks of all that runs in a browser: the one-page player and the site.

use std::process::Command;

use anyhow::{Result, ensure};

use crate::shell::{Run, build_slope7, cargo, root};
use crate::{player, wasm, web};

/// Lints the site's Rust and all JavaScript, checks the types, and runs the tests in `tools/browser`.
/// With `--build-only`, it stops once the Rust is linted and built.
pub fn run(arguments: &[String]) -> Result<()> {
    let only_builds = arguments == ["--build-only"];
    ensure!(only_builds || arguments.is_empty(), "usage: cargo xtask browser [--build-only]");
    wasm::lint(&["slope7-web", "slope7-web-unpack"])?;
    cargo().arg("clippy").args(web::PACKER).args(["--", "-Dwarnings"]).run()?;
    let (engine, site) = (player::build()?, web::build()?);
    if only_builds {
        return Ok(());
    }
    let slope7 = build_slope7()?;
    for arguments in ["ci --no-audit --no-fund", "run lint", "run types", "test"] {
        let mut npm = Command::new("npm");
        npm.args(arguments.split(' ')).current_dir(root().join("tools/browser"));
        npm.env("SLOPE7", &slope7).env("NEW_ENGINE", &engine).env("SITE", &site).run()?;
    }
    Ok(())
}

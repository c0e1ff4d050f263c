//! The engine of the one-page player: building it, and trying it and the page in a browser.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Result, bail};
use flate2::{Compression, write::GzEncoder};

use crate::shell::{Run, cargo, root};
use crate::wasm::{TARGET, cargo_for_wasm};

/// Rebuilds the committed engine or, with `--check`, tests it beside a new build.
pub fn run(arguments: &[String]) -> Result<()> {
    match arguments {
        [] => {
            let mut packer = GzEncoder::new(Vec::new(), Compression::best());
            packer.write_all(&fs::read(build()?)?)?;
            Ok(fs::write(root().join("crates/page/player/engine.wasm.gz"), packer.finish()?)?)
        }
        [flag] if flag == "--check" => check(&build()?),
        _ => bail!("player takes only --check"),
    }
}

fn build() -> Result<PathBuf> {
    let home = env::home_dir().unwrap_or_default();
    let cargo_home = env::var_os("CARGO_HOME").map_or(home.join(".cargo"), PathBuf::from);
    // The messages of panics would otherwise name the folders of whoever built it.
    let hidden = [&cargo_home, root()].map(|folder| format!("--remap-path-prefix={}=", folder.display()));
    cargo_for_wasm("build")?
        .args(["--profile", "player", "--package", "slope7-player"])
        .env("CARGO_ENCODED_RUSTFLAGS", format!("-Ctarget-feature=+simd128\x1f{}", hidden.join("\x1f")))
        .run()?;
    Ok(root().join("target/wasm").join(TARGET).join("player/slope7_player.wasm"))
}

fn check(new_engine: &Path) -> Result<()> {
    cargo().args(["build", "--workspace", "--bin", "slope7"]).run()?;
    let slope7 = env::current_exe()?.with_file_name("slope7");
    for arguments in ["ci --no-audit --no-fund", "run lint", "run types", "test"] {
        let mut npm = Command::new("npm");
        npm.args(arguments.split(' ')).current_dir(root().join("tools/browser"));
        npm.env("SLOPE7", &slope7).env("NEW_ENGINE", new_engine).run()?;
    }
    Ok(())
}

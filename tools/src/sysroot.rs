//! Rust's core library for the guest, on machines where rustup cannot download it.

use crate::shell::{Run, cargo, work_folder};
use anyhow::{Context, Result, ensure};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

/// The guests' target.
pub const TARGET: &str = "riscv32im-unknown-none-elf";
/// Unlike `RUSTFLAGS`, this adds to a project's own flags and leaves the host's alone.
pub const FLAGS_VARIABLE: &str = "CARGO_TARGET_RISCV32IM_UNKNOWN_NONE_ELF_RUSTFLAGS";

/// Prints a line for `eval "$(cargo xtask sysroot)"`.
pub fn run(arguments: &[String]) -> Result<()> {
    ensure!(arguments.is_empty(), "sysroot takes no arguments");
    if let Some(sysroot) = substitute()? {
        println!("export {FLAGS_VARIABLE}='--sysroot {}'", sysroot.display());
    }
    Ok(())
}

/// The sysroot to use when the toolchain lacks the target. It is built on first use.
pub fn substitute() -> Result<Option<PathBuf>> {
    if Path::new(&rustc(&["--print", "target-libdir", "--target", TARGET])?).exists() {
        return Ok(None);
    }
    let version = rustc(&["--version"])?;
    let version = version.split(' ').nth(1).context("rustc printed no version")?;
    // Outside `target/`, so that it survives `cargo clean` and serves every checkout.
    let sysroot = std::env::home_dir().context("no home folder")?.join(".cache/slope7/sysroot").join(version);
    let libraries = sysroot.join("lib/rustlib").join(TARGET).join("lib");
    if !libraries.exists() {
        eprintln!("The {TARGET} target is not installed; building it in {}", sysroot.display());
        build(&library_source()?, &libraries)?;
    }
    Ok(Some(sysroot))
}

fn rustc(arguments: &[&str]) -> Result<String> {
    Ok(Command::new("rustc").args(arguments).read()?.trim().to_owned())
}

/// The standard library's source.
fn library_source() -> Result<PathBuf> {
    let source = Path::new(&rustc(&["--print", "sysroot"])?).join("lib/rustlib/src/rust");
    ensure!(
        source.exists(),
        "no guest target; run `rustup target add {TARGET}`, or failing that `rustup component add rust-src`"
    );
    Ok(source)
}

fn build(source: &Path, libraries: &Path) -> Result<()> {
    let empty = work_folder("sysroot/empty")?;
    let manifest = "[package]\nname = 'empty'\nedition = '2024'\n[lib]\npath = 'lib.rs'\n[workspace]\n";
    fs::write(empty.join("Cargo.toml"), manifest)?;
    fs::write(empty.join("lib.rs"), "#![no_std]\n")?;
    let flags = format!("-Cembed-bitcode=yes\x1f--remap-path-prefix={}=/rustc", source.display());
    cargo()
        .current_dir(&empty)
        .args(["build", "--release", "--target-dir", "target", "--target", TARGET, "-Zbuild-std=core,alloc"])
        .env("RUSTC_BOOTSTRAP", "1")
        .env("CARGO_ENCODED_RUSTFLAGS", flags)
        .run()?;

    // Renamed into place, so that an interrupted build is not taken for a whole one.
    let partial = libraries.with_extension("partial");
    fs::create_dir_all(&partial)?;
    for entry in walkdir::WalkDir::new(empty.join("target").join(TARGET)) {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if ["libcore-", "liballoc-", "libcompiler_builtins-"].iter().any(|library| name.starts_with(library))
        {
            fs::copy(entry.path(), partial.join(name))?;
        }
    }
    Ok(fs::rename(partial, libraries)?)
}

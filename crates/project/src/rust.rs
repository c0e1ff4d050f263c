//! Building Rust, with cargo.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::manifest::Manifest;
use crate::{BuildError, Built, disk, tool};

const TARGET: &str = "riscv32im-unknown-none-elf";
/// Holds the path of the file that lists a program's art as modules.
pub const ART_VARIABLE: &str = "SLOPE7_ART";
const ART_LIST: &str = "mod.rs";

/// Writes the SDK's crates into `folder`.
pub fn unpack_sdk(folder: &Path) -> Result<(), BuildError> {
    slope7_sdk::files::rust().try_for_each(|(name, text)| disk::update(&folder.join(name), text.as_bytes()))
}

/// The `Cargo.toml` of a program called `name`, with the SDK in the folder `sdk`.
pub fn cargo_manifest(name: &str, sdk: &str) -> String {
    include_str!("../templates/rust/Cargo.toml.in").replace("{name}", name).replace("{sdk}", sdk)
}

/// Writes the file that declares a module for each piece of art.
pub fn list_art(manifest: &Manifest, folder: &Path, sources: &[PathBuf]) -> Result<(), BuildError> {
    // Cargo goes by dates, and so would miss an older file that was renamed into a source's place.
    let mut text =
        format!("// Made by `slope7 build` for sources with the checksum {:08x}.\n", disk::checksum(sources));
    for name in manifest.art.iter().map(|art| &art.name) {
        text += &format!("pub mod {name} {{\n    include!(\"{name}.rs\");\n}}\n");
    }
    disk::update(&folder.join(ART_LIST), text.as_bytes())
}

/// Builds the package in `folder`.
pub fn build(folder: &Path, art: &Path, arguments: &[&str]) -> Result<Built, BuildError> {
    let mut cargo = Command::new("cargo");
    cargo.current_dir(folder).env(ART_VARIABLE, art.join(ART_LIST));
    cargo.args([
        "build",
        "--quiet",
        "--release",
        "--color=never",
        "--message-format=json-render-diagnostics",
    ]);
    let printed = match tool::run(cargo.args(["--target", TARGET]).args(arguments)) {
        Err(cause) => {
            return Err(BuildError(format!(
                "cannot run cargo: {cause}; install Rust from https://rustup.rs"
            )));
        }
        Ok(Err(error)) if error.0.contains("can't find crate for `core`") => {
            return Err(BuildError(format!(
                "Rust's RISC-V target is missing; install it with: rustup target add {TARGET}"
            )));
        }
        Ok(result) => result?,
    };
    let executable =
        |line| Some(serde_json::from_str::<serde_json::Value>(line).ok()?["executable"].as_str()?.into());
    match &printed.output.lines().filter_map(executable).collect::<Vec<PathBuf>>()[..] {
        [elf] => Ok(Built { elf: disk::read(elf)?, notes: printed.notes, ..Built::default() }),
        all => Err(BuildError::at(
            folder,
            format!("cargo built {} programs; the package must have one", all.len()),
        )),
    }
}

/// A package around a lone source file. It lies in the user's cache, where all such packages share one
/// build of the SDK.
pub struct Lone {
    folder: PathBuf,
}

impl Lone {
    pub fn wrap(file: &Path) -> Result<Self, BuildError> {
        let mut version = crc32fast::Hasher::new();
        slope7_sdk::files::rust().for_each(|(_, text)| version.update(text.as_bytes()));
        let cache = dirs::cache_dir()
            .ok_or_else(|| BuildError::at(file, "there is no cache folder to build in; set HOME"))?;
        let shared = cache.join(format!("slope7/rust-{:08x}", version.finalize()));
        unpack_sdk(&shared.join("sdk"))?;

        let path =
            file.to_str().ok_or_else(|| BuildError::at(file, "cargo needs a path in Unicode; rename it"))?;
        let stem = slope7_assets::identifier(&file.file_stem().unwrap_or_default().to_string_lossy());
        let name = format!("{stem:.32}_{:08x}", crc32fast::hash(path.as_bytes()));
        // A JSON string is a TOML string too.
        let binary = format!("\n[[bin]]\nname = \"{name}\"\npath = {}\n", serde_json::Value::from(path));
        let folder = shared.join(&name);
        disk::update(&folder.join("Cargo.toml"), (cargo_manifest(&name, "../sdk") + &binary).as_bytes())?;
        Ok(Self { folder })
    }

    pub fn art_folder(&self) -> PathBuf {
        self.folder.join("art")
    }

    pub fn build(&self) -> Result<Built, BuildError> {
        build(&self.folder, &self.art_folder(), &["--target-dir", "../target"])
    }
}

//! Building Rust, with cargo.

mod settings;

use std::path::{Path, PathBuf};
use std::process::Command;

use slope7_files::Kind;

use crate::art::ArtFolder;
use crate::{BuildError, Built, Inputs, depfile, disk, mentions, tool};

const TARGET: &str = "riscv32im-unknown-none-elf";
/// Holds the path of the file that lists a program's art as modules.
pub const ART_VARIABLE: &str = "SLOPE7_ART";

/// What to build.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    /// The package.
    pub folder: &'a Path,
    /// Cargo's output.
    pub target: &'a Path,
    pub art: &'a ArtFolder,
    /// Leaves the package's own code unoptimised, so that every variable can be seen.
    pub debug: bool,
    /// The folder that messages and debug information name, if the package is a copy.
    pub remap: Option<&'a Path>,
}

impl Job<'_> {
    /// Adds to `inputs` the files that the compiler read, or those that its errors name.
    pub fn build(&self, inputs: &mut Inputs) -> Result<Built, BuildError> {
        let mut cargo = Command::new("cargo");
        cargo.current_dir(self.folder).env(ART_VARIABLE, self.art.module_list());
        cargo.args(["build", "--quiet", "--color=never", "--message-format=json-render-diagnostics"]);
        cargo.args(["--target", TARGET, "--target-dir"]).arg(self.target);
        settings::isolate(&mut cargo, self)?;
        let printed = tool::run(&mut cargo, "install Rust from https://rustup.rs");
        let printed = printed.map_err(|error| self.explain(error, inputs))?;

        let artifacts: Vec<serde_json::Value> =
            printed.output.lines().filter_map(|line| serde_json::from_str(line).ok()).collect();
        let paths = |key: &str| -> Vec<PathBuf> {
            artifacts.iter().filter_map(|artifact| artifact[key].as_str()).map(PathBuf::from).collect()
        };
        let programs = paths("executable");
        let [elf] = &programs[..] else {
            let problem = format!("cargo built {} programs; the package must have one", programs.len());
            return Err(BuildError::invalid(self.folder, problem));
        };
        let mut read: Inputs = depfile::read(&elf.with_extension("d"), self.folder).into_iter().collect();
        read.extend(paths("manifest_path"));
        read.retain(|file| !file.starts_with(self.target) && !file.starts_with(cargo_home()));
        self.art.add_sources(read, inputs)?;
        Ok(Built {
            elf: disk::read(elf)?,
            notes: [self.art.notes.clone(), printed.notes].concat(),
            ..Built::default()
        })
    }

    fn explain(&self, error: BuildError, inputs: &mut Inputs) -> BuildError {
        let BuildError::Failed { messages, .. } = &error else { return error };
        if messages.contains("can't find crate for `core`") {
            let install = ": rustup target add riscv32im-unknown-none-elf";
            return BuildError::NotInstalled { tool: "Rust library", install };
        }
        // An error's place is written as ` --> PATH:LINE:COLUMN`.
        let places = messages.lines().filter_map(|line| line.trim_start().strip_prefix("--> "));
        let files: Vec<_> =
            places.filter_map(|place| Some(self.folder.join(place.rsplitn(3, ':').nth(2)?))).collect();
        let mut read = Inputs::new();
        mentions::follow(&files, &[], &mut read);
        // The compiler's error is the one to report.
        _ = self.art.add_sources(read, inputs);
        error
    }
}

fn cargo_home() -> PathBuf {
    let default = || dirs::home_dir().unwrap_or_default().join(".cargo");
    std::env::var_os("CARGO_HOME").map_or_else(default, PathBuf::from)
}

/// The `Cargo.toml` of a program called `name`, with the SDK in the folder `sdk`.
pub fn cargo_manifest(name: &str, sdk: &str) -> String {
    include_str!("../../templates/rust/Cargo.toml.in").replace("{name}", name).replace("{sdk}", sdk)
}

/// Makes a package around a lone source `file` with this `text`, and gives its folder and the one for
/// cargo's output. They lie in the user's cache, where all such packages share one build of the SDK.
pub fn wrap_lone(file: &Path, text: &str) -> Result<(PathBuf, PathBuf), BuildError> {
    let mut version = crc32fast::Hasher::new();
    slope7_sdk::files::rust().for_each(|(_, text)| version.update(text.as_bytes()));
    let shared = disk::user_cache(&format!("rust-{:08x}", version.finalize()), file)?;
    for (name, text) in slope7_sdk::files::rust() {
        slope7_files::update(&shared.join("sdk").join(name), Kind::Cache, text.as_bytes())?;
    }

    let path =
        file.to_str().ok_or_else(|| BuildError::invalid(file, "cargo needs a path in Unicode; rename it"))?;
    let name = disk::unique_name(file);
    let mut manifest = cargo_manifest(&name, "../sdk");
    // A lone file has no Cargo.toml in which to turn off the SDK's allocator.
    if text.contains("#[global_allocator]") {
        manifest = manifest.replace("slope7-sdk\" }", "slope7-sdk\", default-features = false }");
    }
    // A JSON string is a TOML string too.
    manifest += &format!("\n[[bin]]\nname = \"{name}\"\npath = {}\n", serde_json::Value::from(path));
    let folder = shared.join(&name);
    slope7_files::update(&folder.join("Cargo.toml"), Kind::Cache, manifest.as_bytes())?;
    Ok((folder, shared.join("target")))
}

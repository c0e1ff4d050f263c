//! Starting a project from a template.

use std::path::Path;
use std::str::FromStr;

use slope7_files::FileError;

use crate::manifest::{self, Manifest};
use crate::{BuildError, Inputs, c, disk, program, rust};

/// What a project is written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    /// Rust, with the SDK.
    Rust,
    /// C, with the SDK.
    C,
    /// Assembly, on the registers themselves.
    Assembly,
}

impl FromStr for Language {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.to_ascii_lowercase().as_str() {
            "rust" => Ok(Self::Rust),
            "c" => Ok(Self::C),
            "asm" => Ok(Self::Assembly),
            _ => Err("the languages are rust, c and asm"),
        }
    }
}

impl Language {
    /// The path of a new project's program.
    pub fn main_file(self) -> &'static str {
        match self {
            Self::Rust => "src/main.rs",
            Self::C => "src/main.c",
            Self::Assembly => "src/main.S",
        }
    }
}

/// Makes a project in `folder`, which must be new, or empty but for hidden files such as `.git`.
pub fn new(folder: &Path, language: Language) -> Result<(), BuildError> {
    let taken = |name: &std::ffi::OsStr| {
        BuildError::at(folder, format!("it already has {} in it; name a new or empty folder", name.display()))
    };
    if folder.exists() && !folder.is_dir() {
        return Err(BuildError::at(folder, "it is a file; name a new or empty folder"));
    }
    let present = if folder.exists() { entries(folder)? } else { Vec::new() };
    if let Some(name) = present.iter().find(|name| !name.to_string_lossy().starts_with('.')) {
        return Err(taken(name));
    }

    // Made aside and then moved, so that a failure leaves no half project.
    let whole = disk::absolute(folder);
    let home = whole.ancestors().find(|ancestor| ancestor.is_dir()).unwrap_or(&whole);
    let draft = slope7_files::Scratch::inside(home)?;
    let name = slope7_assets::identifier(&whole.file_name().unwrap_or_default().to_string_lossy());
    fill(draft.path(), &name, language)?;
    Ok(draft.move_into(folder)?)
}

fn entries(folder: &Path) -> Result<Vec<std::ffi::OsString>, FileError> {
    let names =
        std::fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.file_name())).collect());
    names.map_err(|cause| FileError::reading(folder, cause))
}

fn fill(folder: &Path, name: &str, language: Language) -> Result<(), BuildError> {
    let write = |file: &str, bytes: &[u8]| disk::write(&folder.join(file), bytes);
    let readme = include_str!("../templates/README.md.in")
        .replace("{name}", name)
        .replace("{main}", language.main_file());
    write("README.md", readme.as_bytes())?;
    write(".gitignore", b"/build/\n/target/\n")?;
    write(manifest::FILE, include_bytes!("../templates/slope7.toml"))?;
    write("art/floor.png", include_bytes!("../templates/floor.png"))?;
    // Converted now, so that an editor finds the art before the first build.
    let (manifest, art_folder) = (Manifest::read(folder)?, folder.join(program::ART_FOLDER));
    program::update_art(&manifest, &art_folder, &mut Inputs::new())?;

    let main: &[u8] = match language {
        Language::Rust => include_bytes!("../templates/rust/main.rs"),
        Language::C => include_bytes!("../templates/main.c"),
        Language::Assembly => include_bytes!("../templates/main.S"),
    };
    write(language.main_file(), main)?;
    if language != Language::Rust {
        return c::unpack_sdk(&folder.join("sdk"));
    }
    // Cargo keeps these names for itself.
    let is_reserved = ["build", "core", "deps", "examples", "incremental", "std", "test"].contains(&name);
    let package = if is_reserved { format!("{name}_rom") } else { name.into() };
    write("Cargo.toml", rust::cargo_manifest(&package, "sdk").as_bytes())?;
    write(".cargo/config.toml", include_bytes!("../templates/rust/config.toml"))?;
    rust::list_art(&manifest, &art_folder, &[])?;
    rust::unpack_sdk(&folder.join("sdk"))
}

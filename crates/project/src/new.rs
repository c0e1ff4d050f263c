//! Starting a project from a template.

use std::path::Path;
use std::str::FromStr;

use slope7_files::{FileError, Kind, Scratch};

use crate::project::Project;
use crate::{BuildError, Inputs, disk, manifest, rust, sdk};

/// What a project is written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    /// Rust, with the SDK.
    Rust,
    /// C, with the SDK.
    C,
    /// C++, with the SDK's C interface.
    Cpp,
    /// Assembly, on the registers themselves.
    Assembly,
}

impl FromStr for Language {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.to_ascii_lowercase().as_str() {
            "rust" => Ok(Self::Rust),
            "c" => Ok(Self::C),
            "cpp" | "c++" => Ok(Self::Cpp),
            "asm" => Ok(Self::Assembly),
            _ => Err("the languages are rust, c, cpp and asm"),
        }
    }
}

impl Language {
    /// The path of a new project's program.
    pub fn main_file(self) -> &'static str {
        match self {
            Self::Rust => "src/main.rs",
            Self::C => "src/main.c",
            Self::Cpp => "src/main.cpp",
            Self::Assembly => "src/main.S",
        }
    }
}

/// Makes a project in `folder`, which must be new, or empty but for hidden files such as `.git`.
pub fn new(folder: &Path, language: Language) -> Result<(), BuildError> {
    let taken = |name: &std::ffi::OsStr| {
        BuildError::invalid(
            folder,
            format!("it already has {} in it; name a new or empty folder", name.display()),
        )
    };
    if folder.exists() && !folder.is_dir() {
        return Err(BuildError::invalid(folder, "it is a file; name a new or empty folder"));
    }
    let present = if folder.exists() { entries(folder)? } else { Vec::new() };
    if let Some(name) = present.iter().find(|name| !name.to_string_lossy().starts_with('.')) {
        return Err(taken(name));
    }

    // Made aside and then moved, so that a failure leaves no half project.
    let whole = disk::absolute(folder);
    let home = whole.ancestors().find(|ancestor| ancestor.is_dir()).unwrap_or(&whole);
    let draft = Scratch::inside(home)?;
    let name = slope7_assets::identifier(&whole.file_name().unwrap_or_default().to_string_lossy());
    fill(draft.path(), &name, language)?;
    Ok(draft.move_into(folder)?)
}

fn entries(folder: &Path) -> Result<Vec<std::ffi::OsString>, FileError> {
    let names =
        std::fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.file_name())).collect());
    names.map_err(|cause| FileError::reading(folder, cause))
}

macro_rules! template {
    ($file:literal) => {
        include_str!(concat!("../templates/", $file))
    };
}

fn fill(folder: &Path, name: &str, language: Language) -> Result<(), BuildError> {
    let write = |file: &str, bytes: &[u8]| slope7_files::update(&folder.join(file), Kind::New, bytes);
    let main = match language {
        Language::Rust => template!("rust/main.rs"),
        Language::C => template!("main.c"),
        Language::Cpp => template!("main.cpp"),
        Language::Assembly => template!("main.S"),
    };
    let readme = template!("README.md.in").replace("{name}", name).replace("{main}", language.main_file());
    let mut files = vec![
        (language.main_file(), main),
        ("README.md", &readme),
        (".gitignore", "/build/\n/target/\n"),
        (manifest::FILE, template!("slope7.toml")),
        ("tests/turn.input", template!("tests/turn.input")),
        (".vscode/launch.json", template!("vscode/launch.json")),
        (".vscode/tasks.json", template!("vscode/tasks.json")),
    ];
    // Cargo keeps these names for itself.
    let is_reserved = ["build", "core", "deps", "examples", "incremental", "std", "test"].contains(&name);
    let package =
        rust::cargo_manifest(&if is_reserved { format!("{name}_rom") } else { name.into() }, sdk::FOLDER);
    match language {
        Language::Rust => files.extend([("Cargo.toml", &*package), ("build.rs", template!("rust/build.rs"))]),
        _ => files.push((".vscode/c_cpp_properties.json", template!("vscode/c_cpp_properties.json"))),
    }
    files.iter().try_for_each(|(file, text)| write(file, text.as_bytes()))?;
    write("art/floor.png", include_bytes!("../templates/floor.png"))?;
    sdk::install(folder, language == Language::Rust)?;
    // Converted now, so that an editor finds the art before the first build.
    Project::open(folder)?.update_art(&mut Inputs::new()).map(drop)
}

//! What a path stands for, and building it.

use std::path::{Path, PathBuf};

use slope7_files::Scratch;

use crate::art::ArtFolder;
use crate::manifest;
use crate::project::Project;
use crate::{BuildError, Built, Inputs, c, disk, flyover, mentions, rust};

/// Something that can be built. Paths are as the user gave them.
pub enum Program {
    Project(PathBuf),
    LoneSource(PathBuf),
    Flyover(PathBuf),
}

impl Program {
    pub fn at(path: &Path) -> Option<Self> {
        if path.is_dir() {
            Project::is_at(path).then(|| Self::Project(path.into()))
        } else if path.ends_with(manifest::FILE) {
            Some(Self::Project(or_current(&path.with_file_name(""))))
        } else if slope7_assets::is_art(path) {
            Some(Self::Flyover(path.into()))
        } else if disk::extension(path) == "rs" || c::is_source(path) {
            Some(project_of_source(path).map_or_else(|| Self::LoneSource(path.into()), Self::Project))
        } else {
            None
        }
    }

    pub fn require(path: &Path) -> Result<Self, BuildError> {
        Self::at(path).ok_or_else(|| {
            let problem = match (path.exists(), path.is_dir()) {
                (false, _) => "there is no such file or folder; check the path",
                (_, true) => {
                    "it has no slope7.toml; name a source file in it, or start a project with `slope7 new`"
                }
                _ => "only a project folder, a .rs, .c, .cpp, .s or .S file, a picture or a map can be built",
            };
            BuildError::invalid(path, problem)
        })
    }

    pub fn default_output(&self) -> PathBuf {
        match self {
            Self::Project(folder) => {
                let real = folder.canonicalize().unwrap_or_default();
                let name = real.file_name().unwrap_or("rom".as_ref());
                folder.join("build").join(name).with_added_extension("elf")
            }
            Self::LoneSource(file) | Self::Flyover(file) => file.with_extension("elf"),
        }
    }

    /// The files that are known to matter before anything is built.
    pub fn own_files(&self) -> Vec<PathBuf> {
        match self {
            Self::Project(folder) => Project::text_files(&disk::absolute(folder)),
            Self::LoneSource(file) | Self::Flyover(file) => vec![disk::absolute(file)],
        }
    }

    /// Adds to `inputs` every file that the build read, also if it fails.
    pub fn build(&self, inputs: &mut Inputs) -> Result<Built, BuildError> {
        inputs.extend(self.own_files());
        let built = match self {
            Self::Project(folder) => Project::open(folder).and_then(|project| project.build(inputs)),
            Self::LoneSource(file) => build_lone(&disk::absolute(file), inputs),
            Self::Flyover(file) => flyover::build(file, inputs),
        };
        slope7_files::protect(inputs.iter());
        Ok(Built { sources: inputs.iter().cloned().collect(), ..built? })
    }
}

/// The project that has `file` below its `src`.
fn project_of_source(file: &Path) -> Option<PathBuf> {
    let find = |file: &Path| {
        let source_folders = file.ancestors().filter(|folder| folder.ends_with("src"));
        source_folders.filter_map(Path::parent).map(or_current).find(|folder| Project::is_at(folder))
    };
    if !file.is_file() {
        None
    } else if file.iter().any(|part| part == "..") {
        // Resolved only where `..` needs it: on Windows the result has a prefix that compilers refuse.
        find(&file.canonicalize().ok()?)
    } else {
        find(file).or_else(|| find(&disk::absolute(file)))
    }
}

fn or_current(folder: &Path) -> PathBuf {
    if folder.as_os_str().is_empty() { ".".into() } else { folder.into() }
}

fn build_lone(file: &Path, inputs: &mut Inputs) -> Result<Built, BuildError> {
    disk::read(file)?;
    let sources = [file.to_owned()];
    let text = mentions::follow(&sources, &[], inputs);
    let source_files: Vec<PathBuf> = inputs.iter().cloned().collect();
    let art = mentions::art_of(file, &text);
    let debug = crate::builds_for_debugging();
    if disk::extension(file) == "rs" {
        let (package, target) = rust::wrap_lone(file, &text)?;
        let art = ArtFolder::update(&package.join("art"), &art, inputs)?;
        art.list_modules(&source_files)?;
        return rust::Job { folder: &package, target: &target, art: &art, debug, remap: None }.build(inputs);
    }
    let scratch = Scratch::new()?;
    let art = ArtFolder::update(scratch.path(), &art, inputs)?;
    let folder = &file.with_file_name("");
    c::Job { folder, sources: &sources, sdk: None, art: &art, cflags: &[], debug }.build(inputs)
}

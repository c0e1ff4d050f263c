//! What a path stands for, and the steps that build it.

use std::path::{Path, PathBuf};

use crate::manifest::{self, Manifest};
use crate::{BuildError, Built, Inputs, c, disk, flyover, mentions, rust};

/// The extensions of the text files that a build may read.
pub const TEXT: &[&str] = &["rs", "c", "h", "s", "inc", "ld", "toml"];
/// Where a project's converted art goes.
pub const ART_FOLDER: &str = "build/art";
/// How deep a project's folders are searched.
const DEPTH: usize = 12;

/// Something that can be built. Paths are as the user gave them.
pub enum Program {
    Project(PathBuf),
    LoneSource(PathBuf),
    Flyover(PathBuf),
}

impl Program {
    pub fn at(path: &Path) -> Option<Self> {
        let is_project = |folder: &Path| folder.join(manifest::FILE).is_file();
        if path.is_dir() {
            is_project(path).then(|| Self::Project(path.into()))
        } else if path.ends_with(manifest::FILE) {
            Some(Self::Project(disk::absolute(path).with_file_name("")))
        } else if slope7_assets::is_art(path) {
            Some(Self::Flyover(path.into()))
        } else if ["rs", "c", "s"].contains(&disk::extension(path).as_str()) {
            // Resolved only where `..` needs it: on Windows the result has a prefix that compilers refuse.
            let resolved = path.iter().any(|part| part == "..").then(|| path.canonicalize().ok());
            let whole = resolved.flatten().unwrap_or_else(|| disk::absolute(path));
            let source_folders = whole.ancestors().filter(|folder| folder.ends_with("src"));
            let project = source_folders.filter_map(Path::parent).find(|folder| is_project(folder));
            let project = project.filter(|_| path.is_file());
            Some(project.map_or_else(|| Self::LoneSource(path.into()), |folder| Self::Project(folder.into())))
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
                _ => "only a project folder or a .rs, .c, .s, .S, .png, .tmx or .tmj file can be built",
            };
            BuildError::at(path, problem)
        })
    }

    pub fn default_output(&self) -> PathBuf {
        match self {
            Self::Project(folder) => {
                let real = folder.canonicalize().unwrap_or_default();
                folder
                    .join("build")
                    .join(real.file_name().unwrap_or("rom".as_ref()))
                    .with_added_extension("elf")
            }
            Self::LoneSource(file) | Self::Flyover(file) => file.with_extension("elf"),
        }
    }

    /// The files that are known to matter before anything is built.
    pub fn own_files(&self) -> Vec<PathBuf> {
        match self {
            Self::Project(folder) => disk::files_under(&disk::absolute(folder), DEPTH, TEXT),
            Self::LoneSource(file) | Self::Flyover(file) => vec![disk::absolute(file)],
        }
    }

    pub fn build(&self, inputs: &mut Inputs) -> Result<Built, BuildError> {
        let built = match self {
            Self::Project(folder) => self.build_project(&disk::absolute(folder), inputs),
            Self::LoneSource(file) => build_lone(&disk::absolute(file), inputs),
            Self::Flyover(file) => flyover::build(file, inputs),
        }?;
        slope7_files::protect(inputs.iter());
        Ok(Built { sources: inputs.iter().cloned().collect(), ..built })
    }

    fn build_project(&self, folder: &Path, inputs: &mut Inputs) -> Result<Built, BuildError> {
        mentions::follow(&self.own_files(), inputs);
        let (manifest, art_folder) = (Manifest::read(folder)?, folder.join(ART_FOLDER));
        let notes = update_art(&manifest, &art_folder, inputs)?;
        if folder.join("Cargo.toml").is_file() {
            rust::list_art(&manifest, &art_folder, &self.own_files())?;
            return rust::build(folder, &art_folder, &[]).map(|built| built.after(notes));
        }
        let sources = disk::files_under(&folder.join("src"), DEPTH, &["c", "s"]);
        if sources.is_empty() {
            return Err(BuildError::at(
                folder,
                "it has no Cargo.toml, and no .c, .s or .S file in src; add one",
            ));
        }
        let sdk = Some(folder.join("sdk")).filter(|sdk| sdk.is_dir());
        c::build(folder, &sources, sdk.as_deref(), &art_folder, &manifest.cflags)
            .map(|built| built.after(notes))
    }
}

fn build_lone(file: &Path, inputs: &mut Inputs) -> Result<Built, BuildError> {
    let sources = [file.to_owned()];
    let text = mentions::follow(&sources, inputs);
    disk::read(file)?;
    let source_files: Vec<PathBuf> = inputs.iter().cloned().collect();
    let manifest = Manifest { art: mentions::art_of(file, &text), ..Default::default() };
    if disk::extension(file) == "rs" {
        let package = rust::Lone::wrap(file)?;
        let notes = update_art(&manifest, &package.art_folder(), inputs)?;
        rust::list_art(&manifest, &package.art_folder(), &source_files)?;
        return package.build().map(|built| built.after(notes));
    }
    let art_folder = disk::scratch()?;
    let notes = update_art(&manifest, art_folder.path(), inputs)?;
    c::build(&file.with_file_name(""), &sources, None, art_folder.path(), &[]).map(|built| built.after(notes))
}

/// Converts what has changed of a program's art, and gives the notes for all of it.
pub fn update_art(
    manifest: &Manifest,
    folder: &Path,
    inputs: &mut Inputs,
) -> Result<Vec<String>, BuildError> {
    let notes = manifest.art.iter().map(|art| art.update(folder, inputs));
    Ok(notes.collect::<Result<Vec<_>, _>>()?.concat())
}

impl Built {
    fn after(self, notes: Vec<String>) -> Self {
        Self { notes: [notes, self.notes].concat(), ..self }
    }
}

//! A project folder, and the steps that build it.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use slope7_files::{FileError, FolderLock, Kind, printable};

use crate::art::ArtFolder;
use crate::manifest::{self, Manifest};
use crate::{BuildError, Built, Inputs, c, disk, mentions, rust, sdk};

/// Extensions of source code that is compiled only if the project names it in some way, or never.
const OTHER_SOURCES: &[&str] =
    &["rs", "asm", "sx", "zig", "m", "mm", "cppm", "ixx", "ino", "d", "f90", "pas"];

pub struct Project {
    /// From the root.
    pub folder: PathBuf,
    manifest: Manifest,
    /// Holds `build` and `target`: the project's folder, or one in the user's cache if that is read-only.
    output: PathBuf,
}

/// Whether `path` is the `build` or `target` folder of a project.
pub fn is_output_folder(path: &Path) -> bool {
    (path.ends_with("build") || path.ends_with("target")) && Project::is_at(&path.with_file_name(""))
}

impl Project {
    pub fn is_at(folder: &Path) -> bool {
        folder.join(manifest::FILE).is_file()
    }

    /// The project that `path` stands for.
    pub fn require(path: &Path) -> Result<Self, BuildError> {
        let problem = "it is no project, as it has no slope7.toml; name a project's folder";
        Self::open(&crate::project_folder(path).ok_or_else(|| BuildError::invalid(path, problem))?)
    }

    pub fn open(folder: &Path) -> Result<Self, BuildError> {
        let folder = disk::absolute(folder);
        let manifest = Manifest::read(&folder)?;
        let is_writable =
            ["build/art", "target"].iter().all(|name| slope7_files::is_writable(&folder.join(name)));
        let output = match is_writable {
            true => folder.clone(),
            false => disk::user_cache(&format!("projects/{}", disk::unique_name(&folder)), &folder)?,
        };
        Ok(Self { folder, manifest, output })
    }

    /// The source and settings files in `folder`. A change to one, or a new one, calls for a new build.
    pub fn text_files(folder: &Path) -> Vec<PathBuf> {
        let is_text = |file: &PathBuf| mentions::is_source_text(file) || disk::extension(file) == "toml";
        let files = disk::walk(folder, usize::MAX).flatten().filter(is_text);
        files.chain(Some(folder.join(".cargo/config.toml")).filter(|file| file.is_file())).collect()
    }

    pub fn is_rust(&self) -> bool {
        self.folder.join("Cargo.toml").is_file()
    }

    pub fn update_art(&self, inputs: &mut Inputs) -> Result<ArtFolder, BuildError> {
        inputs.insert(self.folder.join(manifest::FILE));
        let art = ArtFolder::update(&self.output.join("build/art"), &self.manifest.art, inputs)?;
        if self.is_rust() {
            art.list_modules(&Self::text_files(&self.folder))?;
        }
        Ok(art)
    }

    pub fn build(&self, inputs: &mut Inputs) -> Result<Built, BuildError> {
        let art = self.update_art(inputs)?;
        let debug = self.manifest.debug || crate::builds_for_debugging();
        let mut read = Inputs::new();
        let built = match self.is_rust() {
            true => self.build_rust(&art, debug, &mut read),
            false => self.build_c(&art, debug, &mut read),
        };
        inputs.extend(read.iter().cloned());
        let mut built = built?;
        built.notes.extend(self.skipped_sources(&read));
        Ok(built)
    }

    fn build_c(&self, art: &ArtFolder, debug: bool, read: &mut Inputs) -> Result<Built, BuildError> {
        let mut sources = Vec::new();
        for file in disk::walk(&self.folder.join("src"), usize::MAX) {
            match file {
                Ok(file) => sources.extend(c::is_source(&file).then_some(file)),
                // A missing `src` is reported below, and a dangling link to something else hides no code.
                Err(FileError::Read { path, cause })
                    if cause.kind() == ErrorKind::NotFound && !c::is_source(&path) => {}
                Err(error) => return Err(error.into()),
            }
        }
        if sources.is_empty() {
            let problem = "it has no Cargo.toml, and no .c, .cpp, .s or .S file in src; add one";
            return Err(BuildError::invalid(&self.folder, problem));
        }
        let sdk = Some(self.folder.join(sdk::FOLDER)).filter(|sdk| sdk.is_dir());
        let (folder, cflags) = (&self.folder, &self.manifest.cflags);
        c::Job { folder, sources: &sources, sdk: sdk.as_deref(), art, cflags, debug }.build(read)
    }

    fn build_rust(&self, art: &ArtFolder, debug: bool, read: &mut Inputs) -> Result<Built, BuildError> {
        // Cargo lists no files when it fails, nor the modules that only tests use.
        let roots = ["src/main.rs", "src/lib.rs", "build.rs"].map(|file| self.folder.join(file));
        mentions::follow(&roots, &[], read);
        let target = &self.output.join("target");
        let job = rust::Job { folder: &self.folder, target, art, debug, remap: None };
        if self.output == self.folder || self.folder.join("Cargo.lock").is_file() {
            return job.build(read);
        }
        // Cargo insists on writing Cargo.lock beside Cargo.toml, so it gets a copy of the project.
        let (copy, _lock) = (&self.output.join("copy"), FolderLock::acquire(&self.output));
        for stale in disk::walk(copy, usize::MAX).flatten().filter(|file| !file.ends_with("Cargo.lock")) {
            if !stale.strip_prefix(copy).is_ok_and(|name| self.folder.join(name).is_file()) {
                slope7_files::remove(&stale, Kind::Cache)?;
            }
        }
        for file in disk::walk(&self.folder, usize::MAX).flatten().chain(Self::text_files(&self.folder)) {
            let name = file.strip_prefix(&self.folder).unwrap_or(&file);
            slope7_files::update(&copy.join(name), Kind::Cache, &disk::read(&file)?)?;
        }
        let mut copies = Inputs::new();
        let built = rust::Job { folder: copy, remap: Some(&self.folder), ..job }.build(&mut copies);
        read.extend(copies.iter().map(|file| self.folder.join(file.strip_prefix(copy).unwrap_or(file))));
        built
    }

    /// A note for each source file in `src`, or beside it, that is not among those `read`.
    fn skipped_sources(&self, read: &Inputs) -> Vec<String> {
        let read: Inputs = read.iter().filter_map(|file| file.canonicalize().ok()).collect();
        let is_skipped = |file: &PathBuf| {
            (c::is_source(file) || disk::has_extension(file, OTHER_SOURCES))
                && !file.canonicalize().is_ok_and(|file| read.contains(&file))
        };
        let rule = match self.is_rust() {
            true => "a Rust project builds only the modules that it declares with `mod`",
            false => "only .c, .cpp, .cc, .cxx, .s and .S files in src are",
        };
        let source_folder = self.folder.join("src");
        let files = disk::walk(&self.folder, 1).chain(disk::walk(&source_folder, usize::MAX));
        let note = |file: PathBuf| {
            let name = file.strip_prefix(&self.folder).unwrap_or(&file).display();
            printable(&format!("warning: {name} is not built: {rule}")).into_owned()
        };
        files.flatten().filter(is_skipped).map(note).collect()
    }
}

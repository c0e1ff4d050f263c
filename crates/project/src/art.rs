//! Converting a program's art as part of its build.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use slope7_assets::{Converted, Disk, Files, Options};
use slope7_files::Kind;

use crate::{BuildError, Inputs, disk};

/// Declares a Rust module for each piece of art.
const MODULE_LIST: &str = "mod.rs";

/// A picture or map, and the name that the program knows it by.
pub struct Art {
    pub name: String,
    pub file: PathBuf,
    pub options: Options,
}

/// Lets a build skip art that has not changed.
#[derive(Serialize, Deserialize)]
struct LastConversion {
    /// All that the result depends on, apart from the contents of files.
    settings: String,
    read: Vec<PathBuf>,
    written: Vec<PathBuf>,
    /// Of all those files.
    checksum: u32,
    notes: Vec<String>,
}

/// A folder that holds a program's art, up to date.
pub struct ArtFolder {
    pub path: PathBuf,
    /// What converting it lost.
    pub notes: Vec<String>,
    names: Vec<String>,
    /// The names of its files.
    files: Vec<PathBuf>,
}

/// Converts `file`, noting in `inputs` what it read and, if it fails, the file at fault.
pub fn convert(
    files: &dyn Files,
    file: &Path,
    options: &Options,
    inputs: &mut Inputs,
) -> Result<Converted, BuildError> {
    inputs.insert(file.into());
    let result = slope7_assets::convert_from(files, file, options);
    let mut converted = result.inspect_err(|error| _ = inputs.insert(error.path.clone()))?;
    inputs.extend(converted.sources.iter().cloned());
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    let name = slope7_files::printable(&name);
    converted.notes.iter_mut().for_each(|note| *note = format!("{name}: {note}"));
    Ok(converted)
}

impl ArtFolder {
    /// Converts what has changed of `art` into `path`, and removes from there what is no longer listed.
    pub fn update(path: &Path, art: &[Art], inputs: &mut Inputs) -> Result<Self, BuildError> {
        slope7_files::create_cache(path)?;
        let names: Vec<&str> = art.iter().map(|art| art.name.as_str()).collect();
        slope7_assets::remove_other_art(path, &names)?;
        let (mut notes, mut files) = (Vec::new(), vec![MODULE_LIST.into()]);
        for art in art {
            let conversion = art.update(path, inputs)?;
            notes.extend(conversion.notes);
            files.extend(conversion.written.iter().filter_map(|file| file.file_name()).map(PathBuf::from));
        }
        Ok(Self { path: path.into(), notes, names: names.into_iter().map(Into::into).collect(), files })
    }

    /// The file that a Rust program includes.
    pub fn module_list(&self) -> PathBuf {
        self.path.join(MODULE_LIST)
    }

    /// Writes the [`module_list`](Self::module_list) for a program with these `sources`.
    pub fn list_modules(&self, sources: &[PathBuf]) -> Result<(), BuildError> {
        // Cargo goes by dates, and so would miss an older file that was renamed into a source's place.
        let checksum = disk::checksum(sources);
        let mut text = format!("// Made by `slope7 build` for sources with the checksum {checksum:08x}.\n");
        for name in &self.names {
            text += &format!("pub mod {name} {{\n    include!(\"{name}.rs\");\n}}\n");
        }
        Ok(slope7_files::update(&self.module_list(), Kind::Cache, text.as_bytes())?)
    }

    /// Adds to `inputs` those of the files that a compiler `read` that are not converted art. Any other
    /// file in this folder is an error, since it is left from art that the program no longer lists.
    pub fn add_sources(&self, read: Inputs, inputs: &mut Inputs) -> Result<(), BuildError> {
        let folder = self.path.canonicalize().unwrap_or_else(|_| self.path.clone());
        let mut result = Ok(());
        for file in read {
            let real = file.canonicalize().unwrap_or_else(|_| file.clone());
            match real.strip_prefix(&folder) {
                Err(_) => drop(inputs.insert(file)),
                Ok(name) if self.files.iter().any(|current| current == name) => {}
                Ok(_) => {
                    let problem = "it is not made from art that slope7.toml lists; list it under [art], or move it to src";
                    result = Err(BuildError::invalid(&file, problem));
                }
            }
        }
        result
    }
}

impl Art {
    /// Brings this art's files in `folder` up to date.
    fn update(&self, folder: &Path, inputs: &mut Inputs) -> Result<LastConversion, BuildError> {
        let path = folder.join(format!(".{}.json", self.name));
        // Another build of Slope7 may convert differently, even under the same version.
        let converter = std::env::current_exe().and_then(|program| program.metadata()).ok();
        // Under Python the program is the interpreter, which an upgrade of Slope7 leaves as it is.
        let converter =
            converter.map(|program| (env!("CARGO_PKG_VERSION"), program.len(), program.modified().ok()));
        let settings = format!("{converter:?} {:?} {:?} {folder:?}", self.file, self.options);
        let last =
            disk::read(&path).ok().and_then(|json| serde_json::from_slice::<LastConversion>(&json).ok());
        if let Some(last) = last
            && last.settings == settings
            && last.checksum == disk::checksum(last.read.iter().chain(&last.written))
        {
            inputs.extend(last.read.iter().cloned());
            return Ok(last);
        }

        let started = std::time::SystemTime::now();
        let converted = convert(&Disk, &self.file, &self.options, inputs)?;
        let written: Vec<_> =
            converted.write(folder, &self.name)?.iter().map(|file| folder.join(file)).collect();
        let Converted { sources: read, notes, .. } = converted;
        let checksum = disk::checksum(read.iter().chain(&written));
        let last = LastConversion { settings, read, written, checksum, notes };
        // A source that was saved meanwhile is not the one that was converted.
        let is_older = |source: &PathBuf| {
            source.metadata().and_then(|found| found.modified()).is_ok_and(|time| time < started)
        };
        if let (true, Ok(json)) = (last.read.iter().all(is_older), serde_json::to_vec(&last)) {
            slope7_files::save(&path, Kind::Cache, &json)?;
        }
        Ok(last)
    }
}

//! Converting a program's art as part of its build.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use slope7_assets::{Converted, Options};

use crate::{BuildError, Inputs, disk};

/// A picture or map, and the name that the program knows it by.
pub struct Art {
    pub name: String,
    pub file: PathBuf,
    pub options: Options,
}

/// Lets a build skip art that has not changed.
#[derive(Serialize, Deserialize)]
struct Receipt {
    recipe: String,
    /// What was read, then what was written.
    files: [Vec<PathBuf>; 2],
    checksum: u32,
    notes: Vec<String>,
}

/// Converts `file`, noting in `inputs` what it read and, if it fails, the file at fault.
pub fn convert(file: &Path, options: &Options, inputs: &mut Inputs) -> Result<Converted, BuildError> {
    inputs.insert(file.into());
    let result = slope7_assets::convert(file, options);
    let mut converted = result.inspect_err(|error| _ = inputs.insert(error.path.clone()))?;
    inputs.extend(converted.sources.iter().cloned());
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    let name = slope7_files::printable(&name);
    converted.notes.iter_mut().for_each(|note| *note = format!("{name}: {note}"));
    Ok(converted)
}

impl Art {
    /// Brings this art's files in `folder` up to date, and gives the notes of its conversion.
    pub fn update(&self, folder: &Path, inputs: &mut Inputs) -> Result<Vec<String>, BuildError> {
        let path = folder.join(format!(".{}.json", self.name));
        let recipe = format!("{} {:?} {:?} {folder:?}", env!("CARGO_PKG_VERSION"), self.file, self.options);
        let old = disk::read(&path).ok().and_then(|bytes| serde_json::from_slice::<Receipt>(&bytes).ok());
        if let Some(old) = old
            && old.recipe == recipe
            && old.checksum == disk::checksum(old.files.iter().flatten())
        {
            let [sources, _] = old.files;
            inputs.extend(sources);
            return Ok(old.notes);
        }

        let started = std::time::SystemTime::now();
        let converted = convert(&self.file, &self.options, inputs)?;
        let written = converted.write(folder, &self.name)?.iter().map(|file| folder.join(file)).collect();
        let Converted { sources, notes, .. } = converted;
        let files = [sources, written];
        let receipt = Receipt { recipe, checksum: disk::checksum(files.iter().flatten()), files, notes };
        // A source that was saved meanwhile is not the one that was converted.
        let is_settled = |source: &PathBuf| {
            source.metadata().and_then(|found| found.modified()).is_ok_and(|time| time < started)
        };
        if let (true, Ok(json)) = (receipt.files[0].iter().all(is_settled), serde_json::to_vec(&receipt)) {
            disk::write(&path, &json)?;
        }
        Ok(receipt.notes)
    }
}

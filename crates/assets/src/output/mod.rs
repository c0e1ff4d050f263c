//! Writing converted art to files, never over a user's own.

mod assembly;
mod c;
mod info;
mod ledger;
mod module;
mod names;
mod properties;
mod rust;
mod tables;

use std::path::{Path, PathBuf};

use slope7_files::{AtomicFile, Checksum, Kind};

use crate::{Converted, Error, Picture, limits};
use ledger::Ledger;
use module::Module;
pub use names::identifier;
pub(crate) use properties::check as check_map_data;

impl Converted {
    /// The files for `name`, which must be an [`identifier`]: source for each language, and the raw data.
    pub fn files(&self, name: &str) -> Vec<(String, Vec<u8>)> {
        let module = Module::new(self, name);
        let sources =
            [("rs", rust::text(&module)), ("h", c::text(&module)), ("inc", assembly::text(&module))];
        let data = module.arrays.into_iter().filter(|array| array.has_file && !array.bytes.is_empty());
        let data = data.map(|array| (format!("{name}.{}.bin", array.name), array.bytes));
        data.chain(sources.map(|(extension, text)| (format!("{name}.{extension}"), text.into_bytes())))
            .collect()
    }

    /// The five parts of the `ART` that the SDK takes, in their order.
    pub fn sdk_parts(&self) -> [Vec<u8>; 5] {
        let info = info::words(self).into_iter().flat_map(u32::to_le_bytes).collect();
        [info, self.palette_bytes(), self.tiles.clone(), self.whole_map().into(), self.animated_tile_bytes()]
    }

    /// Writes [`files`](Self::files) into `folder` and gives their names. If one would replace a file
    /// that this did not write, or that was edited since, nothing is written.
    pub fn write(&self, folder: &Path, name: &str) -> Result<Vec<String>, Error> {
        let files = self.files(name);
        create_folder(folder)?;
        let mut ledger = Ledger::open(folder)?;
        let mut writes = Vec::new();
        for (file, bytes) in &files {
            writes.push((folder.join(file), ledger.claim(file, bytes)?, &bytes[..]));
        }
        // Saved first, so that an interrupted run leaves no file that the next would take for a user's.
        ledger.save()?;
        write_together(writes)?;
        let names: Vec<String> = files.into_iter().map(|(file, _)| file).collect();
        ledger.tidy(|file| art_name(file) == name, &names)?;
        Ok(names)
    }

    /// Writes the [`preview`](Self::preview) as a PNG file, unless that would replace a user's own.
    pub fn write_preview(&self, path: &Path) -> Result<(), Error> {
        let kind = check_preview_path(path, &self.sources)?;
        let preview = self.preview();
        path.parent().map_or(Ok(()), create_folder)?;
        write_together(vec![(path.into(), kind, &preview.to_png(Some(&stamp(&preview))))])
    }
}

/// Removes from `folder` the unedited output of every conversion but those with these `names`.
pub fn remove_other_art(folder: &Path, names: &[&str]) -> Result<(), Error> {
    Ledger::open(folder)?.tidy(|file| !names.contains(&art_name(file)), &[])
}

/// `floor` for `floor.tiles.bin`.
fn art_name(file: &str) -> &str {
    file.split_once('.').map_or(file, |(name, _)| name)
}

/// Refuses `path` for a preview unless it is free, or holds an unedited preview that is none of `sources`.
/// Gives the kind of write that replaces it.
pub fn check_preview_path(path: &Path, sources: &[PathBuf]) -> Result<Kind, Error> {
    if !path.metadata().is_ok_and(|found| found.is_dir() || found.len() > 0) {
        return Ok(Kind::New);
    }
    let is_source = sources.iter().any(|source| source.canonicalize().ok() == path.canonicalize().ok());
    let file = slope7_files::read(path, limits::PICTURE_FILE_BYTES).unwrap_or_default();
    let is_stamped = Picture::load(path).is_ok_and(|picture| {
        let stamp = stamp(&picture);
        file.windows(stamp.len()).any(|text| text == stamp.as_bytes())
    });
    if is_stamped && !is_source { Ok(Kind::Replacing(Checksum::of(&file))) } else { Err(not_ours(path)) }
}

/// Marks a preview as ours. Editors keep comments, so it depends on the pixels.
fn stamp(preview: &Picture) -> String {
    format!("slope7 preview {:08x}", crc32fast::hash(preview.pixels.as_flattened()))
}

fn not_ours(path: &Path) -> Error {
    let problem = "would be overwritten, but it is not unedited output of `slope7 convert`; \
        move it away or write somewhere else";
    Error::invalid(path, problem)
}

fn create_folder(folder: &Path) -> Result<(), Error> {
    slope7_files::create_folder(folder).map_err(|cause| Error::file(folder, cause))
}

/// Puts no file in place until all are on the disk, so that a full one leaves no new palette with old
/// tiles. A file that is already right is left alone, so that build tools see no change.
fn write_together(files: Vec<(PathBuf, Kind, &[u8])>) -> Result<(), Error> {
    let is_stale = |(path, _, bytes): &(PathBuf, Kind, &[u8])| {
        !(path.is_file() && slope7_files::read(path, bytes.len() as u64).is_ok_and(|old| old == *bytes))
    };
    let draft = |(path, kind, bytes): (PathBuf, Kind, &[u8])| {
        AtomicFile::holding(&path, kind, bytes).map_err(|cause| Error::file(&path, cause))
    };
    for draft in files.into_iter().filter(is_stale).map(draft).collect::<Result<Vec<_>, _>>()? {
        let path = draft.path().to_owned();
        draft.commit().map_err(|cause| Error::file(&path, cause))?;
    }
    Ok(())
}

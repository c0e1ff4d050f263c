//! The record of which files in a folder `convert` wrote, by checksum.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use slope7_files::FileError;

use crate::Error;

const FILE: &str = ".slope7-convert";
const HEADING: &str = "# slope7 convert, version 1: checksums of the files here that it may replace\n";
/// Larger than anything that `convert` writes.
const LIMIT: u64 = 16 << 20;

pub struct Ledger {
    folder: PathBuf,
    entries: BTreeSet<(String, u32)>,
}

impl Ledger {
    pub fn open(folder: &Path) -> Result<Self, Error> {
        let path = folder.join(FILE);
        let text = match path.is_file() {
            true => slope7_files::read_text(&path, LIMIT).map_err(|cause| Error::file(&path, cause))?,
            false => String::new(),
        };
        let entry = |line: &str| {
            let (checksum, file) = line.split_once(' ')?;
            let is_here = Path::new(file).file_name()? == file;
            Some((file.to_owned(), u32::from_str_radix(checksum, 16).ok().filter(|_| is_here)?))
        };
        Ok(Self { folder: folder.into(), entries: text.lines().filter_map(entry).collect() })
    }

    /// Records that `file` is about to hold `bytes`, or refuses if it holds a user's work.
    pub fn claim(&mut self, file: &str, bytes: &[u8]) -> Result<(), Error> {
        self.entries.insert((file.into(), checksum(file, bytes)));
        let path = self.folder.join(file);
        if path.symlink_metadata().is_ok() && !self.owns(file) { Err(super::not_ours(&path)) } else { Ok(()) }
    }

    /// Removes our earlier files that start with `prefix` and are not in `current`, and forgets their
    /// old checksums.
    pub fn remove_stale(mut self, prefix: &str, current: &[String]) -> Result<(), Error> {
        for (file, recorded) in self.entries.clone().into_iter().filter(|(file, _)| file.starts_with(prefix))
        {
            let is_ours = self.on_disk(&file) == Some(recorded);
            if is_ours && current.contains(&file) {
                continue;
            }
            if is_ours {
                let path = self.folder.join(&file);
                std::fs::remove_file(&path)
                    .map_err(|cause| Error::file(&path, FileError::writing(&path, cause)))?;
            }
            self.entries.remove(&(file, recorded));
        }
        self.save()
    }

    pub fn save(&self) -> Result<(), Error> {
        let lines: String =
            self.entries.iter().map(|(file, checksum)| format!("{checksum:08x} {file}\n")).collect();
        super::write(&self.folder.join(FILE), (HEADING.to_owned() + &lines).as_bytes())
    }

    fn owns(&self, file: &str) -> bool {
        self.on_disk(file).is_some_and(|checksum| self.entries.contains(&(file.into(), checksum)))
    }

    fn on_disk(&self, file: &str) -> Option<u32> {
        let path = Some(self.folder.join(file)).filter(|path| path.is_file())?;
        Some(checksum(file, &slope7_files::read(&path, LIMIT).ok()?))
    }
}

/// Git may change the line ends of source files, which is no edit.
fn checksum(file: &str, bytes: &[u8]) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    let is_text = !file.ends_with(".bin");
    bytes.split(|&byte| is_text && byte == b'\r').for_each(|part| hasher.update(part));
    hasher.finalize()
}

//! The record of which files in a folder `convert` wrote, by checksum.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use slope7_files::{Checksum, FileError, FolderLock, Kind};

use crate::Error;

const FILE: &str = ".slope7-convert";
const HEADING: &str = "# slope7 convert, version 1: checksums of the files here that it may replace\n";
/// Larger than anything that `convert` writes.
const LIMIT: u64 = 256 << 20;

/// While one is open, other conversions into its folder wait.
pub struct Ledger {
    folder: PathBuf,
    entries: BTreeSet<(String, u32)>,
    /// What the ledger's own file may replace.
    saved: Kind,
    _lock: FolderLock,
}

impl Ledger {
    /// Opens the ledger of `folder`, which must exist.
    pub fn open(folder: &Path) -> Result<Self, Error> {
        let (path, lock) = (folder.join(FILE), FolderLock::acquire(folder));
        let bytes = match path.is_file() {
            true => slope7_files::read(&path, LIMIT).map_err(|cause| Error::file(&path, cause))?,
            false => Vec::new(),
        };
        let entry = |line: &str| {
            let (checksum, file) = line.split_once(' ')?;
            let is_here = Path::new(file).file_name()? == file;
            Some((file.to_owned(), u32::from_str_radix(checksum, 16).ok().filter(|_| is_here)?))
        };
        let entries = String::from_utf8_lossy(&bytes).lines().filter_map(entry).collect();
        Ok(Self { folder: folder.into(), entries, saved: Kind::Replacing(Checksum::of(&bytes)), _lock: lock })
    }

    /// Records that `file` is about to hold `bytes`, and says what that write may replace. It refuses if
    /// the file holds a user's work.
    pub fn claim(&mut self, file: &str, bytes: &[u8]) -> Result<Kind, Error> {
        self.entries.insert((file.into(), checksum(file, bytes)));
        let path = self.folder.join(file);
        match self.on_disk(file) {
            Some((found, kind)) if self.entries.contains(&(file.into(), found)) => Ok(kind),
            _ if path.symlink_metadata().is_ok() => Err(super::not_ours(&path)),
            _ => Ok(Kind::New),
        }
    }

    /// Removes the unedited files that are `stale`, and forgets the earlier contents of those that are
    /// `rewritten`.
    pub fn tidy(mut self, stale: impl Fn(&str) -> bool, rewritten: &[String]) -> Result<(), Error> {
        for (file, recorded) in self.entries.clone() {
            let is_rewritten = rewritten.contains(&file);
            if !is_rewritten && !stale(&file) {
                continue;
            }
            match self.on_disk(&file).filter(|(found, _)| *found == recorded) {
                Some(_) if is_rewritten => continue,
                Some((_, kind)) => {
                    let path = self.folder.join(&file);
                    slope7_files::remove(&path, kind).map_err(|cause| Error::file(&path, cause))?;
                }
                None => {}
            }
            self.entries.remove(&(file, recorded));
        }
        self.save()
    }

    pub fn save(&mut self) -> Result<(), Error> {
        let lines = self.entries.iter().map(|(file, checksum)| format!("{checksum:08x} {file}\n"));
        let (path, text) = (self.folder.join(FILE), HEADING.to_owned() + &lines.collect::<String>());
        let failed = |cause: FileError| Error::file(&path, cause);
        slope7_files::update(&path, self.saved, text.as_bytes()).map_err(failed)?;
        self.saved = Kind::Replacing(Checksum::of(text.as_bytes()));
        Ok(())
    }

    /// The file's checksum as the ledger counts it, and the kind of write that replaces just that.
    fn on_disk(&self, file: &str) -> Option<(u32, Kind)> {
        let path = Some(self.folder.join(file)).filter(|path| path.is_file())?;
        let bytes = slope7_files::read(&path, LIMIT).ok()?;
        Some((checksum(file, &bytes), Kind::Replacing(Checksum::of(&bytes))))
    }
}

/// Git may change the line ends of source files, which is no edit.
fn checksum(file: &str, bytes: &[u8]) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    let is_text = !file.ends_with(".bin");
    bytes.split(|&byte| is_text && byte == b'\r').for_each(|part| hasher.update(part));
    hasher.finalize()
}

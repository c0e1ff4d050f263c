use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::{Checksum, FileError, FolderLock, Kind, check};

/// The drafts that exist on disk, so that an interrupted process can remove them.
pub(crate) fn drafts() -> MutexGuard<'static, Vec<PathBuf>> {
    static DRAFTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
    DRAFTS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Puts `bytes` at `path` if [`check`] allows it, or leaves the file as it was.
pub fn save(path: &Path, kind: Kind, bytes: &[u8]) -> Result<(), FileError> {
    AtomicFile::holding(path, kind, bytes)?.commit()
}

/// Does as [`save`], and makes the folder. A file that already holds `bytes` is left alone, so that
/// build tools see no change.
pub fn update(path: &Path, kind: Kind, bytes: &[u8]) -> Result<(), FileError> {
    let is_current = || path.is_file() && crate::read(path, bytes.len() as u64).is_ok_and(|old| old == bytes);
    if is_current() {
        return Ok(());
    }
    crate::create_folder(&path.with_file_name(""))?;
    // Another process may be writing the same file.
    save(path, kind, bytes).or_else(|error| if is_current() { Ok(()) } else { Err(error) })
}

/// Changes a text file that the user or another process also writes, such as settings. `change` is given
/// the text as it is now, or `None` if there is no file, and returns the new text with all that must be
/// kept. Edits in one folder take turns, and the folder is made if need be.
pub fn edit<E: From<FileError>>(
    path: &Path,
    limit: u64,
    change: impl FnOnce(Option<&str>) -> Result<String, E>,
) -> Result<(), E> {
    let folder = path.with_file_name("");
    crate::create_folder(&folder)?;
    let _lock = FolderLock::acquire(&folder);
    let old = match crate::read(path, limit) {
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        old => Some(old?),
    };
    let new = change(old.as_ref().map(|old| encoding_rs::UTF_8.decode(old).0).as_deref())?;
    Ok(update(path, old.map_or(Kind::New, |old| Kind::Replacing(Checksum::of(&old))), new.as_bytes())?)
}

/// Removes the file at `path`, if there is one and a file of this `kind` could replace it.
pub fn remove(path: &Path, kind: Kind) -> Result<(), FileError> {
    check(path, kind)?;
    if path.is_file() {
        fs::remove_file(path).map_err(|cause| FileError::writing(path, cause))
    } else {
        Ok(())
    }
}

/// Removes every uncommitted [`AtomicFile`] and every [`Scratch`](crate::Scratch) folder. For a process
/// that is about to end, as on Ctrl-C: any later attempt to start or finish a file waits for ever.
pub fn discard_unfinished() {
    let drafts = drafts();
    drafts.iter().for_each(|draft| discard(draft));
    std::mem::forget(drafts);
}

fn discard(draft: &Path) {
    if fs::remove_file(draft).is_err() && draft.is_dir() {
        // A compiler may still be adding files to the folder.
        _ = (0..5).any(|_| fs::remove_dir_all(draft).is_ok());
    }
}

/// A buffered file that appears, whole, only on [`commit`](Self::commit). Until then the bytes go to
/// a draft beside it, which dropping removes. A pipe or a device is written directly.
pub struct AtomicFile {
    path: PathBuf,
    kind: Kind,
    // Declared before `draft`, because Windows removes only closed files.
    file: BufWriter<File>,
    /// The draft, and the file that it will become.
    draft: Option<(Draft, PathBuf)>,
}

impl AtomicFile {
    /// Starts a file at `path`, whose folder must exist, if [`check`] allows it.
    pub fn create(path: &Path, kind: Kind) -> Result<Self, FileError> {
        check(path, kind)?;
        let (file, draft) = open(path).map_err(|cause| FileError::writing(path, cause))?;
        Ok(Self { path: path.into(), kind, file: BufWriter::with_capacity(1 << 16, file), draft })
    }

    /// Starts a file at `path` and writes `bytes` through to its draft.
    pub fn holding(path: &Path, kind: Kind, bytes: &[u8]) -> Result<Self, FileError> {
        let mut file = Self::create(path, kind)?;
        file.write_all(bytes).and_then(|()| file.flush()).map_err(|cause| FileError::writing(path, cause))?;
        Ok(file)
    }

    /// Where the file will appear.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Puts the file in place.
    pub fn commit(self) -> Result<(), FileError> {
        let failed = |cause| FileError::writing(&self.path, cause);
        drop(self.file.into_inner().map_err(|error| failed(error.into_error()))?);
        let Some((draft, target)) = self.draft else { return Ok(()) };
        // During a long run, the user may have saved a file there, or it may have become a source.
        check(&self.path, self.kind)?;
        let _uninterrupted = drafts();
        fs::rename(&draft.path, target).map_err(failed)
    }
}

fn open(path: &Path) -> io::Result<(File, Option<(Draft, PathBuf)>)> {
    let old = fs::metadata(path).ok();
    let target = match &old {
        Some(old) if !old.is_file() => return Ok((File::options().write(true).open(path)?, None)),
        Some(old) if old.permissions().readonly() => return Err(ErrorKind::PermissionDenied.into()),
        // Write through a symbolic link, not over it.
        Some(_) => fs::canonicalize(path)?,
        None => path.into(),
    };
    let (file, draft) = Draft::create(&target.with_file_name(""), |path| File::create_new(path))?;
    if let Some(old) = old {
        file.set_permissions(old.permissions())?;
    }
    Ok((file, Some((draft, target))))
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

impl Seek for AtomicFile {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.file.seek(to)
    }
}

/// A hidden file or folder that does not outlive the process.
pub(crate) struct Draft {
    pub path: PathBuf,
}

impl Draft {
    /// Picks a name in `folder`, at which `create` makes the draft.
    pub fn create<T>(folder: &Path, create: impl Fn(&Path) -> io::Result<T>) -> io::Result<(T, Self)> {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        let mut drafts = drafts();
        loop {
            let count = COUNT.fetch_add(1, Ordering::Relaxed);
            let path = folder.join(format!(".slope7-{}-{count}.part", std::process::id()));
            match create(&path) {
                Ok(made) => {
                    drafts.push(path.clone());
                    return Ok((made, Self { path }));
                }
                // Left by a killed process that had the same id.
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                Err(error) => return Err(error),
            }
        }
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        discard(&self.path);
        drafts().retain(|path| *path != self.path);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn over_old() -> Kind {
        Kind::Replacing(Checksum::of(b"old"))
    }

    fn write(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
        save(path, over_old(), bytes)
    }

    #[test]
    fn the_old_file_stands_until_the_commit() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a b.txt");
        write(&path, b"old").unwrap();
        for (commit, expected) in [(false, b"old"), (true, b"new")] {
            let mut file = AtomicFile::create(&path, over_old()).unwrap();
            file.write_all(b"new").unwrap();
            file.flush().unwrap();
            assert_eq!(fs::read(&path).unwrap(), b"old");
            if commit {
                file.commit().unwrap()
            } else {
                drop(file)
            }
            assert_eq!(fs::read(&path).unwrap(), expected);
            assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
        }
    }

    #[test]
    fn a_read_only_file_and_a_missing_folder_are_refused() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("kept");
        write(&path, b"old").unwrap();
        let mut permissions = fs::metadata(&path).unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(&path, permissions).unwrap();
        assert!(write(&path, b"new").unwrap_err().to_string().contains("read-only"));
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert!(write(&folder.path().join("no/x"), b"").unwrap_err().to_string().contains("does not exist"));
    }

    #[cfg(unix)]
    #[test]
    fn a_link_stays_a_link() {
        let folder = tempfile::tempdir().unwrap();
        let (file, link) = (folder.path().join("file"), folder.path().join("link"));
        write(&file, b"old").unwrap();
        std::os::unix::fs::symlink(&file, &link).unwrap();
        write(&link, b"new").unwrap();
        assert!(link.is_symlink());
        assert_eq!(fs::read(&file).unwrap(), b"new");
    }
}

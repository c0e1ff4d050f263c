use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::FileError;

/// The drafts that exist on disk, so that an interrupted process can remove them.
fn drafts() -> MutexGuard<'static, Vec<PathBuf>> {
    static DRAFTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
    DRAFTS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Replaces the file at `path` with `bytes`, or leaves it as it was.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    AtomicFile::holding(path, bytes)?.commit()
}

/// Removes what every uncommitted [`AtomicFile`] has written. For a process that is about to end, as on
/// Ctrl-C: any later attempt to start or finish a file waits for ever.
pub fn discard_unfinished() {
    let drafts = drafts();
    for draft in drafts.iter() {
        _ = fs::remove_file(draft);
    }
    std::mem::forget(drafts);
}

/// A buffered file that appears, whole, only on [`commit`](Self::commit). Until then the bytes go to
/// a draft beside it, which dropping removes. A pipe or a device is written directly.
pub struct AtomicFile {
    path: PathBuf,
    // Declared before `draft`, because Windows removes only closed files.
    file: BufWriter<File>,
    draft: Option<Draft>,
}

impl AtomicFile {
    /// Starts a file at `path`, whose folder must exist.
    pub fn create(path: &Path) -> Result<Self, FileError> {
        let (file, draft) = open(path).map_err(|cause| FileError::writing(path, cause))?;
        Ok(Self { path: path.into(), file: BufWriter::with_capacity(1 << 16, file), draft })
    }

    /// Starts a file at `path` and writes `bytes` through to its draft.
    pub fn holding(path: &Path, bytes: &[u8]) -> Result<Self, FileError> {
        let mut file = Self::create(path)?;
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
        self.draft.map_or(Ok(()), |draft| fs::rename(&draft.path, &draft.target)).map_err(failed)
    }
}

fn open(path: &Path) -> io::Result<(File, Option<Draft>)> {
    let old = fs::metadata(path).ok();
    let target = match &old {
        Some(old) if !old.is_file() => return Ok((File::options().write(true).open(path)?, None)),
        Some(old) if old.permissions().readonly() => return Err(ErrorKind::PermissionDenied.into()),
        // Write through a symbolic link, not over it.
        Some(_) => fs::canonicalize(path)?,
        None => path.into(),
    };
    let (file, draft) = Draft::beside(target)?;
    if let Some(old) = old {
        file.set_permissions(old.permissions())?;
    }
    Ok((file, Some(draft)))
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

struct Draft {
    path: PathBuf,
    target: PathBuf,
}

impl Draft {
    fn beside(target: PathBuf) -> io::Result<(File, Self)> {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        let mut drafts = drafts();
        loop {
            let count = COUNT.fetch_add(1, Ordering::Relaxed);
            let path = target.with_file_name(format!(".slope7-{}-{count}.part", std::process::id()));
            match File::create_new(&path) {
                Ok(file) => {
                    drafts.push(path.clone());
                    return Ok((file, Self { path, target }));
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
        _ = fs::remove_file(&self.path);
        drafts().retain(|path| *path != self.path);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_old_file_stands_until_the_commit() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a b.txt");
        write(&path, b"old").unwrap();
        for (commit, expected) in [(false, b"old"), (true, b"new")] {
            let mut file = AtomicFile::create(&path).unwrap();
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

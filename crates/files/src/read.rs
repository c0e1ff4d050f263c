use std::borrow::Cow;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::FileError;

/// Reads a whole file, refusing one of more than `limit` bytes.
pub fn read(path: &Path, limit: u64) -> Result<Vec<u8>, FileError> {
    let failed = |cause| FileError::reading(path, cause);
    let too_large = || FileError::TooLarge { path: path.into(), limit };
    let file = File::open(path).map_err(failed)?;
    let size = file.metadata().map_err(failed)?.len();
    if size > limit {
        return Err(too_large());
    }
    // Pipes and devices report no size, so the read is bounded too.
    let mut bytes = Vec::with_capacity(size as usize);
    file.take(limit.saturating_add(1)).read_to_end(&mut bytes).map_err(failed)?;
    if bytes.len() as u64 > limit { Err(too_large()) } else { Ok(bytes) }
}

/// Reads a text file of at most `limit` bytes: UTF-8, or UTF-16 with a byte order mark.
pub fn read_text(path: &Path, limit: u64) -> Result<String, FileError> {
    Ok(to_text(&read(path, limit)?))
}

/// The text in a file's bytes, as [`read_text`] takes them.
pub fn to_text(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.into_owned()
}

/// Text as UTF-8 with no byte order mark. Bytes that are not text stay as they are.
pub fn to_utf8(bytes: &[u8]) -> Cow<'_, [u8]> {
    match encoding_rs::UTF_8.decode(bytes) {
        (_, _, true) => bytes.into(),
        (text, _, false) => text.into_owned().into_bytes().into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_limit_is_inclusive() {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, b"1234").unwrap();
        assert_eq!(read(file.path(), 4).unwrap(), b"1234");
        assert!(matches!(read(file.path(), 3), Err(FileError::TooLarge { .. })));
    }

    #[cfg(unix)]
    #[test]
    fn an_endless_file_is_refused() {
        assert!(matches!(read(Path::new("/dev/zero"), 1 << 20), Err(FileError::TooLarge { .. })));
    }

    #[test]
    fn byte_order_marks_choose_the_encoding_and_vanish() {
        let file = tempfile::NamedTempFile::new().unwrap();
        for bytes in [&b"\xEF\xBB\xBFh\xC3\xA9"[..], b"\xFF\xFEh\0\xE9\0", b"\xFE\xFF\0h\0\xE9"] {
            std::fs::write(&file, bytes).unwrap();
            assert_eq!(read_text(file.path(), 100).unwrap(), "hé");
        }
    }
}

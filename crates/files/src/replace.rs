//! The one rule about what a write may replace.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::{FileError, folder, formats};

/// How much of a file is read to tell its kind.
const HEAD_BYTES: u64 = 256 << 10;

/// What is being written, which decides what it may replace.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// An ELF file.
    Rom,
    /// A save state.
    State,
    /// A recording of the pads.
    Recording,
    /// The machine's picture, or several side by side, as PNG or APNG.
    Picture,
    /// The machine's pictures as a GIF.
    Gif,
    /// The JSON of `render --report`.
    Report,
    /// The XML of `test --junit`.
    JUnit,
    /// A trace, in any of its formats.
    Trace,
    /// A profile, as a table or as folded stacks.
    Profile,
    /// A page that plays a ROM. It has `<meta name="generator" content="Slope7` near its start.
    WebPage,
    /// A file below a folder that [`create_cache`](crate::create_cache) made.
    Cache,
    /// A file that replaces only these contents, which the caller knows to be safe to lose.
    Replacing(Checksum),
    /// A file that replaces nothing.
    New,
}

/// Identifies a file's contents.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Checksum(u32);

impl Checksum {
    /// The checksum of `bytes`.
    pub fn of(bytes: &[u8]) -> Self {
        Self(crc32fast::hash(bytes))
    }

    fn of_file(mut file: File) -> io::Result<Self> {
        let (mut hasher, mut buffer) = (crc32fast::Hasher::new(), vec![0; 1 << 16]);
        while let count @ 1.. = file.read(&mut buffer)? {
            hasher.update(&buffer[..count]);
        }
        Ok(Self(hasher.finalize()))
    }
}

impl Kind {
    /// Why a file that this does not recognise is kept.
    pub(crate) fn refusal(self) -> &'static str {
        match self {
            Self::Rom => "it is no ELF file",
            Self::State => "it is no save state",
            Self::Recording => "it is no recording",
            Self::Picture | Self::Gif => "it is no picture as Slope7 wrote it",
            Self::Report => "it is no report of Slope7's",
            Self::JUnit => "it is no JUnit file of Slope7's",
            Self::Trace => "it is no trace",
            Self::Profile => "it is no profile",
            Self::WebPage => "it is no page of Slope7's",
            Self::Replacing(_) => "it has just been changed",
            Self::Cache | Self::New => "Slope7 did not write it",
        }
    }

    fn recognises(self, path: &Path) -> io::Result<bool> {
        let test = match self {
            Self::New => return Ok(false),
            Self::Cache => return Ok(folder::is_in_cache(path)),
            Self::Replacing(checksum) => return Ok(Checksum::of_file(File::open(path)?)? == checksum),
            Self::Rom => formats::is_elf,
            Self::State => formats::is_state,
            Self::Recording => formats::is_recording,
            Self::Picture => formats::is_picture,
            Self::Gif => formats::is_gif,
            Self::Report => formats::is_report,
            Self::JUnit => formats::is_junit,
            Self::Trace => formats::is_trace,
            Self::Profile => formats::is_profile,
            Self::WebPage => formats::is_web_page,
        };
        let mut head = Vec::new();
        File::open(path)?.take(HEAD_BYTES).read_to_end(&mut head)?;
        Ok(test(&head))
    }
}

fn protected() -> MutexGuard<'static, BTreeSet<PathBuf>> {
    static PROTECTED: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    PROTECTED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Marks `sources` as files that a ROM or art is made from. This process will replace none of them,
/// whatever their kind and by whichever path.
pub fn protect(sources: impl IntoIterator<Item = impl AsRef<Path>>) {
    protected().extend(sources.into_iter().filter_map(|source| source.as_ref().canonicalize().ok()));
}

/// Whether a file of this `kind` may be written at `path`. It may not replace a [`protect`]ed file. Any
/// other, it replaces only if that is empty or is earlier output of the same kind, as its contents tell.
///
/// Every write checks this itself. Call it to refuse a bad path before long work.
pub fn check(path: &Path, kind: Kind) -> Result<(), FileError> {
    // A pipe or a device holds nothing to lose, and writing to a folder fails by itself.
    let Some(old) = path.metadata().ok().filter(|old| old.is_file()) else { return Ok(()) };
    let unreadable = |cause| FileError::reading(path, cause);
    if protected().contains(&path.canonicalize().map_err(unreadable)?) {
        Err(FileError::Source { path: path.into() })
    } else if old.len() == 0 || kind.recognises(path).map_err(unreadable)? {
        Ok(())
    } else {
        Err(FileError::Foreign { path: path.into(), kind })
    }
}

//! The files that a user has given the page: which of them to open, and finding the others by name.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use slope7_assets::{MAP_EXTENSIONS, PICTURE_EXTENSIONS, SHARED_EXTENSIONS};
use slope7_files::FileError;
use slope7_viewer::SourceLookup;

/// The most bytes that one opening reads. A page has at most 4 GiB, and files are copied on the way in.
pub const MAX_BYTES: u64 = 256 << 20;

const SOURCE_EXTENSIONS: &[&str] =
    &["c", "h", "cc", "cpp", "cxx", "hh", "hpp", "rs", "s", "asm", "inc", "zig"];
const TILED_EXTENSIONS: &[&str] = &["tsx", "tsj", "tx", "tj"];

/// What to do with a set of files.
#[derive(Debug, PartialEq, Eq)]
pub enum Plan<'a> {
    /// Run a ROM, a save state, or the state on the ROM.
    Run { rom: Option<&'a str>, state: Option<&'a str> },
    /// Fly over a picture or a map.
    FlyOver(&'a str),
}

/// Files of which none can be chosen.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum PlanError {
    /// There is more than one of the best kind.
    #[error("{0} and {1} could each be the one to open; leave one out, or name a map .tmx or .tmj")]
    Several(String, String),
    /// There are sources, but no ROM.
    #[error("{0} needs a compiler, which a browser lacks; run `slope7 build`, and open the ELF file with it")]
    OnlySources(String),
    /// Nothing else fits.
    #[error("none of these files is an ELF file, a save state, a picture or a map; open one that is")]
    Nothing,
}

impl<'a> Plan<'a> {
    /// Chooses by the files' paths: a ROM or a state before a map, and a map before a picture.
    pub fn of(paths: &'a [String]) -> Result<Self, PlanError> {
        let only = |is_wanted: &dyn Fn(&str) -> bool| {
            let mut found = paths.iter().filter(|path| is_wanted(path));
            match (found.next(), found.next()) {
                (Some(first), Some(second)) => Err(PlanError::Several(first.clone(), second.clone())),
                (first, _) => Ok(first.map(String::as_str)),
            }
        };
        let rom = only(&|path| has_extension(path, &["elf"]))?;
        // A project's folder may have any number of states lying in it.
        let state = only(&|path| has_extension(path, &["state"]) && (rom.is_none() || !path.contains('/')))?;
        if rom.or(state).is_some() {
            return Ok(Self::Run { rom, state });
        }
        if let Some(source) = paths.iter().find(|path| has_extension(path, SOURCE_EXTENSIONS)) {
            // Cargo's ELF files have no extension.
            let rom = only(&|path| Path::new(path).extension().is_none() && !path.contains('/'))?;
            return rom.map(|_| Self::Run { rom, state }).ok_or(PlanError::OnlySources(source.clone()));
        }
        for extensions in [MAP_EXTENSIONS, SHARED_EXTENSIONS, PICTURE_EXTENSIONS] {
            if let Some(art) = only(&|path| has_extension(path, extensions))? {
                return Ok(Self::FlyOver(art));
            }
        }
        match paths {
            [path] => Ok(Self::Run { rom: Some(path), state }),
            _ => Err(PlanError::Nothing),
        }
    }

    /// Whether the file at `path` may be needed, and so has to be read.
    pub fn needs(&self, path: &str) -> bool {
        match *self {
            Self::Run { rom, state } => {
                [rom, state].contains(&Some(path)) || has_extension(path, SOURCE_EXTENSIONS)
            }
            Self::FlyOver(_) => slope7_assets::is_art(path.as_ref()) || has_extension(path, TILED_EXTENSIONS),
        }
    }
}

fn has_extension(path: &str, extensions: &[&str]) -> bool {
    let extension = Path::new(path).extension().unwrap_or_default();
    extensions.iter().any(|wanted| extension.eq_ignore_ascii_case(wanted))
}

/// Files in memory, by their paths.
#[derive(Default)]
pub struct FileSet(pub BTreeMap<String, Vec<u8>>);

impl FileSet {
    /// The file whose path ends most like `wanted`. A browser tells no more of a path than what was dropped.
    pub fn find(&self, wanted: &str) -> Option<&[u8]> {
        let parts = |path| str::rsplit(path, ['/', '\\']);
        let likeness = |path| parts(path).zip(parts(wanted)).take_while(|(one, other)| one == other).count();
        let named_alike = self.0.iter().filter(|(path, _)| likeness(path) > 0);
        // Of two that end alike, the one in fewer folders has no folder that disagrees.
        let best =
            named_alike.max_by_key(|(path, _)| (likeness(path), std::cmp::Reverse(parts(path).count())));
        best.map(|(_, bytes)| bytes.as_slice())
    }

    /// Gives the debugger its source files.
    pub fn sources(self: Arc<Self>) -> SourceLookup {
        Arc::new(move |path| self.find(path).map(slope7_files::to_text))
    }
}

impl slope7_assets::Files for FileSet {
    fn read(&self, path: &Path, limit: u64) -> Result<Vec<u8>, FileError> {
        const MISSING: &str = "it is not among the files; open them together, or drop their folder";
        match self.find(&path.to_string_lossy()) {
            None => Err(FileError::reading(path, std::io::Error::other(MISSING))),
            Some(bytes) if bytes.len() as u64 > limit => {
                Err(FileError::TooLarge { path: path.into(), limit })
            }
            Some(bytes) => Ok(bytes.into()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_file_to_open_is_chosen_by_its_kind() {
        let run = |rom, state| Ok(Plan::Run { rom, state });
        for (paths, expected) in [
            ("g/src/main.c g/art/a.png g/build/G.ELF g/1.state g/2.state", run(Some("g/build/G.ELF"), None)),
            ("old.state game.elf", run(Some("game.elf"), Some("old.state"))),
            ("main.c old.state", run(None, Some("old.state"))),
            ("game main.rs", run(Some("game"), None)),
            ("mario.sfc", run(Some("mario.sfc"), None)),
            ("a.png b.png set.json level.tmx", Ok(Plan::FlyOver("level.tmx"))),
            ("a.png b.png", Err(PlanError::Several("a.png".into(), "b.png".into()))),
            ("g/src/main.c g/art/a.png g/Makefile", Err(PlanError::OnlySources("g/src/main.c".into()))),
            ("a.txt b.txt", Err(PlanError::Nothing)),
        ] {
            assert_eq!(Plan::of(&Vec::from_iter(paths.split(' ').map(String::from))), expected, "{paths}");
        }
    }

    #[test]
    fn a_file_is_found_by_the_end_of_its_path() {
        let paths = ["game/src/util.c", "game/lib/util.c", "util.c", "tiles.png"];
        let files = FileSet(paths.map(|path| (path.into(), path.into())).into());
        for (wanted, expected) in [
            ("/home/a/game/lib/util.c", Some("game/lib/util.c")),
            (r"C:\work\src\util.c", Some("game/src/util.c")),
            ("other/util.c", Some("util.c")),
            ("maps/../art/tiles.png", Some("tiles.png")),
            ("src/futil.c", None),
        ] {
            assert_eq!(files.find(wanted), expected.map(str::as_bytes), "{wanted}");
        }
    }
}

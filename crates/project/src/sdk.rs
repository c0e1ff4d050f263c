//! A project's own copy of the SDK: making it, and bringing it up to date.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use slope7_files::{AtomicFile, Checksum, FileError, FolderLock, Kind};

use crate::project::Project;
use crate::{BuildError, disk};

/// Where the copy is, in a project.
pub const FOLDER: &str = "sdk";
/// Lists the checksum of each file as Slope7 wrote it, which tells the user's edits apart.
const LIST: &str = "checksums.txt";
const LIST_HEADING: &str = "# For `slope7 upgrade`: the files of this folder as Slope7 wrote them.\n";
/// Release 0.1.0 wrote no list.
const LIST_OF_FIRST_RELEASE: &str = include_str!("../templates/sdk-0.1.0.txt");

type Files = Vec<(&'static str, &'static [u8])>;

/// What `upgrade` did.
#[derive(Clone, Debug, Default)]
pub struct Upgraded {
    /// How many files were written or removed.
    pub changed: usize,
    /// Edited files that stay, because the SDK has not changed them.
    pub kept: Vec<PathBuf>,
    /// Edited files that the SDK has changed too, each with the place where the user's version is now.
    pub set_aside: Vec<(PathBuf, PathBuf)>,
}

fn files(is_rust: bool) -> Files {
    match is_rust {
        true => slope7_sdk::files::rust().map(|(name, text)| (name, text.as_bytes())).collect(),
        false => slope7_sdk::files::C.into(),
    }
}

/// Writes the headers, linker script and objects into the new `folder`.
pub fn unpack_c(folder: &Path) -> Result<(), FileError> {
    files(false)
        .iter()
        .try_for_each(|(name, bytes)| slope7_files::update(&folder.join(name), Kind::New, bytes))
}

/// Brings the copy of the SDK in the project at `path` up to this release's. No edit is lost.
pub fn upgrade(path: &Path) -> Result<Upgraded, BuildError> {
    let project = Project::require(path)?;
    install(&project.folder, project.is_rust())
}

/// Writes the SDK into `project`, over any copy that it has.
pub fn install(project: &Path, is_rust: bool) -> Result<Upgraded, BuildError> {
    let (folder, files) = (project.join(FOLDER), files(is_rust));
    slope7_files::create_folder(&folder)?;
    let _lock = FolderLock::acquire(&folder);
    let list_path = folder.join(LIST);
    let old_list = read_if_present(&list_path)?;
    let old_text = old_list.as_deref().map_or(LIST_OF_FIRST_RELEASE.into(), String::from_utf8_lossy);
    if let Some(release) = old_text.lines().find_map(|line| line.strip_prefix("release "))
        && numbers(release) > numbers(env!("CARGO_PKG_VERSION"))
    {
        return Err(BuildError::invalid(
            &folder,
            format!("it is of the later release {release:.20}; update slope7"),
        ));
    }
    let mut originals = parse_list(&old_text);

    // Nothing is put in place until all is on the disk. The user's versions go first.
    let (mut report, mut drafts) = (Upgraded::default(), Vec::new());
    for (name, new) in &files {
        let (path, original) = (folder.join(name), originals.remove(name));
        let old = read_if_present(&path)?;
        if let Some(old) = &old {
            let found = checksum(name, old);
            if found == checksum(name, new) {
                continue;
            } else if original == Some(checksum(name, new)) {
                report.kept.push(path);
                continue;
            } else if original != Some(found) {
                let aside = slope7_files::unused_name(&path, "mine");
                drafts.insert(0, AtomicFile::holding(&aside, Kind::New, old)?);
                report.set_aside.push((path.clone(), aside));
            }
        }
        slope7_files::create_folder(&path.with_file_name(""))?;
        drafts.push(AtomicFile::holding(&path, replacing(old.as_deref()), new)?);
        report.changed += 1;
    }
    drafts.into_iter().try_for_each(AtomicFile::commit)?;

    for (name, original) in originals {
        let path = folder.join(name);
        if let Some(old) = read_if_present(&path)?.filter(|old| checksum(name, old) == original) {
            slope7_files::remove(&path, replacing(Some(&old)))?;
            report.changed += 1;
        }
    }
    let lines: String =
        files.iter().map(|(name, bytes)| format!("{:08x} {name}\n", checksum(name, bytes))).collect();
    let list = format!("{LIST_HEADING}release {}\n{lines}", env!("CARGO_PKG_VERSION"));
    slope7_files::update(&list_path, replacing(old_list.as_deref()), list.as_bytes())?;
    Ok(report)
}

fn read_if_present(path: &Path) -> Result<Option<Vec<u8>>, FileError> {
    path.exists().then(|| disk::read(path)).transpose()
}

fn replacing(old: Option<&[u8]>) -> Kind {
    old.map_or(Kind::New, |old| Kind::Replacing(Checksum::of(old)))
}

fn numbers(version: &str) -> Vec<u32> {
    version.trim().split('.').map(|number| number.parse().unwrap_or(0)).collect()
}

fn parse_list(text: &str) -> BTreeMap<&str, u32> {
    let is_inside =
        |name: &str| Path::new(name).components().all(|part| matches!(part, std::path::Component::Normal(_)));
    let entries = text.lines().filter_map(|line| line.split_once(' ')).filter(|(_, name)| is_inside(name));
    entries.filter_map(|(checksum, name)| Some((name, u32::from_str_radix(checksum, 16).ok()?))).collect()
}

/// Git may change the line ends of text files, which is no edit.
fn checksum(name: &str, bytes: &[u8]) -> u32 {
    let is_kept = |byte: &u8| *byte != b'\r' || name.ends_with(".o");
    crc32fast::hash(&bytes.iter().copied().filter(is_kept).collect::<Vec<_>>())
}

//! From the user's files to a ROM, a state, or a picture for the lab.

use std::path::Path;
use std::sync::Arc;

use slope7_headless::Source;
use slope7_machine::is_state;
use slope7_viewer::{LabPicture, LoadEvent, LoadedRom, PlatformError, RomInfo};

use super::convert::Converted;
use super::host::{Host, Listing, file_set};
use crate::files::Plan;

/// What the viewer is to take, in order. `started` is told what is being loaded.
pub async fn load(
    host: &Host,
    listing: &Listing,
    plan: Plan<'_>,
    started: impl FnOnce(&str),
) -> Result<Vec<LoadEvent>, PlatformError> {
    let paths = match plan {
        Plan::Run { rom, state } => Vec::from_iter(rom.into_iter().chain(state)),
        Plan::FlyOver(path) => vec![path],
    };
    started(&paths.join(" and "));
    let contents = listing.read(|path| plan.needs(path)).await?;
    if let Plan::FlyOver(path) = plan {
        let Converted { file, notes } = Converted::by_worker(host, "flyOver", path, &contents).await?;
        return Ok(vec![LoadEvent::Rom(LoadedRom { notes, ..parse(path, &file)?.into() })]);
    }
    let mut files = file_set(&contents);
    let opened = Vec::from_iter(paths.into_iter().filter_map(|path| files.0.remove_entry(path)));
    let sources = Arc::new(files).sources();
    let event = |(path, bytes): (String, Vec<u8>)| {
        let sources = sources.clone();
        Ok(if is_state(&bytes) || path.to_ascii_lowercase().ends_with(".state") {
            LoadEvent::State { location: path.into(), bytes, sources }
        } else {
            LoadEvent::Rom(RomInfo { sources, ..parse(&path, &bytes)? }.into())
        })
    };
    opened.into_iter().map(event).collect()
}

fn parse(path: &str, elf: &[u8]) -> Result<RomInfo, PlatformError> {
    let program = Source::Path(path.into()).parse(elf)?;
    // The same file has another path when its folder is dropped.
    let settings_key = Path::new(path).file_name().unwrap_or_default().to_string_lossy().into();
    Ok(RomInfo { settings_key, ..RomInfo::named(path.as_ref(), program.rom().clone()) })
}

/// The first of the files, as a picture for the lab.
pub async fn lab_picture(host: &Host, listing: Listing) -> Result<LabPicture, PlatformError> {
    let path = listing.paths().into_iter().next().ok_or("no file was dropped; drop a picture")?;
    let contents = listing.read(|other| other == path).await?;
    let Converted { file, notes } = Converted::by_worker(host, "shrink", &path, &contents).await?;
    Ok(LabPicture { location: path.into(), file, notes })
}

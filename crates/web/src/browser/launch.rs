//! From the page's address to what the viewer opens on.

use std::rc::Rc;

use slope7_replay::{open_state, start_for_script};
use slope7_viewer::{Launch, Links, LoadEvent, LoadedRom, Moment, PlatformError, RomInfo};

use super::host::{Host, Listing, file_set};
use super::{loader, window};
use crate::files::Plan;
use crate::link::{self, LAB_START, Link};

/// A link that cannot be followed gives the gallery, and the reason.
pub async fn from_address(host: &Host) -> (Launch, Option<PlatformError>) {
    let location = window().location();
    let [origin, path, query, fragment] =
        [location.origin(), location.pathname(), location.search(), location.hash()]
            .map(Result::unwrap_or_default);
    let mut site = Site { page: origin + &path, linked: None };
    let (launch, problem) = match follow(host, &query, &fragment, &mut site).await {
        Ok(launch) => (launch, None),
        Err(problem) => (Launch::default(), Some(problem)),
    };
    (Launch { links: Some(Rc::new(site)), ..launch }, problem)
}

async fn follow(host: &Host, query: &str, fragment: &str, site: &mut Site) -> Result<Launch, PlatformError> {
    let Link { rom, with, input, pads, frame, panel, hd, lab } = Link::parse(query, fragment)?;
    let debugger = frame.is_some() || panel.is_some();
    let script = match input {
        Some(path) => {
            let text =
                file_set(&Listing::awaited(host.fetch(vec![path.clone()])).await?.read(|_| true).await?);
            let text = slope7_files::to_text(text.find(&path).unwrap_or_default());
            Some(text.parse().map_err(|cause| format!("{path}: {cause}"))?)
        }
        None => pads,
    };
    let name = rom.or_else(|| (debugger || script.is_some()).then(|| slope7_roms::ALL[0].name.into()));
    let mut rom = match name {
        Some(name) => Some(match slope7_roms::find(&name.to_ascii_lowercase()) {
            Some(built_in) => RomInfo::built_in(built_in).into(),
            None => {
                let rom = fetch_rom(host, &name, &with).await?;
                site.linked = Some(LinkedRom { elf: rom.info.rom.clone(), path: name, with });
                rom
            }
        }),
        None => None,
    };
    if let (Some(rom), Some(script)) = (&mut rom, &script) {
        let (start, note) = start_for_script(script, rom.start.clone());
        rom.start = start;
        rom.notes.extend(note.map(|note| format!("The link's input {note}")));
    }
    Ok(Launch { rom, script, frame, hd, debugger, panel, lab, ..Launch::default() })
}

async fn fetch_rom(host: &Host, path: &str, with: &[String]) -> Result<LoadedRom, PlatformError> {
    let named = [path.to_owned()];
    let plan = Plan::of(&named)?;
    let listing = Listing::awaited(host.fetch([&named, with].concat())).await?;
    match loader::load(host, &listing, plan, |_| {}).await?.pop() {
        Some(LoadEvent::Rom(rom)) => Ok(rom),
        Some(LoadEvent::State { location, bytes, sources }) => {
            let start = open_state(&bytes, None).map_err(|cause| format!("{path}: {cause}"))?;
            let info = RomInfo { sources, ..RomInfo::of_state(&location, start.rom()) };
            Ok(LoadedRom { info, start, notes: Vec::new() })
        }
        _ => Err(format!("{path} is not on this site; check the link").into()),
    }
}

/// Makes links to this page.
struct Site {
    page: String,
    linked: Option<LinkedRom>,
}

/// The ROM that the page's own link got from the site.
struct LinkedRom {
    elf: slope7_machine::Rom,
    path: String,
    with: Vec<String>,
}

impl Links for Site {
    fn to_lab(&self) -> String {
        format!("{}{LAB_START}", self.page)
    }

    fn to_moment(&self, moment: &Moment) -> Option<String> {
        let parameters = match (moment.rom.built_in, &self.linked) {
            (Some(built_in), _) => link::to_moment(built_in.name, &[], moment),
            (None, Some(linked)) if linked.elf.bytes() == moment.rom.rom.bytes() => {
                link::to_moment(&linked.path, &linked.with, moment)
            }
            (None, _) => return None,
        };
        Some(format!("{}{parameters}", self.page))
    }
}

//! What the viewer opens on.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use slope7_debug::SourceLookup;
use slope7_hd::Quality;
use slope7_lab::Lab;
use slope7_machine::rom::Fingerprint;
use slope7_machine::{Rom, Start};
use slope7_panels::Tab;
use slope7_replay::Script;
use slope7_roms::BuiltIn;

use crate::Links;

/// The viewer's arguments. The default plays the first built-in ROM, beside the gallery.
#[derive(Default)]
pub struct Launch {
    /// The ROM to run.
    pub rom: Option<LoadedRom>,
    /// An ELF file, source file or project to load now, and again whenever it changes.
    pub watch: Option<PathBuf>,
    /// What the pads do in `rom`'s run, until the user presses a button.
    pub script: Option<Script>,
    /// The frame of `rom`'s run to start at, with the history behind it.
    pub frame: Option<u64>,
    /// Starts in HD of this quality, whatever the user last chose.
    pub hd: Option<Quality>,
    /// Opens the debugger, paused.
    pub debugger: bool,
    /// The debugger's panel to bring to the front.
    pub panel: Option<Tab>,
    /// GDB drives the machine too, so breakpoints count even with the debugger closed.
    pub serves_gdb: bool,
    /// Opens on this lab.
    pub lab: Option<Lab>,
    /// Makes links, if the viewer is a web page.
    pub links: Option<Rc<dyn Links>>,
}

/// A ROM that is ready to run.
pub struct LoadedRom {
    /// What it is.
    pub info: RomInfo,
    /// Power-on or a save state. A state or a recording may bring another build than `info.rom`.
    pub start: Start,
    /// What building or opening it had to say.
    pub notes: Vec<String>,
}

impl From<RomInfo> for LoadedRom {
    fn from(info: RomInfo) -> Self {
        Self { start: Start::from(&info.rom), info, notes: Vec::new() }
    }
}

/// A ROM as the user knows it.
#[derive(Clone)]
pub struct RomInfo {
    /// Its newest build, which a reset powers on.
    pub rom: Rom,
    /// A short name, for the title and for saved files.
    pub name: String,
    /// Where it came from, as the user named that.
    pub location: String,
    /// What its breakpoints and watches are stored under: the same from any folder.
    pub settings_key: String,
    /// Reads its source files, apart from those that are built in.
    pub sources: SourceLookup,
    /// The built-in ROM that it is, if any.
    pub built_in: Option<&'static BuiltIn>,
}

impl RomInfo {
    /// A ROM of the gallery.
    pub fn built_in(built_in: &'static BuiltIn) -> Self {
        let rom = Rom::parse(built_in.elf).expect("the built-in ROMs are tested");
        Self { built_in: Some(built_in), ..Self::named(Path::new(built_in.name), rom) }
    }

    /// The ROM that the save state at `location` carries.
    pub fn of_state(location: &Path, rom: &Rom) -> Self {
        let built_in = slope7_roms::ALL.iter().find(|built_in| built_in.elf == rom.bytes());
        built_in.map_or_else(|| Self::named(location, rom.clone()), Self::built_in)
    }

    /// Reads the source files of `running`, which may be another build than the newest.
    pub(crate) fn sources_of(&self, running: &Rom) -> SourceLookup {
        // An earlier release's ROM names the same files as today's, but their lines have moved.
        let fingerprint = Some(running.fingerprint());
        let is_outdated = slope7_roms::released::all()
            .any(|old| Fingerprint::from_hex(old.sha256) == fingerprint)
            && slope7_roms::ALL.iter().all(|built_in| built_in.elf != running.bytes());
        let own = self.sources.clone();
        Arc::new(move |file| {
            slope7_roms::source(file).filter(|_| !is_outdated).map(Into::into).or_else(|| own(file))
        })
    }

    /// A ROM of which only the file's name is known.
    pub fn named(location: &Path, rom: Rom) -> Self {
        Self {
            rom,
            name: location.file_stem().unwrap_or_default().to_string_lossy().into(),
            location: location.display().to_string(),
            settings_key: location.display().to_string(),
            sources: Arc::new(|_| None),
            built_in: None,
        }
    }
}

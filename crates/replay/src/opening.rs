//! Bringing saved work together with the ROM that it was made with.

use slope7_debug::Session;
use slope7_machine::rom::Fingerprint;
use slope7_machine::{Rom, Start, StateError};
use slope7_regs::Sources;
use slope7_roms::released::{self, ReleasedRom};

use crate::Script;

/// How the ROM of a state or a recording differs from the one that the user named. It displays as the
/// rest of a sentence that starts with the file's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RomNote {
    /// The state goes on with the ROM that it was saved with.
    StateHasAnother,
    /// The recording plays on a built-in ROM as this release had it.
    RecordedWithRelease { name: &'static str, release: &'static str },
    /// The recording plays on a ROM that it was not made with.
    RecordedWithAnother,
}

impl RomNote {
    /// The note, if any, for a state that was opened in place of `named`.
    pub fn for_state(opened: &Start, named: &Rom) -> Option<Self> {
        (opened.rom().bytes() != named.bytes()).then_some(Self::StateHasAnother)
    }
}

impl std::fmt::Display for RomNote {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::StateHasAnother => {
                f.write_str("was saved with another ROM or another build, and goes on with that one")
            }
            Self::RecordedWithRelease { name, release } => {
                write!(f, "was recorded with the {name} of Slope7 {release}, and plays on that one")
            }
            Self::RecordedWithAnother => {
                f.write_str("was recorded with another ROM or another build, so the run may differ")
            }
        }
    }
}

/// A save state's file for the session's current moment, with no source left out of its pictures.
pub fn state_of(session: &mut Session) -> Vec<u8> {
    let muted = session.muted();
    session.set_muted(Sources::empty());
    let file = session.machine().save_state(session.console());
    session.set_muted(muted);
    file
}

/// Opens a save state of any version. One that does not carry its ROM must have been saved with
/// `rom_at_hand`, or with a built-in ROM of an earlier release.
pub fn open_state(file: &[u8], rom_at_hand: Option<&Rom>) -> Result<Start, StateError> {
    Start::from_state(file, |wanted| {
        let at_hand = rom_at_hand.filter(|rom| rom.fingerprint() == wanted).cloned();
        at_hand.or_else(|| Rom::parse(released_rom(wanted)?.elf).ok())
    })
}

/// Where to play `script` when the user has asked for `start`. A recording of an earlier release's
/// built-in ROM gets that very ROM in place of today's, so that it gives the same pictures.
pub fn start_for_script(script: &Script, start: Start) -> (Start, Option<RomNote>) {
    let Some(recorded) = script.rom().filter(|&recorded| recorded != start.rom().fingerprint()) else {
        return (start, None);
    };
    let is_asked_for = |old: &ReleasedRom| {
        start.state().is_none()
            && slope7_roms::find(old.name).is_some_and(|new| new.elf == start.rom().bytes())
    };
    let found = released_rom(recorded).filter(is_asked_for);
    match found.and_then(|old| Some((old, Rom::parse(old.elf).ok()?))) {
        Some((ReleasedRom { name, release, .. }, rom)) => {
            (Start::from(&rom), Some(RomNote::RecordedWithRelease { name, release }))
        }
        None => (start, Some(RomNote::RecordedWithAnother)),
    }
}

fn released_rom(fingerprint: Fingerprint) -> Option<ReleasedRom> {
    released::all().find(|rom| Fingerprint::from_hex(rom.sha256) == Some(fingerprint))
}

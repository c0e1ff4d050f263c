//! Input scripts: what the pads hold in each frame. People write them, and a recording is one too.
//!
//! ```
//! use slope7_headless::Script;
//!
//! let script: Script = "10 up\n20-29 a 2:left\n40 -".parse().unwrap();
//! assert_eq!([9, 10, 20, 30, 40].map(|frame| script.pads_at(frame)), [0, 1, 0x4_0011, 1, 0]);
//! ```

mod parse;

use std::fmt;
use std::path::Path;

use slope7_machine::Rom;
use slope7_regs::timing::vblanks_at;
use slope7_regs::{Buttons, Pads};

use crate::Error;
pub use parse::ScriptError;

/// The newest version of the format.
const VERSION: u32 = 1;
/// The largest script file: room for days of play.
pub const MAX_FILE_BYTES: u64 = 16 << 20;

/// The value of `PAD` for each value of `FRAME`. The default holds nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Script {
    /// The SHA-256 of the only ROM that it is for, in lower-case hexadecimal.
    rom: Option<String>,
    /// The frames in which the pads change, ascending, with the new value.
    changes: Vec<(u64, u32)>,
}

impl Script {
    /// An empty recording, tied to `rom`.
    pub fn recording(rom: &Rom) -> Self {
        Self { rom: Some(fingerprint(rom)), changes: Vec::new() }
    }

    /// The recording of a run of `rom` whose pads changed as `Session::pad_changes` tells.
    pub fn from_changes(rom: &Rom, changes: &[(u64, u32)]) -> Self {
        Self { changes: changes.into(), ..Self::recording(rom) }
    }

    /// Reads a script to be played on `rom`.
    pub fn read(path: &Path, rom: &Rom) -> Result<Self, Error> {
        let text = slope7_files::read_text(path, MAX_FILE_BYTES)?;
        let script: Self = text.parse().map_err(|error| Error::in_file(path, error))?;
        if let Some(recorded) = &script.rom
            && let actual = fingerprint(rom)
            && *recorded != actual
        {
            return Err(Error::in_file(
                path,
                format!(
                    "was recorded with another ROM (SHA-256 {recorded:.12}…, not {actual:.12}…); \
                     use that ROM, or delete the `rom` line to play it on this one"
                ),
            ));
        }
        Ok(script)
    }

    /// Writes the script, all or nothing.
    pub fn write(&self, path: &Path) -> Result<(), Error> {
        Ok(slope7_files::save(path, slope7_files::Kind::Recording, self.to_string().as_bytes())?)
    }

    /// What `PAD` reads while `FRAME` reads `frame`.
    pub fn pads_at(&self, frame: u64) -> u32 {
        let passed = self.changes.partition_point(|&(from, _)| from <= frame);
        self.changes[..passed].last().map_or(0, |&(_, pads)| pads)
    }

    /// Notes a call of `Machine::set_pads` made when `Machine::cycle` was `cycle`. Whatever was noted
    /// for later is forgotten, so a recording follows a rewind.
    pub fn record(&mut self, cycle: u64, pads: u32) {
        self.hold_from(vblanks_at(cycle.saturating_sub(1)) + 1, pads);
    }

    fn hold_from(&mut self, frame: u64, pads: u32) {
        while self.changes.pop_if(|(from, _)| *from >= frame).is_some() {}
        if self.changes.last().map_or(0, |&(_, held)| held) != pads {
            self.changes.push((frame, pads));
        }
    }
}

fn fingerprint(rom: &Rom) -> String {
    slope7_debug::fingerprint(rom).iter().map(|byte| format!("{byte:02x}")).collect()
}

impl fmt::Display for Script {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "# Slope7 input: a frame, then the buttons held from that frame on.\nversion {VERSION}")?;
        if let Some(rom) = &self.rom {
            writeln!(f, "rom {rom}")?;
        }
        for &(frame, pads) in &self.changes {
            write!(f, "{frame}{}", if pads == 0 { " -" } else { "" })?;
            for (prefix, pad) in [("", Pads::ONE), ("2:", Pads::TWO)] {
                for (name, _) in
                    Buttons::from_bits_truncate(Pads::from_bits_retain(pads).get(pad)).iter_names()
                {
                    write!(f, " {prefix}{}", name.to_ascii_lowercase())?;
                }
            }
            writeln!(f)?;
        }
        Ok(())
    }
}

//! Input scripts: what the pads hold in each frame. People write them, and a recording is one too.
//!
//! ```
//! use slope7_replay::Script;
//!
//! let script: Script = "10 up\n20-29 a 2:left\n40 -".parse().unwrap();
//! assert_eq!([9, 10, 20, 30, 40].map(|frame| script.pads_at(frame)), [0, 1, 0x4_0011, 1, 0]);
//! ```

mod check;
mod parse;

use std::fmt;

use slope7_debug::Session;
use slope7_machine::rom::Fingerprint;
use slope7_machine::{Rom, Start};
use slope7_regs::timing::vblanks_at;
use slope7_regs::{Buttons, Pads};

pub use check::{Check, Expected};
pub use parse::ScriptError;

/// The newest version of the format.
const VERSION: u32 = 1;
/// The largest script file: room for days of play.
pub const MAX_SCRIPT_BYTES: u64 = 16 << 20;

/// The value of `PAD` for each value of `FRAME`. The default holds nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Script {
    /// The ROM that it was recorded with.
    rom: Option<Fingerprint>,
    /// The frames in which the pads change, ascending, with the new value.
    changes: Vec<(u64, u32)>,
    checks: Vec<Check>,
}

impl Script {
    /// An empty recording of `rom`.
    pub fn recording(rom: &Rom) -> Self {
        Self { rom: Some(rom.fingerprint()), ..Self::default() }
    }

    /// The recording of a run of `rom` whose pads changed as `Session::pad_changes` tells.
    pub fn from_changes(rom: &Rom, changes: &[(u64, u32)]) -> Self {
        Self { changes: changes.into(), ..Self::recording(rom) }
    }

    /// A script that keeps the pads as they are at `start`.
    pub fn holding_pads_of(start: &Start) -> Self {
        let mut script = Self::default();
        script.hold_from(0, start.state().map_or(0, |state| state.chips.next_pad));
        script
    }

    /// The ROM that it was recorded with, if it names one.
    pub fn rom(&self) -> Option<Fingerprint> {
        self.rom
    }

    /// Its `expect` and `picture` lines, in order.
    pub fn checks(&self) -> &[Check] {
        &self.checks
    }

    /// The frames that a run needs to make every check. `with_pads` lets it go on to the last change of the
    /// pads, unless every check is done before.
    pub fn length(&self, with_pads: bool) -> u64 {
        let last_frames =
            || self.checks.iter().map(|check| check.frames.as_ref().map(|frames| *frames.end().max(&1)));
        let is_open_ended = self.checks.is_empty() || last_frames().any(|frame| frame.is_none());
        let last_change = self.changes.last().map(|&(frame, _)| frame).filter(|_| with_pads && is_open_ended);
        last_frames().flatten().chain(last_change).max().unwrap_or(0)
    }

    /// Makes the script decide the session's pads from its next vblank on.
    pub fn play_in(&self, session: &mut Session) {
        session.schedule_pads(&self.changes);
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

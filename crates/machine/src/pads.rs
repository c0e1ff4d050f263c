//! The pads, which the machine samples as vblank starts.

use slope7_regs::timing::next_vblank;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Pads {
    before: u32,
    after: u32,
    changes_at: u64,
}

impl Pads {
    /// Pads that read as `current` in cycle `now`, and as `next` from the next vblank on.
    pub fn from_state(current: u32, next: u32, now: u64) -> Self {
        Self { before: current, after: next & slope7_regs::Pads::LAYOUT.mask(), changes_at: next_vblank(now) }
    }

    pub fn read(&self, cycle: u64) -> u32 {
        if cycle < self.changes_at { self.before } else { self.after }
    }

    /// The buttons that the host set last.
    pub fn latest(&self) -> u32 {
        self.after
    }

    pub fn set(&mut self, buttons: u32, now: u64) {
        let (after, last) = (buttons & slope7_regs::Pads::LAYOUT.mask(), now.saturating_sub(1));
        if after != self.after {
            *self = Self { before: self.read(last), after, changes_at: next_vblank(last) };
        }
    }
}

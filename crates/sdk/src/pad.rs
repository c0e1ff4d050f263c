//! The two pads.

use crate::hw;
use crate::regs::{Buttons, Field, Pads, system};
use core::sync::atomic::{AtomicU32, Ordering::Relaxed};

static HELD_AT_LAST_WAIT: AtomicU32 = AtomicU32::new(0);
static PRESSED: AtomicU32 = AtomicU32::new(0);

/// Notes which buttons went down since the last call.
pub(crate) fn latch() {
    let held = hw::read(system::PAD);
    PRESSED.store(held & !HELD_AT_LAST_WAIT.load(Relaxed), Relaxed);
    HELD_AT_LAST_WAIT.store(held, Relaxed);
}

/// One pad's buttons in this frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct Pad {
    /// The buttons that are down.
    pub(crate) held: u32,
    /// Those that went down in this frame.
    pub(crate) pressed: u32,
}

impl Pad {
    /// The first player's pad.
    pub fn one() -> Self {
        Self::read(Pads::ONE)
    }

    /// The second player's pad.
    pub fn two() -> Self {
        Self::read(Pads::TWO)
    }

    #[inline]
    fn read(pad: Field) -> Self {
        Self { held: pad.get(hw::read(system::PAD)), pressed: pad.get(PRESSED.load(Relaxed)) }
    }

    /// Whether any of `buttons` is down.
    pub fn held(self, buttons: Buttons) -> bool {
        self.held & buttons.bits() != 0
    }

    /// Whether any of `buttons` went down between the last two waits for vblank.
    pub fn pressed(self, buttons: Buttons) -> bool {
        self.pressed & buttons.bits() != 0
    }

    /// Whether any button at all is down.
    pub fn touched(self) -> bool {
        self.held != 0
    }

    /// -1 while `less` is down, 1 while `more` is, else 0.
    pub fn axis(self, less: Buttons, more: Buttons) -> i32 {
        i32::from(self.held(more)) - i32::from(self.held(less))
    }

    /// -1 for left, 1 for right, else 0.
    pub fn x(self) -> i32 {
        self.axis(Buttons::LEFT, Buttons::RIGHT)
    }

    /// -1 for up, 1 for down, else 0.
    pub fn y(self) -> i32 {
        self.axis(Buttons::UP, Buttons::DOWN)
    }
}

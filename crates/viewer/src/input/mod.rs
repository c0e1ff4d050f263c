//! Keys and gamepads.

mod action;
mod bindings;
#[cfg(target_os = "linux")]
mod evdev;
mod gamepads;
#[cfg(any(target_os = "macos", windows))]
mod gilrs;
mod keyboard;

pub use action::{Action, Command};
pub use bindings::Bindings;
pub use gamepads::Gamepads;
pub use keyboard::{Keyboard, Taken};

use slope7_regs::{Buttons, Pads};

/// `buttons` as bits of `PAD`. Pad 0 is the first.
fn pad_bits(pad: usize, buttons: Buttons) -> u32 {
    Pads::empty().with([Pads::ONE, Pads::TWO][pad], buttons.bits()).bits()
}

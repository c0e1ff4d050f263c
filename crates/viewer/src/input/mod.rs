//! Keys and gamepads.

mod action;
mod bindings;
mod gamepads;
mod keyboard;
mod keys_file;

pub use action::{Action, Command};
pub use bindings::{Bindings, KeyPress};
pub use gamepads::{Control, Gamepad, GamepadLayout, Gamepads};
pub use keyboard::{KeyFocus, KeyOutcome, Keyboard};

use slope7_regs::{Buttons, Pads};

/// `buttons` as bits of `PAD`. Pad 0 is the first.
fn pad_bits(pad: usize, buttons: Buttons) -> u32 {
    Pads::empty().with([Pads::ONE, Pads::TWO][pad], buttons.bits()).bits()
}

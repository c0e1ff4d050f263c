//! The connected gamepads, which a thread for each system keeps up to date.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use slope7_regs::Buttons;

use super::pad_bits;

/// How far, of 1, a stick must lean to count as a direction.
const STICK_THRESHOLD: f32 = 0.5;

/// What each gamepad holds, by a number that follows the order of connecting. The default has none.
#[derive(Clone, Default)]
pub struct Gamepads(Arc<Mutex<BTreeMap<usize, Buttons>>>);

impl Gamepads {
    /// Follows the system's gamepads from now on, those plugged in later too.
    pub fn connect() -> Self {
        let gamepads = Self::default();
        #[cfg(target_os = "linux")]
        super::evdev::follow(gamepads.clone());
        #[cfg(any(target_os = "macos", windows))]
        super::gilrs::follow(gamepads.clone());
        gamepads
    }

    /// The first two gamepads as `PAD`.
    pub fn pads(&self) -> u32 {
        self.lock()
            .values()
            .take(2)
            .enumerate()
            .fold(0, |pads, (pad, &buttons)| pads | pad_bits(pad, buttons))
    }

    /// Notes what a gamepad holds, or with `None` that it is gone.
    pub(super) fn update(&self, number: usize, buttons: Option<Buttons>) {
        match buttons {
            Some(buttons) => self.lock().insert(number, buttons),
            None => self.lock().remove(&number),
        };
    }

    fn lock(&self) -> MutexGuard<'_, BTreeMap<usize, Buttons>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The direction, if any, that an axis between -1 and 1 points in.
pub fn lean(position: f32, negative: Buttons, positive: Buttons) -> Buttons {
    match position.abs() >= STICK_THRESHOLD {
        true if position < 0.0 => negative,
        true => positive,
        false => Buttons::empty(),
    }
}

#[test]
fn pads_go_by_the_order_of_connecting() {
    let gamepads = Gamepads::default();
    gamepads.update(3, Some(Buttons::A | lean(-0.9, Buttons::UP, Buttons::DOWN)));
    gamepads.update(7, Some(Buttons::START | lean(0.2, Buttons::UP, Buttons::DOWN)));
    gamepads.update(8, Some(Buttons::B));
    assert_eq!(gamepads.pads(), 0x0800_0011);
    gamepads.update(3, None);
    assert_eq!(gamepads.pads(), 0x0020_0800);
}

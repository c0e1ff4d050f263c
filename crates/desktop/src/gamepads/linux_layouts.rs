//! Where a Linux gamepad's buttons are. The codes mean three different things, depending on the driver.

use evdev::{AbsoluteAxisCode as Axis, KeyCode};
use slope7_regs::Buttons;
use slope7_viewer::{Control, GamepadLayout};

const MICROSOFT: u16 = 0x045E;
const NONE: Buttons = Buttons::empty();

/// The kernel's gamepad layout, which names positions. Sony's and Nintendo's drivers follow it.
const BY_POSITION: &[(KeyCode, Buttons)] = &[
    (KeyCode::BTN_DPAD_UP, Buttons::UP),
    (KeyCode::BTN_DPAD_DOWN, Buttons::DOWN),
    (KeyCode::BTN_DPAD_LEFT, Buttons::LEFT),
    (KeyCode::BTN_DPAD_RIGHT, Buttons::RIGHT),
    (KeyCode::BTN_EAST, Buttons::A),
    (KeyCode::BTN_SOUTH, Buttons::B),
    (KeyCode::BTN_NORTH, Buttons::X),
    (KeyCode::BTN_WEST, Buttons::Y),
    (KeyCode::BTN_TL, Buttons::L),
    (KeyCode::BTN_TR, Buttons::R),
    (KeyCode::BTN_SELECT, Buttons::SELECT),
    (KeyCode::BTN_START, Buttons::START),
];

/// Xbox pads report the letters printed on them. Their X is on the left, but `BTN_X` is `BTN_NORTH`.
const XBOX_FACE: &[(KeyCode, Buttons)] = &[(KeyCode::BTN_NORTH, Buttons::Y), (KeyCode::BTN_WEST, Buttons::X)];
/// How `xpad` reports the D-pad of some wireless pads.
const XPAD_DIRECTIONS: &[(KeyCode, Buttons)] = &[
    (KeyCode::BTN_TRIGGER_HAPPY1, Buttons::LEFT),
    (KeyCode::BTN_TRIGGER_HAPPY2, Buttons::RIGHT),
    (KeyCode::BTN_TRIGGER_HAPPY3, Buttons::UP),
    (KeyCode::BTN_TRIGGER_HAPPY4, Buttons::DOWN),
];

/// The generic HID driver only counts the buttons, from `BTN_TRIGGER` if the device calls itself a joystick
/// and from `BTN_SOUTH` if a gamepad. These are the orders of USB SNES pads with eight and with ten.
const EIGHT_BUTTONS: &[Buttons] = &[
    Buttons::A,
    Buttons::B,
    Buttons::X,
    Buttons::Y,
    Buttons::L,
    Buttons::R,
    Buttons::SELECT,
    Buttons::START,
];
const TEN_BUTTONS: &[Buttons] = &[
    Buttons::X,
    Buttons::A,
    Buttons::B,
    Buttons::Y,
    Buttons::L,
    Buttons::R,
    NONE,
    NONE,
    Buttons::SELECT,
    Buttons::START,
];

/// The default layout of a device that has the buttons `keys`.
pub fn layout(keys: &[KeyCode], vendor: u16, is_xpad: bool) -> GamepadLayout {
    let first = if keys.contains(&KeyCode::BTN_SOUTH) { KeyCode::BTN_SOUTH } else { KeyCode::BTN_TRIGGER };
    // A driver that knows the pad leaves gaps, since no pad of today has `BTN_C`.
    let counted = (first.0..first.0 + 16).take_while(|&code| keys.contains(&KeyCode(code))).count();
    let is_xbox = is_xpad || vendor == MICROSOFT && first == KeyCode::BTN_SOUTH;
    let numbered = |order: &[Buttons]| (first.0..).map(KeyCode).zip(order.iter().copied()).collect();
    let buttons: Vec<_> = match counted {
        _ if is_xbox => [BY_POSITION, XBOX_FACE, XPAD_DIRECTIONS].concat(),
        // Pads that are made for Android report 15 or 16 buttons, in the order of the Xbox's letters.
        15.. if first == KeyCode::BTN_SOUTH => [BY_POSITION, XBOX_FACE].concat(),
        9.. => numbered(TEN_BUTTONS),
        6.. => numbered(EIGHT_BUTTONS),
        _ if first == KeyCode::BTN_TRIGGER => numbered(EIGHT_BUTTONS),
        _ => BY_POSITION.into(),
    };
    let buttons = buttons.into_iter().filter(|(key, button)| keys.contains(key) && !button.is_empty());
    let axes = [
        ([Axis::ABS_X, Axis::ABS_HAT0X], [Buttons::LEFT, Buttons::RIGHT]),
        ([Axis::ABS_Y, Axis::ABS_HAT0Y], [Buttons::UP, Buttons::DOWN]),
    ];
    let mut layout: GamepadLayout =
        buttons.map(|(key, button)| (Control::Button(key.0.into()), button)).collect();
    for (axes, [negative, positive]) in axes {
        for axis in axes.map(|axis| axis.0.into()) {
            layout.extend([(Control::Axis(axis, false), negative), (Control::Axis(axis, true), positive)]);
        }
    }
    layout
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The codes of A, B, X, Y, Select and Start.
    fn codes(keys: impl IntoIterator<Item = u16>, vendor: u16, is_xpad: bool) -> [u32; 6] {
        let layout = layout(&keys.into_iter().map(KeyCode).collect::<Vec<_>>(), vendor, is_xpad);
        [Buttons::A, Buttons::B, Buttons::X, Buttons::Y, Buttons::SELECT, Buttons::START].map(|button| {
            match layout.iter().find(|(_, pressed)| **pressed == button) {
                Some((&Control::Button(code), _)) => code,
                _ => 0,
            }
        })
    }

    #[test]
    fn the_top_button_is_x_on_xbox_and_playstation_pads() {
        let keys = [0x130, 0x131, 0x133, 0x134, 0x136, 0x137, 0x13A, 0x13B];
        assert_eq!(codes(keys, 0x046D, true), [0x131, 0x130, 0x134, 0x133, 0x13A, 0x13B]);
        assert_eq!(codes(0x130..0x13F, MICROSOFT, false), [0x131, 0x130, 0x134, 0x133, 0x13A, 0x13B]);
        assert_eq!(codes(keys, 0x054C, false), [0x131, 0x130, 0x133, 0x134, 0x13A, 0x13B]);
    }

    /// The numbers are those of SDL's list of controllers, for the Retrolink and iBuffalo pads.
    #[test]
    fn usb_snes_pads_have_all_their_buttons() {
        for first in [0x120, 0x130] {
            let numbers = |numbers: [u32; 6]| numbers.map(|number| u32::from(first) + number);
            assert_eq!(codes(first..first + 10, 0x0079, false), numbers([1, 2, 0, 3, 8, 9]));
            assert_eq!(codes(first..first + 8, 0x0583, false), numbers([0, 1, 2, 3, 6, 7]));
        }
    }
}

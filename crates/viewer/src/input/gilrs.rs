//! Gamepads on macOS and Windows.

use gilrs::{Axis, Button, Gamepad, Gilrs};
use slope7_regs::Buttons;

use super::gamepads::{Gamepads, lean};

/// By position, as on a SNES pad.
const BUTTONS: &[(Button, Buttons)] = &[
    (Button::DPadUp, Buttons::UP),
    (Button::DPadDown, Buttons::DOWN),
    (Button::DPadLeft, Buttons::LEFT),
    (Button::DPadRight, Buttons::RIGHT),
    (Button::East, Buttons::A),
    (Button::South, Buttons::B),
    (Button::North, Buttons::X),
    (Button::West, Buttons::Y),
    (Button::LeftTrigger, Buttons::L),
    (Button::RightTrigger, Buttons::R),
    (Button::Select, Buttons::SELECT),
    (Button::Start, Buttons::START),
];

/// Starts a thread that sleeps until a gamepad reports. A system without gamepad support has none.
pub fn follow(gamepads: Gamepads) {
    std::thread::spawn(move || {
        let Ok(mut system) = Gilrs::new() else { return };
        loop {
            if let Some(event) = system.next_event_blocking(None) {
                gamepads.update(event.id.into(), system.connected_gamepad(event.id).map(held));
            }
        }
    });
}

fn held(gamepad: Gamepad) -> Buttons {
    let stick = [
        lean(gamepad.value(Axis::LeftStickX), Buttons::LEFT, Buttons::RIGHT),
        lean(gamepad.value(Axis::LeftStickY), Buttons::DOWN, Buttons::UP),
    ];
    BUTTONS
        .iter()
        .filter(|(button, _)| gamepad.is_pressed(*button))
        .map(|&(_, held)| held)
        .chain(stick)
        .collect()
}

//! Gamepads on macOS and Windows.

use gilrs::{Axis, Button, Gilrs};
use slope7_regs::Buttons;
use slope7_viewer::{Control, Gamepad};

use super::Gamepads;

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
/// What each axis presses in its negative and its positive direction.
const AXES: &[(Axis, [Buttons; 2])] =
    &[(Axis::LeftStickX, [Buttons::LEFT, Buttons::RIGHT]), (Axis::LeftStickY, [Buttons::DOWN, Buttons::UP])];

/// Starts a thread that sleeps until a gamepad reports. A system without gamepad support has none.
pub fn follow(gamepads: Gamepads) {
    std::thread::spawn(move || {
        let Ok(mut system) = Gilrs::new() else { return };
        loop {
            if let Some(event) = system.next_event_blocking(None) {
                gamepads.update(event.id.into(), system.connected_gamepad(event.id).map(describe).as_ref());
            }
        }
    });
}

/// Controls go by the system's own codes, so that those which `gilrs` cannot name can be bound too.
fn describe(device: gilrs::Gamepad) -> Gamepad {
    let mut gamepad = Gamepad { id: device.id().into(), name: device.name().into(), ..Gamepad::default() };
    for &(button, pressed) in BUTTONS {
        gamepad
            .layout
            .extend(device.button_code(button).map(|code| (Control::Button(code.into_u32()), pressed)));
    }
    for &(axis, [negative, positive]) in AXES {
        if let Some(code) = device.axis_code(axis).map(|code| code.into_u32()) {
            gamepad
                .layout
                .extend([(Control::Axis(code, false), negative), (Control::Axis(code, true), positive)]);
        }
    }
    let buttons = device.state().buttons().filter(|(_, button)| button.is_pressed());
    let axes =
        device.state().axes().filter_map(|(code, axis)| Control::of_axis(code.into_u32(), axis.value()));
    gamepad.held = buttons.map(|(code, _)| Control::Button(code.into_u32())).chain(axes).collect();
    gamepad
}

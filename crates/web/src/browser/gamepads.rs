//! Gamepads, through the browser's Gamepad API.

use slope7_regs::Buttons;
use slope7_viewer::{Control, Gamepad};
use wasm_bindgen::JsCast;
use web_sys::GamepadButton;

/// The API's standard layout, by position as on a SNES pad.
const LAYOUT: [(Control, Buttons); 16] = [
    (Control::Button(0), Buttons::B),
    (Control::Button(1), Buttons::A),
    (Control::Button(2), Buttons::Y),
    (Control::Button(3), Buttons::X),
    (Control::Button(4), Buttons::L),
    (Control::Button(5), Buttons::R),
    (Control::Button(8), Buttons::SELECT),
    (Control::Button(9), Buttons::START),
    (Control::Button(12), Buttons::UP),
    (Control::Button(13), Buttons::DOWN),
    (Control::Button(14), Buttons::LEFT),
    (Control::Button(15), Buttons::RIGHT),
    (Control::Axis(0, false), Buttons::LEFT),
    (Control::Axis(0, true), Buttons::RIGHT),
    (Control::Axis(1, false), Buttons::UP),
    (Control::Axis(1, true), Buttons::DOWN),
];

/// There are none where the page is not allowed to ask.
pub fn all() -> Vec<Gamepad> {
    let places = super::window().navigator().get_gamepads().unwrap_or_default();
    places.iter().filter(|place| place.is_object()).map(|device| describe(device.unchecked_ref())).collect()
}

fn describe(device: &web_sys::Gamepad) -> Gamepad {
    let buttons = (0..).zip(device.buttons()).filter(|(_, it)| it.unchecked_ref::<GamepadButton>().pressed());
    let axes =
        (0..).zip(device.axes()).filter_map(|(number, it)| Control::of_axis(number, it.as_f64()? as f32));
    let held = buttons.map(|(number, _)| Control::Button(number)).chain(axes).collect();
    Gamepad { id: device.index() as usize, name: device.id(), layout: LAYOUT.into(), held }
}

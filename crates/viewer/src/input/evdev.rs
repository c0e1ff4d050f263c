//! Gamepads on Linux, straight from the kernel, so that building needs no system library.

use std::collections::HashSet;
use std::os::unix::fs::MetadataExt;
use std::time::Duration;
use std::{fs, io, thread};

use evdev::{AbsoluteAxisCode as Axis, Device, KeyCode};
use slope7_regs::Buttons;

use super::gamepads::{Gamepads, lean};

const LOOK_EVERY: Duration = Duration::from_secs(2);

/// The kernel's gamepad layout, by position as on a SNES pad. Then the layout of plain USB SNES pads,
/// which call themselves joysticks.
const BUTTONS: &[(KeyCode, Buttons)] = &[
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
    (KeyCode::BTN_THUMB, Buttons::A),
    (KeyCode::BTN_THUMB2, Buttons::B),
    (KeyCode::BTN_TRIGGER, Buttons::X),
    (KeyCode::BTN_TOP, Buttons::Y),
    (KeyCode::BTN_TOP2, Buttons::L),
    (KeyCode::BTN_PINKIE, Buttons::R),
    (KeyCode::BTN_BASE3, Buttons::SELECT),
    (KeyCode::BTN_BASE4, Buttons::START),
];

/// Looks for new gamepads now and then, and gives each a thread that sleeps until it reports.
pub fn follow(gamepads: Gamepads) {
    thread::spawn(move || {
        let mut seen = HashSet::new();
        loop {
            for entry in fs::read_dir("/dev/input").into_iter().flatten().flatten() {
                // A node that will not open is tried again, since access may be granted a moment later.
                if entry.file_name().as_encoded_bytes().starts_with(b"event")
                    && let Ok(node) = entry.metadata()
                    && !seen.contains(&node.ino())
                    && let Ok(device) = Device::open(entry.path())
                    && seen.insert(node.ino())
                    && is_gamepad(&device)
                {
                    let (gamepads, number) = (gamepads.clone(), seen.len());
                    thread::spawn(move || {
                        // The reports end only in the error of unplugging.
                        _ = report(device, |buttons| gamepads.update(number, Some(buttons)));
                        gamepads.update(number, None);
                    });
                }
            }
            thread::sleep(LOOK_EVERY);
        }
    });
}

fn is_gamepad(device: &Device) -> bool {
    device
        .supported_keys()
        .is_some_and(|keys| keys.contains(KeyCode::BTN_SOUTH) || keys.contains(KeyCode::BTN_THUMB))
}

fn report(mut device: Device, update: impl Fn(Buttons)) -> io::Result<()> {
    loop {
        let keys = device.get_key_state()?;
        let axes = device
            .get_absinfo()?
            .map(|(axis, info)| direction(axis, info.value(), info.minimum(), info.maximum()));
        update(
            BUTTONS
                .iter()
                .filter(|(key, _)| keys.contains(*key))
                .map(|&(_, button)| button)
                .chain(axes)
                .collect(),
        );
        device.fetch_events()?.for_each(drop);
    }
}

fn direction(axis: Axis, value: i32, minimum: i32, maximum: i32) -> Buttons {
    let position = 2.0 * (value as f32 - minimum as f32) / (maximum as f32 - minimum as f32) - 1.0;
    match axis {
        Axis::ABS_X | Axis::ABS_HAT0X => lean(position, Buttons::LEFT, Buttons::RIGHT),
        Axis::ABS_Y | Axis::ABS_HAT0Y => lean(position, Buttons::UP, Buttons::DOWN),
        _ => Buttons::empty(),
    }
}

#[test]
fn sticks_and_hats_of_any_range_give_directions() {
    assert_eq!(direction(Axis::ABS_HAT0Y, -1, -1, 1), Buttons::UP);
    assert_eq!(direction(Axis::ABS_X, 255, 0, 255), Buttons::RIGHT);
    assert_eq!(direction(Axis::ABS_X, 127, 0, 255), Buttons::empty());
    assert_eq!(direction(Axis::ABS_Y, 30_000, -32_768, 32_767), Buttons::DOWN);
    assert_eq!(direction(Axis::ABS_Y, 0, 0, 0), Buttons::empty());
    assert_eq!(direction(Axis::ABS_Z, 0, 0, 255), Buttons::empty());
}

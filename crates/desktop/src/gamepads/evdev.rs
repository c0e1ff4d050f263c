//! Gamepads on Linux, straight from the kernel, so that building needs no system library.

use std::collections::HashSet;
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::time::Duration;
use std::{fs, io, thread};

use evdev::{Device, KeyCode};
use slope7_viewer::{Control, Gamepad};

use super::{Gamepads, linux_layouts};

const SCAN_INTERVAL: Duration = Duration::from_secs(2);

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
                    && let Some(gamepad) = describe(&device, entry.file_name().as_ref(), seen.len())
                {
                    let gamepads = gamepads.clone();
                    thread::spawn(move || {
                        let id = gamepad.id;
                        // Unplugging ends the reports with an error.
                        _ = report(device, gamepad, &gamepads);
                        gamepads.update(id, None);
                    });
                }
            }
            thread::sleep(SCAN_INTERVAL);
        }
    });
}

/// `None` if the device at the node called `node` is no gamepad.
fn describe(device: &Device, node: &Path, id: usize) -> Option<Gamepad> {
    let keys: Vec<KeyCode> = device.supported_keys()?.iter().collect();
    if !keys.contains(&KeyCode::BTN_SOUTH) && !keys.contains(&KeyCode::BTN_THUMB) {
        return None;
    }
    let driver = Path::new("/sys/class/input").join(node).join("device/device/driver").read_link();
    let is_xpad = driver.is_ok_and(|driver| driver.ends_with("xpad"));
    let layout = linux_layouts::layout(&keys, device.input_id().vendor(), is_xpad);
    Some(Gamepad { id, name: device.name().unwrap_or("Gamepad").trim().into(), layout, ..Gamepad::default() })
}

fn report(mut device: Device, mut gamepad: Gamepad, gamepads: &Gamepads) -> io::Result<()> {
    loop {
        let keys = device.get_key_state()?;
        let axes = device.get_absinfo()?;
        let pushed = axes.filter_map(|(axis, it)| direction(axis.0, it.value(), it.minimum(), it.maximum()));
        gamepad.held = keys.iter().map(|key| Control::Button(key.0.into())).chain(pushed).collect();
        gamepads.update(gamepad.id, Some(&gamepad));
        device.fetch_events()?.for_each(drop);
    }
}

fn direction(axis: u16, value: i32, minimum: i32, maximum: i32) -> Option<Control> {
    let position = 2.0 * (value as f32 - minimum as f32) / (maximum as f32 - minimum as f32) - 1.0;
    Control::of_axis(axis.into(), position)
}

#[test]
fn sticks_and_hats_of_any_range_give_directions() {
    assert_eq!(direction(17, -1, -1, 1), Some(Control::Axis(17, false)));
    assert_eq!(direction(0, 255, 0, 255), Some(Control::Axis(0, true)));
    assert_eq!(direction(0, 127, 0, 255), None);
    assert_eq!(direction(1, 30_000, -32_768, 32_767), Some(Control::Axis(1, true)));
    assert_eq!(direction(1, 0, 0, 0), None);
}

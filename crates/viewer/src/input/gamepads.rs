//! From the controls that the platform reports to the two pads.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use slope7_regs::Buttons;

use super::{Bindings, pad_bits};

/// A button of a gamepad, or one direction of an axis, by the platform's number for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Control {
    /// A button.
    Button(u32),
    /// An axis, and whether this is its positive direction.
    Axis(u32, bool),
}

impl Control {
    /// The direction that an axis between -1 and 1 is pushed in, if it is at least half way.
    pub fn of_axis(number: u32, position: f32) -> Option<Self> {
        (position.abs() >= 0.5).then_some(Self::Axis(number, position > 0.0))
    }

    pub(super) fn parse(text: &str) -> Option<Self> {
        let text = text.to_ascii_lowercase().replace(' ', "");
        if let Some(number) = text.strip_prefix("button") {
            return number.parse().ok().map(Self::Button);
        }
        let number = text.strip_prefix("axis")?.strip_suffix(['+', '-'])?;
        Some(Self::Axis(number.parse().ok()?, text.ends_with('+')))
    }
}

impl fmt::Display for Control {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Button(number) => write!(f, "button {number}"),
            Self::Axis(number, is_positive) => {
                write!(f, "axis {number}{}", if is_positive { '+' } else { '-' })
            }
        }
    }
}

/// The pad's button that each control presses.
pub type GamepadLayout = BTreeMap<Control, Buttons>;

/// A connected gamepad, as it is now.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Gamepad {
    /// Tells it from the others for as long as it is connected.
    pub id: usize,
    /// The model's name, under which changes to its layout are kept.
    pub name: String,
    /// Its default layout.
    pub layout: GamepadLayout,
    /// The controls that are down.
    pub held: BTreeSet<Control>,
}

/// Gives each pad to a gamepad when that is first pressed. Many mice and keyboards also call themselves
/// gamepads, and must not take a pad by being plugged in.
#[derive(Default)]
pub struct Gamepads {
    connected: Vec<Gamepad>,
    /// The id of each pad's gamepad.
    pads: [Option<usize>; 2],
    /// The pad and button that the next control will be bound to.
    pub rebinding: Option<(usize, Buttons)>,
}

impl Gamepads {
    /// Takes the gamepads as they are now. Returns the button to rebind and its new control, if one was awaited.
    pub fn update(&mut self, now: Vec<Gamepad>) -> Option<(Gamepad, Buttons, Control)> {
        for pad in &mut self.pads {
            pad.take_if(|id| now.iter().all(|gamepad| gamepad.id != *id));
        }
        let mut rebound = None;
        for gamepad in &now {
            let before = self.connected.iter().find(|other| other.id == gamepad.id);
            // A trigger or a throttle rests at one end of its axis from the start.
            let is_new = |control: &&Control| {
                before.map_or(matches!(control, Control::Button(_)), |before| !before.held.contains(control))
            };
            let Some(&pressed) = gamepad.held.iter().find(is_new) else { continue };
            let id = Some(gamepad.id);
            if !self.pads.contains(&id)
                && let Some(free) = self.pads.iter_mut().find(|pad| pad.is_none())
            {
                *free = id;
            }
            if let Some((_, button)) = self.rebinding.take_if(|(pad, _)| self.pads[*pad] == id) {
                rebound = Some((gamepad.clone(), button, pressed));
            }
        }
        self.connected = now;
        rebound
    }

    /// The gamepad that is pad 0 or 1.
    pub fn of_pad(&self, pad: usize) -> Option<&Gamepad> {
        self.connected.iter().find(|gamepad| Some(gamepad.id) == self.pads[pad])
    }

    /// What both hold, as `PAD`.
    pub fn pads(&self, bindings: &Bindings) -> u32 {
        let bits = |pad| {
            let gamepad = self.of_pad(pad)?;
            let buttons =
                gamepad.held.iter().filter_map(|control| bindings.layout(gamepad).get(control).copied());
            Some(pad_bits(pad, buttons.collect()))
        };
        bits(0).unwrap_or(0) | bits(1).unwrap_or(0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const UP: Control = Control::Axis(1, false);
    const SOUTH: Control = Control::Button(0);
    const EAST: Control = Control::Button(1);

    fn gamepad(id: usize, held: &[Control]) -> Gamepad {
        let layout = [(UP, Buttons::UP), (SOUTH, Buttons::B), (EAST, Buttons::A)].into();
        Gamepad { id, name: "Pad".into(), layout, held: held.iter().copied().collect() }
    }

    #[test]
    fn a_device_becomes_a_pad_at_its_first_press() {
        let (mut gamepads, bindings) = (Gamepads::default(), Bindings::default());
        let mut pads = |now: &[Gamepad]| {
            gamepads.update(now.into());
            gamepads.pads(&bindings)
        };
        // The first is a mouse, with an axis that rests at one end.
        assert_eq!(pads(&[gamepad(1, &[UP]), gamepad(2, &[]), gamepad(3, &[])]), 0);
        assert_eq!(pads(&[gamepad(1, &[UP]), gamepad(2, &[]), gamepad(3, &[EAST])]), 0x10);
        assert_eq!(pads(&[gamepad(1, &[UP]), gamepad(2, &[UP]), gamepad(3, &[])]), 0x1_0000);
        // Pad 2 stays pad 2 when pad 1 is unplugged.
        assert_eq!(pads(&[gamepad(2, &[SOUTH])]), 0x20_0000);
        assert_eq!(pads(&[gamepad(2, &[]), gamepad(4, &[SOUTH])]), 0x20);
    }

    #[test]
    fn a_rebound_control_swaps_with_the_old_one() {
        let (mut gamepads, mut bindings) = (Gamepads::default(), Bindings::default());
        gamepads.update(vec![gamepad(1, &[EAST])]);
        gamepads.rebinding = Some((0, Buttons::A));
        assert_eq!(gamepads.update(vec![gamepad(1, &[EAST])]), None, "that was down already");
        let (device, button, control) = gamepads.update(vec![gamepad(1, &[SOUTH])]).unwrap();
        bindings.rebind_gamepad(&device, button, control);
        assert_eq!(gamepads.pads(&bindings), 0x10);
        gamepads.update(vec![gamepad(1, &[EAST])]);
        assert_eq!(gamepads.pads(&bindings), 0x20);
    }
}

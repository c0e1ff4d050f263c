//! What a key can do, and which key does it by default.

use egui::Key;
use slope7_regs::Buttons;

/// Something that the viewer does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Pause,
    Step,
    StepBack,
    FastForward,
    Rewind,
    Reset,
    Screenshot,
    SaveState,
    LoadState,
    Record,
    Debugger,
    Open,
    Gallery,
    Previous,
    Next,
    Hd,
    Smooth,
    FullScreen,
    Keys,
    /// Always Escape: closes what is on top, or leaves the full screen.
    Back,
    /// Always Ctrl-Z: goes back to the run before a reset, a loaded state or another ROM.
    Undo,
    /// Always Ctrl-Shift-Z.
    Redo,
    /// Always Ctrl-Q.
    Quit,
}

/// The commands that can be rebound. A label, in lower case with hyphens, is also the name in the keys file.
const COMMANDS: &[(Command, &str, Key)] = &[
    (Command::Pause, "Pause", Key::Space),
    (Command::Step, "Step", Key::Period),
    (Command::StepBack, "Step back", Key::Comma),
    (Command::FastForward, "Fast-forward", Key::Tab),
    (Command::Rewind, "Rewind", Key::Backspace),
    (Command::Reset, "Reset", Key::R),
    (Command::Screenshot, "Screenshot", Key::F12),
    (Command::SaveState, "Save state", Key::F5),
    (Command::LoadState, "Load state", Key::F7),
    (Command::Record, "Record input", Key::F9),
    (Command::Debugger, "Debugger", Key::F4),
    (Command::Open, "Open", Key::F3),
    (Command::Gallery, "Gallery", Key::F2),
    (Command::Previous, "Previous ROM", Key::PageUp),
    (Command::Next, "Next ROM", Key::PageDown),
    (Command::Hd, "HD", Key::F8),
    (Command::Smooth, "Smooth HD", Key::F6),
    (Command::FullScreen, "Full screen", Key::F11),
    (Command::Keys, "Keys", Key::F1),
];

/// Each button, with its key on either pad. Pad 1's are RetroArch's.
const BUTTONS: &[(Buttons, &str, [Key; 2])] = &[
    (Buttons::UP, "Up", [Key::ArrowUp, Key::I]),
    (Buttons::DOWN, "Down", [Key::ArrowDown, Key::K]),
    (Buttons::LEFT, "Left", [Key::ArrowLeft, Key::J]),
    (Buttons::RIGHT, "Right", [Key::ArrowRight, Key::L]),
    (Buttons::A, "A", [Key::X, Key::M]),
    (Buttons::B, "B", [Key::Z, Key::N]),
    (Buttons::X, "X", [Key::S, Key::H]),
    (Buttons::Y, "Y", [Key::A, Key::G]),
    (Buttons::L, "L", [Key::Q, Key::U]),
    (Buttons::R, "R", [Key::W, Key::O]),
    (Buttons::SELECT, "Select", [Key::ShiftRight, Key::T]),
    (Buttons::START, "Start", [Key::Enter, Key::Y]),
];

/// What a key is bound to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// Holds a button of pad 0 or 1.
    Button(usize, Buttons),
    Command(Command),
}

impl Action {
    /// Every action that can be bound, with its label and its default key.
    pub fn all() -> impl Iterator<Item = (Self, &'static str, Key)> {
        let pad = |pad: usize| {
            BUTTONS.iter().map(move |&(button, label, keys)| (Self::Button(pad, button), label, keys[pad]))
        };
        let commands = COMMANDS.iter().map(|&(command, label, key)| (Self::Command(command), label, key));
        pad(0).chain(pad(1)).chain(commands)
    }

    /// The buttons of a pad, with their labels.
    pub fn buttons() -> impl Iterator<Item = (Buttons, &'static str)> {
        BUTTONS.iter().map(|&(button, label, _)| (button, label))
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Command(Command::Undo) => "Undo the reset or load",
            Self::Command(Command::Redo) => "Redo it",
            _ => Self::all().find(|&(action, ..)| action == self).map_or("", |(_, label, _)| label),
        }
    }

    /// What the keys file calls it.
    pub fn name(self) -> String {
        let label = self.label().to_ascii_lowercase().replace(' ', "-");
        match self {
            Self::Button(pad, _) => format!("pad{}-{label}", pad + 1),
            Self::Command(_) => label,
        }
    }
}

#[test]
fn no_two_actions_share_a_key_or_a_name() {
    use std::collections::HashSet;
    let (keys, names): (HashSet<_>, HashSet<_>) =
        Action::all().map(|(action, _, key)| (key, action.name())).unzip();
    assert_eq!([keys.len(), names.len()], [Action::all().count(); 2]);
}

use std::any::Any;

use winit::error::EventLoopError;

const HEADLESS: &str = "To run with no window:  slope7 render ROM --frames 60 --out picture.png";

/// Why there is no window, what to install, and how to do without.
#[derive(Debug, thiserror::Error)]
pub enum WindowError {
    /// No desktop answered.
    #[error(
        "there is no display to open a window on ({0}).\n\
         Run this in a desktop session or through `ssh -X`, or install xvfb and use `xvfb-run slope7`.\n{HEADLESS}"
    )]
    NoDisplay(String),
    /// A library that the window loads is not installed.
    #[error(
        "a window library is missing ({0}).\n\
         On Debian or Ubuntu:  sudo apt install libxkbcommon-x11-0 libxcursor1 libxi6 libx11-xcb1 libwayland-client0\n\
         On Fedora:  sudo dnf install libxkbcommon-x11 libXcursor libXi libX11-xcb libwayland-client\n{HEADLESS}"
    )]
    NoLibrary(String),
    /// Nothing can draw into the window.
    #[error(
        "there is no graphics adapter to draw with ({0}).\n\
         Install or update the graphics driver. Mesa's also works with no graphics card.\n\
         On Debian or Ubuntu:  sudo apt install mesa-vulkan-drivers libvulkan1\n\
         On Fedora:  sudo dnf install mesa-vulkan-drivers vulkan-loader\n{HEADLESS}"
    )]
    NoAdapter(String),
    /// The desktop went away.
    #[error("the display closed the window ({0})")]
    Closed(String),
}

impl WindowError {
    pub(super) fn from_panic(panic: &(dyn Any + Send)) -> Self {
        let text =
            panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        Self::NoLibrary(cause(text.unwrap_or("it is not known which")))
    }

    pub(super) fn from_connecting(error: EventLoopError) -> Self {
        // `winit` tells its causes apart only in their text.
        let cause = cause(&error.to_string());
        if cause.contains("librar") { Self::NoLibrary(cause) } else { Self::NoDisplay(cause) }
    }
}

/// `winit`'s message without the place in its source that it starts with.
pub fn cause(message: &str) -> String {
    let after_place = message.split_once(".rs:").and_then(|(_, rest)| rest.split_once(": "));
    after_place.map_or(message, |(_, cause)| cause).trim_end_matches('.').into()
}

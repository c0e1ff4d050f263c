//! The Slope7 window.
//!
//! `viewer::Viewer` holds all that the user sees and does, and knows only `egui`. `window` puts it on
//! the screen with `winit` and `pixels`. `player::Player` holds the session, which the
//! debugger's panels share.

mod input;
mod loader;
mod pacer;
mod player;
mod saves;
mod ui;
mod viewer;
mod window;

use std::path::PathBuf;

use slope7_gdb::Server;
use slope7_headless::Program;

pub use window::{WindowError, run};

/// What the window opens on.
pub enum Start {
    /// The first built-in ROM, running, beside the gallery.
    Gallery,
    /// This ROM.
    Program(Program),
    /// This ELF file, source file or project, loaded again whenever it changes.
    Watch(PathBuf),
}

/// What the window is for.
pub enum Mode {
    /// Playing. A key opens the debugger.
    Play,
    /// The debugger is open, and the machine is paused before its first cycle.
    Debug,
    /// The same, and GDB drives the machine too.
    Gdb(Box<Server>),
}

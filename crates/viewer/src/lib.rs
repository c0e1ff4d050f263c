//! The Slope7 viewer and debugger, as an `egui` application.
//!
//! It has no files, threads or clocks of its own, and builds for WebAssembly. A shell gives it a
//! [`Platform`], and then calls the [`Viewer`]: [`claim_keys`](Viewer::claim_keys) with new input,
//! [`tick`](Viewer::tick) to run the machine, and [`show`](Viewer::show) to draw.

mod input;
mod launch;
mod links;
mod pacer;
mod platform;
mod player;
mod preferences;
mod recording;
mod replay;
mod ui;
mod undo;
mod viewer;

pub use input::{Control, Gamepad, GamepadLayout};
pub use launch::{Launch, LoadedRom, RomInfo};
pub use links::{Links, Moment};
pub use platform::{Job, LoadEvent, LoadReporter, LoadRequest, Output, Platform};
pub use slope7_debug::SourceLookup;
pub use slope7_lab::Lab;
pub use slope7_panels::{MemoryStorage, PlatformError, ScreenPicture, Storage, Tab, TextChange, Transport};
pub use viewer::{LabPicture, Viewer};

//! The Slope7 debugger's panels, on `egui`. They show a [`slope7_debug::Session`] and hold no
//! emulation logic.
//!
//! A [`Transport`] runs, steps and pauses the session. A [`Debugger`] lays out the bars and the docked
//! panels around it, and keeps the layout and the breakpoints in a [`Storage`].

mod bars;
mod context;
mod debugger;
mod focus;
mod layout;
mod panels;
mod screen;
mod settings;
mod storage;
pub mod theme;
mod transport;
pub mod widgets;

pub use bars::SHORTCUTS;
pub use debugger::Debugger;
pub use panels::Tab;
pub use screen::{HdSettings, ScreenPicture};
pub use storage::{MemoryStorage, PlatformError, Storage, Stored, TextChange};
pub use transport::Transport;
pub use widgets::paint_beam;

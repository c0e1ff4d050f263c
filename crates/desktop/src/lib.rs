//! The desktop shell of the Slope7 viewer. It puts a [`slope7_viewer::Viewer`] in a window with `winit`
//! and `pixels`, and gives it files, threads, gamepads and GDB.

mod gamepads;
mod gdb;
mod loader;
mod platform;
mod saves;
mod sources;
mod window;

pub use loader::loaded_rom;
pub use platform::MAX_PICTURE_BYTES;
pub use slope7_viewer::{Lab, Launch};
pub use window::{Interrupter, WindowError, run};

//! How the Slope7 tools touch files and terminals: reads are bounded, writes are all or nothing, and
//! text from a ROM or a user cannot control the terminal.

mod atomic;
mod error;
mod read;
mod text;

pub use atomic::{AtomicFile, discard_unfinished, write};
pub use error::FileError;
pub use read::{read, read_text, to_utf8};
pub use text::printable;

//! How the Slope7 tools touch files and terminals: reads are bounded, writes are all or nothing, and
//! text from a ROM or a user cannot control the terminal.
//!
//! Every write, move and removal goes through this crate, and so through one rule: see [`check`].

mod atomic;
mod error;
mod folder;
mod formats;
mod read;
mod replace;
mod text;

pub use atomic::{AtomicFile, discard_unfinished, edit, remove, save, update};
pub use error::FileError;
pub use folder::{FolderLock, Scratch, create_cache, create_folder, is_writable, unused_name};
pub use read::{read, read_text, to_text, to_utf8};
pub use replace::{Checksum, Kind, check, protect};
pub use text::{printable, quoted};

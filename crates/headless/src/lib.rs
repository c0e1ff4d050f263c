//! Runs Slope7 ROMs with no window: to pictures and animations ([`render`]), as tests ([`suite`]) and
//! against the clock ([`bench()`]).

mod bench;
mod console;
mod error;
pub mod inspect;
mod parallel;
pub mod picture;
mod playback;
mod progress;
pub mod render;
mod run;
mod source;
pub mod suite;
pub mod verify;

pub use bench::{Timing, bench};
pub use console::Console;
pub use error::Error;
pub use playback::{MAX_FRAMES, Playback};
pub use slope7_debug::Ending;
pub use slope7_hd::Quality;
pub use slope7_replay::Script;
pub use source::{Program, Source};

//! What users keep of a run, and opening it again: input scripts, recordings and save states. It
//! works on bytes and text, and touches no file.

mod opening;
mod script;

pub use opening::{RomNote, open_state, start_for_script, state_of};
pub use script::{Check, Expected, MAX_SCRIPT_BYTES, Script, ScriptError};

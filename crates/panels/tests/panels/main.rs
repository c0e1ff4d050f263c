//! The debugger as a user meets it: clicks and keys go in, and text and machine state come out.

mod code;
mod frame;
mod keys;
mod layout;
mod rig;
mod time;
mod variables;
mod video;

//! The `slope7` command, called as users call it, on ROMs that the tests assemble.

mod calls;
mod folder;
mod guest;
mod hd;
mod inspect;
mod projects;
mod render;
mod suite;
mod verify;

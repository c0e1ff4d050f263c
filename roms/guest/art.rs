//! One module for each file in `roms/art`, as `slope7 convert` writes it.
#![no_std]

include!(concat!(env!("OUT_DIR"), "/modules.rs"));

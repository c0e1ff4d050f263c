//! Hands the linker script to every program that links the SDK, so that none needs linker flags.

use std::env::var;

fn main() {
    println!("cargo::rerun-if-changed=c/slope7.ld");
    if var("CARGO_CFG_TARGET_OS").is_ok_and(|os| os == "none") {
        println!("cargo::rustc-link-search={}/c", var("CARGO_MANIFEST_DIR").expect("cargo sets it"));
        // Link arguments do not reach dependent crates, but libraries do, and a linker reads a
        // library that is not an object file as a script.
        println!("cargo::rustc-link-lib=static:-bundle,+verbatim=slope7.ld");
    }
}

//! Converts the art when cargo is run by itself, as editors, `cargo test` and `cargo run` do.

use std::process::Command;

fn main() {
    println!("cargo::rerun-if-env-changed=SLOPE7_ART");
    // `slope7 build` has converted it already.
    if std::env::var_os("SLOPE7_ART").is_some() {
        return;
    }
    let output = Command::new("slope7")
        .args(["build", "--art-only"])
        .output()
        .expect("slope7 converts the art, so it must be on the PATH");
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{errors}");

    // It prints the folder of the converted art, and then the files that it was made from.
    let text = String::from_utf8_lossy(&output.stdout);
    let mut paths = text.lines();
    let folder = paths.next().unwrap_or_default();
    println!("cargo::rustc-env=SLOPE7_ART={folder}/mod.rs");
    for path in paths.chain([folder]) {
        println!("cargo::rerun-if-changed={path}");
    }
}

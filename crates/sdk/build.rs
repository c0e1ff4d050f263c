//! Hands the linker script to every program that links the SDK, so that none needs linker flags. On a
//! host, it lists the SDK's files for `files.rs`.

use std::env::var;
use std::fs;
use std::path::Path;

fn main() {
    let root = var("CARGO_MANIFEST_DIR").expect("cargo sets it");
    println!("cargo::rerun-if-changed=c");
    if var("CARGO_CFG_TARGET_OS").is_ok_and(|os| os == "none") {
        println!("cargo::rustc-link-search={root}/c");
        // Link arguments do not reach dependent crates, but libraries do, and a linker reads a
        // library that is not an object file as a script.
        println!("cargo::rustc-link-lib=static:-bundle,+verbatim=slope7.ld");
        return;
    }
    println!("cargo::rerun-if-changed=src");
    let mut c_files = String::new();
    for name in names_under(&Path::new(&root).join("c")) {
        c_files += &format!("({name:?}, include_bytes!({:?})),", format!("{root}/c/{name}"));
    }
    let mut rust_files = String::new();
    let sources = names_under(&Path::new(&root).join("src")).into_iter();
    let sources = sources.filter(|name| !name.starts_with("c_") && name != "files.rs");
    for name in sources.map(|name| format!("src/{name}")).chain(["build.rs".into(), "c/slope7.ld".into()]) {
        rust_files += &format!("(\"slope7-sdk/{name}\", include_str!({:?})),", format!("{root}/{name}"));
    }
    for (file, entries) in [("c_files.rs", c_files), ("rust_files.rs", rust_files)] {
        let path = Path::new(&var("OUT_DIR").expect("cargo sets it")).join(file);
        fs::write(path, format!("&[{entries}]")).expect("cargo's output folder is writable");
    }
}

/// The paths of the files below `folder`, from there, in order. Editors' hidden drafts are left out.
fn names_under(folder: &Path) -> Vec<String> {
    let mut names = Vec::new();
    for entry in fs::read_dir(folder).expect("the SDK has this folder").flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        if entry.path().is_dir() {
            names.extend(names_under(&entry.path()).iter().map(|inner| format!("{name}/{inner}")));
        } else if !name.starts_with('.') {
            names.push(name);
        }
    }
    names.sort();
    names
}

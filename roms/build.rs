//! Lists the ROMs' source files and unpacks the ROMs of earlier releases, to embed them.

use std::path::Path;
use std::{env, fs, io};

use ruzstd::decoding::StreamingDecoder;

fn main() -> io::Result<()> {
    let mut entries = Vec::new();
    for folder in ["demos", "checks"].into_iter().filter(|folder| Path::new(folder).exists()) {
        println!("cargo::rerun-if-changed={folder}");
        list(folder, &mut entries)?;
    }
    entries.sort();
    let out = env::var("OUT_DIR").map_err(io::Error::other)?;
    fs::write(Path::new(&out).join("sources.rs"), format!("&[{}]", entries.concat()))?;
    unpack_releases(out.as_ref())
}

/// They are embedded unpacked, so that packing the site finds what they share with today's ROMs.
fn unpack_releases(out: &Path) -> io::Result<()> {
    println!("cargo::rerun-if-changed=released");
    for entry in fs::read_dir("released")? {
        let path = entry?.path();
        if let (Some(release), true) = (path.file_stem(), path.extension() == Some("zst".as_ref())) {
            let mut archive = StreamingDecoder::new(fs::File::open(&path)?).map_err(io::Error::other)?;
            io::copy(&mut archive, &mut fs::File::create(out.join(release))?)?;
        }
    }
    Ok(())
}

fn list(folder: &str, entries: &mut Vec<String>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let path = format!("{folder}/{}", entry?.file_name().display());
        if path.ends_with("/build") {
            // What `slope7 build` leaves in a demo that is a project.
            continue;
        } else if Path::new(&path).is_dir() {
            list(&path, entries)?;
        } else if [".rs", ".c", ".h", ".S"].iter().any(|extension| path.ends_with(extension)) {
            entries.push(format!(
                "({path:?}, include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/\", {path:?}))),"
            ));
        }
    }
    Ok(())
}

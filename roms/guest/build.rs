//! Converts the art: `bitmaps/` for the blitter, at 8 bits a pixel, `planes/` into tile maps, and
//! `sprites/` into frames of 32 by 32.

use slope7_assets::{Form, Options, convert, identifier, is_art};
use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=../art");
    // The compiler's own labels would be most of the symbol table.
    println!("cargo::rustc-link-arg-bins=--discard-locals");
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let bitmaps = Options { form: Some(Form::Bitmap), bpp: Some("8".parse()?), ..Options::default() };
    let planes = Options { form: Some(Form::Tiles), ..Options::default() };
    let sprites = Options { frame: Some("32".parse()?), ..Options::default() };
    let mut modules = Vec::new();
    for (folder, options) in [("bitmaps", bitmaps), ("planes", planes), ("sprites", sprites)] {
        for entry in fs::read_dir(Path::new("../art").join(folder))? {
            let path = entry?.path();
            if is_art(&path) {
                let name = identifier(&path.file_stem().unwrap_or_default().to_string_lossy());
                // A map gets 8-bit pixels, so that its program can easily read the ground.
                let bpp =
                    if path.extension() == Some("tmx".as_ref()) { Some("8".parse()?) } else { options.bpp };
                let art = convert(&path, &Options { bpp, ..options.clone() })?;
                assert!(art.notes.is_empty(), "{} does not fit as it is: {:?}", path.display(), art.notes);
                art.files(&name)
                    .into_iter()
                    .try_for_each(|(file, bytes)| fs::write(out.join(file), bytes))?;
                modules.push(format!("pub mod {name} {{ include!(\"{name}.rs\"); }}\n"));
            }
        }
    }
    modules.sort();
    Ok(fs::write(out.join("modules.rs"), modules.concat())?)
}

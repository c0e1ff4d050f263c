//! One web page that plays a ROM, with nothing beside it.
//!
//! The page's parts are in `player/`. `player/engine.wasm.gz` is the crate `slope7-player`, prebuilt by
//! `cargo xtask player`, so that making a page needs no compiler.

mod strip;
#[cfg(test)]
mod tests;

use std::io::Write;
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::{Compression, write::GzEncoder};
use slope7_machine::Rom;

const PAGE: &str = include_str!("../player/page.html");
const STYLE: &str = include_str!("../player/style.css");
const ENGINE: &[u8] = include_bytes!("../player/engine.wasm.gz");
/// Each comes after those that it imports.
const MODULES: [&str; 4] = [
    include_str!("../player/engine.js"),
    include_str!("../player/pads.js"),
    include_str!("../player/screen.js"),
    include_str!("../player/player.js"),
];

/// The HTML of a page called `name` that plays `rom`. It has none of the ROM's symbols or debug
/// information, and does not name the folders of its sources or the user's `home`.
pub fn page(name: &str, rom: &Rom, home: Option<&Path>) -> String {
    let mut packer = GzEncoder::new(Vec::new(), Compression::best());
    let packed = packer.write_all(&strip::stripped(rom, home)).and_then(|()| packer.finish());
    // The name goes in last, so that nothing in it is taken for a placeholder.
    PAGE.replacen("@SCRIPT@", &script(), 1)
        .replacen("@STYLE@", STYLE, 1)
        .replacen("@ENGINE@", &BASE64_STANDARD.encode(ENGINE), 1)
        .replacen("@ROM@", &BASE64_STANDARD.encode(packed.expect("writing to memory cannot fail")), 1)
        .replacen("@NAME@", &quick_xml::escape::escape(slope7_files::printable(name)), 1)
}

/// The modules as one, since a page on disk cannot import files.
fn script() -> String {
    let lines = MODULES.iter().flat_map(|module| module.lines()).filter(|line| !line.starts_with("import "));
    lines.flat_map(|line| [line.strip_prefix("export ").unwrap_or(line), "\n"]).collect()
}

//! The whole app as a static site in `target/web`.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use flate2::Crc;
use lzma_rust2::{LzmaOptions, LzmaWriter};
use wasm_bindgen_cli_support::Bindgen;

use crate::shell::{root, work_folder};
use crate::wasm;

const MAX_BYTES: u64 = 4_000_000;
/// As long as the program, so that any part of it can repeat any other.
const DICTIONARY_BYTES: u32 = 16 << 20;

/// Builds the site, and says how large it is.
pub fn run(arguments: &[String]) -> Result<()> {
    ensure!(arguments.is_empty(), "web takes no arguments");
    build().map(drop)
}

/// Builds the site, and returns its folder.
pub fn build() -> Result<PathBuf> {
    let built = wasm::build("web", &["slope7-web", "slope7-web-unpack"])?;
    let (site, bindings) = (root().join("target/web"), work_folder("web")?);
    fs::create_dir_all(&site)?;
    remove_old_programs(&site)?;
    for (library, name) in [("slope7_web.wasm", "app"), ("slope7_web_unpack.wasm", "unpack")] {
        let mut bindgen = Bindgen::new();
        bindgen.input_path(built.join(library)).out_name(name).web(true)?.typescript(true);
        bindgen.remove_name_section(true).remove_producers_section(true).generate(&bindings)?;
        fs::copy(bindings.join(format!("{name}.js")), site.join(format!("{name}.js")))?;
    }
    fs::copy(bindings.join("unpack_bg.wasm"), site.join("unpack.wasm"))?;

    let program = pack(&fs::read(bindings.join("app_bg.wasm"))?)?;
    // With a name of its own, a new build is never mixed up with one in a browser's cache.
    let mut checksum = Crc::new();
    checksum.update(&program);
    let name = format!("app-{:08x}.bin", checksum.sum());
    fs::write(site.join(&name), &program)?;
    for entry in fs::read_dir(root().join("crates/web/site"))? {
        let entry = entry?;
        let text = fs::read_to_string(entry.path())?;
        let text = text.replace("@FILE@", &name).replace("@BYTES@", &program.len().to_string());
        fs::write(site.join(entry.file_name()), text)?;
    }

    let own = [
        name.as_str(),
        "index.html",
        "main.js",
        "host.js",
        "worker.js",
        "app.js",
        "unpack.js",
        "unpack.wasm",
    ];
    let bytes = own.iter().map(|name| Ok(fs::metadata(site.join(name))?.len())).sum::<Result<u64>>()?;
    ensure!(bytes <= MAX_BYTES, "the site has {bytes} bytes, and should have at most {MAX_BYTES}");
    println!("The site is in target/web, and has {:.2} MB. Serve that folder.", bytes as f64 / 1e6);
    Ok(site)
}

/// Other files stay, since users put their own ROMs beside the page.
fn remove_old_programs(site: &Path) -> Result<()> {
    for entry in fs::read_dir(site)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        let checksum = name.strip_prefix("app-").and_then(|rest| rest.strip_suffix(".bin"));
        if checksum.is_some_and(|digits| digits.len() == 8 && u32::from_str_radix(digits, 16).is_ok()) {
            fs::remove_file(entry.path())?;
        }
    }
    Ok(())
}

fn pack(program: &[u8]) -> Result<Vec<u8>> {
    let options = LzmaOptions { dict_size: DICTIONARY_BYTES, pb: 0, ..LzmaOptions::with_preset(9) };
    let mut packer = LzmaWriter::new_use_header(Vec::new(), &options, Some(program.len() as u64))?;
    packer.write_all(program)?;
    Ok(packer.finish()?)
}

//! Makes the site from its WebAssembly libraries and the files in `crates/web/site`.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use flate2::{Compression, Crc, write::GzEncoder};
use lzma_rust2::{LzmaOptions, LzmaWriter};
use wasm_bindgen_cli_support::Bindgen;

const MAX_BYTES: u64 = 4_000_000;
/// As long as the program, so that any part of it can repeat any other.
const DICTIONARY_BYTES: u32 = 32 << 20;

/// Takes three folders: of the WebAssembly libraries, for their bindings, and for the site.
fn main() -> Result<()> {
    let [built, bindings, site] = &Vec::from_iter(std::env::args_os().skip(1).map(PathBuf::from))[..] else {
        bail!("run this with `cargo xtask web`");
    };
    fs::create_dir_all(site)?;
    remove_old_programs(site)?;
    for (library, name) in [("slope7_web.wasm", "app"), ("slope7_web_unpack.wasm", "unpack")] {
        let mut bindgen = Bindgen::new();
        bindgen.input_path(built.join(library)).out_name(name).web(true)?.typescript(true);
        bindgen.remove_name_section(true).remove_producers_section(true).generate(bindings)?;
        fs::copy(bindings.join(format!("{name}.js")), site.join(format!("{name}.js")))?;
    }
    fs::copy(bindings.join("unpack_bg.wasm"), site.join("unpack.wasm"))?;

    let program = pack(&fs::read(bindings.join("app_bg.wasm"))?)?;
    // With a name of its own, a new build is never mixed up with one in a browser's cache.
    let mut checksum = Crc::new();
    checksum.update(&program);
    let name = format!("app-{:08x}.bin", checksum.sum());
    fs::write(site.join(&name), &program)?;
    for entry in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../crates/web/site"))? {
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
    let bytes = own.iter().map(|name| compressed_size(&site.join(name))).sum::<Result<u64>>()?;
    ensure!(bytes <= MAX_BYTES, "the site has {bytes} bytes, and should have at most {MAX_BYTES}");
    println!(
        "The site is in target/web, and has {:.2} MB compressed. Serve that folder.",
        bytes as f64 / 1e6
    );
    Ok(())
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

/// The size of a file as a server sends it with gzip.
fn compressed_size(path: &Path) -> Result<u64> {
    let mut packer = GzEncoder::new(Vec::new(), Compression::fast());
    let size = std::io::copy(&mut fs::File::open(path)?, &mut packer)?;
    Ok(size.min(packer.finish()?.len() as u64))
}

fn pack(program: &[u8]) -> Result<Vec<u8>> {
    let options = LzmaOptions {
        dict_size: DICTIONARY_BYTES,
        lc: 4,
        pb: 0,
        nice_len: 273,
        ..LzmaOptions::with_preset(9)
    };
    let mut packer = LzmaWriter::new_use_header(Vec::new(), &options, Some(program.len() as u64))?;
    packer.write_all(program)?;
    Ok(packer.finish()?)
}

//! Unpacks the site's program. Browsers unpack only gzip by themselves, whose window is too short to
//! see what the built-in ROMs have in common.
#![cfg(target_arch = "wasm32")]

use std::io::Read;

use wasm_bindgen::prelude::*;

/// The contents of an `.lzma` file.
#[wasm_bindgen]
pub fn unpack(file: &[u8]) -> Result<Vec<u8>, JsError> {
    let mut contents = Vec::new();
    lzma_rust2::LzmaReader::new_mem_limit(file, u32::MAX, None)?.read_to_end(&mut contents)?;
    Ok(contents)
}

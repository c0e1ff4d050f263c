//! The browser's shell of the Slope7 viewer, which `cargo xtask web` makes into a static site.
//!
//! `browser` puts a [`slope7_viewer::Viewer`] on a canvas with `eframe`, and builds only for WebAssembly.
//! The page and its scripts are in `site/`.

#[cfg(target_arch = "wasm32")]
mod browser;
pub mod files;
pub mod link;

//! The crate's own source, which new projects get a copy of.

/// Embeds files of the calling crate as pairs of path and text, with the paths under `$folder`.
#[macro_export]
#[doc(hidden)]
macro_rules! source_files {
    ($folder:literal: $($path:literal,)*) => {
        &[$((concat!($folder, "/", $path), include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/", $path)))),*]
    };
}

/// The path and text of each source file.
pub const SOURCE: &[(&str, &str)] = source_files!("slope7-regs":
    "src/declare.rs", "src/describe.rs", "src/lib.rs", "src/memory.rs", "src/registers.rs", "src/source.rs",
    "src/timing.rs", "src/words.rs",
);

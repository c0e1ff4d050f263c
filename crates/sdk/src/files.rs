//! The SDK's own files, for tools that set up and build projects away from a checkout.

use crate::regs;

/// What a C, C++ or assembly program needs, by path.
pub const C: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/c_files.rs"));

const SDK: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/rust_files.rs"));

macro_rules! manifest {
    ($name:literal, $rest:literal) => {
        (
            concat!($name, "/Cargo.toml"),
            concat!(
                "[package]\nname = \"",
                $name,
                "\"\nversion = \"",
                env!("CARGO_PKG_VERSION"),
                "\"\nedition = \"2024\"\nlicense = \"",
                env!("CARGO_PKG_LICENSE"),
                "\"\n\n",
                $rest
            ),
        )
    };
}

const STAND_INS: &[(&str, &str)] = &[
    manifest!("slope7-regs", "[dependencies]\nbitflags = \"2\"\n"),
    manifest!(
        "slope7-sdk",
        r#"[features]
default = ["critical-section", "heap"]
c = []
critical-section = ["dep:critical-section"]
embedded-graphics = ["dep:embedded-graphics-core"]
heap = ["dep:dlmalloc"]

[dependencies]
embedded-graphics-core = { version = "0.4", optional = true }
slope7-regs = { path = "../slope7-regs" }

[target.'cfg(target_os = "none")'.dependencies]
critical-section = { version = "1.2", features = ["restore-state-bool"], optional = true }
dlmalloc = { version = "0.2.14", optional = true }

# For `cargo test`.
[target.'cfg(not(target_os = "none"))'.dependencies]
critical-section = { version = "1.2", features = ["std"], optional = true }
"#
    ),
    ("slope7-sdk/src/c_api.rs", "//! The C interface is left out of this copy.\n"),
    ("slope7-sdk/src/c_runtime.rs", "//! So is the support for C libraries.\n"),
    ("slope7-sdk/src/files.rs", "//! A copy of the SDK does not hand itself on.\n"),
];

/// The path and text of each file of two crates that stand alone, `slope7-sdk` and `slope7-regs`.
/// A project depends on the first by its path.
pub fn rust() -> impl Iterator<Item = (&'static str, &'static str)> {
    regs::SOURCE.iter().chain(SDK).chain(STAND_INS).copied()
}

//! The SDK's own files, for tools that set up and build projects away from a checkout.

use crate::regs;

macro_rules! c_files {
    ($($name:literal),*) => {
        &[$(($name, include_bytes!(concat!("../c/", $name)))),*]
    };
}

/// What a C or assembly program needs, by file name.
pub const C: &[(&str, &[u8])] = c_files!("slope7.h", "slope7_regs.h", "slope7.ld", "slope7.o");

const SDK: &[(&str, &str)] = regs::source_files!("slope7-sdk":
    "build.rs", "c/slope7.ld",
    "src/angle.rs", "src/check.rs", "src/color.rs", "src/console.rs", "src/cpu.rs", "src/draw/cells.rs",
    "src/draw/edge.rs", "src/draw/image.rs", "src/draw/list.rs", "src/draw/mod.rs", "src/draw/polygons.rs",
    "src/draw/shapes.rs", "src/draw/trapezoid.rs", "src/draw/walls.rs", "src/fixed.rs", "src/font.rs",
    "src/font.txt", "src/geometry.rs", "src/hdma.rs", "src/hw.rs", "src/irq.rs", "src/lib.rs",
    "src/mode7.rs", "src/pad.rs", "src/palette.rs", "src/plane.rs", "src/screen/channels.rs",
    "src/screen/effects.rs", "src/screen/mod.rs", "src/sprite.rs", "src/start.rs", "src/text.rs",
    "src/video.rs",
);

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
        "[features]\nc = []\n\n[dependencies]\nslope7-regs = { path = \"../slope7-regs\" }\n"
    ),
    ("slope7-sdk/src/c_api.rs", "//! The C interface is left out of this copy.\n"),
    ("slope7-sdk/src/files.rs", "//! A copy of the SDK does not hand itself on.\n"),
];

/// The path and text of each file of two crates that stand alone, `slope7-sdk` and `slope7-regs`.
/// A project depends on the first by its path.
pub fn rust() -> impl Iterator<Item = (&'static str, &'static str)> {
    regs::SOURCE.iter().chain(SDK).chain(STAND_INS).copied()
}

//! `slope7._native`, the compiled half of the Python package. It passes plain numbers, bytes and
//! dictionaries. The classes that users see are in `python/slope7`.

mod art;
mod error;
mod machine;
mod picture;
mod ppu;
mod records;
mod runner;
mod waiting;

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

use pyo3::prelude::*;
use slope7_machine::cpu::{CSR_NAMES, REGISTER_NAMES};
use slope7_regs::{Buttons, memory, timing};

/// Runs the `slope7` command, and returns its exit code.
#[pyfunction]
fn main(py: Python<'_>, words: Vec<OsString>) -> u8 {
    let code = py.detach(|| slope7::main(&words));
    // An `ExitCode` can be compared, but not read.
    (0..=u8::MAX).find(|&number| ExitCode::from(number) == code).unwrap_or(1)
}

/// Tells builds where the package's own zig is.
#[pyfunction]
fn use_bundled_zig(program: PathBuf) {
    slope7_project::use_bundled_zig(program);
}

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<machine::Machine>()?;
    module.add_class::<ppu::Ppu>()?;
    module.add_function(wrap_pyfunction!(main, module)?)?;
    module.add_function(wrap_pyfunction!(use_bundled_zig, module)?)?;
    module.add_function(wrap_pyfunction!(art::convert, module)?)?;
    module.add_function(wrap_pyfunction!(picture::to_png, module)?)?;
    module.add_function(wrap_pyfunction!(records::registers, module)?)?;
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add("ROMS", Vec::from_iter(slope7_roms::ALL.iter().map(|rom| (rom.name, rom.summary))))?;
    module.add("REGIONS", memory::REGIONS.map(|region| (region.name, region.base, region.size)))?;
    module
        .add("BUTTONS", Vec::from_iter(Buttons::all().iter_names().map(|(name, bit)| (name, bit.bits()))))?;
    module.add("CPU_REGISTERS", REGISTER_NAMES)?;
    module.add("CSRS", CSR_NAMES.to_vec())?;
    module.add("DOT_CYCLES", timing::DOT_CYCLES)?;
    module.add("LINE_CYCLES", timing::LINE_CYCLES)?;
    module.add("FRAME_CYCLES", timing::FRAME_CYCLES)?;
    module.add("MAX_FRAMES", slope7_headless::MAX_FRAMES)
}

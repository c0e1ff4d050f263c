//! Opening the window, in a build that has one.

use std::path::Path;
use std::process::ExitCode;

use anyhow::{Result, bail};
use slope7_debug::gdb::Server;

/// What the window is opened for.
#[cfg_attr(not(feature = "window"), expect(dead_code))]
pub enum Purpose {
    Play,
    Debug,
    Gdb(Box<Server>),
}

/// Returns when the window is closed. With no `rom`, it opens on the gallery.
#[cfg(feature = "window")]
pub fn open(rom: Option<&Path>, watch: bool, purpose: Purpose) -> Result<ExitCode> {
    use slope7_headless::Source;
    use slope7_viewer::{Mode, Start};

    let start = match rom.map(Source::find).transpose()? {
        None => Start::Gallery,
        Some(Source::Path(path)) if watch => Start::Watch(path),
        Some(source) if watch => bail!("{source} is built in and cannot change; leave out --watch"),
        Some(source) => Start::Program(source.load()?),
    };
    let mode = match purpose {
        Purpose::Play => Mode::Play,
        Purpose::Debug => Mode::Debug,
        Purpose::Gdb(server) => Mode::Gdb(server),
    };
    slope7_viewer::run(start, mode)?;
    Ok(ExitCode::SUCCESS)
}

#[cfg(not(feature = "window"))]
pub fn open(_: Option<&Path>, _: bool, _: Purpose) -> Result<ExitCode> {
    bail!("this slope7 has no window; use `slope7 render`, or build it with the default features")
}

//! Opening the window, in a build that has one.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, bail};
use slope7_gdb::Server;
use slope7_headless::Program;

/// What the window opens on.
#[cfg_attr(not(feature = "window"), expect(dead_code))]
pub enum Opening {
    Gallery,
    Play { rom: PathBuf, watch: bool },
    Debug { rom: PathBuf, watch: bool },
    Gdb(Program, Box<Server>),
}

/// Returns when the window is closed.
#[cfg(feature = "window")]
pub fn open(opening: Opening) -> Result<ExitCode> {
    use slope7_headless::Source;
    use slope7_viewer::{Mode, Start};

    let start = |rom: PathBuf, watch| match Source::find(&rom)? {
        Source::Path(path) if watch => Ok(Start::Watch(path)),
        source if watch => bail!("{source} is built in and cannot change; leave out --watch"),
        source => Ok(Start::Program(source.load()?)),
    };
    let (start, mode) = match opening {
        Opening::Gallery => (Start::Gallery, Mode::Play),
        Opening::Play { rom, watch } => (start(rom, watch)?, Mode::Play),
        Opening::Debug { rom, watch } => (start(rom, watch)?, Mode::Debug),
        Opening::Gdb(program, server) => (Start::Program(program), Mode::Gdb(server)),
    };
    slope7_viewer::run(start, mode)?;
    Ok(ExitCode::SUCCESS)
}

#[cfg(not(feature = "window"))]
pub fn open(_: Opening) -> Result<ExitCode> {
    bail!("this slope7 has no window; use `slope7 render`, or build it with the default features")
}

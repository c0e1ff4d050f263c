//! Opening the window, in a build that has one.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, bail};
use slope7_gdb::Server;
use slope7_headless::{Program, Quality, Script, Source};
use slope7_machine::Rom;

use crate::arguments::{HdArgument, InputArgument, StartFrameArgument};

/// What the window opens on. The default is the gallery.
#[derive(Default)]
#[cfg_attr(not(feature = "window"), expect(dead_code))]
pub struct Opening {
    pub program: Option<Program>,
    /// The ROM as it was read or built, if a state or a recording may have put another in its place.
    pub built: Option<Rom>,
    pub watch: Option<PathBuf>,
    pub script: Option<Script>,
    pub frame: Option<u64>,
    pub hd: Option<Quality>,
    pub debugger: bool,
    pub gdb: Option<Server>,
    pub lab: bool,
    pub lab_picture: Option<PathBuf>,
}

/// The options that `run` and `debug` share.
#[derive(clap::Args, Default)]
pub struct WindowArguments {
    /// Rebuild whenever the ROM or its sources are saved, and replay the same buttons to the same frame
    #[arg(long, requires = "rom")]
    watch: bool,
    #[command(flatten)]
    input: InputArgument,
    #[command(flatten)]
    frame: StartFrameArgument,
    #[command(flatten)]
    hd: HdArgument,
}

impl WindowArguments {
    /// Reads or builds all that is named, so that a mistake is reported before a window opens.
    pub fn opening(self, rom: Option<&Path>, state: Option<&Path>) -> Result<Opening> {
        let (input, frame, hd) = (self.input.input.as_deref(), self.frame.frame, self.hd.quality());
        let is_plain_start = state.is_none() && input.is_none() && frame.is_none();
        let source = match rom {
            Some(rom) => Source::find(rom)?,
            None if is_plain_start => return Ok(Opening { hd, ..Opening::default() }),
            None => bail!("--state, --input and --frame need a ROM; name one, as in `slope7 run racer`"),
        };
        let watch = match source.path() {
            None if self.watch => bail!("{source} is built in and cannot change; leave out --watch"),
            path => path.filter(|_| self.watch).map(Path::to_owned),
        };
        if watch.is_some() && is_plain_start {
            // The window shows the first build's errors, and waits for a save that mends them.
            return Ok(Opening { watch, hd, ..Opening::default() });
        }
        let mut program = source.load()?;
        let built = Some(program.rom().clone());
        state.into_iter().try_for_each(|state| program.start_from(state))?;
        let script = input.map(|input| program.read_script(Some(input))).transpose()?;
        Ok(Opening { program: Some(program), built, watch, script, frame, hd, ..Opening::default() })
    }
}

/// Returns when the window is closed.
#[cfg(feature = "window")]
pub fn open(
    Opening { program, built, watch, script, frame, hd, debugger, gdb, lab, lab_picture }: Opening,
) -> Result<ExitCode> {
    let mut rom = program.map(slope7_desktop::loaded_rom);
    if let (Some(rom), Some(built)) = (&mut rom, built) {
        rom.info.rom = built;
    }
    let mut lab = lab.then(slope7_desktop::Lab::default);
    if let (Some(lab), Some(path)) = (&mut lab, lab_picture) {
        let file = slope7_files::read(&path, slope7_desktop::MAX_PICTURE_BYTES)?;
        lab.use_picture_everywhere(&path, file)?
            .iter()
            .for_each(|note| crate::output::say(format_args!("note: {note}")));
    }
    let launch =
        slope7_desktop::Launch { rom, watch, script, frame, hd, debugger, lab, ..Default::default() };
    slope7_desktop::run(launch, gdb, |window| crate::interrupt::before_ending(move || window.save_work()))?;
    Ok(ExitCode::SUCCESS)
}

#[cfg(not(feature = "window"))]
pub fn open(_: Opening) -> Result<ExitCode> {
    bail!("this slope7 has no window; use `slope7 render`, or build it with the default features")
}

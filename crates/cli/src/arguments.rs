//! Arguments that several commands take.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::builder::RangedU64ValueParser;
use clap::{Args, ValueHint};
use slope7_headless::{MAX_FRAMES, Program, Quality, Script, Source};
use slope7_machine::Start;

use crate::output::say;

/// The `ROM` argument.
#[derive(Args)]
pub struct RomArgument {
    /// An ELF file, a built-in ROM's name, a save state, or a source file, project folder, PNG or Tiled map to build first
    #[arg(value_name = "ROM", value_hint = ValueHint::AnyPath)]
    pub rom: PathBuf,
    /// Start from this save state, and give it the ROM if it does not carry its own
    #[arg(long, value_name = "FILE")]
    pub state: Option<PathBuf>,
}

impl RomArgument {
    /// Reads or builds the ROM, and opens the save state if one is named.
    pub fn program(&self) -> Result<Program> {
        let mut program = Source::find(&self.rom)?.load()?;
        self.state.iter().try_for_each(|state| program.start_from(state))?;
        Ok(program)
    }

    /// Where the run starts and what the pads do in it. What the user should know of that is printed.
    pub fn load(&self, input: &InputArgument) -> Result<(Start, Script)> {
        let mut program = self.program()?;
        let script = program.read_script(input.input.as_deref())?;
        program.notes.iter().for_each(say);
        Ok((program.start, script))
    }
}

/// The `--frames` option of a run with no window.
#[derive(Args)]
pub struct FramesArgument {
    /// Stop after this many frames, unless the ROM exits before
    #[arg(long, value_name = "N", value_parser = frames())]
    pub frames: u64,
}

/// The `--input` option.
#[derive(Args, Default)]
pub struct InputArgument {
    /// A script or recording for the pads, with lines such as `30 up a` and `60-89 left`
    #[arg(long, value_name = "FILE")]
    pub input: Option<PathBuf>,
}

/// The `--frame` option of a run that keeps its history.
#[derive(Args, Default)]
pub struct StartFrameArgument {
    /// Start when this many pictures are complete, with the history behind it
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(..=MAX_FRAMES))]
    pub frame: Option<u64>,
}

/// The `--hd` and `--smooth` options.
#[derive(Args, Default)]
pub struct HdArgument {
    /// Draw Mode 7 and the blitter's shapes at N times the resolution, from 1 to 8
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=Quality::MAX_SCALE as i64))]
    hd: Option<u8>,
    /// With --hd, average finer samples, which calms the horizon
    #[arg(long, requires = "hd")]
    smooth: bool,
}

impl HdArgument {
    /// What was asked for, if HD was.
    pub fn quality(&self) -> Option<Quality> {
        self.hd.map(|scale| Quality::new(scale.into(), self.smooth))
    }
}

/// Parses a number of frames.
pub fn frames() -> RangedU64ValueParser {
    (1..=MAX_FRAMES).into()
}

/// Refuses a call in which an output would replace another of the files that it names.
pub fn ensure_distinct<const N: usize>(files: [Option<&Path>; N]) -> Result<()> {
    let mut seen = Vec::new();
    for path in files.into_iter().flatten() {
        let place = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        let is_device = place.exists() && !place.is_file();
        ensure!(
            is_device || !seen.contains(&place),
            "{} is named twice and would be overwritten; give the output another name",
            path.display()
        );
        seen.push(place);
    }
    Ok(())
}

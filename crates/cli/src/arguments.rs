//! Arguments that several commands take.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::builder::RangedU64ValueParser;
use clap::{Args, ValueHint};
use slope7_headless::{MAX_FRAMES, Program, Script, Source};
use slope7_machine::Rom;

use crate::output::say;

/// The `ROM` argument.
#[derive(Args)]
pub struct RomArgument {
    /// An ELF file, a built-in ROM's name, or a source file, project folder, PNG or Tiled map to build first
    #[arg(value_name = "ROM", value_hint = ValueHint::AnyPath)]
    pub rom: PathBuf,
}

impl RomArgument {
    /// Reads or builds the ROM.
    pub fn program(&self) -> Result<Program> {
        Ok(Source::find(&self.rom)?.load()?)
    }

    /// Reads or builds the ROM, and passes on what the build had to say.
    pub fn load(&self) -> Result<Rom> {
        self.load_for(&[])
    }

    /// Does the same for a run that writes `outputs`, none of which may be among the ROM's sources.
    pub fn load_for(&self, outputs: &[Option<&Path>]) -> Result<Rom> {
        let program = self.program()?;
        outputs.iter().flatten().try_for_each(|output| program.check_output(output))?;
        program.notes.iter().for_each(say);
        Ok(program.rom)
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
#[derive(Args)]
pub struct InputArgument {
    /// A script or recording for the pads, with lines such as `30 up a` and `60-89 left`
    #[arg(long, value_name = "FILE")]
    pub input: Option<PathBuf>,
}

impl InputArgument {
    /// The script, or one that presses nothing.
    pub fn load(&self, rom: &Rom) -> Result<Script> {
        Ok(self.input.as_ref().map(|path| Script::read(path, rom)).transpose()?.unwrap_or_default())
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

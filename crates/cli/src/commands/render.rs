use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::value_parser;
use slope7_headless::Console;
use slope7_headless::render::{Job, render};

use crate::arguments::{FramesArgument, HdArgument, InputArgument, RomArgument, ensure_distinct, frames};

/// Run a ROM with no window, into a picture, a numbered series or an animation
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  slope7 render racer --frames 120 --out racer.png
  slope7 render racer --frames 600 --from 300 --scale 2 --out racer.gif
  slope7 render racer --frames 120 --hd 4 --smooth --out racer.png
  slope7 render game.elf --frames 60 --out shots/%04d.png
  slope7 render game.elf --frames 600 --input lap.input --report run.json

Exits with the ROM's code, 0 if the frames ran out, 125 on a machine fault, and 2 on a bad call or an
unreadable file.")]
pub struct Arguments {
    #[command(flatten)]
    rom: RomArgument,
    #[command(flatten)]
    length: FramesArgument,
    /// NAME.png for the last picture, NAME%04d.png for a series, NAME.gif or NAME.apng for an animation
    #[arg(long, short, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    input: InputArgument,
    /// Write how the run went as JSON
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    /// Start a series or an animation with this picture
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = frames())]
    from: u64,
    /// Keep one picture in this many [default: 1, or 2 for GIF]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=3600))]
    every: Option<u64>,
    /// Enlarge the pictures this many times
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u8).range(1..=8))]
    scale: u8,
    #[command(flatten)]
    hd: HdArgument,
}

impl Arguments {
    pub fn run(self) -> Result<ExitCode> {
        let (out, report) = (self.out.as_deref(), self.report.as_deref());
        ensure_distinct([Some(&self.rom.rom), self.input.input.as_deref(), out, report])?;
        let (start, script) = &self.rom.load(&self.input)?;
        let Self { length: FramesArgument { frames }, from, every, scale, .. } = self;
        let job =
            Job { frames, script, out, report, from, every, scale: scale.into(), hd: self.hd.quality() };
        Ok(render(start, &job, &mut Console::stdout())?.exit_code().into())
    }
}

use std::process::ExitCode;

use anyhow::{Result, bail};
use slope7_debug::parse_pixel;
use slope7_headless::{Console, Ending, inspect};

use crate::arguments::{FramesArgument, InputArgument, RomArgument};
use crate::output::{print, say};

/// Say where a pixel of the last picture came from, down to who wrote each part of it
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  slope7 explain racer --frames 120 --pixel 128,180
  slope7 explain game.elf --frames 600 --input lap.input --pixel 40,32")]
pub struct Arguments {
    #[command(flatten)]
    rom: RomArgument,
    #[command(flatten)]
    length: FramesArgument,
    /// The pixel's column and line, counted from 0 at the top left
    #[arg(long, value_name = "X,Y", value_parser = parse_pixel, allow_hyphen_values = true)]
    pixel: (u8, u8),
    #[command(flatten)]
    input: InputArgument,
}

impl Arguments {
    pub fn run(self) -> Result<ExitCode> {
        let (start, script) = self.rom.load(&self.input)?;
        let (mut session, ending) =
            inspect::session(&start, &script, self.length.frames, &mut Console::stdout())?;
        match session.complete_pixel_origin(self.pixel.0, self.pixel.1) {
            Some(origin) => {
                print(&format!("{}{origin}", if session.console().is_empty() { "" } else { "\n" }))?
            }
            None if matches!(ending, Ending::Fault(_)) => say("no picture was complete before the fault"),
            None => bail!(
                "the ROM exited before its first picture was complete, so there is no pixel to explain; let it wait for a vblank"
            ),
        }
        Ok(ending.exit_code().into())
    }
}

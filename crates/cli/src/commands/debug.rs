use std::process::ExitCode;

use anyhow::Result;

use crate::arguments::RomArgument;
use crate::window::{self, Opening, WindowArguments};

/// Open the debugger on a ROM, paused before its first cycle
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  slope7 debug racer
  slope7 debug game --watch
  slope7 debug game --input tests/jump.input --frame 300

0 runs and pauses, 1 to 9 step, and Shift with any of them goes backward. F1 lists the keys.")]
pub struct Arguments {
    #[command(flatten)]
    rom: RomArgument,
    #[command(flatten)]
    window: WindowArguments,
}

impl Arguments {
    pub fn run(self) -> Result<ExitCode> {
        let opening = self.window.opening(Some(&self.rom.rom), self.rom.state.as_deref())?;
        window::open(Opening { debugger: true, ..opening })
    }
}

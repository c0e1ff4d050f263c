use std::process::ExitCode;

use anyhow::Result;

use crate::arguments::RomArgument;
use crate::window::{self, Opening};

/// Open the debugger on a ROM, paused before its first cycle
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  slope7 debug racer
  slope7 debug game --watch

0 runs and pauses, 1 to 9 step, and Shift with any of them goes backward. F1 lists the keys.")]
pub struct Arguments {
    #[command(flatten)]
    rom: RomArgument,
    /// Rebuild and reload whenever the ROM or its sources are saved, keeping the breakpoints
    #[arg(long)]
    watch: bool,
}

impl Arguments {
    pub fn run(self) -> Result<ExitCode> {
        window::open(Opening::Debug { rom: self.rom.rom, watch: self.watch })
    }
}

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::ValueHint;

use crate::window::{self, WindowArguments};

/// Open the viewer on a ROM, or fly over a PNG picture or a Tiled map
#[derive(clap::Args, Default)]
#[command(after_help = "\
Examples:
  slope7 run racer
  slope7 run game.elf
  slope7 run game --watch
  slope7 run racer --input lap.input --frame 600
  slope7 run island.png")]
pub struct Arguments {
    /// An ELF file, a built-in ROM's name, a save state, or a source file, project folder, PNG or Tiled map to build first
    #[arg(value_hint = ValueHint::AnyPath)]
    rom: Option<PathBuf>,
    /// Start from this save state, and give it the ROM if it does not carry its own
    #[arg(long, value_name = "FILE")]
    state: Option<PathBuf>,
    #[command(flatten)]
    window: WindowArguments,
}

impl Arguments {
    pub fn run(self) -> Result<ExitCode> {
        window::open(self.window.opening(self.rom.as_deref(), self.state.as_deref())?)
    }
}

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::ValueHint;

use crate::window::{self, Opening};

/// Open the viewer on a ROM, or fly over a PNG picture or a Tiled map
#[derive(clap::Args, Default)]
#[command(after_help = "\
Examples:
  slope7 run racer
  slope7 run game.elf
  slope7 run game --watch
  slope7 run island.png")]
pub struct Arguments {
    /// An ELF file, a built-in ROM's name, or a source file, project folder, PNG or Tiled map to build first
    #[arg(value_hint = ValueHint::AnyPath)]
    rom: Option<PathBuf>,
    /// Rebuild and reload whenever the ROM or its sources are saved
    #[arg(long, requires = "rom")]
    watch: bool,
}

impl Arguments {
    pub fn run(self) -> Result<ExitCode> {
        window::open(self.rom.map_or(Opening::Gallery, |rom| Opening::Play { rom, watch: self.watch }))
    }
}

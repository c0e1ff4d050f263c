use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::ValueHint;

use crate::window::{self, Opening};

/// Open the lab: try Mode 7 and the blitter by dragging their registers, with no program
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  slope7 lab
  slope7 lab island.png")]
pub struct Arguments {
    /// A picture to use as the plane and as the texture
    #[arg(value_hint = ValueHint::FilePath)]
    picture: Option<PathBuf>,
}

impl Arguments {
    pub fn run(self) -> Result<ExitCode> {
        window::open(Opening { lab: true, lab_picture: self.picture, ..Opening::default() })
    }
}

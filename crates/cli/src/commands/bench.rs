use std::process::ExitCode;

use anyhow::Result;
use slope7_headless::{Ending, bench};

use crate::arguments::{HdArgument, InputArgument, RomArgument, frames};
use crate::output::{conclude, print};

/// Time a ROM, drawing every frame in full on one thread
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  slope7 bench racer --frames 6000
  slope7 bench racer --frames 600 --hd 4

A ROM that exits is started again. Its console is not shown.")]
pub struct Arguments {
    #[command(flatten)]
    rom: RomArgument,
    /// Run this many frames
    #[arg(long, value_name = "N", value_parser = frames())]
    frames: u64,
    #[command(flatten)]
    hd: HdArgument,
}

impl Arguments {
    pub fn run(self) -> Result<ExitCode> {
        let (start, _) = self.rom.load(&InputArgument::default())?;
        let timing = match bench(start, self.frames, self.hd.quality()) {
            Ok(timing) => timing,
            Err(fault) => return Ok(conclude(&Ending::Fault(fault))),
        };
        let (rate, speed, frames) = (timing.rate(), timing.speed(), timing.frames());
        let seconds = timing.elapsed.as_secs_f64();
        print(&format!(
            "{rate:.0} frames/s, {speed:.1}x real time ({frames:.0} frames in {seconds:.3} s)\n"
        ))?;
        Ok(ExitCode::SUCCESS)
    }
}

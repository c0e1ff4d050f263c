use std::process::ExitCode;

use anyhow::Result;
use slope7_headless::Ending;
use slope7_headless::verify::{Agreement, verify};

use crate::arguments::{FramesArgument, InputArgument, RomArgument};
use crate::output::print;

/// Run the engine beside the cycle-by-cycle reference, and find the first cycle in which they differ
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  slope7 verify racer --frames 120
  slope7 verify game.elf --frames 600 --input lap.input
  slope7 verify crash.state --frames 10

Exits with 0 if they agree, even on a fault; 1 if they differ; and 2 on a bad call or an unreadable
file. The ROM's console is compared but not shown.")]
pub struct Arguments {
    #[command(flatten)]
    rom: RomArgument,
    #[command(flatten)]
    length: FramesArgument,
    #[command(flatten)]
    input: InputArgument,
}

impl Arguments {
    pub fn run(self) -> Result<ExitCode> {
        let (start, script) = self.rom.load(&self.input)?;
        match verify(&start, &script, self.length.frames) {
            Ok(Agreement { cycles, pictures, ending }) => {
                let plural = if pictures == 1 { "" } else { "s" };
                print(&format!(
                    "the engine and the reference agree on {cycles} cycles and {pictures} picture{plural}\n"
                ))?;
                match ending {
                    Ending::Exit(code) => print(&format!("in both, the ROM exits with code {code}\n"))?,
                    Ending::Fault(fault) => print(&format!("both stop with this: {fault}\n"))?,
                    _ => {}
                }
                Ok(ExitCode::SUCCESS)
            }
            Err(divergence) => {
                print(&format!("{divergence}\n"))?;
                Ok(ExitCode::FAILURE)
            }
        }
    }
}

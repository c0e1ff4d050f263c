use std::process::ExitCode;

use anyhow::Result;
use slope7_roms::ALL;

use crate::output::print;

/// Print the built-in ROMs, one a line
#[derive(clap::Args)]
pub struct Arguments {}

impl Arguments {
    pub fn run(self) -> Result<ExitCode> {
        let width = ALL.iter().map(|rom| rom.name.len()).max().unwrap_or(0);
        print(&ALL.iter().map(|rom| format!("{:width$}  {}\n", rom.name, rom.summary)).collect::<String>())?;
        Ok(ExitCode::SUCCESS)
    }
}

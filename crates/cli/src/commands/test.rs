use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::ValueHint;
use slope7_headless::suite::{self, Options, Totals};

use crate::BAD_CALL;
use crate::arguments::{ensure_distinct, frames};

/// Check ROMs against their expected pictures, console text and cycle counts
///
/// Each ROM is held to the NAME.png and NAME.txt beside it and to its line in a cycles.tsv above it,
/// with NAME.input as its pad script. A ROM with no picture to match must exit 0.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  slope7 test
  slope7 test tests/ --junit results.xml
  slope7 test tests/floor.elf --accept

Exits with 0 if all passed, 1 if any failed, and 2 on a bad call or an unreadable file.")]
pub struct Arguments {
    /// ROMs, or folders to search for .elf files [default: the built-in tests]
    #[arg(value_name = "PATH", value_hint = ValueHint::AnyPath)]
    paths: Vec<PathBuf>,
    /// Stop each ROM after this many frames
    #[arg(long, value_name = "N", default_value_t = 60, value_parser = frames())]
    frames: u64,
    /// Make what each ROM does now the expected result
    #[arg(long, requires = "paths")]
    accept: bool,
    /// Write diff pictures here instead of beside the ROMs
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    diffs: Option<PathBuf>,
    /// Write the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
}

impl Arguments {
    pub fn run(self) -> Result<ExitCode> {
        let (diffs, junit) = (self.diffs.as_deref(), self.junit.as_deref());
        self.paths.iter().try_for_each(|path| ensure_distinct([Some(path), junit]))?;
        let options = Options { paths: &self.paths, frames: self.frames, accept: self.accept, diffs, junit };
        Ok(match suite::run(&options, &mut std::io::stdout())? {
            Totals { errors: 1.., .. } => BAD_CALL.into(),
            Totals { failed: 1.., .. } => ExitCode::FAILURE,
            _ => ExitCode::SUCCESS,
        })
    }
}

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::ValueHint;
use slope7_headless::suite::{self, Options, Totals};

use crate::BAD_CALL;
use crate::arguments::frames;
use crate::output::say;

/// Check ROMs against their expected pictures, console text and cycle counts
///
/// Each ROM is held to the NAME.png and NAME.txt beside it and to its line in a cycles.tsv above it,
/// with NAME.input as its pad script. A ROM with no picture to match must exit 0. A project's
/// scenarios are its tests/*.input, with lines such as `90 expect score > 300` and `90 picture`.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  slope7 test
  slope7 test game
  slope7 test tests/ --junit results.xml
  slope7 test tests/floor.elf --accept

Exits with 0 if all passed, 1 if any failed, and 2 on a bad call or an unreadable file.")]
pub struct Arguments {
    /// ROMs, projects, scenarios, or folders to search for them [default: the built-in tests]
    #[arg(value_name = "PATH", value_hint = ValueHint::AnyPath)]
    paths: Vec<PathBuf>,
    /// Stop each ROM after this many frames [default: as when it was accepted, or else 60]
    #[arg(long, value_name = "N", value_parser = frames())]
    frames: Option<u64>,
    /// Start each ROM from this save state
    #[arg(long, value_name = "FILE", requires = "paths")]
    state: Option<PathBuf>,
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
        if self.paths.is_empty() && slope7_project::project_folder(".".as_ref()).is_some() {
            say("note: these are the built-in tests; for this project's, use `slope7 test .`");
        }
        let options = Options {
            paths: &self.paths,
            frames: self.frames,
            state: self.state.as_deref(),
            accept: self.accept,
            diffs,
            junit,
        };
        Ok(match suite::run(&options, &mut std::io::stdout())? {
            Totals { errors: 1.., .. } => BAD_CALL.into(),
            Totals { failed: 1.., .. } => ExitCode::FAILURE,
            _ => ExitCode::SUCCESS,
        })
    }
}

//! The `slope7` command: arguments and wiring.

mod arguments;
mod commands;
mod interrupt;
mod output;
mod window;

use std::process::ExitCode;

use clap::Parser;
use slope7_files::printable;

use commands::Command;

/// The exit code for a bad call or an unreadable file.
const BAD_CALL: u8 = 2;
/// What a shell reports for a program ended by a closed pipe.
const CLOSED_PIPE: u8 = 141;

/// A cycle-accurate emulator of a 2D accelerator: Mode 7, HDMA, a trapezoid blitter and an RV32IM CPU.
///
/// With no command, opens the viewer on the built-in ROMs.
#[derive(Parser)]
#[command(
    name = "slope7",
    version,
    after_help = "\
Examples:
  slope7                                            the viewer, with the gallery
  slope7 new game --lang c                          start a project
  slope7 run game --watch                           run it, and reload on every save
  slope7 render racer --frames 300 --out racer.gif  record five seconds
  slope7 test tests/                                check ROMs against their pictures

`slope7 COMMAND --help` tells more."
)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

fn run(cli: Cli) -> anyhow::Result<ExitCode> {
    interrupt::clean_up_on_interrupt()?;
    cli.command.unwrap_or(Command::Run(Default::default())).run()
}

/// Clap quotes a bad argument as it is, and that may be the name of somebody else's file.
fn parse() -> Cli {
    Cli::try_parse().unwrap_or_else(|error| {
        let spelled_out = std::env::args_os().map(|word| printable(&word.to_string_lossy()).into_owned());
        Cli::try_parse_from(spelled_out).err().unwrap_or(error).exit()
    })
}

fn main() -> ExitCode {
    match run(parse()) {
        Ok(code) => code,
        Err(error) if error.downcast_ref().is_some_and(slope7_headless::Error::is_closed_pipe) => {
            CLOSED_PIPE.into()
        }
        Err(error) => {
            output::say(format_args!("error: {error:#}"));
            BAD_CALL.into()
        }
    }
}

//! The `slope7` command: arguments and wiring.

mod arguments;
mod commands;
mod interrupt;
mod output;
mod window;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{Arg, ArgAction, ArgMatches, CommandFactory, FromArgMatches, Parser};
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

/// The commands that can build a source, and so take `--debug`.
const BUILDING_COMMANDS: [&str; 11] =
    ["run", "debug", "render", "test", "bench", "trace", "explain", "gdb", "build", "verify", "profile"];

fn command_line() -> clap::Command {
    let debug = Arg::new("debug").long("debug").action(ArgAction::SetTrue);
    let debug = debug.help("Build sources unoptimised, so that every variable can be seen");
    Cli::command().mut_subcommands(|command| match BUILDING_COMMANDS.contains(&command.get_name()) {
        true => command.arg(debug.clone()),
        false => command,
    })
}

fn run(arguments: &ArgMatches) -> anyhow::Result<ExitCode> {
    interrupt::clean_up_on_interrupt()?;
    if arguments
        .subcommand()
        .is_some_and(|(name, inner)| BUILDING_COMMANDS.contains(&name) && inner.get_flag("debug"))
    {
        slope7_project::build_for_debugging();
    }
    Cli::from_arg_matches(arguments)?.command.unwrap_or(Command::Run(Default::default())).run()
}

/// Clap quotes a bad argument as it is, and that may be the name of somebody else's file.
fn parse(words: &[OsString]) -> ArgMatches {
    command_line().try_get_matches_from(words).unwrap_or_else(|error| {
        let spelled_out = words.iter().map(|word| printable(&word.to_string_lossy()).into_owned());
        command_line().try_get_matches_from(spelled_out).err().unwrap_or(error).exit()
    })
}

/// Runs the command line `words`, the first of which names the program. It takes over the process's
/// signals, and ends the process itself after `--help` or a bad argument.
pub fn main(words: &[OsString]) -> ExitCode {
    match run(&parse(words)) {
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

//! Printing that neither panics on a closed pipe nor lets a file's text control the terminal.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use slope7_files::printable;
use slope7_headless::{Ending, Error};

/// Writes a command's result to standard output.
pub fn print(text: &str) -> Result<(), Error> {
    let mut out = io::stdout();
    out.write_all(printable(text).as_bytes()).and_then(|()| out.flush()).map_err(Error::Output)
}

/// Writes a line of the tool's own words to standard error.
pub fn say(line: impl Display) {
    // There is nowhere left to report a failure to.
    _ = writeln!(io::stderr(), "{}", printable(&line.to_string()));
}

/// Reports a fault, and gives the exit code of a headless run.
pub fn conclude(ending: &Ending) -> ExitCode {
    if let Ending::Fault(description) = ending {
        say(description);
    }
    ending.exit_code().into()
}

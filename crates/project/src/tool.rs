//! Running a compiler.

use std::io;
use std::process::{Command, Stdio};

use slope7_files::printable;

use crate::BuildError;
use crate::hints::hint;

/// What a tool that succeeded printed.
pub struct Printed {
    pub output: String,
    /// Its standard error, if it wrote any.
    pub notes: Vec<String>,
}

/// Runs `command`. The outer error is that it did not start, and the inner that it failed.
pub fn run(command: &mut Command) -> io::Result<Result<Printed, BuildError>> {
    let finished = command.stdin(Stdio::null()).output()?;
    let messages = String::from_utf8_lossy(&finished.stderr).trim_end().replace("\r\n", "\n");
    if !finished.status.success() {
        let tool = command.get_program().display();
        let reason =
            if messages.is_empty() { format!("{tool} ended with {}", finished.status) } else { messages };
        let help = hint(&reason).map(|hint| format!("\nhelp: {hint}")).unwrap_or_default();
        return Ok(Err(BuildError(format!("the build failed:\n{reason}{help}"))));
    }
    let notes = (!messages.is_empty()).then(|| printable(&messages).into_owned()).into_iter().collect();
    Ok(Ok(Printed { output: String::from_utf8_lossy(&finished.stdout).into_owned(), notes }))
}

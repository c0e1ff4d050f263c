//! Running a compiler.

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

/// Runs `command`. `fix` says what to do if it does not start.
pub fn run(command: &mut Command, fix: &'static str) -> Result<Printed, BuildError> {
    let program = command.get_program().to_string_lossy().into_owned();
    let finished = match command.stdin(Stdio::null()).output() {
        Ok(finished) => finished,
        Err(cause) => return Err(BuildError::NotStarted { program, cause, fix }),
    };
    let messages = String::from_utf8_lossy(&finished.stderr).trim_end().replace("\r\n", "\n");
    if !finished.status.success() {
        let messages =
            if messages.is_empty() { format!("{program} ended with {}", finished.status) } else { messages };
        return Err(BuildError::Failed { hint: hint(&messages), messages });
    }
    let notes = (!messages.is_empty()).then(|| printable(&messages).into_owned()).into_iter().collect();
    Ok(Printed { output: String::from_utf8_lossy(&finished.stdout).into_owned(), notes })
}

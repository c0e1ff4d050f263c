use serde::Serialize;
use slope7_debug::Linter;

use crate::Ending;

/// How a run went, as `--report` tells it.
#[derive(Serialize)]
pub struct Report<'a> {
    cycles: u64,
    frames: u64,
    lag_frames: u64,
    stop: &'static str,
    exit_code: Option<u8>,
    fault: Option<&'a str>,
    warnings: Vec<String>,
}

impl<'a> Report<'a> {
    pub fn new(linter: &Linter, ending: &'a Ending) -> Self {
        let machine = &linter.machine;
        let (stop, exit_code, fault) = match ending {
            Ending::Frames => ("frames", None, None),
            Ending::Exit(code) => ("exit", Some(*code), None),
            Ending::Fault(description) => ("fault", None, Some(description.as_str())),
        };
        Self {
            cycles: machine.cycle(),
            frames: machine.frames(),
            lag_frames: linter.lag_frames(),
            stop,
            exit_code,
            fault,
            warnings: linter.warnings().iter().map(ToString::to_string).collect(),
        }
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("a report has only numbers and text") + "\n"
    }
}

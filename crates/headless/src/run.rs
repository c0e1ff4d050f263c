//! A run with its console, its warnings, its progress and any fault on show.

use std::io::{self, Write};

use slope7_debug::{Linter, Session, Warning};
use slope7_files::printable;
use slope7_machine::Machine;

use crate::playback::Schedule;
use crate::progress::Progress;
use crate::{Console, Ending, Error, Script};

/// A machine and whatever observes it.
pub(crate) trait Observed {
    fn machine(&self) -> &Machine;

    /// Runs until `cycle` with `PAD` at `pads`, and returns what the ROM printed.
    fn step(&mut self, cycle: u64, pads: u32) -> Result<Vec<u8>, Error>;

    fn take_warnings(&mut self) -> &[Warning];

    /// The calls that led to a panic or a fault, a line for each. It is empty after any other ending.
    fn calls_at_stop(&self) -> String {
        String::new()
    }
}

impl Observed for Machine {
    fn machine(&self) -> &Machine {
        self
    }

    fn step(&mut self, cycle: u64, pads: u32) -> Result<Vec<u8>, Error> {
        self.set_pads(pads);
        self.run_until(cycle);
        Ok(self.take_console())
    }

    fn take_warnings(&mut self) -> &[Warning] {
        &[]
    }
}

impl Observed for Linter {
    fn machine(&self) -> &Machine {
        &self.machine
    }

    fn step(&mut self, cycle: u64, pads: u32) -> Result<Vec<u8>, Error> {
        self.machine.set_pads(pads);
        self.run_until(cycle);
        Ok(self.machine.take_console())
    }

    fn take_warnings(&mut self) -> &[Warning] {
        self.take_warnings()
    }

    fn calls_at_stop(&self) -> String {
        self.inspector().calls_at_stop()
    }
}

impl Observed for Session {
    fn machine(&self) -> &Machine {
        self.machine()
    }

    fn step(&mut self, cycle: u64, pads: u32) -> Result<Vec<u8>, Error> {
        self.set_pads(pads);
        self.play_until(cycle);
        Ok(self.take_console())
    }

    fn take_warnings(&mut self) -> &[Warning] {
        self.take_warnings()
    }

    fn calls_at_stop(&self) -> String {
        self.inspector().calls_at_stop()
    }
}

pub(crate) struct Run<'a, W, O> {
    pub observed: O,
    schedule: Schedule<'a>,
    console: &'a mut Console<W>,
    progress: Progress,
    ending: Option<Ending>,
}

impl<'a, W: Write, O: Observed> Run<'a, W, O> {
    pub fn new(observed: O, script: &'a Script, frames: u64, console: &'a mut Console<W>) -> Self {
        let schedule = Schedule::new(observed.machine(), script, frames);
        Self { observed, schedule, console, progress: Progress::new(schedule.frames), ending: None }
    }

    /// The number of the last complete picture. The first of a run is 1.
    pub fn pictures_done(&self) -> u64 {
        self.schedule.pictures(self.observed.machine())
    }

    /// Runs until a picture whose number is `wanted` is complete, or to the end.
    pub fn seek(&mut self, wanted: impl Fn(u64) -> bool) -> Result<Option<u64>, Error> {
        while self.ending.is_none() {
            let before = self.pictures_done();
            let (cycle, pads) = self.schedule.next_step(self.observed.machine());
            let text = self.observed.step(cycle, pads)?;
            self.ending = self.schedule.ending(self.observed.machine());
            let warnings = self.observed.take_warnings();
            if !text.is_empty() || !warnings.is_empty() || self.ending.is_some() {
                self.progress.clear();
            }
            self.console.print(&text)?;
            for warning in warnings {
                self.console.finish()?;
                // A warning that cannot be shown is still in the report.
                _ = writeln!(io::stderr(), "warning: {}", printable(&warning.to_string()));
            }
            let number = self.pictures_done();
            if let Some(ending) = &self.ending {
                self.console.finish()?;
                let fault = if let Ending::Fault(description) = ending {
                    format!("{description}\n")
                } else {
                    String::new()
                };
                _ = write!(io::stderr(), "{}", printable(&(fault + &self.observed.calls_at_stop())));
            } else if !self.console.is_mid_line() {
                self.progress.update(number);
            }
            if number > before && wanted(number) {
                return Ok(Some(number));
            }
        }
        Ok(None)
    }

    /// Runs to the end, if it is not there yet.
    pub fn finish(&mut self) -> Result<Ending, Error> {
        self.seek(|_| false)?;
        Ok(self.ending.clone().expect("only the end stops a search for nothing"))
    }
}

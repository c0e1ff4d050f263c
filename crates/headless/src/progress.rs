//! Progress of a long run, on standard error.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

/// Stays silent for a second. Then it keeps one line up to date on a terminal, and elsewhere adds a
/// line now and then.
pub struct Progress {
    total: u64,
    start: Instant,
    due: Duration,
    on_terminal: bool,
    /// The length of the line that the terminal is showing.
    shown: usize,
}

impl Progress {
    pub fn new(total: u64) -> Self {
        let on_terminal = io::stderr().is_terminal();
        let due = Duration::from_secs(if on_terminal { 1 } else { 3 });
        Self { total, start: Instant::now(), due, on_terminal, shown: 0 }
    }

    pub fn update(&mut self, done: u64) {
        let elapsed = self.start.elapsed();
        if elapsed < self.due || done == 0 {
            return;
        }
        let part = done as f64 / self.total as f64;
        let left = elapsed.as_secs_f64() * (1.0 - part) / part;
        let line = format!("frame {done} of {} ({:.0}%), {left:.0} s left", self.total, part * 100.0);
        // A lost progress line is no reason to give up the run.
        if self.on_terminal {
            _ = write!(io::stderr(), "\r{line:0$}", self.shown);
            self.shown = self.shown.max(line.len());
            self.due = elapsed + Duration::from_millis(100);
        } else {
            _ = writeln!(io::stderr(), "{line}");
            self.due = elapsed + Duration::from_secs(5);
        }
    }

    /// Makes way for other text.
    pub fn clear(&mut self) {
        if self.shown > 0 {
            _ = write!(io::stderr(), "\r{:1$}\r", "", std::mem::take(&mut self.shown));
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.clear();
    }
}

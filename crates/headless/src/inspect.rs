//! Runs that are looked into: traces, profiles, and the origin of a pixel.

use std::io::Write;
use std::path::Path;

use slope7_debug::trace::Tracer;
use slope7_debug::{Profiler, Session, Warning};
use slope7_files::{AtomicFile, FileError, Kind};
use slope7_machine::{Machine, Start};

use crate::run::{Observed, Run};
use crate::{Console, Ending, Error, Script};

/// Runs from `start` for `frames` frames, unless it stops, and returns the run with its history.
pub fn session(
    start: &Start,
    script: &Script,
    frames: u64,
    console: &mut Console<impl Write>,
) -> Result<(Session, Ending), Error> {
    let mut run = Run::new(Session::new(start), script, frames, console);
    let ending = run.finish()?;
    Ok((run.observed, ending))
}

impl Observed for Profiler {
    fn machine(&self) -> &Machine {
        self.machine()
    }

    fn step(&mut self, cycle: u64, pads: u32) -> Result<Vec<u8>, Error> {
        Ok(self.run_until(cycle, pads))
    }

    /// A profile looks for none.
    fn take_warnings(&mut self) -> &[Warning] {
        &[]
    }
}

/// Runs `profiler` for `frames` frames, unless its ROM stops.
pub fn profile(
    profiler: Profiler,
    script: &Script,
    frames: u64,
    console: &mut Console<impl Write>,
) -> Result<(Profiler, Ending), Error> {
    let mut run = Run::new(profiler, script, frames, console);
    let ending = run.finish()?;
    Ok((run.observed, ending))
}

struct Trace {
    tracer: Tracer,
    file: AtomicFile,
}

impl Observed for Trace {
    fn machine(&self) -> &Machine {
        self.tracer.machine()
    }

    fn step(&mut self, cycle: u64, pads: u32) -> Result<Vec<u8>, Error> {
        self.tracer
            .run_until(cycle, pads, &mut self.file)
            .map_err(|cause| FileError::writing(self.file.path(), cause))?;
        Ok(self.tracer.take_console())
    }

    /// They are events of the trace.
    fn take_warnings(&mut self) -> &[Warning] {
        &[]
    }
}

/// Runs `tracer` for `frames` frames, unless its ROM stops, into the file `out`.
pub fn trace(
    tracer: Tracer,
    script: &Script,
    frames: u64,
    out: &Path,
    console: &mut Console<impl Write>,
) -> Result<Ending, Error> {
    let mut run =
        Run::new(Trace { tracer, file: AtomicFile::create(out, Kind::Trace)? }, script, frames, console);
    let ending = run.finish()?;
    let Trace { mut tracer, mut file } = run.observed;
    tracer.finish(&mut file).map_err(|cause| FileError::writing(out, cause))?;
    file.commit()?;
    Ok(ending)
}

//! The calls behind Python's `Machine`.

use std::path::PathBuf;
use std::sync::Mutex;

use pyo3::prelude::*;
use pyo3::types::PyByteArray;
use slope7_debug::{Direction, Edit, Ending, Halt, Motion, Step};
use slope7_hd::Quality;
use slope7_headless::Source;
use slope7_machine::{Start, Stop};
use slope7_regs::Pads;
use slope7_regs::memory::{RAM, ROM, VIDEO, region_of};
use slope7_replay::open_state;

use crate::error::{Error, Result};
use crate::picture::to_rgb;
use crate::records;
use crate::runner::Runner;
use crate::waiting::{claim, repeat};

/// The whole machine.
#[pyclass(frozen, module = "slope7._native")]
pub struct Machine {
    runner: Mutex<Runner>,
    /// What building or opening the ROM had to say.
    #[pyo3(get)]
    notes: Vec<String>,
}

#[pymethods]
impl Machine {
    #[new]
    fn new(
        py: Python<'_>,
        rom: PathBuf,
        history: bool,
        state: Option<PathBuf>,
        script: Option<PathBuf>,
    ) -> Result<Self> {
        py.detach(|| {
            let mut program = Source::find(&rom)?.load()?;
            if let Some(state) = &state {
                program.start_from(state)?;
            }
            let script = script.map(|path| program.read_script(Some(&path))).transpose()?;
            let mut runner = Runner::new(&program.start, history);
            if let Some(script) = script {
                runner.play(script);
            }
            Ok(Self { runner: runner.into(), notes: program.notes })
        })
    }

    fn cycle(&self) -> Result<u64> {
        Ok(claim(&self.runner)?.machine().cycle())
    }

    fn exit_code(&self) -> Result<Option<u8>> {
        let stop = claim(&self.runner)?.machine().stop();
        Ok(if let Some(Stop::Exit(code)) = stop { Some(code) } else { None })
    }

    fn console(&self) -> Result<String> {
        Ok(String::from_utf8_lossy(claim(&self.runner)?.console()).into())
    }

    fn picture<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyByteArray>> {
        to_rgb(py, claim(&self.runner)?.machine().picture())
    }

    fn hd_picture<'py>(
        &self,
        py: Python<'py>,
        scale: usize,
        smooth: bool,
    ) -> Result<Bound<'py, PyByteArray>> {
        let mut runner = claim(&self.runner)?;
        let recorded = runner.recorded()?;
        to_rgb(py, py.detach(move || recorded.hd_picture(Quality::new(scale, smooth))))
    }

    /// Runs for `cycles`, or with none until something ends the run.
    fn run(&self, py: Python<'_>, cycles: Option<u64>) -> Result<Option<records::Halt>> {
        let runner = &mut *claim(&self.runner)?;
        let end = runner.machine().cycle().saturating_add(cycles.unwrap_or(u64::MAX));
        let halt = repeat(py, || runner.run_slice(end))?;
        report(runner, &halt)
    }

    /// Goes back by `cycles`, or with none to a breakpoint.
    fn back(&self, py: Python<'_>, cycles: Option<u64>) -> Result<Option<records::Halt>> {
        let Some(cycles) = cycles else { return self.travel(py, Motion::Run, Direction::Backward) };
        let runner = &mut *claim(&self.runner)?;
        let session = runner.session()?;
        let target = session.cycle().checked_sub(cycles);
        py.detach(|| session.play_until(target.unwrap_or(0)));
        let halt = if target == Some(session.cycle()) { Halt::Stepped } else { Halt::StartOfHistory };
        report(runner, &halt)
    }

    fn step(&self, py: Python<'_>, kind: &str, backward: bool) -> Result<Option<records::Halt>> {
        let step = match kind {
            "instruction" => Step::Instruction,
            "over" => Step::Over,
            "into" => Step::Into,
            "out" => Step::Out,
            "blit" => Step::Blit,
            _ => return Err(Error::Step(kind.into())),
        };
        self.travel(py, Motion::Step(step), if backward { Direction::Backward } else { Direction::Forward })
    }

    fn breakpoints(&self) -> Result<Vec<String>> {
        Ok(claim(&self.runner)?.session()?.breakpoints().iter().map(|it| it.text().into()).collect())
    }

    fn add_breakpoint(&self, text: &str) -> Result<()> {
        Ok(claim(&self.runner)?.session()?.add_breakpoint(text)?)
    }

    fn remove_breakpoint(&self, text: &str) -> Result<()> {
        claim(&self.runner)?.session()?.breakpoints_mut().retain(|it| it.text() != text);
        Ok(())
    }

    fn pads(&self) -> Result<u32> {
        Ok(claim(&self.runner)?.pads())
    }

    fn hold(&self, pads: u32) -> Result<()> {
        claim(&self.runner)?.hold(pads & Pads::LAYOUT.mask());
        Ok(())
    }

    fn eval<'py>(&self, py: Python<'py>, expression: &str) -> Result<Bound<'py, PyAny>> {
        let runner = claim(&self.runner)?;
        let inspector = runner.inspector();
        Ok(records::data(py, &inspector.data(&inspector.evaluate(expression)?)?)?)
    }

    fn address_of(&self, expression: &str) -> Result<u32> {
        Ok(claim(&self.runner)?.inspector().address_of(expression)?)
    }

    /// Gives each place the value of an expression. If one cannot be set, none is.
    fn assign(&self, assignments: Vec<(String, String)>) -> Result<()> {
        let mut runner = claim(&self.runner)?;
        let mut edits = Vec::new();
        let inspector = runner.inspector();
        for (place, value) in &assignments {
            edits.extend(inspector.assignment(&inspector.evaluate(place)?, value)?);
        }
        drop(inspector);
        edits.into_iter().try_for_each(|edit| apply(&mut runner, edit))
    }

    fn set_cpu_register(&self, number: u8, value: u32) -> Result<()> {
        apply(&mut *claim(&self.runner)?, Edit::Register { number: usize::from(number) % 32, value })
    }

    fn set_pc(&self, value: u32) -> Result<()> {
        apply(&mut *claim(&self.runner)?, Edit::Pc(value))
    }

    fn set_csr(&self, number: u16, value: u32) -> Result<()> {
        apply(&mut *claim(&self.runner)?, Edit::Csr { number, value })
    }

    fn read(&self, address: u32, length: usize) -> Result<Vec<u8>> {
        let runner = claim(&self.runner)?;
        let machine = runner.machine();
        let region = if VIDEO.contains(address) { Some(VIDEO) } else { region_of(address) };
        let region = region.filter(|region| length <= (region.end() - address) as usize);
        let region = region.ok_or(Error::Address { address, length, verb: "read" })?;
        let offset = (address - region.base) as usize;
        Ok(match region {
            RAM => machine.ram()[offset..][..length].into(),
            ROM => {
                let stored = machine.rom_image().get(offset..).unwrap_or_default();
                let mut bytes = stored[..length.min(stored.len())].to_vec();
                bytes.resize(length, 0);
                bytes
            }
            VIDEO => machine.ppu().video()[offset..][..length].into(),
            _ => (address..).take(length).map(|address| machine.peek(address).unwrap_or(0)).collect(),
        })
    }

    fn write(&self, address: u32, data: &[u8]) -> Result<()> {
        apply(&mut *claim(&self.runner)?, Edit::Memory { address, bytes: data.into() })
    }

    /// The events so far of the frame in which the last cycle ran.
    fn events(&self, py: Python<'_>) -> Result<Vec<records::Event>> {
        let mut runner = claim(&self.runner)?;
        let session = runner.session()?;
        Ok(py.detach(|| records::events(session.record().events_in(0..session.cycle()), session.program())))
    }

    /// The shapes that have been started in that frame.
    fn blits(&self, py: Python<'_>) -> Result<Vec<records::Blit>> {
        let mut runner = claim(&self.runner)?;
        let session = runner.session()?;
        let (record, now) = (py.detach(|| session.record()), session.cycle());
        Ok(record.blits.iter().filter(|blit| blit.start < now).map(records::Blit::from).collect())
    }

    fn origin(&self, py: Python<'_>, x: u8, y: u8) -> Result<records::Origin> {
        let mut runner = claim(&self.runner)?;
        let session = runner.session()?;
        let origin = py.detach(|| session.complete_pixel_origin(x, y));
        Ok((&origin.ok_or(Error::NotInHistory)?).into())
    }

    fn warnings(&self) -> Result<Vec<String>> {
        let mut runner = claim(&self.runner)?;
        let session = runner.session()?;
        let so_far = session.warnings().iter().filter(|warning| warning.cycle <= session.cycle());
        Ok(so_far.map(ToString::to_string).collect())
    }

    fn save_state(&self, py: Python<'_>, path: Option<PathBuf>) -> Result<Vec<u8>> {
        let runner = &mut *claim(&self.runner)?;
        py.detach(move || {
            let file = runner.save_state();
            if let Some(path) = &path {
                slope7_files::save(path, slope7_files::Kind::State, &file)?;
            }
            Ok(file)
        })
    }

    fn load_state(&self, file: &[u8]) -> Result<()> {
        let mut runner = claim(&self.runner)?;
        let start = open_state(file, Some(runner.machine().rom()))?;
        runner.reload(&start);
        Ok(())
    }

    fn load_state_file(&self, path: PathBuf) -> Result<()> {
        let file = slope7_files::read(&path, slope7_machine::MAX_STATE_BYTES)?;
        self.load_state(&file).map_err(|error| match error {
            Error::State(cause) => slope7_headless::Error::State { path, cause }.into(),
            other => other,
        })
    }

    fn reset(&self) -> Result<()> {
        let mut runner = claim(&self.runner)?;
        let start = Start::from(runner.machine().rom());
        runner.reload(&start);
        Ok(())
    }

    fn has_history(&self) -> Result<bool> {
        Ok(claim(&self.runner)?.recorded().is_ok())
    }

    /// Starts a history here, or drops it.
    fn set_history(&self, is_on: bool) -> Result<()> {
        let mut runner = claim(&self.runner)?;
        if runner.recorded().is_ok() != is_on {
            *runner = Runner::new(&open_state(&runner.save_state(), None)?, is_on);
        }
        Ok(())
    }
}

impl Machine {
    fn travel(&self, py: Python<'_>, motion: Motion, direction: Direction) -> Result<Option<records::Halt>> {
        let runner = &mut *claim(&self.runner)?;
        let session = runner.session()?;
        session.start(motion, direction);
        let halt = repeat(py, || session.advance())?;
        report(runner, &halt)
    }
}

/// Nothing if the run got where it was sent, and an error if the machine faulted.
fn report(runner: &Runner, halt: &Halt) -> Result<Option<records::Halt>> {
    match (halt, Ending::of(runner.machine())) {
        (Halt::Stepped, _) => Ok(None),
        (Halt::Stopped(_), Some(Ending::Fault(fault))) => {
            let calls = runner.inspector().calls_at_stop();
            Err(Error::MachineFault(format!("{fault}\n{calls}").trim_end().into()))
        }
        _ => Ok(Some(records::Halt::new(halt, runner.machine()))),
    }
}

fn apply(runner: &mut Runner, edit: Edit) -> Result<()> {
    let (address, length) = match &edit {
        Edit::Memory { address, bytes } => (*address, bytes.len()),
        _ => (0, 0),
    };
    if runner.edit(edit) { Ok(()) } else { Err(Error::Address { address, length, verb: "written" }) }
}

//! Warnings about what is legal but almost surely a mistake.

mod mistake;
mod rules;
mod shapes;
mod stack;

use std::collections::HashMap;
use std::fmt;

use slope7_machine::{Machine, Start};
use slope7_regs::timing::Beam;

pub use mistake::Mistake;
pub(crate) use rules::Rules;

use crate::tracker::{Sink, Tracker};
use crate::{Inspector, Place, Program, Site};

/// No more warnings than this are kept of each kind.
const MAX_OF_A_KIND: usize = 20;
/// Nor are more call paths than this looked at for each kind.
const MAX_SITES: usize = 200;

/// A mistake, the first time that it was made in one place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    /// What is wrong.
    pub mistake: Mistake,
    /// When it showed.
    pub cycle: u64,
    /// The code that is to blame.
    pub place: Place,
    /// For a stack overflow, the calls that led to that code, going outward.
    pub callers: Vec<Place>,
}

/// One line, with the place, the mistake, the likely fix and the time.
impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { mistake, cycle, place, callers } = self;
        write!(f, "{place}")?;
        callers.iter().try_for_each(|caller| write!(f, ", from {caller}"))?;
        write!(f, ": {mistake}; {} [{}, {}]", mistake.fix(), mistake.kind(), Beam::at(*cycle))
    }
}

/// The warnings of a run, once for each place.
#[derive(Default)]
pub(crate) struct Warnings {
    /// For each kind, the sites that have been seen and when.
    seen: [HashMap<Site, u64>; Mistake::KINDS.len()],
    unplaced: Vec<(u64, Mistake, Site)>,
    list: Vec<Warning>,
    taken: usize,
}

impl Warnings {
    pub fn note(&mut self, cycle: u64, mistake: Mistake, site: Site) {
        let seen = &mut self.seen[mistake.number()];
        if seen.len() < MAX_SITES && !seen.contains_key(&site) {
            seen.insert(site, cycle);
            self.unplaced.push((cycle, mistake, site));
        }
    }

    /// Looks up what has been noted. Debug information is not read until there is something.
    pub fn place(&mut self, program: &Program) {
        self.unplaced.sort_by_key(|&(cycle, ..)| cycle);
        for (cycle, mistake, site) in self.unplaced.drain(..) {
            let place = program.place(site);
            let alike = || self.list.iter().filter(|other| other.mistake.kind() == mistake.kind());
            let is_repeat = |other: &Warning| {
                other.place.is_same(&place) && other.mistake.register() == mistake.register()
            };
            if alike().count() < MAX_OF_A_KIND && !alike().any(is_repeat) {
                let is_overflow = matches!(mistake, Mistake::StackOverflow { .. });
                let mut callers = if is_overflow { program.own_places(site.addresses()) } else { Vec::new() };
                callers.retain(|caller| !caller.is_same(&place));
                self.list.push(Warning { mistake, cycle, place, callers });
            }
        }
    }

    pub fn all(&self) -> &[Warning] {
        &self.list
    }

    pub fn take_new(&mut self) -> &[Warning] {
        &self.list[std::mem::replace(&mut self.taken, self.list.len())..]
    }

    pub fn forget_from(&mut self, cycle: u64) {
        self.seen.iter_mut().for_each(|seen| seen.retain(|_, first| *first < cycle));
        self.list.retain(|warning| warning.cycle < cycle);
        self.taken = self.taken.min(self.list.len());
    }
}

/// The cheapest sink. With `None` it only keeps the [`Tracker`] up to date.
impl Sink for Option<&mut Warnings> {
    const WANTS_TRANSFERS: bool = false;

    fn mistake(&mut self, cycle: u64, mistake: Mistake, site: Site) {
        if let Some(warnings) = self {
            warnings.note(cycle, mistake, site);
        }
    }
}

/// A machine that finds warnings and keeps no history.
pub struct Linter {
    /// The machine, between runs.
    pub machine: Machine,
    program: Program,
    tracker: Tracker,
    warnings: Warnings,
}

impl Linter {
    /// Powers on with a ROM, or goes on from a save state.
    pub fn new(start: impl Into<Start>) -> Self {
        let start = start.into();
        Self {
            machine: start.machine(),
            program: Program::new(start.rom()),
            tracker: Tracker::default(),
            warnings: Warnings::default(),
        }
    }

    /// Does what [`Machine::run_until`] does.
    pub fn run_until(&mut self, cycle: u64) {
        self.tracker.run(&mut self.machine, cycle, &mut Some(&mut self.warnings));
        self.warnings.place(&self.program);
    }

    /// Reads variables and expressions now.
    pub fn inspector(&self) -> Inspector<'_> {
        let mut inspector = Inspector::new(&self.program, &self.machine, &self.tracker);
        inspector.has_pictures = true;
        inspector
    }

    /// How many vblanks the program has missed.
    pub fn lag_frames(&self) -> u64 {
        self.tracker.lag.missed
    }

    /// Every warning so far.
    pub fn warnings(&self) -> &[Warning] {
        self.warnings.all()
    }

    /// The warnings since the last call.
    pub fn take_warnings(&mut self) -> &[Warning] {
        self.warnings.take_new()
    }
}

//! Where the CPU's time went: a tree of calls over any range of cycles.

mod collect;
mod report;

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use slope7_machine::{Machine, Start};
use slope7_regs::timing::FRAME_CYCLES;

pub use report::{FlameBar, FunctionCycles};

use crate::history::Replica;
use crate::{Program, Session, Span};
use collect::Collector;

/// The node above all functions.
const ROOT: usize = 0;

/// One function, as called along one path.
#[derive(Clone, Debug)]
struct Node {
    parent: usize,
    function: usize,
    /// The cycles in the function itself.
    cycles: u64,
}

#[derive(Clone, Debug)]
struct Function {
    name: Arc<str>,
    /// The lowest address in it that ran.
    address: u32,
    /// It is the program's own.
    is_own: bool,
}

/// What happened when, for a flame chart.
#[derive(Clone, Debug, Default)]
struct Chart {
    /// From which cycle on the CPU was in which node.
    calls: Vec<(u64, usize)>,
    waits: Vec<Span>,
    shapes: Vec<Range<u64>>,
}

/// The CPU's cycles by function and caller. Waits for the blitter and for slots count; sleep and
/// HDMA do not. DMA counts as a callee of the function that started it.
#[derive(Clone, Debug)]
pub struct Profile {
    /// The cycles that it covers so far.
    cycles: Range<u64>,
    /// Where it will end.
    end: u64,
    /// The instruction in progress has had the cycles from this one on.
    counted_until: Option<u64>,
    nodes: Vec<Node>,
    functions: Vec<Function>,
    /// There is none if the profile is too long.
    chart: Option<Chart>,
    lookup: collect::Lookup,
    function_numbers: HashMap<Arc<str>, usize>,
}

impl Profile {
    /// A profile that covers more frames than this keeps no flame chart.
    pub const MAX_FLAME_FRAMES: u64 = 16;

    /// An empty profile, for [`Session::extend_profile`] to fill.
    pub fn new(cycles: Range<u64>) -> Self {
        let is_short = cycles.end.saturating_sub(cycles.start) <= Self::MAX_FLAME_FRAMES * FRAME_CYCLES;
        Self {
            cycles: cycles.start..cycles.start,
            end: cycles.end,
            counted_until: None,
            nodes: vec![Node { parent: ROOT, function: 0, cycles: 0 }],
            functions: vec![Function { name: "".into(), address: 0, is_own: false }],
            chart: is_short.then(Chart::default),
            lookup: collect::Lookup::default(),
            function_numbers: HashMap::new(),
        }
    }

    /// The cycles that it covers so far.
    pub fn cycles(&self) -> Range<u64> {
        self.cycles.clone()
    }

    /// For a flame chart: when the CPU slept, or waited for the blitter or for DMA.
    pub fn waits(&self) -> &[Span] {
        self.chart.as_ref().map_or(&[], |chart| &chart.waits)
    }

    /// For a flame chart: when each shape was drawn.
    pub fn shapes(&self) -> &[Range<u64>] {
        self.chart.as_ref().map_or(&[], |chart| &chart.shapes)
    }
}

impl Session {
    /// Adds up to `frames` frames to a profile, so that a window stays responsive. Returns whether it is
    /// complete, as far as the history and the current frame reach.
    pub fn extend_profile(&mut self, profile: &mut Profile, frames: u64) -> bool {
        if profile.cycles.is_empty() {
            let start = profile.cycles.start.clamp(self.history.first(), self.history.end);
            profile.cycles = start..start;
        }
        let end = profile.end.min(self.history.end.next_multiple_of(FRAME_CYCLES));
        let until = end.min(profile.cycles.end.saturating_add(frames.saturating_mul(FRAME_CYCLES)));
        if until > profile.cycles.end {
            self.history.replay_to(&mut self.plot_replica, profile.cycles.end);
            let mut collector = Collector::new(profile, &self.program, &self.plot_replica);
            self.plot_replica.run(until, &self.history.inputs, &mut collector);
            collector.finish(self.plot_replica.cycle());
        }
        until == end || self.plot_replica.machine.stop().is_some()
    }
}

/// A machine that is profiled as it runs, with no history.
pub struct Profiler {
    replica: Replica,
    program: Program,
    profile: Profile,
}

impl Profiler {
    /// The first `skipped_frames` frames from `start` on are run but not counted.
    pub fn new(start: &Start, skipped_frames: u64) -> Self {
        let first = start.cycle().saturating_add(skipped_frames.saturating_mul(FRAME_CYCLES));
        let replica = Replica::without_pictures(start.machine());
        Self { replica, program: Program::new(start.rom()), profile: Profile::new(first..u64::MAX) }
    }

    /// The machine, which draws no layers.
    pub fn machine(&self) -> &Machine {
        &self.replica.machine
    }

    /// Runs until `cycle` with `PAD` at `pads`, and returns what the ROM printed.
    pub fn run_until(&mut self, cycle: u64, pads: u32) -> Vec<u8> {
        let Replica { machine, tracker, .. } = &mut self.replica;
        machine.set_pads(pads);
        tracker.run(machine, cycle.min(self.profile.cycles.start), &mut None);
        if self.replica.cycle() >= self.profile.cycles.start {
            let mut collector = Collector::new(&mut self.profile, &self.program, &self.replica);
            self.replica.tracker.run(&mut self.replica.machine, cycle, &mut collector);
            collector.finish(self.replica.cycle());
        }
        self.replica.machine.take_console()
    }

    /// The profile so far.
    pub fn profile(&self) -> &Profile {
        &self.profile
    }

    /// How many vblanks the program has missed since the start.
    pub fn lag_frames(&self) -> u64 {
        self.replica.tracker.lag.missed
    }
}

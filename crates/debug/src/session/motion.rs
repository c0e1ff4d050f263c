//! Running and stepping, forward and backward, a slice at a time.

use slope7_machine::{Machine, Stop};
use slope7_regs::timing::{DOT_CYCLES, FRAME_CYCLES, LINE_CYCLES, next_vblank};

use super::Session;
use super::goal::{Goal, Position};
use crate::history::INTERVAL;
use crate::{Breakpoint, Hit, SourceLine};

/// A step searches this many cycles first, and then ever more, since most steps end soon.
const FIRST_SLICE_CYCLES: u64 = 64;
const SLICE_GROWTH: u64 = 16;

/// Which way in time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// To later cycles.
    Forward,
    /// To earlier ones.
    Backward,
}

/// How far a step goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// To the same place in another frame.
    Frame,
    /// To the same place on another line.
    Line,
    /// Four cycles.
    Dot,
    /// One cycle.
    Cycle,
    /// To the start of an instruction.
    Instruction,
    /// To the start of another source line, passing over calls.
    Over,
    /// To the start of another source line, in whatever function.
    Into,
    /// To the caller.
    Out,
    /// To just after a shape's last slot.
    Blit,
}

/// What ends a motion, beside breakpoints.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    /// Nothing.
    Run,
    /// One step.
    Step(Step),
}

/// Why a motion has ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Halt {
    /// The step is done.
    Stepped,
    /// A breakpoint was hit.
    Breakpoint(Hit),
    /// The CPU is about to take the exception of the `ebreak` at its pc.
    Ebreak,
    /// The ROM has exited or faulted.
    Stopped(Stop),
    /// There is no more past.
    StartOfHistory,
}

impl Halt {
    /// One line for the user of `machine`.
    pub fn describe(&self, machine: &Machine) -> String {
        match self {
            Self::Stepped => "stepped".into(),
            Self::Breakpoint(hit) => hit.to_string(),
            Self::Ebreak => format!("ebreak at {:#010x}", machine.cpu().pc()),
            Self::Stopped(Stop::Exit(code)) => format!("the ROM exited with code {code}"),
            Self::Stopped(Stop::Fault(fault)) => machine.describe(fault),
            Self::StartOfHistory => "the history starts here".into(),
        }
    }
}

/// A motion under way.
#[derive(Clone, Debug)]
pub(super) struct ActiveMotion {
    pub direction: Direction,
    pub goal: Goal,
    /// Where it began. Nothing in that very cycle ends it.
    pub origin: u64,
    /// How many cycles the next slice searches.
    slice_cycles: u64,
    /// A step back by source line has found the end of the line to go to, and now seeks its start.
    previous_line: Option<Position>,
    /// Breakpoints that last only as long as this motion.
    pub own_breakpoints: Vec<Breakpoint>,
}

impl ActiveMotion {
    fn new(direction: Direction, goal: Goal, origin: u64) -> Self {
        let slice_cycles =
            if matches!(goal, Goal::None | Goal::Cycle(_)) { FRAME_CYCLES } else { FIRST_SLICE_CYCLES };
        Self { direction, goal, origin, slice_cycles, previous_line: None, own_breakpoints: Vec::new() }
    }
}

impl Session {
    /// Begins a motion, in place of any other. [`Session::advance`] carries it out.
    pub fn start(&mut self, motion: Motion, direction: Direction) {
        self.start_with(motion, direction, Vec::new());
    }

    /// Like [`Session::start`], with more breakpoints that last only as long as this motion.
    pub fn start_with(&mut self, motion: Motion, direction: Direction, own_breakpoints: Vec<Breakpoint>) {
        let now = self.cycle();
        let by = |cycles| {
            Goal::Cycle(if direction == Direction::Forward {
                now + cycles
            } else {
                now.saturating_sub(cycles)
            })
        };
        let goal = match motion {
            Motion::Run => Goal::None,
            Motion::Step(Step::Frame) => by(FRAME_CYCLES),
            Motion::Step(Step::Line) => by(LINE_CYCLES),
            Motion::Step(Step::Dot) => by(DOT_CYCLES),
            Motion::Step(Step::Cycle) => by(1),
            Motion::Step(Step::Instruction) => Goal::Instruction,
            Motion::Step(Step::Blit) => Goal::Blit,
            Motion::Step(step) => Goal::Leave(self.position(), step),
        };
        self.active = Some(ActiveMotion { own_breakpoints, ..ActiveMotion::new(direction, goal, now) });
    }

    /// Begins a run forward that ends at `cycle`, unless a breakpoint ends it sooner. With `resumes`, it
    /// carries on such a run that got to its end, so a breakpoint in the current cycle is yet to be reported.
    pub fn start_until(&mut self, cycle: u64, resumes: bool) {
        let origin = self.cycle().saturating_sub(resumes.into());
        self.active =
            Some(ActiveMotion::new(Direction::Forward, Goal::Cycle(cycle.max(self.cycle())), origin));
    }

    /// Whether a motion is under way.
    pub fn is_moving(&self) -> bool {
        self.active.is_some()
    }

    /// Ends any motion where it is.
    pub fn pause(&mut self) {
        self.active = None;
    }

    /// Carries the motion on for a slice: forward to the next start of vblank at most, so that one
    /// call a frame is play with breakpoints, and backward for a few frames. Says why, if it ends.
    pub fn advance(&mut self) -> Option<Halt> {
        let mut active = self.active.take()?;
        loop {
            let (before, is_brief) = (self.cycle(), active.slice_cycles < FRAME_CYCLES);
            let halt = match active.direction {
                Direction::Forward => self.advance_forward(&active),
                Direction::Backward => self.advance_backward(&active),
            };
            active.slice_cycles = (active.slice_cycles * SLICE_GROWTH).min(INTERVAL);
            match halt {
                Some(halt) => match self.next_phase(&active, &halt) {
                    Some(next) => active = ActiveMotion { own_breakpoints: active.own_breakpoints, ..next },
                    None => return Some(halt),
                },
                None if is_brief && self.cycle() != next_vblank(before) => {}
                None => break,
            }
        }
        self.active = Some(active);
        None
    }

    /// Starts a motion and carries it on for `slices` slices at most.
    pub fn travel(&mut self, motion: Motion, direction: Direction, slices: usize) -> Option<Halt> {
        self.start(motion, direction);
        (0..slices).find_map(|_| self.advance())
    }

    fn position(&self) -> Position {
        Position { depth: self.present.tracker.context.calls.depth, lines: self.lines().into() }
    }

    fn advance_forward(&mut self, active: &ActiveMotion) -> Option<Halt> {
        if self.unentered > 0 && matches!(active.goal, Goal::Leave(_, Step::Into)) {
            (self.unentered, self.revision) = (self.unentered - 1, self.revision + 1);
            return Some(Halt::Stepped);
        }
        let target = if let Goal::Cycle(target) = active.goal { target } else { u64::MAX };
        let end = (self.cycle() + active.slice_cycles).min(next_vblank(self.cycle())).min(target);
        let found = self.search(self.cycle()..end, active);
        self.go_to_found(found, end, active).or_else(|| match self.machine().stop() {
            Some(stop) => Some(Halt::Stopped(stop)),
            None => (end == target).then_some(Halt::Stepped),
        })
    }

    fn advance_backward(&mut self, active: &ActiveMotion) -> Option<Halt> {
        let (now, start) = (self.cycle(), self.history.start());
        if let Goal::Cycle(target) = active.goal {
            self.go(target);
            return Some(if self.cycle() == target && target < now {
                Halt::Stepped
            } else {
                Halt::StartOfHistory
            });
        }
        let checkpoint = now.saturating_sub(1) / INTERVAL * INTERVAL;
        let from = now.saturating_sub(active.slice_cycles).max(checkpoint).max(start);
        let found = self.search(from..now, active);
        self.go_to_found(found, from, active).or((from == start).then_some(Halt::StartOfHistory))
    }

    /// Goes to what was found, or else to `otherwise`, and chooses how far into inlined calls that is.
    fn go_to_found(
        &mut self,
        found: Option<(u64, Halt)>,
        otherwise: u64,
        active: &ActiveMotion,
    ) -> Option<Halt> {
        self.go(found.as_ref().map_or(otherwise, |&(cycle, _)| cycle));
        let (_, halt) = found?;
        let (depth, lines) = (self.present.tracker.context.calls.depth, || self.lines());
        let shown = match (&halt, &active.goal) {
            (Halt::Stepped, Goal::Leave(from, step)) => from.levels_shown(*step, depth, lines()),
            (Halt::Stepped, Goal::Enter(to)) => to.lines.len(),
            (Halt::Breakpoint(hit), _) => level_named(lines(), &hit.text),
            _ => return Some(halt),
        };
        self.unentered = lines().len().saturating_sub(shown);
        Some(halt)
    }

    /// A step back by source line has three phases: back into the previous line, back out of that, and
    /// forward to its start.
    fn next_phase(&self, active: &ActiveMotion, halt: &Halt) -> Option<ActiveMotion> {
        let Goal::Leave(_, step @ (Step::Over | Step::Into)) = active.goal else { return None };
        match (active.direction, halt, &active.previous_line) {
            (Direction::Backward, Halt::Stepped, None) if !self.lines().is_empty() => {
                let phase =
                    ActiveMotion::new(Direction::Backward, Goal::Leave(self.position(), step), self.cycle());
                Some(ActiveMotion { previous_line: Some(self.position()), ..phase })
            }
            (Direction::Backward, Halt::Stepped, Some(line)) => {
                Some(ActiveMotion::new(Direction::Forward, Goal::Enter(line.clone()), self.cycle()))
            }
            _ => None,
        }
    }
}

/// How many of `lines` to show for a breakpoint: down to the line that it names, or the program's own.
fn level_named(lines: &[SourceLine], breakpoint: &str) -> usize {
    let is_named = |line: &SourceLine| breakpoint.split(' ').any(|word| word.ends_with(&line.to_string()));
    lines
        .iter()
        .position(is_named)
        .or(lines.iter().rposition(SourceLine::is_own))
        .map_or(lines.len(), |level| level + 1)
}

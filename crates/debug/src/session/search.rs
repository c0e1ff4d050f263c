//! Finding where a motion ends. The engine can stop only at a cycle, not at an event. So a spare
//! replica runs through the cycles first and logs their events, and the session then goes to the cycle found.

use std::ops::Range;

use slope7_machine::Machine;
use slope7_machine::cpu::{Cause, Trap};
use slope7_regs::timing::FRAME_CYCLES;

use super::goal::Goal;
use super::motion::ActiveMotion;
use super::{Direction, Halt, Session};
use crate::breakpoint::{Definition, Trigger};
use crate::events::{Filter, Instructions, Log, every};
use crate::expression::ErrorKind;
use crate::{Breakpoint, Event, Hit, What};

/// The cycles that are logged at a time, which bounds the memory that their events take.
const LOG_CYCLES: u64 = FRAME_CYCLES / 8;

const MSTATUS: u16 = 0x300;
const MIE: u16 = 0x304;
const MIP: u16 = 0x344;
const INTERRUPTS_ON: u32 = 1 << 3;

/// Why a motion may end, in order of precedence within a cycle.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Reason {
    Goal,
    Breakpoint(usize),
    Ebreak,
}

fn filter<'a>(definitions: impl Iterator<Item = &'a Definition>, goal: &Goal) -> Filter {
    let (mut filter, mut code) = (Filter { pixels: true, ..Filter::default() }, Vec::new());
    for definition in definitions {
        match &definition.trigger {
            Trigger::Execute(addresses) => code.extend(addresses),
            Trigger::Access { addresses, reads, writes, .. } => {
                filter.reads.extend(reads.then(|| addresses.clone()));
                filter.writes.extend(writes.then(|| addresses.clone()));
            }
            _ => {}
        }
    }
    code.sort_unstable();
    if goal.needs_instructions() {
        filter.instructions = Instructions::All;
    } else if !code.is_empty() {
        filter.instructions = Instructions::Before(code);
    }
    filter
}

/// Whether the instruction at the pc must wait for an interrupt, after which the CPU comes to it again.
fn is_interrupted(machine: &Machine) -> bool {
    let [status, enabled, pending] = [MSTATUS, MIE, MIP].map(|number| machine.csr(number).unwrap_or(0));
    status & INTERRUPTS_ON != 0 && enabled & pending != 0
}

fn ebreaks(events: &[Event]) -> impl Iterator<Item = u64> {
    let is_ebreak =
        |event: &&Event| matches!(event.what, What::Trap { trap: Trap { cause: Cause::Breakpoint, .. }, .. });
    events.iter().filter(is_ebreak).map(|event| event.cycle)
}

impl Session {
    /// Like [`Session::search`] for a run with no breakpoints. The frames' records tell of any
    /// `ebreak`, and the panels need them anyway.
    fn search_records(&mut self, cycles: Range<u64>, origin: u64) -> Option<(u64, Halt)> {
        let mut frames = cycles.start / FRAME_CYCLES..cycles.end.div_ceil(FRAME_CYCLES);
        let found = frames.find_map(|frame| {
            ebreaks(self.record_of(frame).events_in(cycles.clone())).find(|&cycle| cycle > origin)
        });
        found.map(|cycle| (cycle, Halt::Ebreak))
    }

    fn all_breakpoints<'a>(&'a self, active: &'a ActiveMotion) -> impl Iterator<Item = &'a Breakpoint> {
        active.own_breakpoints.iter().chain(&self.breakpoints)
    }

    /// The first place among `cycles`, in the motion's direction, where it ends.
    pub(super) fn search(&mut self, cycles: Range<u64>, active: &ActiveMotion) -> Option<(u64, Halt)> {
        if matches!((active.direction, &active.goal), (Direction::Forward, Goal::None))
            && !self.all_breakpoints(active).any(|breakpoint| breakpoint.definition().is_some())
        {
            return self.search_records(cycles, active.origin);
        }
        let (filter, mut found) =
            (filter(self.all_breakpoints(active).filter_map(Breakpoint::definition), &active.goal), None);
        self.history.replay_to(&mut self.search_replica, cycles.start);
        for start in cycles.clone().step_by(LOG_CYCLES as usize) {
            let log = Log::of(
                &filter,
                &mut self.search_replica,
                cycles.end.min(start + LOG_CYCLES),
                &self.history.inputs,
            );
            for (cycle, reason, event) in self.candidates(&log, start..self.search_replica.cycle(), active) {
                if found.as_ref().is_none_or(|&(last, _)| last < cycle)
                    && let Some(halt) = self.check_candidate(cycle, reason, event, &log, active)
                {
                    found = Some((cycle, halt));
                    if active.direction == Direction::Forward {
                        return found;
                    }
                }
            }
        }
        found
    }

    fn candidates<'a>(
        &self,
        log: &'a Log,
        cycles: Range<u64>,
        active: &ActiveMotion,
    ) -> Vec<(u64, Reason, Option<&'a Event>)> {
        let is_on_the_way = |cycle: u64| match active.direction {
            Direction::Forward => cycle > active.origin,
            Direction::Backward => cycle < active.origin,
        };
        let mut goals = log
            .events
            .iter()
            .filter(|event| is_on_the_way(event.cycle + 1) && active.goal.is_reached(event, &self.program));
        let goal = if active.direction == Direction::Forward { goals.next() } else { goals.next_back() };
        let mut found = Vec::from_iter(goal.map(|event| (event.cycle + 1, Reason::Goal, None)));

        found.extend(ebreaks(&log.events).map(|cycle| (cycle, Reason::Ebreak, None)));
        for (index, breakpoint) in self.all_breakpoints(active).enumerate() {
            let Some(definition) = breakpoint.definition() else { continue };
            let reason = Reason::Breakpoint(index);
            if let Trigger::Beam(offset) = definition.trigger {
                found.extend(every(FRAME_CYCLES, offset, cycles.clone()).map(|cycle| (cycle, reason, None)));
            }
            found.extend(
                log.events
                    .iter()
                    .filter_map(|event| Some((definition.trigger.stop_for(event)?, reason, Some(event)))),
            );
        }
        found.retain(|&(cycle, ..)| is_on_the_way(cycle));
        found.sort_by_key(|&(cycle, reason, _)| (cycle, reason));
        found
    }

    fn check_candidate(
        &mut self,
        cycle: u64,
        reason: Reason,
        event: Option<&Event>,
        log: &Log,
        active: &ActiveMotion,
    ) -> Option<Halt> {
        let breakpoint = match reason {
            Reason::Goal => return Some(Halt::Stepped),
            Reason::Ebreak => return Some(Halt::Ebreak),
            Reason::Breakpoint(index) => active.own_breakpoints.iter().chain(&self.breakpoints).nth(index)?,
        };
        let Definition { trigger, condition } = breakpoint.definition()?;
        let is_code = matches!(trigger, Trigger::Execute(_));
        let mut doubt = None;
        if is_code || condition.is_some() {
            self.history.replay_to(&mut self.inspect_replica, cycle);
            if is_code && is_interrupted(&self.inspect_replica.machine) {
                return None;
            }
            let mut inspector = self.inspect_replica.inspector(&self.program);
            if let Some(Event { what: What::Access { access, .. }, .. }) = event {
                inspector.access = Some(*access);
            }
            inspector.shape =
                log.blit_at(cycle).filter(|_| *trigger == Trigger::Blit).map(|blit| &blit.shape);
            inspector.selection = trigger.selection();
            match condition.as_ref().map(|condition| condition.scalar(&inspector)) {
                Some(Ok(value)) if !value.is_true() => return None,
                Some(Err(error)) if error.kind() == ErrorKind::OutOfScope => return None,
                // Running past a stop that may have been wanted would be worse than stopping in vain.
                Some(Err(error)) => doubt = Some(error),
                Some(Ok(_)) | None => {}
            }
        }
        Some(Halt::Breakpoint(Hit { text: breakpoint.text().into(), cycle, event: event.copied(), doubt }))
    }
}

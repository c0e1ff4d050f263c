//! Saving and restoring why a machine has stopped.

use slope7_cpu::{Cause, Trap};
use slope7_ppu::{Agent, BusFault, Rule};
use slope7_state::{self as saved, InvalidState, Unit};

use crate::{Fault, FaultCause, Stop};

impl Stop {
    pub(super) fn state(self) -> saved::Stop {
        match self {
            Self::Exit(code) => saved::Stop::Exit { code },
            Self::Fault(Fault { cause: FaultCause::Unhandled(trap), .. }) => {
                saved::Stop::Trap { mepc: trap.pc, mcause: trap.cause as u32, mtval: trap.value }
            }
            Self::Fault(Fault { cause: FaultCause::Bus(fault), pc, .. }) => saved::Stop::Fault {
                unit: saved_unit(fault.agent),
                address: fault.address,
                rule: saved_rule(fault.rule),
                pc,
            },
        }
    }

    /// The stop of a machine that has run every cycle before `next_cycle`.
    pub(super) fn from_state(stop: saved::Stop, next_cycle: u64) -> Result<Self, InvalidState> {
        let cycle = next_cycle.saturating_sub(1);
        let (pc, cause) = match stop {
            saved::Stop::Exit { code } => return Ok(Self::Exit(code)),
            saved::Stop::Trap { mepc, mcause, mtval } => {
                let cause = Cause::from_mcause(mcause).ok_or(InvalidState("fault"))?;
                (mepc, FaultCause::Unhandled(Trap { cause, pc: mepc, value: mtval }))
            }
            saved::Stop::Fault { unit, address, rule, pc } => {
                (pc, FaultCause::Bus(BusFault { cycle, agent: agent(unit), address, rule: live_rule(rule) }))
            }
        };
        Ok(Self::Fault(Fault { cycle, pc, cause }))
    }
}

fn saved_unit(agent: Agent) -> Unit {
    match agent {
        Agent::Cpu => Unit::Cpu,
        Agent::Dma => Unit::Dma,
        Agent::Hdma(channel) => Unit::Hdma { channel },
        Agent::Blitter => Unit::Blitter,
    }
}

fn agent(unit: Unit) -> Agent {
    match unit {
        Unit::Cpu => Agent::Cpu,
        Unit::Dma => Agent::Dma,
        Unit::Hdma { channel } => Agent::Hdma(channel),
        Unit::Blitter => Agent::Blitter,
    }
}

fn saved_rule(rule: Rule) -> saved::Rule {
    match rule {
        Rule::AlignedRead(bytes) => saved::Rule::AlignedRead { bytes },
        Rule::AlignedWrite(bytes) => saved::Rule::AlignedWrite { bytes },
        Rule::DmaSource => saved::Rule::DmaSource,
        Rule::DmaTarget => saved::Rule::DmaTarget,
        Rule::HdmaSource => saved::Rule::HdmaSource,
        Rule::HdmaTarget => saved::Rule::HdmaTarget,
        Rule::BlitList => saved::Rule::BlitList,
        Rule::BlitTarget => saved::Rule::BlitTarget,
        Rule::BlitSource => saved::Rule::BlitSource,
    }
}

fn live_rule(rule: saved::Rule) -> Rule {
    match rule {
        saved::Rule::AlignedRead { bytes } => Rule::AlignedRead(bytes),
        saved::Rule::AlignedWrite { bytes } => Rule::AlignedWrite(bytes),
        saved::Rule::DmaSource => Rule::DmaSource,
        saved::Rule::DmaTarget => Rule::DmaTarget,
        saved::Rule::HdmaSource => Rule::HdmaSource,
        saved::Rule::HdmaTarget => Rule::HdmaTarget,
        saved::Rule::BlitList => Rule::BlitList,
        saved::Rule::BlitTarget => Rule::BlitTarget,
        saved::Rule::BlitSource => Rule::BlitSource,
    }
}

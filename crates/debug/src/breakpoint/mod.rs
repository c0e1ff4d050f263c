//! Breakpoints. Each is a line of text, so it can be kept and set again in a rebuilt ROM.

mod parse;

use std::fmt;
use std::ops::RangeInclusive;

use slope7_machine::ppu::Agent;
use slope7_regs::Irq;
use slope7_regs::timing::Beam;

use crate::events::is_among;
use crate::expression::{Expression, expression_from_version_1};
use crate::variables::Selection;
use crate::{Event, ExpressionError, Inspector, Program, What};

/// What a breakpoint waits for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Trigger {
    /// The CPU is about to run one of these instructions.
    Execute(Vec<u32>),
    /// An access by one of `agents`, or by any if there are none.
    Access {
        addresses: RangeInclusive<u32>,
        reads: bool,
        writes: bool,
        agents: Vec<Agent>,
    },
    /// This cycle of every frame.
    Beam(u64),
    Interrupt(Irq),
    Trap,
    Blit,
    /// A mistake of this kind, or of any.
    Warning(Option<&'static str>),
}

impl Trigger {
    /// Whose locals a condition means. Only a breakpoint on code says where the CPU is.
    pub fn selection(&self) -> Selection {
        if matches!(self, Self::Execute(_)) { Selection::Own } else { Selection::NoFrame }
    }

    /// The cycle to stop before, if `event` sets this off.
    pub fn stop_for(&self, event: &Event) -> Option<u64> {
        let is_before = match (self, event.what) {
            (Self::Execute(addresses), What::Instruction { next, .. } | What::Trap { handler: next, .. }) => {
                return addresses.contains(&next).then_some(event.cycle + 1);
            }
            (Self::Trap, What::Trap { .. }) => return Some(event.cycle + 1),
            (Self::Access { addresses, reads, writes, agents }, What::Access { access, .. }) => {
                *(if access.is_write { writes } else { reads })
                    && is_among(access.agent, agents)
                    && (0..access.bytes.into()).any(|byte| addresses.contains(&(access.address + byte)))
            }
            (Self::Interrupt(causes), What::Interrupt(cause)) => causes.contains(cause),
            (Self::Blit, What::ShapeStarted) => true,
            (Self::Warning(kind), What::Mistake(mistake)) => kind.is_none_or(|kind| kind == mistake.kind()),
            _ => false,
        };
        is_before.then_some(event.cycle)
    }
}

/// A trigger and its condition.
#[derive(Clone, Debug)]
pub(crate) struct Definition {
    pub trigger: Trigger,
    pub condition: Option<Expression>,
}

/// A breakpoint.
///
/// | text | stops |
/// | --- | --- |
/// | `main`, `main+0x10`, `0x20000010`, `racer.rs:42` | before that code runs |
/// | `read WHAT`, `write WHAT`, `access WHAT`, then optionally `by cpu,dma,hdma,blitter` | before the access |
/// | `beam LINE`, `beam LINE,DOT` | as the beam gets there |
/// | `interrupt`, `interrupt vblank` | as an enabled cause is raised |
/// | `trap` | at the start of the trap handler |
/// | `blit` | before a shape's first slot |
/// | `warning`, `warning KIND` | before a mistake |
///
/// `WHAT` is a register's name, a variable or a part of one, an address, `START..END`, `palette`, `sprites`, `vram` or
/// `tiles`. Any of them may end with `if CONDITION`.
#[derive(Clone, Debug)]
pub struct Breakpoint {
    /// It stops runs.
    pub is_enabled: bool,
    text: String,
    definition: Result<Definition, ExpressionError>,
}

impl Breakpoint {
    /// One that `program` has no place for is kept with its error, since a later build may have.
    pub fn new(text: &str, program: &Program) -> Self {
        let text = text.trim();
        Self { is_enabled: true, text: text.into(), definition: parse::definition(text, program) }
    }

    /// Like [`Breakpoint::new`]. A variable that has no fixed address, such as a local or `p->next`,
    /// is watched where it lies at this moment.
    pub fn at_moment(text: &str, inspector: &Inspector) -> Self {
        let breakpoint = Self::new(text, inspector.program);
        let pinned = breakpoint.error().and_then(|_| parse::with_current_addresses(text, inspector));
        pinned.map_or(breakpoint, |text| Self::new(&text, inspector.program))
    }

    /// Rewrites a breakpoint of version 1 of `debugger.json`, so that it keeps its meaning for `program`.
    pub fn text_from_version_1(text: &str, program: &Program) -> String {
        match parse::split_at_word(text, "if") {
            (trigger, Some(condition)) => match expression_from_version_1(condition, program) {
                new if new == condition => text.into(),
                new => format!("{trigger} if {new}"),
            },
            (_, None) => text.into(),
        }
    }

    /// What it was made from.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Why it never stops anything, if so.
    pub fn error(&self) -> Option<&ExpressionError> {
        self.definition.as_ref().err()
    }

    /// The instructions that it stops at.
    pub fn addresses(&self) -> &[u32] {
        match &self.definition {
            Ok(Definition { trigger: Trigger::Execute(addresses), .. }) => addresses,
            _ => &[],
        }
    }

    pub(crate) fn definition(&self) -> Option<&Definition> {
        self.definition.as_ref().ok().filter(|_| self.is_enabled)
    }
}

/// A breakpoint that has stopped a run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hit {
    /// The breakpoint's text.
    pub text: String,
    /// The cycle that the run stopped before.
    pub cycle: u64,
    /// What set it off, unless that was the beam.
    pub event: Option<Event>,
    /// Why its condition had no value, if it stopped for that reason.
    pub doubt: Option<ExpressionError>,
}

impl fmt::Display for Hit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "breakpoint `{}` at {}", slope7_files::printable(&self.text), Beam::at(self.cycle))?;
        if let Some(event) = self.event.filter(|event| !matches!(event.what, What::Instruction { .. })) {
            write!(f, ": {}", event.what)?;
        }
        self.doubt.iter().try_for_each(|doubt| write!(f, "; its condition has no value: {doubt}"))
    }
}

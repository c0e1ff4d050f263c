//! Where a step ends.

use crate::tracker::Depth;
use crate::{Event, Program, SourceLine, Step, What};

/// A place in the source, on one particular call.
#[derive(Clone, Debug)]
pub(super) struct Position {
    pub depth: Depth,
    pub lines: Vec<SourceLine>,
}

#[derive(Clone, Debug)]
pub(super) enum Goal {
    /// Only a breakpoint ends the motion.
    None,
    Cycle(u64),
    Instruction,
    Blit,
    /// An instruction that a step over, into or out does not count as part of this position.
    Leave(Position, Step),
    /// The first statement of this position.
    Enter(Position),
}

impl Goal {
    pub fn needs_instructions(&self) -> bool {
        matches!(self, Self::Instruction | Self::Leave(..) | Self::Enter(_))
    }

    /// Whether the goal is reached as the cycle after `event` begins.
    #[inline]
    pub fn is_reached(&self, event: &Event, program: &Program) -> bool {
        let (What::Instruction { next: pc, depth, .. } | What::Trap { handler: pc, depth, .. }) = event.what
        else {
            return matches!((self, event.what), (Self::Blit, What::ShapeFinished));
        };
        match self {
            Self::Instruction => true,
            Self::Leave(from, step) => from.is_left(*step, pc, depth, program),
            Self::Enter(to) => {
                depth == to.depth && program.is_statement(pc) && program.lines_at(pc).starts_with(&to.lines)
            }
            _ => false,
        }
    }
}

impl Position {
    fn is_left(&self, step: Step, pc: u32, depth: Depth, program: &Program) -> bool {
        let deeper = depth.calls.wrapping_sub(self.depth.calls);
        if depth.traps.wrapping_sub(self.depth.traps) > 0 || deeper > 0 && step != Step::Into {
            return false;
        }
        // With no source, a step is over one instruction.
        let Some((_, outer)) = self.lines.split_last() else { return step != Step::Out || deeper < 0 };
        let lines = program.lines_at(pc);
        match step {
            Step::Out => {
                deeper < 0 || !(lines.is_empty() || lines.len() > outer.len() && lines.starts_with(outer))
            }
            _ if lines.is_empty() || !program.is_statement(pc) => false,
            Step::Over => deeper < 0 || !lines.starts_with(&self.lines),
            _ => deeper != 0 || *lines != self.lines,
        }
    }

    /// How many of `lines`, which a step from here has come to at `depth`, it shows.
    pub fn levels_shown(&self, step: Step, depth: Depth, lines: &[SourceLine]) -> usize {
        let shared = self.lines.iter().zip(lines).take_while(|(a, b)| a == b).count();
        let shown = match depth.calls.wrapping_sub(self.depth.calls) {
            0 if step == Step::Out => (shared + 1).min(self.lines.len().saturating_sub(1)),
            0 => shared + 1,
            1.. => 1,
            _ => lines.len(),
        };
        shown.max(1).min(lines.len())
    }
}

//! Looking at the program as it is now.

use super::Session;
use crate::{ExpressionError, Inspector, SourceLine, StackFrame};

impl Session {
    /// The lines of the current instruction, outermost first, as far in as stepping has gone.
    pub(super) fn lines(&self) -> &[SourceLine] {
        let lines = self.program.lines_at(self.machine().cpu().pc());
        &lines[..lines.len().saturating_sub(self.unentered)]
    }

    /// Reads variables and expressions now.
    pub fn inspector(&self) -> Inspector<'_> {
        let mut inspector = self.present.inspector(&self.program);
        (inspector.unentered, inspector.has_pictures) = (self.unentered, true);
        inspector
    }

    /// The call stack with inlined functions, innermost first. The first line is the one to show.
    pub fn stack(&self) -> Vec<StackFrame> {
        self.inspector().stack().into()
    }

    /// An expression's value now, as a whole number. `1.5` gives its 16.16 bits, so this also reads
    /// what a user types into a register.
    pub fn evaluate(&self, expression: &str) -> Result<i64, ExpressionError> {
        let inspector = self.inspector();
        inspector.integer(&inspector.evaluate(expression)?)
    }

    /// The address that an expression names now. A variable stands for its own, unless it is a pointer.
    pub fn evaluate_address(&self, expression: &str) -> Result<u32, ExpressionError> {
        self.inspector().address_of(expression)
    }

    /// The values of `FRAME` whose vblank the program missed, over the whole timeline.
    pub fn dropped_frames(&self) -> &[u64] {
        &self.history.dropped_frames
    }

    /// How many vblanks the program has missed up to now.
    pub fn lag_frames(&self) -> u64 {
        self.present.tracker.lag.missed
    }

    /// The share of the last second's vblanks that the program met, from 0 to 1.
    pub fn share_of_frames_met(&self) -> f64 {
        let now = self.machine().frames();
        let count = now.clamp(1, 60);
        let until = |frame: u64| self.dropped_frames().partition_point(|&dropped| dropped <= frame);
        1.0 - (until(now) - until(now.saturating_sub(count))) as f64 / count as f64
    }
}

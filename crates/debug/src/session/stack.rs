//! Where the program is, call by call.

use super::Session;
use crate::SourceLine;

/// One function on the call stack.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StackFrame {
    /// The instruction that it is at, or its call of the next one in.
    pub pc: u32,
    /// That address, like `main+0x1c`.
    pub symbol: Option<String>,
    /// Its source line.
    pub line: Option<SourceLine>,
}

impl Session {
    /// The lines of the current instruction, outermost first, as far in as stepping has gone.
    pub(super) fn lines(&self) -> &[SourceLine] {
        let lines = self.program.lines_at(self.machine().cpu().pc());
        &lines[..lines.len().saturating_sub(self.unentered)]
    }

    /// The call stack with inlined functions, innermost first. The first line is the one to show.
    pub fn stack(&self) -> Vec<StackFrame> {
        let callers = self.present.watch.context.calls.addresses().map(|pc| (pc, self.program.lines_at(pc)));
        let mut frames = Vec::new();
        for (pc, lines) in std::iter::once((self.machine().cpu().pc(), self.lines())).chain(callers) {
            let symbol = self.program.rom().symbol_at(pc).map(|symbol| symbol.to_string());
            let lines = lines.iter().rev().cloned().map(Some).chain(lines.is_empty().then_some(None));
            frames.extend(lines.map(|line| StackFrame { pc, symbol: symbol.clone(), line }));
        }
        frames
    }
}

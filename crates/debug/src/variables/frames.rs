//! The call stack, with each frame's registers and the variables that it declares.

use slope7_regs::memory::{RAM, ROM};

use super::{Contents, Inspector, Object, Selection};
use crate::SourceLine;
use crate::dwarf::{Registers, Scope, Variable};

/// A stack is not unwound further than this.
const MAX_CALLS: usize = 512;
/// How many instructions back a line is looked for.
const NEARBY: usize = 64;

/// One function on the call stack.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StackFrame {
    /// The instruction that it is at, or its call of the next one in.
    pub pc: u32,
    /// That address, like `main+0x1c`.
    pub symbol: Option<String>,
    /// Its source line.
    pub line: Option<SourceLine>,
    /// The real call that it belongs to, counted from the innermost.
    call: usize,
    /// How many functions deep it is inlined in that call.
    inline_depth: usize,
}

/// A function that was really called, and not inlined.
pub(crate) struct Call {
    pub pc: u32,
    pub registers: Registers,
    /// The canonical frame address: the stack pointer just before the call.
    pub frame_address: Option<u32>,
}

impl<'a> Inspector<'a> {
    /// The calls that the debugger has seen are certain. Call frame information adds the registers, and
    /// the calls from before a save state.
    pub(crate) fn calls(&self) -> &[Call] {
        self.calls.get_or_init(|| {
            let rom = self.program.rom();
            let function = |pc: u32| rom.symbol_at(pc).map(|symbol| pc - symbol.offset);
            let (mut seen, mut calls) = (self.tracker.context.calls.inward_from(0).rev(), Vec::new());
            let mut next = Some((self.machine.cpu().pc(), Registers::of(self.machine)));
            while let Some((pc, registers)) = next.filter(|_| calls.len() < MAX_CALLS) {
                let caller = self.program.call_frames().unwind(pc, &registers, self.machine);
                let frame_address = caller.and_then(|caller| caller.stack_pointer());
                calls.push(Call { pc, registers, frame_address });
                let unwound = || {
                    let call = caller?.return_address()?.wrapping_sub(4);
                    let is_code = ROM.contains(call) || RAM.contains(call);
                    // Only the innermost function can have left the stack pointer where it was.
                    let has_frame = calls.len() == 1 || frame_address > registers.stack_pointer();
                    (is_code && has_frame && function(pc) != function(rom.entry())).then_some(call)
                };
                next = match seen.next() {
                    // Wrong registers would show wrong values, so an unwinding that misses the call is dropped.
                    Some((call, is_trap)) => {
                        let is_right = |caller: &Registers| {
                            is_trap || caller.return_address() == Some(call.wrapping_add(4))
                        };
                        Some((call, caller.filter(is_right).unwrap_or_default()))
                    }
                    None => unwound().zip(caller),
                };
            }
            calls
        })
    }

    /// The call stack with inlined functions, innermost first.
    pub fn stack(&self) -> &[StackFrame] {
        self.stack.get_or_init(|| {
            let mut frames = Vec::new();
            for (call, &Call { pc, .. }) in self.calls().iter().enumerate() {
                let symbol = self.program.rom().symbol_at(pc).map(|symbol| symbol.to_string());
                let frame = StackFrame { pc, symbol, line: None, call, inline_depth: 0 };
                let lines = self.program.lines_at(pc).iter().zip(self.program.inline_depths_at(pc));
                let count = frames.len();
                for (line, &depth) in lines.rev().skip(if call == 0 { self.unentered } else { 0 }) {
                    frames.push(StackFrame {
                        line: Some(line.clone()),
                        inline_depth: depth.into(),
                        ..frame.clone()
                    });
                }
                if frames.len() == count {
                    frames.push(StackFrame { line: self.line_before(pc), ..frame });
                }
            }
            frames
        })
    }

    /// Compilers give no line to code that several lines share. Its function is that of the code before it.
    fn line_before(&self, pc: u32) -> Option<SourceLine> {
        let start = pc - self.program.rom().symbol_at(pc)?.offset;
        (start..pc).step_by(4).rev().take(NEARBY).find_map(|pc| self.program.lines_at(pc).first()).cloned()
    }

    /// The index in [`Inspector::stack`] of the frame whose locals are listed.
    pub fn selected_frame(&self) -> Option<usize> {
        let is_own = |frame: &StackFrame| frame.line.as_ref().is_some_and(SourceLine::is_own);
        match self.selection {
            Selection::Own => Some(self.stack().iter().position(is_own).unwrap_or(0)),
            Selection::Frame(index) => (index < self.stack().len()).then_some(index),
            Selection::NoFrame => None,
        }
    }

    /// The real call that `frame` belongs to, and the scope of its function.
    pub(super) fn call_of(&self, frame: &StackFrame) -> (&Call, Option<&'a Scope>) {
        (&self.calls()[frame.call], self.info().scopes_at(frame.pc).next())
    }

    /// The offset of the compilation unit that the selected frame is in.
    pub(crate) fn selected_unit(&self) -> Option<usize> {
        Some(self.call_of(&self.stack()[self.selected_frame()?]).1?.unit.offset)
    }

    /// The variables that are in scope in `frame`, from the outermost block inward.
    pub(super) fn declared_in(
        &self,
        frame: &StackFrame,
    ) -> impl DoubleEndedIterator<Item = &'a Variable> + use<'a> {
        let mut functions = 0;
        let own = self.info().scopes_at(frame.pc).filter(|scope| {
            functions += usize::from(!scope.is_block);
            functions == frame.inline_depth + 1
        });
        Vec::from_iter(own).into_iter().flat_map(|scope| &scope.variables)
    }

    /// The local `name` of the frame at `index`, or in a C++ method its object's member.
    pub(crate) fn local(&self, index: usize, name: &str) -> Option<Object> {
        let frame = &self.stack()[index];
        let find = |name: &str| self.declared_in(frame).rfind(|variable| *variable.name == *name);
        if let Some(variable) = find(name) {
            return Some(self.locate(variable, Some(frame)));
        }
        let Ok(Contents::Pointer { target, .. }) = self.contents(&self.locate(find("this")?, Some(frame)))
        else {
            return None;
        };
        self.field(&target?, name).ok()?
    }
}

//! A program's variables at one moment: finding them, reading them, and working out edits.

mod assign;
mod data;
mod frames;
mod location;
mod object;
mod plot;
mod text;

use std::cell::{Cell, OnceCell};
use std::collections::HashSet;
use std::ops::Range;
use std::sync::{Arc, LazyLock};

use slope7_machine::Machine;
use slope7_machine::ppu::{Access, Shape};

pub use data::Data;
pub use frames::StackFrame;
pub(crate) use object::{Contents, Object};
pub use plot::Plot;

use crate::dwarf::{DebugInfo, Global};
use crate::expression::{Expression, Operand};
use crate::tracker::Tracker;
use crate::{ExpressionError, Program};

/// A value with its type: a variable, a part of one, or an expression's result. It is read through
/// the [`Inspector`] that gave it.
#[derive(Clone, Debug)]
pub struct Value(pub(crate) Operand);

/// A named value.
#[derive(Clone, Debug)]
pub struct Variable {
    /// Its name. A part of another value has one like `x`, `[3]` or `*`.
    pub name: Arc<str>,
    /// Its value.
    pub value: Value,
}

/// The groups that variables are listed in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Group {
    /// Those of the selected frame's function.
    Arguments,
    /// Those that are in scope in the selected frame.
    Locals,
    /// The program's own globals and statics.
    Globals,
    /// Those of the SDK and of libraries.
    LibraryGlobals,
}

/// Whose local variables a name means first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Selection {
    /// The innermost frame of the program's own code.
    Own,
    /// This frame of the stack.
    Frame(usize),
    /// Nobody's, since the moment has nothing to do with where the CPU is.
    NoFrame,
}

/// Looks at a machine through its ROM's debug information.
pub struct Inspector<'a> {
    pub(crate) program: &'a Program,
    pub(crate) machine: &'a Machine,
    pub(crate) tracker: &'a Tracker,
    pub(crate) selection: Selection,
    /// The access that is about to be made, at a breakpoint on one.
    pub(crate) access: Option<Access>,
    /// The shape that is about to be drawn, which stands in for the blitter's registers.
    pub(crate) shape: Option<&'a Shape>,
    /// The machine draws its pictures, which one that only searches does not.
    pub(crate) has_pictures: bool,
    /// Something has been read that may differ at another moment.
    pub(crate) has_read_machine: Cell<bool>,
    /// How many inlined functions that begin at the pc count as not entered yet.
    pub(crate) unentered: usize,
    calls: OnceCell<Vec<frames::Call>>,
    stack: OnceCell<Vec<StackFrame>>,
}

impl<'a> Inspector<'a> {
    pub(crate) fn new(program: &'a Program, machine: &'a Machine, tracker: &'a Tracker) -> Self {
        Self {
            program,
            machine,
            tracker,
            selection: Selection::Own,
            access: None,
            shape: None,
            has_pictures: false,
            has_read_machine: Cell::new(false),
            unentered: 0,
            calls: OnceCell::new(),
            stack: OnceCell::new(),
        }
    }

    /// Looks at a machine that has run with no observer, so its dropped frames were not counted.
    pub fn of_machine(program: &'a Program, machine: &'a Machine) -> Self {
        static UNOBSERVED: LazyLock<Tracker> = LazyLock::new(Tracker::default);
        Self { has_pictures: true, ..Self::new(program, machine, &UNOBSERVED) }
    }

    /// Selects a frame of [`Inspector::stack`], in place of the innermost one of the program's own code.
    pub fn in_frame(self, index: Option<usize>) -> Self {
        Self { selection: index.map_or(Selection::Own, Selection::Frame), ..self }
    }

    pub(crate) fn info(&self) -> &'a DebugInfo {
        self.program.debug_info()
    }

    /// The variables of a group, in the order of their declarations or else of their names.
    pub fn variables(&self, group: Group) -> Vec<Variable> {
        if let Group::Globals | Group::LibraryGlobals = group {
            let globals = self.info().globals.iter().filter(|it| it.is_own == (group == Group::Globals));
            return globals.filter_map(|global| self.listed_global(global)).collect();
        }
        let Some(frame) = self.selected_frame().map(|index| &self.stack()[index]) else { return Vec::new() };
        // An inner variable hides an outer one of the same name.
        let mut seen = HashSet::new();
        let mut visible = Vec::from_iter(self.declared_in(frame).rev().filter(|it| seen.insert(&it.name)));
        visible.retain(|variable| variable.is_argument == (group == Group::Arguments));
        let named = |variable: &&crate::dwarf::Variable| Variable {
            name: variable.name.clone(),
            value: self.locate(variable, Some(frame)).into(),
        };
        visible.iter().rev().map(named).collect()
    }

    /// A global under the shortest name that tells it apart, unless the linker has dropped it.
    fn listed_global(&self, global: &Global) -> Option<Variable> {
        let name = &global.variable.name;
        let mut rivals = self.info().globals_named(name).map(|index| &self.info().globals[index]);
        let has_rival = rivals.any(|other| other.path != global.path && (other.is_own || !global.is_own));
        let object = self.locate(&global.variable, None);
        let is_dropped = object.address().is_some_and(|address| self.machine.peek(address).is_none());
        (!is_dropped).then(|| Variable {
            name: if has_rival { global.path.clone() } else { name.clone() },
            value: object.into(),
        })
    }

    /// The value of an expression.
    pub fn evaluate(&self, text: &str) -> Result<Value, ExpressionError> {
        Expression::parse(text, self.program)?.evaluate(self).map(Value)
    }

    /// The address that an expression names. A variable stands for its own, unless it is a pointer.
    pub fn address_of(&self, text: &str) -> Result<u32, ExpressionError> {
        Expression::parse_address(text, self.program)?.address(self)
    }

    /// A value as a whole number. A fixed-point one gives its 16.16 bits.
    pub fn integer(&self, value: &Value) -> Result<i64, ExpressionError> {
        Ok(value.0.scalar(self)?.integer())
    }

    /// Where a value lies, if it is all in memory in one piece.
    pub fn addresses(&self, value: &Value) -> Option<Range<u32>> {
        value.0.addresses(self)
    }

    /// How many parts a value has: fields, elements, or what it points to.
    pub fn part_count(&self, value: &Value) -> usize {
        match value.0.contents(self) {
            Some(Contents::Pointer { target: Some(_), .. }) => 1,
            Some(Contents::Sequence(sequence)) => sequence.count as usize,
            Some(Contents::Fields { fields, .. }) => fields.len(),
            _ => 0,
        }
    }

    /// Those of a value's parts whose indices are in `range`.
    pub fn parts(&self, value: &Value, range: Range<usize>) -> Vec<Variable> {
        let part = |name: Arc<str>, object: Object| Variable { name, value: object.into() };
        match value.0.contents(self) {
            Some(Contents::Pointer { target: Some(target), .. }) if range.contains(&0) => {
                vec![part("*".into(), target)]
            }
            Some(Contents::Sequence(sequence)) => (range.start..range.end.min(sequence.count as usize))
                .map(|index| part(format!("[{index}]").into(), sequence.element(index as i64)))
                .collect(),
            Some(Contents::Fields { fields, .. }) => {
                let wanted = fields.into_iter().take(range.end).skip(range.start);
                wanted.map(|(name, object)| part(name, object)).collect()
            }
            _ => Vec::new(),
        }
    }
}

impl From<Object> for Value {
    fn from(object: Object) -> Self {
        Self(Operand::Object(object))
    }
}

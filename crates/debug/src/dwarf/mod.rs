//! A ROM's types, variables and stack frames, read once from DWARF 4 or 5.
//!
//! Reading is bounded, so damaged or huge debug information gives fewer details and nothing worse.

mod prologue;
mod read;
mod read_types;
mod sections;
mod types;
mod unwind;

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::sync::Arc;

pub(crate) use addr2line::gimli;
pub(crate) use sections::{Reader, Sections, file_path};
pub(crate) use types::{Member, Number, Record, TypeId, TypeKind, Types};
pub(crate) use unwind::{CallFrames, Registers, Saved};

/// What a DWARF expression needs to know of the compilation unit that it is in.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Unit {
    pub encoding: gimli::Encoding,
    /// Its offset in `.debug_info`.
    pub offset: usize,
    pub address_base: gimli::DebugAddrBase,
}

/// Where a variable is kept.
#[derive(Clone, Debug, Default)]
pub(crate) enum Location {
    /// The compiler has left it out.
    #[default]
    Nowhere,
    Constant(Arc<[u8]>),
    /// A DWARF expression that holds wherever the variable is in scope.
    Always(Arc<[u8]>),
    /// One for each range of code.
    ByPc(Arc<[RangeLocation]>),
}

/// A range of code, and the DWARF expression that holds in it.
type RangeLocation = (Range<u32>, Box<[u8]>);

#[derive(Clone, Debug)]
pub(crate) struct Variable {
    pub name: Arc<str>,
    pub type_id: Option<TypeId>,
    pub location: Location,
    pub is_argument: bool,
    pub unit: Unit,
}

/// A variable with static storage.
#[derive(Clone, Debug)]
pub(crate) struct Global {
    pub variable: Variable,
    /// Its name after its modules, its function or, for a `static` in C, its file.
    pub path: Arc<str>,
    /// It is the program's own, and not the SDK's or a library's.
    pub is_own: bool,
}

/// A function, a call that was inlined, or a block.
#[derive(Debug)]
pub(crate) struct Scope {
    pub is_block: bool,
    pub variables: Vec<Variable>,
    /// What a function's variables are addressed from.
    pub frame_base: Location,
    pub unit: Unit,
    code: Vec<Range<u32>>,
    children: Vec<usize>,
}

#[derive(Default)]
pub(crate) struct DebugInfo {
    pub types: Types,
    /// The program's own come first, and each group is sorted by path.
    pub globals: Vec<Global>,
    /// The names that mean a local variable somewhere.
    pub local_names: HashSet<Arc<str>>,
    /// `.debug_addr`, which expressions index.
    pub addresses: Box<[u8]>,
    globals_by_name: HashMap<Arc<str>, Vec<usize>>,
    scopes: Vec<Scope>,
    /// Each piece of each function with its scope, by address.
    functions: Vec<(Range<u32>, usize)>,
}

impl DebugInfo {
    /// The scopes around `pc`, from its function inward.
    pub fn scopes_at(&self, pc: u32) -> impl Iterator<Item = &Scope> {
        let before = &self.functions[..self.functions.partition_point(|(code, _)| code.start <= pc)];
        let function = before.last().filter(|(code, _)| code.contains(&pc)).map(|&(_, id)| &self.scopes[id]);
        std::iter::successors(function, move |scope| {
            let mut children = scope.children.iter().map(|&id| &self.scopes[id]);
            children.find(|child| child.code.iter().any(|code| code.contains(&pc)))
        })
    }

    /// The indices of the globals whose path ends in `path`.
    pub fn globals_named(&self, path: &str) -> impl Iterator<Item = usize> {
        let found = self.globals_by_name.get(last_segment(path)).into_iter().flatten().copied();
        found.filter(move |&index| is_tail(&self.globals[index].path, path, "::"))
    }
}

/// `update` of `game::update`.
pub(crate) fn last_segment(path: &str) -> &str {
    path.rsplit("::").next().unwrap_or(path)
}

/// Whether `whole` is `tail`, or ends in `separator` and `tail`.
pub(crate) fn is_tail(whole: &str, tail: &str, separator: &str) -> bool {
    whole.strip_suffix(tail).is_some_and(|head| head.is_empty() || head.ends_with(separator))
}

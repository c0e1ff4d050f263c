//! One walk over `.debug_info`, which collects scopes and variables. Types are in `read_types`.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use slope7_files::printable;
use slope7_regs::memory::{RAM, ROM};

use super::gimli::{self, AttributeValue};
use super::read_types::TypePart;
use super::{DebugInfo, Global, Location, Reader, Scope, Sections, TypeId, Unit, Variable, file_path};
use crate::program::CodeOwner;

/// Reading stops after this many entries, ranges and 16-byte pieces of names and expressions.
const BUDGET: usize = 1 << 23;
const LONGEST_NAME: usize = 512;
/// An entry may take its name and type from another, and that from a third.
const MAX_ORIGINS: usize = 4;

pub(super) type Entry<'a> = gimli::DebuggingInformationEntry<Reader<'a>>;
pub(super) type UnitRef<'u, 'a> = gimli::UnitRef<'u, Reader<'a>>;

/// What an entry means to its children.
#[derive(Clone, Default)]
pub(super) struct Parent {
    /// The names of the modules, types and functions around them, like `game::Hero`.
    pub path: Arc<str>,
    /// The scope that their variables go into, unless this function has no code.
    scope: Option<usize>,
    is_in_function: bool,
    pub type_part: Option<TypePart>,
}

/// A variable's entry, before what it takes from others is filled in.
struct Declaration {
    offset: usize,
    variable: Variable,
    origin: Option<usize>,
    scope: Option<usize>,
    is_static: bool,
    /// Where it was declared, if its entry has a name.
    home: Option<Home>,
}

#[derive(Clone)]
struct Home {
    path: Arc<str>,
    is_own: bool,
}

pub(super) struct Walk {
    pub info: DebugInfo,
    budget: usize,
    /// By offset, which is the order of the walk.
    declarations: Vec<Declaration>,
    /// For the current unit: each file's name, and whether it is the program's own.
    files: HashMap<u64, (Arc<str>, bool)>,
}

impl DebugInfo {
    pub fn read(elf: &[u8]) -> Self {
        let Some(sections) = Sections::of(elf) else { return Self::default() };
        let info = Self { addresses: sections.bytes(gimli::SectionId::DebugAddr).into(), ..Self::default() };
        let mut walk = Walk { info, budget: BUDGET, declarations: Vec::new(), files: HashMap::new() };
        sections.with_dwarf(|dwarf| {
            let mut headers = dwarf.units();
            while let Ok(Some(header)) = headers.next()
                && walk.budget > 0
            {
                _ = dwarf.unit(header).and_then(|unit| walk.read_unit(unit.unit_ref(&dwarf)));
            }
        });
        walk.finish()
    }
}

/// The offset in `.debug_info` of the entry that an attribute refers to.
pub(super) fn reference(unit: UnitRef, entry: &Entry, attribute: gimli::DwAt) -> Option<usize> {
    match entry.attr_value(attribute)? {
        AttributeValue::UnitRef(offset) => unit.header.offset().0.checked_add(offset.0),
        AttributeValue::DebugInfoRef(offset) => Some(offset.0),
        _ => None,
    }
}

pub(super) fn offset_of(unit: UnitRef, entry: &Entry) -> usize {
    unit.header.offset().0 + entry.offset().0
}

pub(super) fn number(entry: &Entry, attribute: gimli::DwAt) -> Option<u64> {
    let attribute = entry.attr(attribute)?;
    attribute.udata_value().or_else(|| Some(attribute.sdata_value()? as u64))
}

fn unit_of(unit: UnitRef) -> Unit {
    Unit { encoding: unit.encoding(), offset: unit.header.offset().0, address_base: unit.addr_base }
}

fn join(path: &str, name: &str) -> Arc<str> {
    let path = &path[path.ceil_char_boundary(path.len().saturating_sub(LONGEST_NAME))..];
    let gap = if path.is_empty() || name.is_empty() { "" } else { "::" };
    format!("{path}{gap}{name}").into()
}

impl Walk {
    fn spend(&mut self, bytes: usize) -> bool {
        self.budget = self.budget.saturating_sub(1 + bytes / 16);
        self.budget > 0
    }

    pub fn name<'a>(&mut self, unit: UnitRef<'_, 'a>, entry: &Entry<'a>) -> Arc<str> {
        let name = entry.attr_value(gimli::DW_AT_name).and_then(|name| unit.attr_string(name).ok());
        let name = name.map_or(&[][..], |name| name.slice());
        self.spend(name.len());
        let text = String::from_utf8_lossy(&name[..name.len().min(LONGEST_NAME)]);
        printable(&text).replace(['\n', '\r', '\t'], " ").into()
    }

    fn read_unit(&mut self, unit: UnitRef) -> gimli::Result<()> {
        self.files.clear();
        let (mut entries, mut parents) = (unit.entries(), vec![Parent::default()]);
        while let Some(entry) = entries.next_dfs()?
            && self.spend(0)
        {
            parents.truncate(entry.depth().max(0) as usize + 1);
            let Some(parent) = parents.last_mut() else { break };
            let for_children = self.read_entry(unit, entry, parent);
            parents.push(for_children);
        }
        Ok(())
    }

    fn read_entry<'a>(&mut self, unit: UnitRef<'_, 'a>, entry: &Entry<'a>, parent: &mut Parent) -> Parent {
        let mut inner = Parent { type_part: None, ..parent.clone() };
        match entry.tag() {
            gimli::DW_TAG_namespace => inner.path = join(&parent.path, &self.name(unit, entry)),
            gimli::DW_TAG_subprogram => {
                inner.path = join(&parent.path, &self.name(unit, entry));
                (inner.scope, inner.is_in_function) = (self.add_scope(unit, entry, None), true);
            }
            gimli::DW_TAG_inlined_subroutine | gimli::DW_TAG_lexical_block => {
                inner.scope = parent.scope.and_then(|outer| self.add_scope(unit, entry, Some(outer)));
            }
            // gcc and clang declare a static member of a class as a variable and as a member.
            gimli::DW_TAG_variable | gimli::DW_TAG_formal_parameter => self.declare(unit, entry, parent),
            gimli::DW_TAG_member if entry.has_attr(gimli::DW_AT_declaration) => {
                self.declare(unit, entry, parent);
            }
            _ => {
                inner.type_part = self.read_type_entry(unit, entry, parent);
                if inner.type_part.is_some() {
                    inner.scope = None;
                    if entry.has_attr(gimli::DW_AT_name) {
                        inner.path = join(&parent.path, &self.name(unit, entry));
                    }
                }
            }
        }
        inner
    }

    /// Adds a scope that has code. The linker leaves those that it drops at address 0.
    fn add_scope<'a>(
        &mut self,
        unit: UnitRef<'_, 'a>,
        entry: &Entry<'a>,
        outer: Option<usize>,
    ) -> Option<usize> {
        let (mut ranges, mut code) = (unit.die_ranges(entry).ok()?, Vec::new());
        while let Ok(Some(range)) = ranges.next()
            && self.spend(0)
        {
            code.extend(code_range(range));
        }
        if code.is_empty() {
            return None;
        }
        let id = self.info.scopes.len();
        match outer {
            Some(outer) => self.info.scopes[outer].children.push(id),
            None => self.info.functions.extend(code.iter().map(|range| (range.clone(), id))),
        }
        let scope = Scope {
            is_block: entry.tag() == gimli::DW_TAG_lexical_block,
            variables: Vec::new(),
            frame_base: self.location(unit, entry.attr_value(gimli::DW_AT_frame_base)),
            unit: unit_of(unit),
            code,
            children: Vec::new(),
        };
        self.info.scopes.push(scope);
        Some(id)
    }

    fn location<'a>(&mut self, unit: UnitRef<'_, 'a>, value: Option<AttributeValue<Reader<'a>>>) -> Location {
        let Some(value) = value else { return Location::Nowhere };
        if let Some(expression) = value.exprloc_value() {
            self.spend(expression.0.len());
            return Location::Always(expression.0.slice().into());
        }
        let Ok(Some(mut entries)) = unit.attr_locations(value) else { return Location::Nowhere };
        let mut list = Vec::new();
        while let Ok(Some(entry)) = entries.next()
            && self.spend(entry.data.0.len())
        {
            list.extend(code_range(entry.range).map(|range| (range, entry.data.0.slice().into())));
        }
        Location::ByPc(list.into())
    }

    fn constant(&mut self, entry: &Entry) -> Option<Location> {
        let bytes: Arc<[u8]> = match entry.attr_value(gimli::DW_AT_const_value)? {
            AttributeValue::Block(bytes) => bytes.slice().into(),
            AttributeValue::Sdata(value) => i128::from(value).to_le_bytes().into(),
            value => u128::from(value.udata_value()?).to_le_bytes().into(),
        };
        self.spend(bytes.len());
        Some(Location::Constant(bytes))
    }

    fn declare<'a>(&mut self, unit: UnitRef<'_, 'a>, entry: &Entry<'a>, parent: &Parent) {
        let name = self.name(unit, entry);
        let location = match self.constant(entry) {
            Some(constant) => constant,
            None => self.location(unit, entry.attr_value(gimli::DW_AT_location)),
        };
        let is_argument = entry.tag() == gimli::DW_TAG_formal_parameter;
        let is_static = !is_argument && (!parent.is_in_function || is_fixed_address(&location, unit));
        let home = (!name.is_empty()).then(|| self.home(unit, entry, parent));
        let type_id = reference(unit, entry, gimli::DW_AT_type).map(TypeId);
        let declaration = Declaration {
            offset: offset_of(unit, entry),
            variable: Variable { name, type_id, location, is_argument, unit: unit_of(unit) },
            origin: reference(unit, entry, gimli::DW_AT_abstract_origin).or(reference(
                unit,
                entry,
                gimli::DW_AT_specification,
            )),
            // `extern int score;` in a function must not hide the global.
            scope: parent.scope.filter(|_| !entry.has_attr(gimli::DW_AT_declaration)),
            is_static,
            home,
        };
        self.declarations.push(declaration);
    }

    fn home<'a>(&mut self, unit: UnitRef<'_, 'a>, entry: &Entry<'a>, parent: &Parent) -> Home {
        let (file, is_own) = number(entry, gimli::DW_AT_decl_file).map_or(("".into(), false), |index| {
            let file = self.files.entry(index).or_insert_with(|| {
                let path = file_path(unit, index).unwrap_or_default();
                let name = path.rsplit('/').next().unwrap_or_default();
                (printable(name).into(), CodeOwner::of(&path) == CodeOwner::Program)
            });
            file.clone()
        });
        let is_private_to_file = parent.path.is_empty() && !entry.has_attr(gimli::DW_AT_external);
        Home { path: if is_private_to_file { file } else { parent.path.clone() }, is_own }
    }

    /// Fills in what each variable takes from the entries that it refers to, and files it.
    fn finish(self) -> DebugInfo {
        let Self { mut info, declarations, .. } = self;
        let find = |offset: usize| {
            Some(&declarations[declarations.binary_search_by_key(&offset, |it| it.offset).ok()?])
        };
        let mut locals = Vec::new();
        for declaration in declarations.iter().filter(|it| it.is_static || it.scope.is_some()) {
            let chain = || std::iter::successors(Some(declaration), |it| find(it.origin?)).take(MAX_ORIGINS);
            let Some((named, home)) = chain().find_map(|it| Some((it, it.home.as_ref()?))) else { continue };
            let located = chain().find(|it| !matches!(it.variable.location, Location::Nowhere));
            let variable = Variable {
                name: named.variable.name.clone(),
                type_id: chain().find_map(|it| it.variable.type_id),
                is_argument: declaration.variable.is_argument,
                ..located.unwrap_or(declaration).variable.clone()
            };
            if declaration.is_static && located.is_some() {
                let path = join(&home.path, &variable.name);
                info.globals.push(Global { variable: variable.clone(), path, is_own: home.is_own });
            }
            if let Some(scope) = declaration.scope {
                info.local_names.insert(variable.name.clone());
                locals.push((named.offset, scope, variable));
            }
        }
        // gcc lists an inlined call's arguments backward. The entries that name them are in order.
        locals.sort_by_key(|&(offset, ..)| offset);
        locals.into_iter().for_each(|(_, scope, variable)| info.scopes[scope].variables.push(variable));
        info.index();
        info
    }
}

impl DebugInfo {
    fn index(&mut self) {
        self.functions.sort_by_key(|(code, _)| code.start);
        self.globals.sort_by(|a, b| (!a.is_own, &a.path).cmp(&(!b.is_own, &b.path)));
        self.globals.dedup_by(|a, b| a.path == b.path);
        for (index, global) in self.globals.iter().enumerate() {
            self.globals_by_name.entry(global.variable.name.clone()).or_default().push(index);
        }
        // A C++ method names its object's members as if they were locals.
        if self.local_names.contains("this") {
            self.local_names.extend(self.types.member_names());
        }
    }
}

fn code_range(range: gimli::Range) -> Option<Range<u32>> {
    let (start, end) = (u32::try_from(range.begin).ok()?, u32::try_from(range.end).ok()?);
    (start < end && (ROM.contains(start) || RAM.contains(start))).then_some(start..end)
}

/// Whether the whole expression is one address, as for a `static` inside a function.
fn is_fixed_address(location: &Location, unit: UnitRef) -> bool {
    let Location::Always(bytes) = location else { return false };
    let mut operations =
        gimli::Expression(Reader::new(bytes, gimli::LittleEndian)).operations(unit.encoding());
    let first = operations.next();
    matches!(first, Ok(Some(gimli::Operation::Address { .. } | gimli::Operation::AddressIndex { .. })))
        && matches!(operations.next(), Ok(None))
}

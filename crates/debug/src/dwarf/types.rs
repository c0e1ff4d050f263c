//! The types of a program's variables.

use std::collections::HashMap;
use std::sync::Arc;

/// No real type is named through more aliases, pointers and arrays. A damaged one may be circular.
const LONGEST_CHAIN: usize = 32;

/// The offset of a type's entry in `.debug_info`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct TypeId(pub usize);

#[derive(Debug)]
pub(crate) struct Type {
    /// Empty if it has none.
    pub name: Arc<str>,
    /// The modules or namespaces around it, like `alloc::vec`.
    pub module: Arc<str>,
    pub size: Option<u32>,
    pub kind: TypeKind,
}

/// A missing [`TypeId`] stands for `void`.
#[derive(Debug)]
pub(crate) enum TypeKind {
    Number(Number),
    Pointer {
        target: Option<TypeId>,
        is_reference: bool,
    },
    /// A `typedef`, or a qualifier such as `const`.
    Alias {
        target: Option<TypeId>,
        qualifier: Option<&'static str>,
    },
    /// The count is 0 if it is not known.
    Array {
        element: Option<TypeId>,
        count: u32,
    },
    /// An enum whose variants hold no data.
    Enum {
        is_signed: bool,
        values: Vec<(Arc<str>, u64)>,
    },
    Record(Record),
    /// A struct that is only declared in this unit.
    Declared,
    Function,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Number {
    Signed,
    Unsigned,
    Bool,
    /// A Unicode character.
    Char,
    Float,
}

/// A struct, union, class, tuple, or Rust enum with data.
#[derive(Debug, Default)]
pub(crate) struct Record {
    pub members: Vec<Member>,
    /// A Rust enum's tag.
    pub discriminant: Option<Member>,
    /// Its variants with their tags. One with no tag stands for all other values.
    pub variants: Vec<(Option<u64>, Member)>,
    /// The first type that it is generic over.
    pub parameter: Option<TypeId>,
}

#[derive(Clone, Debug)]
pub(crate) struct Member {
    /// Empty for a base class, and for an anonymous struct or union.
    pub name: Arc<str>,
    pub type_id: Option<TypeId>,
    /// From the record's start, in bits.
    pub bit_offset: u64,
    /// The width of a bit field.
    pub bit_size: Option<u32>,
}

#[derive(Default)]
pub(crate) struct Types {
    pub(super) by_id: HashMap<TypeId, Type>,
    /// Named records, for the units that only declare them.
    pub(super) definitions: HashMap<Arc<str>, TypeId>,
    /// Every enum's variants by name, each with its enum and, unless that holds data, its value.
    pub(super) enumerators: HashMap<Arc<str>, Vec<(TypeId, Option<i64>)>>,
}

impl Types {
    pub fn get(&self, id: Option<TypeId>) -> Option<&Type> {
        let found = self.by_id.get(&id?)?;
        match found.kind {
            TypeKind::Declared => self.by_id.get(self.definitions.get(&found.name).unwrap_or(&id?)),
            _ => Some(found),
        }
    }

    /// The type, then what it is an alias of, and so on.
    pub fn aliases(&self, id: Option<TypeId>) -> impl Iterator<Item = &Type> {
        let next = |found: &&Type| match found.kind {
            TypeKind::Alias { target, .. } => self.get(target),
            _ => None,
        };
        std::iter::successors(self.get(id), next).take(LONGEST_CHAIN)
    }

    /// The type behind all aliases and qualifiers.
    pub fn underlying(&self, id: Option<TypeId>) -> Option<&Type> {
        self.aliases(id).last()
    }

    /// Its size in bytes, or 0 if that is not known.
    pub fn size(&self, mut id: Option<TypeId>) -> u32 {
        let mut elements = 1_u32;
        for _ in 0..LONGEST_CHAIN {
            match self.underlying(id) {
                Some(Type { kind: TypeKind::Array { element, count }, .. }) => {
                    (id, elements) = (*element, elements.saturating_mul(*count));
                }
                Some(Type { kind: TypeKind::Pointer { .. }, .. }) => return elements.saturating_mul(4),
                found => return elements.saturating_mul(found.and_then(|it| it.size).unwrap_or(0)),
            }
        }
        0
    }

    /// Its name, much as the source has it.
    pub fn name(&self, mut id: Option<TypeId>) -> String {
        let (mut before, mut after, mut dimensions) = (String::new(), String::new(), String::new());
        for _ in 0..LONGEST_CHAIN {
            let found = self.get(id);
            id = match found.map(|found| (&*found.name, &found.kind)) {
                Some(("", TypeKind::Alias { target, qualifier })) => {
                    // gcc repeats an array's qualifier on its elements.
                    before.extend(qualifier.filter(|it| !before.contains(it)).map(|it| format!("{it} ")));
                    *target
                }
                Some(("", TypeKind::Pointer { target, is_reference })) => {
                    after.insert(0, if *is_reference { '&' } else { '*' });
                    before.clear();
                    *target
                }
                Some(("", TypeKind::Array { element, count })) => {
                    dimensions += &format!("[{count}]");
                    *element
                }
                other => {
                    let name = match other {
                        None => "void",
                        Some(("", TypeKind::Function)) => "function",
                        Some(("", TypeKind::Enum { .. })) => "enum",
                        Some(("", _)) => "struct",
                        Some((name, _)) => name,
                    };
                    let gap = if after.is_empty() { "" } else { " " };
                    return format!("{before}{}{gap}{after}{dimensions}", without_modules(name));
                }
            };
        }
        "?".into()
    }

    /// The value of the variant `path`, like `RUNNING` or `Kind::Coin`. It has none if its enum holds
    /// data, or if several enums have a variant of that name with different values.
    pub fn enumerator(&self, path: &str) -> Option<Option<i64>> {
        let mut segments = path.rsplit("::");
        let (name, owner) = (segments.next()?, segments.next());
        let is_owner = |id: TypeId| {
            let name = self.by_id.get(&id).and_then(|found| found.name.split('<').next());
            owner.is_none() || name == owner
        };
        let mut values = self.enumerators.get(name)?.iter().filter(|it| is_owner(it.0)).map(|it| it.1);
        let first = values.next()?;
        Some(first.filter(|_| values.all(|other| other == first)))
    }
}

/// `Vec<Thing>` of `Vec<game::Thing, alloc::alloc::Global>`.
fn without_modules(name: &str) -> String {
    let mut short = String::new();
    for (index, part) in name.replace(", alloc::alloc::Global", "").split("::").enumerate() {
        if index > 0 {
            short.truncate(short.trim_end_matches(|c: char| c.is_alphanumeric() || c == '_').len());
        }
        short += part;
    }
    short
}

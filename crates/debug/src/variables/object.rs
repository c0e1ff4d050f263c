//! A typed piece of a program's data, and what it holds.

use std::sync::Arc;

use super::Inspector;
use crate::ExpressionError;
use crate::dwarf::{Member, Number, Record, TypeId, TypeKind};
use crate::expression::{Precision, Scalar};

/// No real value has more wrappers, or more nested records to search. A damaged type may hold itself.
const MAX_WRAPPERS: usize = 12;
const MAX_NESTED: usize = 48;

/// Where one byte of a variable is kept.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Byte {
    Memory(u32),
    Register { number: u8, byte: u8 },
    Computed(u8),
    OptimisedOut,
}

#[derive(Clone, Debug)]
pub(crate) enum Storage {
    Memory(u32),
    /// The bytes from `offset` on. Any past the end are optimised out.
    Pieces {
        bytes: Arc<[Byte]>,
        offset: u32,
    },
}

impl Storage {
    pub fn pieces(bytes: impl IntoIterator<Item = Byte>) -> Self {
        Self::Pieces { bytes: bytes.into_iter().collect(), offset: 0 }
    }

    pub fn byte(&self, index: u32) -> Byte {
        match self {
            Self::Memory(address) => Byte::Memory(address.wrapping_add(index)),
            Self::Pieces { bytes, offset } => {
                bytes.get(offset.wrapping_add(index) as usize).copied().unwrap_or(Byte::OptimisedOut)
            }
        }
    }

    fn after(&self, distance: u32) -> Self {
        match self {
            Self::Memory(address) => Self::Memory(address.wrapping_add(distance)),
            Self::Pieces { bytes, offset } => {
                Self::Pieces { bytes: bytes.clone(), offset: offset.wrapping_add(distance) }
            }
        }
    }
}

/// A variable, or a part of one.
#[derive(Clone, Debug)]
pub(crate) struct Object {
    pub type_id: Option<TypeId>,
    pub storage: Storage,
    /// A bit field's lowest bit in its first byte, and its width.
    pub bit_field: Option<(u32, u32)>,
    /// It is a field or an element, and not a whole variable.
    pub is_part: bool,
}

impl Object {
    pub fn new(type_id: Option<TypeId>, storage: Storage) -> Self {
        Self { type_id, storage, bit_field: None, is_part: false }
    }

    pub fn address(&self) -> Option<u32> {
        if let Storage::Memory(address) = self.storage { Some(address) } else { None }
    }

    fn member(&self, member: &Member) -> Self {
        Self {
            type_id: member.type_id,
            storage: self.storage.after((member.bit_offset / 8) as u32),
            bit_field: member.bit_size.map(|width| ((member.bit_offset % 8) as u32, width)),
            is_part: true,
        }
    }
}

/// Elements of one type that follow each other: an array, a slice or a `Vec`.
#[derive(Clone, Debug)]
pub(crate) struct Sequence {
    pub first: Object,
    pub count: u32,
    pub stride: u32,
    /// Its count was read from a slice or a `Vec`, so 0 means that it is empty.
    pub is_counted: bool,
    /// It is a Rust string, or an array of C's `char`.
    pub is_text: bool,
}

impl Sequence {
    pub fn element(&self, index: i64) -> Object {
        let storage = self.first.storage.after((index as u32).wrapping_mul(self.stride));
        Object { is_part: true, ..Object::new(self.first.type_id, storage) }
    }
}

/// How a single value reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Notation {
    Number(Number),
    /// C's `char`.
    Letter,
    Fixed,
    Angle,
    Color,
}

/// What an object holds at the moment.
#[derive(Clone, Debug)]
pub(crate) enum Contents {
    /// `object` is the number itself, inside any wrappers.
    Number {
        object: Object,
        value: Scalar,
        notation: Notation,
    },
    Enumerator {
        object: Object,
        value: Scalar,
        name: Option<Arc<str>>,
    },
    /// There is no target if it is null, or points to `void` or to a function.
    Pointer {
        object: Object,
        address: u32,
        target: Option<Object>,
        is_reference: bool,
    },
    Sequence(Sequence),
    /// A struct's fields, or those of a Rust enum's current variant.
    Fields {
        variant: Option<Arc<str>>,
        fields: Vec<(Arc<str>, Object)>,
    },
}

type Read<T> = Result<T, ExpressionError>;

impl Inspector<'_> {
    /// Up to 8 bytes of memory, as a little-endian number.
    pub(crate) fn read_memory(&self, address: u32, size: u32) -> Option<u64> {
        self.read_bytes(&Storage::Memory(address), size.min(8)).ok().map(|bits| bits as u64)
    }

    pub(super) fn read_bytes(&self, storage: &Storage, size: u32) -> Read<u128> {
        self.has_read_machine.set(true);
        (0..size.min(16)).rev().try_fold(0, |bits, index| {
            let byte = match storage.byte(index) {
                Byte::Memory(address) => self.machine.peek(address).ok_or_else(|| {
                    ExpressionError::unavailable(format!(
                        "there is no memory at {:#010x}",
                        address.wrapping_sub(index)
                    ))
                })?,
                Byte::Register { number, byte } => {
                    self.machine.cpu().registers()[usize::from(number)].to_le_bytes()[usize::from(byte)]
                }
                Byte::Computed(byte) => byte,
                Byte::OptimisedOut => return Err(ExpressionError::optimised_out()),
            };
            Ok(bits << 8 | u128::from(byte))
        })
    }

    /// The lowest bit and the width of a number, within the bytes that hold it.
    pub(super) fn bit_range(&self, object: &Object) -> (u32, u32) {
        object.bit_field.unwrap_or((0, 8 * self.info().types.size(object.type_id).clamp(1, 8)))
    }

    /// A number's bits, zero-extended.
    fn bits(&self, object: &Object) -> Read<u64> {
        let (shift, width) = self.bit_range(object);
        let bytes = self.read_bytes(&object.storage, (shift + width).div_ceil(8))?;
        Ok((bytes >> shift) as u64 & low_bits(width))
    }

    fn integer_in(&self, object: &Object, is_signed: bool) -> Read<Scalar> {
        let (bits, (_, width)) = (self.bits(object)?, self.bit_range(object));
        Ok(match width {
            _ if is_signed => Scalar::Integer((bits << (64 - width)) as i64 >> (64 - width)),
            32 => Scalar::Unsigned(bits as u32),
            _ => Scalar::Integer(bits as i64),
        })
    }

    /// Reads an object, looking through wrappers such as `Cell` and `AtomicU32`.
    pub(crate) fn contents(&self, object: &Object) -> Read<Contents> {
        let (types, mut object) = (&self.info().types, object.clone());
        for _ in 0..MAX_WRAPPERS {
            if let Some(contents) = self.sdk_number(&object) {
                return contents;
            }
            let Some(found) = types.underlying(object.type_id) else { break };
            return match &found.kind {
                TypeKind::Number(_) if found.size == Some(0) => {
                    Ok(Contents::Fields { variant: None, fields: Vec::new() })
                }
                &TypeKind::Number(number) => self.number(object, number),
                TypeKind::Enum { is_signed, values } => {
                    let (bits, mask) = (self.bits(&object)?, low_bits(self.bit_range(&object).1));
                    let name = values.iter().find(|(_, value)| value & mask == bits).map(|it| it.0.clone());
                    Ok(Contents::Enumerator { value: self.integer_in(&object, *is_signed)?, object, name })
                }
                &TypeKind::Pointer { target, is_reference } => {
                    let address = self.bits(&object)? as u32;
                    let is_data =
                        types.underlying(target).is_some_and(|it| !matches!(it.kind, TypeKind::Function));
                    let target =
                        (is_data && address != 0).then(|| Object::new(target, Storage::Memory(address)));
                    let is_reference = is_reference
                        || found.name.starts_with('&')
                        || found.name.starts_with("alloc::boxed::Box<");
                    Ok(Contents::Pointer { object, address, target, is_reference })
                }
                &TypeKind::Array { element, count } => {
                    Ok(Contents::Sequence(self.sequence(Object::new(element, object.storage), count)))
                }
                TypeKind::Record(record) => {
                    match wrapped_member(&found.module, &found.name, record, |it| types.size(it)) {
                        Some(inner) => {
                            object = object.member(inner);
                            continue;
                        }
                        None => self.record(&object, &found.module, &found.name, record),
                    }
                }
                TypeKind::Alias { .. } | TypeKind::Declared | TypeKind::Function => break,
            };
        }
        Err(ExpressionError::unavailable("the debug information does not describe this type"))
    }

    /// Elements of `first`'s type, from it on.
    pub(crate) fn sequence(&self, first: Object, count: u32) -> Sequence {
        let stride = self.info().types.size(first.type_id);
        Sequence { is_text: self.is_letter(first.type_id), first, count, stride, is_counted: false }
    }

    pub(super) fn is_letter(&self, type_id: Option<TypeId>) -> bool {
        self.info()
            .types
            .underlying(type_id)
            .is_some_and(|found| &*found.name == "char" && found.size == Some(1))
    }

    fn number(&self, object: Object, number: Number) -> Read<Contents> {
        let value = match (number, self.bit_range(&object).1) {
            (Number::Float, 32) => {
                Scalar::Real(f32::from_bits(self.bits(&object)? as u32).into(), Precision::Float)
            }
            (Number::Float, _) => Scalar::Real(f64::from_bits(self.bits(&object)?), Precision::Double),
            _ => self.integer_in(&object, number == Number::Signed)?,
        };
        if self.info().types.size(object.type_id) > 8 {
            return Err(ExpressionError::unavailable("numbers of more than 64 bits are not shown"));
        }
        let notation =
            if self.is_letter(object.type_id) { Notation::Letter } else { Notation::Number(number) };
        Ok(Contents::Number { object, value, notation })
    }

    /// The SDK's `Fixed`, `Angle` and `Color`, in Rust or in C.
    fn sdk_number(&self, object: &Object) -> Option<Read<Contents>> {
        let notation = self.info().types.aliases(object.type_id).find_map(|found| {
            let in_rust = found.module.starts_with("slope7_sdk").then_some(&*found.name);
            match in_rust.or(found.name.strip_prefix("S7"))? {
                "Fixed" => Some(Notation::Fixed),
                "Angle" => Some(Notation::Angle),
                "Color" => Some(Notation::Color),
                _ => None,
            }
        })?;
        Some(self.bits(object).map(|bits| {
            let value = match notation {
                Notation::Fixed => Scalar::Real(f64::from(bits as i32) / 65536.0, Precision::Fixed),
                Notation::Color => Scalar::Color(bits as u16),
                _ => Scalar::Integer((bits as i32).into()),
            };
            Contents::Number { object: object.clone(), value, notation }
        }))
    }

    fn record(&self, object: &Object, module: &str, name: &str, record: &Record) -> Read<Contents> {
        let part =
            |wanted: &str| record.members.iter().find(|it| *it.name == *wanted).map(|it| object.member(it));
        if let (Some(pointer), Some(length), 2) = (part("data_ptr"), part("length"), record.members.len())
            && let Some(TypeKind::Pointer { target, .. }) =
                self.info().types.underlying(pointer.type_id).map(|it| &it.kind)
        {
            let slice = self.counted(&pointer, &length, *target)?;
            let is_text = name.ends_with("str") || name.contains("<str,");
            return Ok(Contents::Sequence(Sequence { is_text, ..slice }));
        }
        if let ("alloc::vec", Some(buffer), Some(length)) = (module, part("buf"), part("len"))
            && let Some(pointer) = self.first_pointer(&buffer)
        {
            return Ok(Contents::Sequence(self.counted(&pointer, &length, record.parameter)?));
        }
        if let ("alloc::string", Some(bytes)) = (module, part("vec"))
            && let Some(found) = self.info().types.underlying(bytes.type_id)
            && let ("alloc::vec", TypeKind::Record(vector)) = (&*found.module, &found.kind)
            && let Contents::Sequence(bytes) = self.record(&bytes, &found.module, &found.name, vector)?
        {
            return Ok(Contents::Sequence(Sequence { is_text: true, ..bytes }));
        }
        if record.variants.is_empty() {
            return Ok(Contents::Fields { variant: None, fields: fields(object, record) });
        }
        let variant = self.current_variant(object, record)?;
        let fields = match self.info().types.underlying(variant.type_id).map(|found| &found.kind) {
            Some(TypeKind::Record(inner)) => fields(&object.member(variant), inner),
            _ => Vec::new(),
        };
        Ok(Contents::Fields { variant: Some(variant.name.clone()), fields })
    }

    fn counted(&self, pointer: &Object, length: &Object, element: Option<TypeId>) -> Read<Sequence> {
        let first = Object::new(element, Storage::Memory(self.bits(pointer)? as u32));
        Ok(Sequence { is_counted: true, ..self.sequence(first, self.bits(length)? as u32) })
    }

    /// A `Vec` keeps its pointer under several private wrappers, which change from release to release.
    fn first_pointer(&self, object: &Object) -> Option<Object> {
        let mut objects = vec![object.clone()];
        for _ in 0..MAX_NESTED {
            let object = objects.pop()?;
            match &self.info().types.underlying(object.type_id)?.kind {
                TypeKind::Pointer { .. } => return Some(object),
                TypeKind::Record(record) => {
                    objects.extend(record.members.iter().take(4).rev().map(|it| object.member(it)))
                }
                _ => {}
            }
        }
        None
    }

    fn current_variant<'r>(&self, object: &Object, record: &'r Record) -> Read<&'r Member> {
        let Some(discriminant) = &record.discriminant else { return Ok(&record.variants[0].1) };
        let discriminant = object.member(discriminant);
        let (bits, mask) = (self.bits(&discriminant)?, low_bits(self.bit_range(&discriminant).1));
        let tagged = record.variants.iter().find(|(tag, _)| tag.is_some_and(|tag| tag & mask == bits));
        let variant = tagged.or_else(|| record.variants.iter().find(|(tag, _)| tag.is_none()));
        variant
            .map(|(_, member)| member)
            .ok_or_else(|| ExpressionError::unavailable(format!("no variant has the tag {bits}")))
    }

    /// The field `name`, also if it is in a base class or in an anonymous struct or union.
    pub(crate) fn field(&self, object: &Object, name: &str) -> Read<Option<Object>> {
        let mut records = vec![object.clone()];
        for _ in 0..MAX_NESTED {
            let Some(record) = records.pop() else { break };
            // A wrapper's own field, like the `0` of a `Fixed`, can be named too.
            let own = match self.info().types.underlying(record.type_id).map(|found| &found.kind) {
                Some(TypeKind::Record(declared)) => fields(&record, declared),
                _ => Vec::new(),
            };
            let find = |fields: &[(Arc<str>, Object)]| {
                fields.iter().find(|it| *it.0 == *name).map(|it| it.1.clone())
            };
            if let Some(found) = find(&own) {
                return Ok(Some(found));
            }
            if let Contents::Fields { fields, .. } = self.contents(&record)? {
                if let Some(found) = find(&fields) {
                    return Ok(Some(found));
                }
                records.extend(
                    fields.into_iter().filter(|it| it.0.is_empty()).take(MAX_WRAPPERS).map(|it| it.1),
                );
            }
        }
        Ok(None)
    }
}

pub(super) fn low_bits(width: u32) -> u64 {
    u64::MAX >> (64 - width)
}

/// A tuple's fields are `__0` and `__1` in the debug information, and `0` and `1` in the source.
fn fields(object: &Object, record: &Record) -> Vec<(Arc<str>, Object)> {
    let field = |member: &Member| {
        let number = member.name.strip_prefix("__").filter(|rest| rest.parse::<u32>().is_ok());
        (number.map_or_else(|| member.name.clone(), Arc::from), object.member(member))
    };
    record.members.iter().map(field).collect()
}

/// The value inside one of Rust's standard wrappers, such as `Cell`, `RefCell`, `Mutex` or `MaybeUninit`.
fn wrapped_member<'r>(
    module: &str,
    name: &str,
    record: &'r Record,
    size: impl Fn(Option<TypeId>) -> u32,
) -> Option<&'r Member> {
    if !module.starts_with("core::") && !module.starts_with("critical_section") {
        return None;
    }
    if name.starts_with("RefCell<") {
        return record.members.iter().find(|member| &*member.name == "value");
    }
    let mut sized = record.members.iter().filter(|member| size(member.type_id) != 0);
    sized.next().filter(|_| sized.next().is_none())
}

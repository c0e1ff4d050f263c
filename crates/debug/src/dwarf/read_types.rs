//! Reading types, and the entries inside them.

use std::sync::Arc;

use super::gimli;
use super::read::{Entry, Parent, UnitRef, Walk, number, offset_of, reference};
use super::types::Type;
use super::{Member, Number, Record, TypeId, TypeKind, Types};

/// The part of a type that an entry's children belong to.
#[derive(Clone, Copy)]
pub(super) enum TypePart {
    Whole(TypeId),
    /// An array whose first dimensions have been read. This is the array of the last of them.
    Dimension(TypeId),
    /// A Rust enum's tag and variants.
    Variants(TypeId),
    /// The variant that has this tag.
    Variant(TypeId, Option<u64>),
}

impl Types {
    fn kind_mut(&mut self, id: TypeId) -> Option<&mut TypeKind> {
        Some(&mut self.by_id.get_mut(&id)?.kind)
    }

    fn record_mut(&mut self, id: TypeId) -> Option<&mut Record> {
        if let TypeKind::Record(record) = self.kind_mut(id)? { Some(record) } else { None }
    }

    pub(super) fn member_names(&self) -> impl Iterator<Item = Arc<str>> {
        self.by_id
            .values()
            .flat_map(|found| match &found.kind {
                TypeKind::Record(record) => &record.members[..],
                _ => &[],
            })
            .map(|member| member.name.clone())
    }
}

impl Walk {
    /// Reads a type or a part of one. Returns what its children belong to, if it is either.
    pub(super) fn read_type_entry<'a>(
        &mut self,
        unit: UnitRef<'_, 'a>,
        entry: &Entry<'a>,
        parent: &mut Parent,
    ) -> Option<TypePart> {
        let id = TypeId(offset_of(unit, entry));
        let target = reference(unit, entry, gimli::DW_AT_type).map(TypeId);
        let Some(kind) = type_kind(entry, target) else {
            return self.read_part(unit, entry, parent.type_part.as_mut()?, target);
        };
        let name = self.name(unit, entry);
        if matches!(kind, TypeKind::Record(_)) && !name.is_empty() {
            self.info.types.definitions.insert(name.clone(), id);
        }
        let size = number(entry, gimli::DW_AT_byte_size).and_then(|size| size.try_into().ok());
        self.info.types.by_id.insert(id, Type { name, module: parent.path.clone(), size, kind });
        Some(TypePart::Whole(id))
    }

    fn read_part<'a>(
        &mut self,
        unit: UnitRef<'_, 'a>,
        entry: &Entry<'a>,
        part: &mut TypePart,
        target: Option<TypeId>,
    ) -> Option<TypePart> {
        match (entry.tag(), *part) {
            (gimli::DW_TAG_member | gimli::DW_TAG_inheritance, _) => {
                let member = member(entry, self.name(unit, entry), target);
                self.add_member(*part, member);
            }
            (gimli::DW_TAG_variant_part, TypePart::Whole(id)) => return Some(TypePart::Variants(id)),
            (gimli::DW_TAG_variant, TypePart::Variants(id)) => {
                return Some(TypePart::Variant(id, number(entry, gimli::DW_AT_discr_value)));
            }
            (gimli::DW_TAG_template_type_parameter, TypePart::Whole(id)) => {
                let record = self.info.types.record_mut(id)?;
                record.parameter = record.parameter.or(target);
            }
            (gimli::DW_TAG_enumerator, TypePart::Whole(id)) => self.add_enumerator(unit, entry, id)?,
            (gimli::DW_TAG_subrange_type, _) => {
                *part = self.add_dimension(*part, TypeId(offset_of(unit, entry)), element_count(entry))?;
            }
            _ => {}
        }
        None
    }

    fn add_member(&mut self, part: TypePart, member: Member) -> Option<()> {
        let types = &mut self.info.types;
        match part {
            TypePart::Whole(id) => types.record_mut(id)?.members.push(member),
            TypePart::Variants(id) => types.record_mut(id)?.discriminant = Some(member),
            TypePart::Variant(id, tag) => {
                types.enumerators.entry(member.name.clone()).or_default().push((id, None));
                types.record_mut(id)?.variants.push((tag, member));
            }
            TypePart::Dimension(_) => {}
        }
        Some(())
    }

    fn add_enumerator<'a>(&mut self, unit: UnitRef<'_, 'a>, entry: &Entry<'a>, id: TypeId) -> Option<()> {
        let (name, value) = (self.name(unit, entry), number(entry, gimli::DW_AT_const_value)?);
        let types = &mut self.info.types;
        let TypeKind::Enum { is_signed, values } = types.kind_mut(id)? else { return None };
        *is_signed |= (value as i64) < 0;
        values.push((name.clone(), value));
        types.enumerators.entry(name).or_default().push((id, Some(value as i64)));
        Some(())
    }

    /// `int a[2][3]` has one entry with two subranges. The second becomes an array type of its own.
    fn add_dimension(&mut self, part: TypePart, own_id: TypeId, length: u32) -> Option<TypePart> {
        let (TypePart::Whole(id) | TypePart::Dimension(id)) = part else { return None };
        let TypeKind::Array { element, count } = self.info.types.kind_mut(id)? else { return None };
        if matches!(part, TypePart::Whole(_)) {
            *count = length;
            return Some(TypePart::Dimension(id));
        }
        let kind = TypeKind::Array { element: element.replace(own_id), count: length };
        self.info.types.by_id.insert(own_id, Type { name: "".into(), module: "".into(), size: None, kind });
        Some(TypePart::Dimension(own_id))
    }
}

fn type_kind(entry: &Entry, target: Option<TypeId>) -> Option<TypeKind> {
    let alias = |qualifier| TypeKind::Alias { target, qualifier };
    Some(match entry.tag() {
        gimli::DW_TAG_base_type => TypeKind::Number(number_kind(entry)),
        gimli::DW_TAG_pointer_type => TypeKind::Pointer { target, is_reference: false },
        gimli::DW_TAG_reference_type | gimli::DW_TAG_rvalue_reference_type => {
            TypeKind::Pointer { target, is_reference: true }
        }
        gimli::DW_TAG_typedef | gimli::DW_TAG_restrict_type => alias(None),
        gimli::DW_TAG_const_type => alias(Some("const")),
        gimli::DW_TAG_volatile_type => alias(Some("volatile")),
        gimli::DW_TAG_atomic_type => alias(Some("_Atomic")),
        gimli::DW_TAG_array_type => TypeKind::Array { element: target, count: 0 },
        gimli::DW_TAG_enumeration_type => TypeKind::Enum { is_signed: false, values: Vec::new() },
        gimli::DW_TAG_structure_type | gimli::DW_TAG_class_type | gimli::DW_TAG_union_type => {
            match entry.has_attr(gimli::DW_AT_declaration) {
                true => TypeKind::Declared,
                false => TypeKind::Record(Record::default()),
            }
        }
        gimli::DW_TAG_subroutine_type => TypeKind::Function,
        _ => return None,
    })
}

fn number_kind(entry: &Entry) -> Number {
    match entry.attr_value(gimli::DW_AT_encoding) {
        Some(gimli::AttributeValue::Encoding(encoding)) => match encoding {
            gimli::DW_ATE_signed | gimli::DW_ATE_signed_char => Number::Signed,
            gimli::DW_ATE_boolean => Number::Bool,
            gimli::DW_ATE_float => Number::Float,
            gimli::DW_ATE_UTF => Number::Char,
            _ => Number::Unsigned,
        },
        _ => Number::Unsigned,
    }
}

fn element_count(entry: &Entry) -> u32 {
    let from_bound = || Some(number(entry, gimli::DW_AT_upper_bound)?.wrapping_add(1));
    number(entry, gimli::DW_AT_count).or_else(from_bound).and_then(|count| count.try_into().ok()).unwrap_or(0)
}

fn member(entry: &Entry, name: Arc<str>, type_id: Option<TypeId>) -> Member {
    let get = |attribute| number(entry, attribute);
    let bit_size = get(gimli::DW_AT_bit_size);
    // Before DWARF 5, a bit field's offset counts from the top of the integer that holds it.
    let from_top = || {
        let top = get(gimli::DW_AT_byte_size)?.wrapping_mul(8);
        Some(top.wrapping_sub(get(gimli::DW_AT_bit_offset)?).wrapping_sub(bit_size?))
    };
    let bits = get(gimli::DW_AT_data_bit_offset).or_else(from_top).unwrap_or(0);
    let bit_offset = get(gimli::DW_AT_data_member_location).unwrap_or(0).wrapping_mul(8).wrapping_add(bits);
    Member { name, type_id, bit_offset, bit_size: bit_size.map(|size| size.clamp(1, 64) as u32) }
}

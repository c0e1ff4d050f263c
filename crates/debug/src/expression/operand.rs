//! What a part of an expression stands for, before it is read as a number.

use std::ops::Range;
use std::sync::Arc;

use slope7_regs::memory::REGISTERS;
use slope7_regs::{Field, Format, Instance, blit};

use super::{ExpressionError, Scalar};
use crate::Inspector;
use crate::variables::{Contents, Object};

#[derive(Clone, Debug)]
pub(crate) enum Operand {
    Number(Scalar),
    /// A variable, or a part of one.
    Object(Object),
    /// `&object`, or a pointer with something added. Only the latter goes on counting in elements.
    Address {
        target: Object,
        counts_elements: bool,
    },
    /// Memory of no known type: `[address]`, or a symbol with no debug information.
    Memory {
        address: u32,
        bytes: u32,
        is_signed: bool,
    },
    /// A symbol that stands for its address: a function, a label in ROM, or a table.
    Code(u32),
    Register(Instance, Option<Field>),
    /// A variant's name, and its value if that is plain without knowing the enum.
    Enumerator {
        name: Arc<str>,
        value: Option<i64>,
    },
}

impl Operand {
    /// What a variable or an address holds, if this is one and it can be read.
    pub fn contents(&self, inspector: &Inspector) -> Option<Contents> {
        match self {
            Self::Object(object) => inspector.contents(object).ok(),
            Self::Address { target, .. } => Some(Contents::Pointer {
                object: target.clone(),
                address: target.address()?,
                target: Some(target.clone()),
                is_reference: false,
            }),
            _ => None,
        }
    }

    pub fn addresses(&self, inspector: &Inspector) -> Option<Range<u32>> {
        let (start, size) = match *self {
            Self::Object(ref object) => {
                let bits = object.bit_field.map(|(shift, width)| (shift + width).div_ceil(8));
                (object.address()?, bits.unwrap_or(inspector.info().types.size(object.type_id)))
            }
            Self::Memory { address, bytes, .. } => (address, bytes),
            Self::Register(register, None) => (REGISTERS.base + register.offset(), 4),
            _ => return None,
        };
        Some(start..start.saturating_add(size.max(1)))
    }

    pub fn scalar(&self, inspector: &Inspector) -> Result<Scalar, ExpressionError> {
        Ok(match *self {
            Self::Number(number) => number,
            Self::Object(ref object) => object_scalar(object, inspector)?,
            Self::Address { ref target, .. } => Scalar::word(target.address().unwrap_or(0)),
            Self::Memory { address, bytes, is_signed } => {
                let byte =
                    |index| inspector.read_memory(address.wrapping_add(index), 1).unwrap_or(0) << (8 * index);
                let (bits, unused) = ((0..bytes).map(byte).sum::<u64>() as i64, 64 - 8 * bytes);
                Scalar::Integer(if is_signed { bits << unused >> unused } else { bits })
            }
            Self::Code(address) => Scalar::word(address),
            Self::Register(register, field) => register_scalar(register, field, inspector),
            Self::Enumerator { ref name, value } => Scalar::Integer(value.ok_or_else(|| {
                ExpressionError::invalid(format!(
                    "`{name}` is no number by itself; compare a variable with it"
                ))
            })?),
        })
    }
}

/// A reference stands for its target, an array for its address, and a struct of one field for that.
fn object_scalar(object: &Object, inspector: &Inspector) -> Result<Scalar, ExpressionError> {
    let mut contents = inspector.contents(object)?;
    // A damaged type may hold itself.
    for _ in 0..8 {
        contents = match contents {
            Contents::Number { value, .. } | Contents::Enumerator { value, .. } => return Ok(value),
            Contents::Pointer { target: Some(target), is_reference: true, .. } => {
                inspector.contents(&target)?
            }
            Contents::Pointer { address, .. } => return Ok(Scalar::word(address)),
            Contents::Sequence(sequence) => {
                return sequence.first.address().map(Scalar::word).ok_or_else(ExpressionError::optimised_out);
            }
            Contents::Fields { variant: None, fields } if fields.len() == 1 => {
                inspector.contents(&fields[0].1)?
            }
            Contents::Fields { .. } => break,
        };
    }
    let name = inspector.info().types.name(object.type_id);
    Err(ExpressionError::invalid(format!(
        "a `{name}` is no number; name one of its fields, or write `&` for its address"
    )))
}

fn register_scalar(register: Instance, field: Option<Field>, inspector: &Inspector) -> Scalar {
    inspector.has_read_machine.set(true);
    let word = match (register.offset(), inspector.shape) {
        (offset @ blit::CTRL..=blit::V_ROW, Some(shape)) => shape.words()[(offset - blit::CTRL) as usize / 4],
        (offset, _) => inspector.machine.peek_word(REGISTERS.base + offset).unwrap_or(0),
    };
    match (field, register.register.format) {
        (Some(field), _) if field.format == Format::Signed => Scalar::Integer(field.get_signed(word).into()),
        (Some(field), _) => Scalar::Integer(field.get(word).into()),
        (None, Format::Fixed) => Scalar::Decimal(f64::from(word as i32) / 65536.0),
        (None, Format::Color) => Scalar::Color(word as u16),
        (None, _) => Scalar::word(word),
    }
}

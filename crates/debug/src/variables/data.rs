//! Values as plain data, for a scripting language.

use std::sync::Arc;

use super::object::{Notation, Sequence};
use super::{Contents, Inspector, Object, Value};
use crate::ExpressionError;
use crate::dwarf::Number;
use crate::expression::{Operand, Scalar};

/// A damaged type may hold itself, or claim any size.
const DEEPEST: u32 = 48;
const MOST_PARTS: u32 = 2 << 20;

/// A value with all of its parts, copied out of the machine.
#[derive(Clone, Debug, PartialEq)]
pub enum Data {
    /// A whole number, an address, a colour's 15 bits or an angle's 16.
    Integer(i128),
    /// A fixed-point or floating-point number.
    Real(f64),
    /// A `bool`.
    Bool(bool),
    /// A string, or the name of an enum's variant that has no fields.
    Text(String),
    /// An array, a slice or a `Vec`.
    List(Vec<Data>),
    /// A struct's fields, or those of a Rust enum's current variant.
    Fields { variant: Option<Arc<str>>, fields: Vec<(Arc<str>, Data)> },
    /// A part that cannot be read, such as one that is optimised out.
    Unreadable,
}

impl From<Scalar> for Data {
    fn from(value: Scalar) -> Self {
        match value {
            Scalar::Decimal(real) | Scalar::Real(real, _) => Self::Real(real),
            Scalar::Unsigned(word) => Self::Integer(word.into()),
            _ => Self::Integer(value.integer().into()),
        }
    }
}

impl Inspector<'_> {
    /// A value with all of its parts. References are followed, and pointers are addresses.
    pub fn data(&self, value: &Value) -> Result<Data, ExpressionError> {
        let mut parts_left = MOST_PARTS;
        match &value.0 {
            Operand::Object(object) => self.data_of(self.contents(object)?, DEEPEST, &mut parts_left),
            Operand::Enumerator { name, .. } => Ok(Data::Text(name.to_string())),
            address @ (Operand::Address { .. } | Operand::Code(_)) => {
                Ok(Data::Integer((address.scalar(self)?.integer() as u32).into()))
            }
            other => Ok(other.scalar(self)?.into()),
        }
    }

    fn data_of(
        &self,
        contents: Contents,
        levels: u32,
        parts_left: &mut u32,
    ) -> Result<Data, ExpressionError> {
        let mut part = |object: &Object| {
            if levels == 0 || *parts_left == 0 {
                return Err(ExpressionError::invalid("the value is too large to copy; name a part of it"));
            }
            *parts_left -= 1;
            let Ok(contents) = self.contents(object) else { return Ok(Data::Unreadable) };
            self.data_of(contents, levels - 1, parts_left)
        };
        Ok(match contents {
            Contents::Number { value, notation: Notation::Number(Number::Bool), .. } => {
                Data::Bool(value.is_true())
            }
            Contents::Number { object, value, notation: Notation::Number(Number::Unsigned) }
                if self.bit_range(&object).1 == 64 =>
            {
                Data::Integer((value.integer() as u64).into())
            }
            Contents::Enumerator { name: Some(name), .. } => Data::Text(name.to_string()),
            Contents::Number { value, .. } | Contents::Enumerator { value, .. } => value.into(),
            Contents::Pointer { target: Some(target), .. } if self.is_letter(target.type_id) => {
                self.whole_text(&self.sequence(target, u32::MAX))
            }
            Contents::Pointer { target: Some(target), is_reference: true, .. } => part(&target)?,
            Contents::Pointer { address, .. } => Data::Integer(address.into()),
            Contents::Sequence(sequence) if sequence.is_text => self.whole_text(&sequence),
            Contents::Sequence(sequence) => {
                let elements = (0..sequence.count.into()).map(|index| part(&sequence.element(index)));
                Data::List(elements.collect::<Result<_, _>>()?)
            }
            Contents::Fields { variant: Some(name), fields } if fields.is_empty() => {
                Data::Text(name.to_string())
            }
            Contents::Fields { variant, fields } => {
                let fields = fields.into_iter().map(|(name, object)| Ok((name, part(&object)?)));
                Data::Fields { variant, fields: fields.collect::<Result<_, ExpressionError>>()? }
            }
        })
    }

    fn whole_text(&self, text: &Sequence) -> Data {
        Data::Text(String::from_utf8_lossy(&self.text_bytes(text, MOST_PARTS)).into())
    }
}

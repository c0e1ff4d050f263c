//! The edits that give a variable a new value.

use super::object::{Byte, Notation, low_bits};
use super::{Contents, Inspector, Object, Value};
use crate::dwarf::Number;
use crate::expression::Operand;
use crate::{Edit, ExpressionError};

impl Inspector<'_> {
    /// Whether a value is a single number, enum or pointer that is kept somewhere.
    pub fn is_editable(&self, value: &Value) -> bool {
        let is_kept =
            |object: &Object| matches!(object.storage.byte(0), Byte::Memory(_) | Byte::Register { .. });
        match value.0.contents(self) {
            _ if !matches!(value.0, Operand::Object(_)) => self.addresses(value).is_some(),
            Some(Contents::Number { object, .. } | Contents::Enumerator { object, .. }) => is_kept(&object),
            Some(Contents::Pointer { object, is_reference, .. }) => is_kept(&object) && !is_reference,
            _ => false,
        }
    }

    /// The edits that set `value` to what the expression `text` gives.
    pub fn assignment(&self, value: &Value, text: &str) -> Result<Vec<Edit>, ExpressionError> {
        if !self.is_editable(value) {
            return Err(ExpressionError::invalid(
                "only a number, an enum or a pointer that is kept somewhere can be set",
            ));
        }
        let new = self.evaluate(text)?.0;
        let (object, bits) = match value.0.contents(self) {
            Some(Contents::Number { object, notation, .. }) => {
                let bits = self.number_bits(&object, notation, &new)?;
                (object, bits)
            }
            Some(Contents::Enumerator { object, .. } | Contents::Pointer { object, .. }) => {
                let integer =
                    self.enumerator_of(&object, &new).map_or_else(|| Ok(new.scalar(self)?.integer()), Ok)?;
                let bits = fitted(integer, self.bit_range(&object).1)?;
                (object, bits)
            }
            _ => {
                let place = self.addresses(value).unwrap_or_default();
                let bits = fitted(new.scalar(self)?.integer(), 8 * place.len().clamp(1, 8) as u32)?;
                let bytes = bits.to_le_bytes().into_iter().take(place.len()).collect();
                return Ok(vec![Edit::Memory { address: place.start, bytes }]);
            }
        };
        self.edits(&object, bits)
    }

    /// The value of the variant that `new` names in `object`'s own enum, whatever other enums have.
    fn enumerator_of(&self, object: &Object, new: &Operand) -> Option<i64> {
        let Operand::Enumerator { name, .. } = new else { return None };
        let crate::dwarf::TypeKind::Enum { values, .. } = &self.info().types.underlying(object.type_id)?.kind
        else {
            return None;
        };
        values.iter().find(|(known, _)| known == name).map(|&(_, value)| value as i64)
    }

    fn number_bits(
        &self,
        object: &Object,
        notation: Notation,
        new: &Operand,
    ) -> Result<u64, ExpressionError> {
        let (new, (_, width)) = (new.scalar(self)?, self.bit_range(object));
        match notation {
            Notation::Number(Number::Float) if width == 32 => Ok((new.real() as f32).to_bits().into()),
            Notation::Number(Number::Float) => Ok(new.real().to_bits()),
            Notation::Fixed => {
                let bits = i32::try_from((new.real() * 65536.0).round() as i64);
                let bits = bits.map_err(|_| {
                    ExpressionError::invalid("a fixed-point number lies between -32768 and 32768")
                })?;
                Ok((bits as u32).into())
            }
            _ if new.real().fract() != 0.0 => {
                Err(ExpressionError::invalid("that is a whole number; leave out the fraction"))
            }
            Notation::Number(Number::Bool) => Ok((new.integer() != 0).into()),
            _ => fitted(new.whole(), width),
        }
    }

    fn edits(&self, object: &Object, bits: u64) -> Result<Vec<Edit>, ExpressionError> {
        let (shift, width) = self.bit_range(object);
        let size = (shift + width).div_ceil(8);
        let others = self.read_bytes(&object.storage, size)? & !(u128::from(low_bits(width)) << shift);
        let mut edits = Vec::new();
        for (index, new) in (0..size).zip((others | u128::from(bits) << shift).to_le_bytes()) {
            match (object.storage.byte(index), edits.last_mut()) {
                (Byte::Memory(at), Some(Edit::Memory { address, bytes }))
                    if at.wrapping_sub(*address) as usize == bytes.len() =>
                {
                    bytes.push(new);
                }
                (Byte::Memory(address), _) => edits.push(Edit::Memory { address, bytes: vec![new] }),
                // A small number fills its whole register, with its sign if it has one.
                (Byte::Register { number, byte: 0 }, _)
                    if size < 4 && object.bit_field.is_none() && self.fills_register(object, size) =>
                {
                    let value = if self.is_signed(object) {
                        ((bits << (64 - width)) as i64 >> (64 - width)) as u32
                    } else {
                        bits as u32
                    };
                    return Ok(vec![Edit::Register { number: number.into(), value }]);
                }
                (Byte::Register { number, byte }, _) => {
                    let number = usize::from(number);
                    let earlier = edits.pop_if(
                        |edit| matches!(edit, Edit::Register { number: other, .. } if *other == number),
                    );
                    let mut word = match earlier {
                        Some(Edit::Register { value, .. }) => value,
                        _ => self.machine.cpu().registers()[number],
                    }
                    .to_le_bytes();
                    word[usize::from(byte)] = new;
                    edits.push(Edit::Register { number, value: u32::from_le_bytes(word) });
                }
                _ => {
                    return Err(ExpressionError::unavailable(
                        "the compiler keeps only a part of that; build with --debug",
                    ));
                }
            }
        }
        Ok(edits)
    }

    /// Whether an object of `size` bytes is a whole variable, and not one of several fields in a register.
    fn fills_register(&self, object: &Object, size: u32) -> bool {
        !object.is_part || !matches!(object.storage.byte(size), Byte::Register { byte: 1.., .. })
    }

    fn is_signed(&self, object: &Object) -> bool {
        use crate::dwarf::TypeKind;
        let kind = self.info().types.underlying(object.type_id).map(|found| &found.kind);
        matches!(kind, Some(TypeKind::Number(Number::Signed) | TypeKind::Enum { is_signed: true, .. }))
    }
}

/// The low `width` bits of a number that fits them, signed or unsigned.
fn fitted(number: i64, width: u32) -> Result<u64, ExpressionError> {
    let range = -(1_i128 << (width - 1))..1_i128 << width;
    match range.contains(&number.into()) {
        true => Ok(number as u64 & low_bits(width)),
        false => Err(ExpressionError::invalid(format!("{number} does not fit in {width} bits"))),
    }
}

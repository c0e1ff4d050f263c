//! An expression's value at one moment.

use slope7_regs::Color;
use slope7_regs::timing::{HEIGHT, WIDTH};

use super::scalar::Binary;
use super::{Expression, ExpressionError, Operand, Scalar};
use crate::Inspector;
use crate::variables::{Contents, Object};

type Evaluated<T = Operand> = Result<T, ExpressionError>;

/// `.` and `[]` go through this many pointers and references, as they do in Rust.
const MAX_POINTERS: usize = 4;

impl Expression {
    pub fn evaluate(&self, at: &Inspector) -> Evaluated {
        match self {
            Self::Number(number) => Ok(Operand::Number(*number)),
            Self::Name(name) => name.evaluate(at),
            Self::Field(record, name) => field(record.evaluate(at)?, name, at),
            Self::Index(operands) => element(operands[0].evaluate(at)?, operands[1].scalar(at)?.whole(), at),
            Self::Target(pointer) => target(&pointer.evaluate(at)?, at).map(Operand::Object),
            Self::AddressOf(place) => address_of(place.evaluate(at)?, at),
            &Self::Memory { ref address, bytes, is_signed } => {
                Ok(Operand::Memory { address: address.address(at)?, bytes, is_signed })
            }
            Self::Unary(operator, operand) => Ok(Operand::Number(operand.scalar(at)?.unary(*operator))),
            Self::Binary(operator @ (Binary::And | Binary::Or), operands) => logic(*operator, operands, at),
            Self::Binary(operator, operands) => {
                binary(operands[0].evaluate(at)?, *operator, operands[1].evaluate(at)?, at)
            }
            Self::Pixel(place) => pixel(place[0].scalar(at)?.whole(), place[1].scalar(at)?.whole(), at),
            Self::Rgb(channels) => rgb(channels, at),
        }
    }

    pub fn scalar(&self, at: &Inspector) -> Evaluated<Scalar> {
        self.evaluate(at)?.scalar(at)
    }

    /// The address that this gives. A variable that is no pointer stands for its own.
    pub fn address(&self, at: &Inspector) -> Evaluated<u32> {
        let value = self.evaluate(at)?;
        let address = match &value {
            Operand::Object(object) if !matches!(value.contents(at), Some(Contents::Pointer { .. })) => {
                object.address()
            }
            _ => None,
        };
        address.map_or_else(|| Ok(value.scalar(at)?.integer() as u32), Ok)
    }
}

/// The right side need not have a value if the left decides, as in `p && p->x`. It must still make sense.
fn logic(operator: Binary, [left, right]: &[Expression; 2], at: &Inspector) -> Evaluated {
    let (left, right) = (left.scalar(at), right.scalar(at));
    if let Err(error) = &right
        && error.is_invalid()
    {
        return Err(error.clone());
    }
    let left = left?;
    let decides = left.is_true() == (operator == Binary::Or);
    Ok(Operand::Number(if decides { left.is_true().into() } else { left.binary(operator, right?) }))
}

fn binary(left: Operand, operator: Binary, right: Operand, at: &Inspector) -> Evaluated {
    if matches!(operator, Binary::Equal | Binary::NotEqual)
        && let Some(is_same) = is_variant(&left, &right, at)?.or(is_variant(&right, &left, at)?)
    {
        return Ok(Operand::Number((is_same == (operator == Binary::Equal)).into()));
    }
    if matches!(operator, Binary::Add | Binary::Subtract)
        && let Some(first) = pointed_element(&left, at)
    {
        let (elements, other) = (at.sequence(first, 0), right.scalar(at)?.integer());
        return Ok(match (operator, pointed_element(&right, at)) {
            (Binary::Subtract, Some(_)) => {
                let bytes = left.scalar(at)?.integer().wrapping_sub(other);
                Operand::Number(Scalar::Integer(bytes / i64::from(elements.stride.max(1))))
            }
            (Binary::Subtract, None) => {
                Operand::Address { target: elements.element(other.wrapping_neg()), counts_elements: true }
            }
            _ => Operand::Address { target: elements.element(other), counts_elements: true },
        });
    }
    Ok(Operand::Number(left.scalar(at)?.binary(operator, right.scalar(at)?)))
}

/// Whether an enum is the variant that `name` names, if these are an enum and a variant.
fn is_variant(value: &Operand, name: &Operand, at: &Inspector) -> Evaluated<Option<bool>> {
    let (Operand::Object(object), Operand::Enumerator { name, value: number }) = (value, name) else {
        return Ok(None);
    };
    Ok(match at.contents(object)? {
        Contents::Fields { variant: Some(variant), .. } => Some(variant == *name),
        // In C, two names may have one value.
        Contents::Enumerator { name: variant, .. } if number.is_none() => {
            Some(variant.as_ref() == Some(name))
        }
        _ => None,
    })
}

/// What a pointer or an array points to, if adding to it counts in elements as in C.
fn pointed_element(value: &Operand, at: &Inspector) -> Option<Object> {
    match (value, value.contents(at)?) {
        (Operand::Address { counts_elements: false, .. }, _) => None,
        (_, Contents::Pointer { target, is_reference: false, .. }) => target,
        (_, Contents::Sequence(sequence)) => sequence.first.address().is_some().then_some(sequence.first),
        _ => None,
    }
}

fn target(pointer: &Operand, at: &Inspector) -> Evaluated<Object> {
    let contents = match pointer {
        Operand::Object(object) => Some(at.contents(object)?),
        other => other.contents(at),
    };
    match contents {
        Some(Contents::Pointer { target: Some(target), .. }) => Ok(target),
        Some(Contents::Pointer { address: 0, .. }) => {
            Err(ExpressionError::unavailable("the pointer is null"))
        }
        Some(Contents::Sequence(sequence)) => Ok(sequence.first),
        _ => Err(ExpressionError::invalid(
            "that points to nothing of a known type; write [ADDRESS] for the word there",
        )),
    }
}

fn address_of(place: Operand, at: &Inspector) -> Evaluated {
    match place {
        Operand::Object(target) if target.address().is_some() => {
            Ok(Operand::Address { target, counts_elements: false })
        }
        Operand::Object(_) => Err(ExpressionError::unavailable("that is not in memory; build with --debug")),
        Operand::Code(_) => Ok(place),
        _ => match place.addresses(at) {
            Some(addresses) => Ok(Operand::Code(addresses.start)),
            None => Err(ExpressionError::invalid("only a variable, a symbol or a register has an address")),
        },
    }
}

fn field(mut record: Operand, name: &str, at: &Inspector) -> Evaluated {
    if let Operand::Register(register, None) = record {
        let fields = register.register.layout.map_or(&[][..], |layout| layout.fields);
        return match fields.iter().find(|field| field.name.eq_ignore_ascii_case(name)) {
            Some(&field) => Ok(Operand::Register(register, Some(field))),
            None => Err(no_field(&register.to_string(), name, fields.iter().map(|field| field.name))),
        };
    }
    for _ in 0..MAX_POINTERS {
        let object = match record {
            Operand::Object(ref object) => object,
            Operand::Address { ref target, .. } => target,
            _ => break,
        };
        if let Some(found) = at.field(object, name)? {
            return Ok(Operand::Object(found));
        }
        let type_name = at.info().types.name(object.type_id);
        record = match at.contents(object)? {
            Contents::Pointer { .. } => Operand::Object(target(&Operand::Object(object.clone()), at)?),
            Contents::Sequence(sequence) if matches!(name, "len" | "length") => {
                return Ok(Operand::Number(Scalar::Integer(sequence.count.into())));
            }
            Contents::Fields { variant: Some(variant), .. } => {
                return Err(ExpressionError::unavailable(format!(
                    "it is `{variant}` now, which has no field `{name}`"
                )));
            }
            Contents::Fields { fields, .. } => {
                return Err(no_field(&type_name, name, fields.iter().map(|it| &*it.0)));
            }
            _ => return Err(no_field(&type_name, name, std::iter::empty())),
        };
    }
    Err(ExpressionError::invalid(format!(
        "there is no field `{name}` in something of no known type; build with debug information"
    )))
}

fn no_field<'n>(owner: &str, name: &str, known: impl Iterator<Item = &'n str>) -> ExpressionError {
    let known = Vec::from_iter(known.filter(|name| !name.is_empty()).take(16)).join(", ");
    let choices = if known.is_empty() { known } else { format!("; it has {known}") };
    ExpressionError::invalid(format!("`{owner}` has no field `{name}`{choices}"))
}

fn element(mut sequence: Operand, index: i64, at: &Inspector) -> Evaluated {
    for _ in 0..MAX_POINTERS {
        let first = target(&sequence, at)?;
        sequence = match sequence.contents(at) {
            Some(Contents::Pointer { is_reference: true, .. }) => Operand::Object(first),
            // C leaves the length of a struct's last array at 0.
            Some(Contents::Sequence(all))
                if (all.count != 0 || all.is_counted) && !(0..all.count.into()).contains(&index) =>
            {
                return Err(ExpressionError::unavailable(format!(
                    "the index is {index}, and there are {} elements",
                    all.count
                )));
            }
            _ => return Ok(Operand::Object(at.sequence(first, 0).element(index))),
        };
    }
    Err(ExpressionError::invalid("that has no elements"))
}

fn pixel(x: i64, y: i64, at: &Inspector) -> Evaluated {
    if !(0..WIDTH as i64).contains(&x) || !(0..HEIGHT as i64).contains(&y) {
        return Err(ExpressionError::unavailable(format!(
            "pixel({x}, {y}) is outside the picture, which is {WIDTH} by {HEIGHT}"
        )));
    }
    if !at.has_pictures {
        return Err(ExpressionError::invalid(
            "pixel() works in watches and scenarios, but not in breakpoints and plots",
        ));
    }
    let rgba = at.machine.picture().as_chunks().0[y as usize * WIDTH + x as usize];
    Ok(Operand::Number(Scalar::Pixel(u32::from_be_bytes(rgba) >> 8)))
}

fn rgb(channels: &[Expression; 3], at: &Inspector) -> Evaluated {
    let mut color = 0;
    for (channel, field) in channels.iter().zip([Color::RED, Color::GREEN, Color::BLUE]) {
        match channel.scalar(at)?.whole() {
            level @ 0..32 => color |= field.put(level as u32),
            _ => {
                return Err(ExpressionError::invalid(
                    "rgb() takes channels from 0 to 31; write 0xRRGGBB for a pixel's bytes",
                ));
            }
        }
    }
    Ok(Operand::Number(Scalar::Color(color as u16)))
}

//! Values as text.

use std::fmt::Write as _;
use std::sync::Arc;

use slope7_regs::Format;

use super::object::{Notation, Sequence};
use super::{Contents, Inspector, Object, Value};
use crate::ExpressionError;
use crate::dwarf::Number;
use crate::expression::{Operand, Scalar};
use crate::views::format_value;

/// A summary stops at about this length, and shows values that are nested this deep.
const LONGEST_SUMMARY: usize = 160;
const DEEPEST: u32 = 4;
/// The most bytes of a string that are shown.
const LONGEST_TEXT: u32 = 120;

impl Inspector<'_> {
    /// A value in one line, like `{x: 1.5, lives: [7, 8, 9]}`, or why it cannot be read.
    pub fn summary(&self, value: &Value) -> Result<String, ExpressionError> {
        let mut text = String::new();
        match &value.0 {
            Operand::Object(object) => self.write_contents(&self.contents(object)?, DEEPEST, &mut text),
            Operand::Address { target, .. } => self.write_address(target.address().unwrap_or(0), &mut text),
            Operand::Code(address) => self.write_address(*address, &mut text),
            Operand::Enumerator { name, .. } => text += name,
            other => text = other.scalar(self)?.to_string(),
        }
        Ok(text)
    }

    /// The name of a value's type. It is empty for a plain number that an expression gave.
    pub fn type_name(&self, value: &Value) -> String {
        let types = &self.info().types;
        match &value.0 {
            Operand::Object(Object { type_id, bit_field: Some((_, width)), .. }) => {
                format!("{}:{width}", types.name(*type_id))
            }
            Operand::Object(object) => types.name(object.type_id),
            Operand::Address { target, .. } => format!("{} *", types.name(target.type_id)),
            _ => String::new(),
        }
    }

    fn write_object(&self, object: &Object, levels: u32, out: &mut String) {
        match self.contents(object) {
            Ok(contents) => self.write_contents(&contents, levels, out),
            Err(_) => out.push('?'),
        }
    }

    fn write_contents(&self, contents: &Contents, levels: u32, out: &mut String) {
        match contents {
            Contents::Number { object, value, notation } => {
                *out += &number_text(*value, *notation, self.bit_range(object).1);
            }
            Contents::Enumerator { name: Some(name), .. } => *out += name,
            Contents::Enumerator { value, .. } => *out += &value.to_string(),
            Contents::Pointer { target: Some(target), .. } if self.is_letter(target.type_id) => {
                self.write_text(&self.sequence(target.clone(), u32::MAX), out);
            }
            Contents::Pointer { target: Some(target), is_reference: true, .. } if levels > 0 => {
                out.push('&');
                self.write_object(target, levels - 1, out);
            }
            Contents::Pointer { address: 0, .. } => *out += "null",
            Contents::Pointer { address, .. } => self.write_address(*address, out),
            Contents::Sequence(sequence) if sequence.is_text => self.write_text(sequence, out),
            Contents::Sequence(sequence) => {
                let elements = (0..sequence.count.into()).map(|index| (None, sequence.element(index)));
                self.write_list(('[', ']'), elements, levels, out);
            }
            Contents::Fields { variant, fields } => {
                self.write_fields(variant.as_deref(), fields, levels, out)
            }
        }
    }

    fn write_fields(
        &self,
        variant: Option<&str>,
        fields: &[(Arc<str>, Object)],
        levels: u32,
        out: &mut String,
    ) {
        *out += variant.unwrap_or_default();
        let is_tuple = fields.first().is_none_or(|(name, _)| &**name == "0");
        if variant.is_some() && fields.is_empty() {
            return;
        }
        *out += if variant.is_some() && !is_tuple { " " } else { "" };
        let named = fields
            .iter()
            .map(|(name, object)| (Some(&**name).filter(|it| !is_tuple && !it.is_empty()), object.clone()));
        self.write_list(if is_tuple { ('(', ')') } else { ('{', '}') }, named, levels, out);
    }

    fn write_list<'n>(
        &self,
        (open, close): (char, char),
        items: impl Iterator<Item = (Option<&'n str>, Object)>,
        levels: u32,
        out: &mut String,
    ) {
        out.push(open);
        for (index, (name, object)) in items.enumerate() {
            *out += if index == 0 { "" } else { ", " };
            if levels == 0 || out.len() > LONGEST_SUMMARY {
                out.push('…');
                break;
            }
            out.extend(name.into_iter().flat_map(|name| [name, ": "]));
            self.write_object(&object, levels - 1, out);
        }
        out.push(close);
    }

    /// Up to `most` bytes of a string. A C string ends at its first 0.
    pub(super) fn text_bytes(&self, text: &Sequence, most: u32) -> Vec<u8> {
        let is_c_string = self.is_letter(text.first.type_id);
        let byte =
            |index: u32| self.read_bytes(&text.element(index.into()).storage, 1).ok().map(|byte| byte as u8);
        (0..text.count.min(most)).map_while(byte).take_while(|&byte| byte != 0 || !is_c_string).collect()
    }

    /// Control characters are written as escapes.
    fn write_text(&self, text: &Sequence, out: &mut String) {
        if text.count > 0 && self.read_bytes(&text.first.storage, 1).is_err() {
            return match text.first.address() {
                Some(address) => self.write_address(address, out),
                None => out.push('?'),
            };
        }
        let bytes = self.text_bytes(text, LONGEST_TEXT);
        let is_cut = bytes.len() == LONGEST_TEXT as usize && text.count > LONGEST_TEXT;
        _ = write!(out, "{:?}{}", String::from_utf8_lossy(&bytes), if is_cut { "…" } else { "" });
    }

    fn write_address(&self, address: u32, out: &mut String) {
        _ = write!(out, "{address:#010x}");
        let rom = self.program.rom();
        // A label names what follows it, which on the stack and the heap would be misleading.
        let is_meant = |symbol: &slope7_machine::Symbol| {
            symbol.offset == 0 || self.program.symbol(symbol.name).is_some_and(|entry| entry.size != 0)
        };
        if let Some(symbol) = rom.symbol_at(address).filter(is_meant) {
            _ = write!(out, " <{symbol}>");
        }
    }
}

fn number_text(value: Scalar, notation: Notation, width: u32) -> String {
    let integer = value.integer();
    match (notation, char::from_u32(integer as u32)) {
        (Notation::Number(Number::Bool), _) if integer >> 1 == 0 => (integer == 1).to_string(),
        (Notation::Number(Number::Char), Some(letter)) => format!("{letter:?}"),
        (Notation::Letter, Some(letter @ ' '..='~')) => format!("{integer} {letter:?}"),
        (Notation::Number(Number::Unsigned), _) if width == 64 => (integer as u64).to_string(),
        (Notation::Angle, _) => {
            let degrees = format!("{:.3}", integer as f64 * 360.0 / 65536.0);
            format!("{}°", degrees.trim_end_matches('0').trim_end_matches('.'))
        }
        (Notation::Color, _) => format_value(Format::Color, integer as u32),
        _ => value.to_string(),
    }
}

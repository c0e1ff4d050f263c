//! Registers and their fields as text.

use slope7_machine::Machine;
use slope7_regs::memory::{PALETTE, REGISTERS, SPRITES};
use slope7_regs::{Color, Field, Format, Instance, Layout, instances, lookup};

use crate::Edit;

/// A register with its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RegisterValue {
    /// Which. It displays as its name, and its `register` has the description.
    pub instance: Instance,
    /// Its value.
    pub value: u32,
}

/// One field of a register.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FieldValue {
    /// Which.
    pub field: Field,
    /// Its value, sign-extended if it is signed.
    pub value: u32,
    /// That value, decoded.
    pub text: String,
}

impl RegisterValue {
    /// The register's address.
    pub fn address(&self) -> u32 {
        REGISTERS.base + self.instance.offset()
    }

    /// The value, decoded.
    pub fn text(&self) -> String {
        value_text(self.address(), 4, self.value)
    }

    /// Its fields, if it has any.
    pub fn fields(&self) -> Vec<FieldValue> {
        self.instance.register.layout.map_or(Vec::new(), |layout| fields(layout, self.value).collect())
    }

    /// The edit that sets one field and keeps the others.
    pub fn with_field(&self, field: Field, value: u32) -> Edit {
        Edit::word(self.address(), self.value & !field.mask() | field.put(value))
    }
}

/// Every register, by offset.
pub fn registers(machine: &Machine) -> impl Iterator<Item = RegisterValue> {
    instances().map(|instance| RegisterValue {
        instance,
        value: machine.peek_word(REGISTERS.base + instance.offset()).unwrap_or(0),
    })
}

fn fields(layout: &Layout, word: u32) -> impl Iterator<Item = FieldValue> {
    layout.fields.iter().map(move |&field| {
        let value =
            if field.format == Format::Signed { field.get_signed(word) as u32 } else { field.get(word) };
        FieldValue { field, value, text: format_value(field.format, value) }
    })
}

/// A value in one of the register map's formats. Fixed-point text reads back as the same value.
pub fn format_value(format: Format, value: u32) -> String {
    match format {
        Format::Flag | Format::Unsigned => value.to_string(),
        Format::Signed => (value as i32).to_string(),
        Format::Fixed => {
            let text = format!("{:.5}", f64::from(value as i32) / 65536.0);
            let digits = text.trim_end_matches('0');
            format!("{digits}{}", if digits.ends_with('.') { "0" } else { "" })
        }
        Format::Address => format!("{value:#010x}"),
        Format::Color => color_text(value as u16),
        Format::Region => match value {
            0 => "nowhere".into(),
            15 => "everywhere".into(),
            _ => format!("{value:#06b}"),
        },
        Format::Choice(names) => names.get(value as usize).unwrap_or(&"?").to_string(),
    }
}

/// A colour's three 5-bit channels.
pub fn color_text(color: u16) -> String {
    let [red, green, blue] = [Color::RED, Color::GREEN, Color::BLUE].map(|channel| channel.get(color.into()));
    format!("rgb({red}, {green}, {blue})")
}

/// A word's flags that are set and its other fields, like `MATRIX BPP=8`.
pub fn fields_text(layout: &Layout, word: u32) -> String {
    let parts = fields(layout, word).filter_map(|FieldValue { field, value, text }| match field.format {
        Format::Flag => (value != 0).then(|| field.name.into()),
        _ => Some(format!("{}={text}", field.name)),
    });
    Some(parts.collect::<Vec<_>>().join(" ")).filter(|text| !text.is_empty()).unwrap_or("none".into())
}

/// The register, palette entry or sprite at `address`, or else the address.
pub fn address_name(address: u32) -> String {
    match REGISTERS.contains(address).then(|| lookup(address - REGISTERS.base)).flatten() {
        Some(register) => register.to_string(),
        None if PALETTE.contains(address) => format!("palette[{}]", (address - PALETTE.base) / 2),
        None if SPRITES.contains(address) => format!(
            "sprite[{}].{}",
            (address - SPRITES.base) / 8,
            ["position", "attributes"][address as usize / 4 % 2]
        ),
        None => format!("{address:#010x}"),
    }
}

/// A value of `bytes` bytes as what it means at `address`.
pub fn value_text(address: u32, bytes: u8, value: u32) -> String {
    match REGISTERS
        .contains(address)
        .then(|| lookup(address - REGISTERS.base))
        .flatten()
        .map(|found| found.register)
    {
        Some(register) => match register.layout {
            Some(layout) if register.format != Format::Color => fields_text(layout, value),
            _ => format_value(register.format, value),
        },
        None if PALETTE.contains(address) && bytes == 2 => color_text(value as u16),
        None => format!("{value:#0width$x}", width = 2 + 2 * usize::from(bytes)),
    }
}

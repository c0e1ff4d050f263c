//! The types that describe registers to tools.

use crate::BLOCKS;

/// What the CPU may do with a register.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// Reads and writes.
    ReadWrite,
    /// Writes do nothing.
    ReadOnly,
    /// Reads give 0.
    WriteOnly,
}

/// How a register or field is best shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// One bit.
    Flag,
    /// A count, an index or a mask.
    Unsigned,
    /// A two's-complement whole number.
    Signed,
    /// Signed 16.16.
    Fixed,
    /// A bus address.
    Address,
    /// Five bits each of red, green and blue.
    Color,
    /// A truth table over the two windows.
    Region,
    /// One of these names, by value.
    Choice(&'static [&'static str]),
}

/// An enum whose variants are a field's values.
pub trait Choice {
    /// The variants' names in the manual and the C header, by value.
    const NAMES: &'static [&'static str];
}

/// A run of bits in a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Field {
    /// The name in the manual.
    pub name: &'static str,
    /// The lowest bit.
    pub shift: u32,
    /// How many bits.
    pub width: u32,
    /// How to show it.
    pub format: Format,
    /// What it means.
    pub doc: &'static str,
}

impl Field {
    /// The field's bits, in place.
    #[inline(always)]
    pub const fn mask(self) -> u32 {
        u32::MAX >> (32 - self.width) << self.shift
    }

    /// The field's value in `word`.
    #[inline(always)]
    pub const fn get(self, word: u32) -> u32 {
        (word & self.mask()) >> self.shift
    }

    /// The field's value in `word`, sign-extended.
    #[inline(always)]
    pub const fn get_signed(self, word: u32) -> i32 {
        (word << (32 - self.shift - self.width)) as i32 >> (32 - self.width)
    }

    /// A word with the low bits of `value` in this field, and 0 elsewhere.
    #[inline(always)]
    pub const fn put(self, value: u32) -> u32 {
        value << self.shift & self.mask()
    }
}

/// The fields of a register, or of a word in a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    /// The prefix of the fields' names in the C header.
    pub name: &'static str,
    /// What the word is.
    pub doc: &'static str,
    /// The flags, then the wider fields.
    pub fields: &'static [Field],
}

impl Layout {
    /// The bits that some field names.
    pub const fn mask(&self) -> u32 {
        let (mut mask, mut index) = (0, 0);
        while index < self.fields.len() {
            mask |= self.fields[index].mask();
            index += 1;
        }
        mask
    }
}

/// One register of a [`Block`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Register {
    /// The name in the manual.
    pub name: &'static str,
    /// The offset from the block's base.
    pub offset: u32,
    /// What the CPU may do with it.
    pub access: Access,
    /// How to show it when it has no layout.
    pub format: Format,
    /// Its fields, if it names any.
    pub layout: Option<&'static Layout>,
    /// Its value in cycle 0.
    pub reset: u32,
    /// What it means.
    pub doc: &'static str,
}

impl Register {
    /// The bits that the register keeps.
    pub const fn mask(&self) -> u32 {
        match self.layout {
            Some(layout) => layout.mask(),
            None => u32::MAX,
        }
    }
}

/// The registers of one unit, or of each of a row of equal units.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Block {
    /// The unit's name.
    pub name: &'static str,
    /// What the registers' full names start with, if anything.
    pub prefix: &'static str,
    /// What the registers' offsets count from, in the first unit.
    pub base: u32,
    /// How many equal units there are.
    pub count: u32,
    /// The distance between units.
    pub stride: u32,
    /// The registers, by offset.
    pub registers: &'static [Register],
    /// What the unit does.
    pub doc: &'static str,
}

/// A register of one particular unit. It displays as its full name, such as `LAYER1_CTRL`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Instance {
    /// The block that declares it.
    pub block: &'static Block,
    /// The layer or channel; 0 in a block of one unit.
    pub unit: u32,
    /// The declaration.
    pub register: &'static Register,
}

impl Instance {
    /// The offset from the start of the registers.
    pub const fn offset(&self) -> u32 {
        self.block.base + self.unit * self.block.stride + self.register.offset
    }
}

impl core::fmt::Display for Instance {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        match (self.block.prefix, self.block.count) {
            ("", _) => f.write_str(self.register.name),
            (prefix, 1) => write!(f, "{prefix}_{}", self.register.name),
            (prefix, _) => write!(f, "{prefix}{}_{}", self.unit, self.register.name),
        }
    }
}

/// Every register of the machine, by offset.
pub fn instances() -> impl Iterator<Item = Instance> {
    BLOCKS.iter().flat_map(|&block| {
        (0..block.count).flat_map(move |unit| {
            block.registers.iter().map(move |register| Instance { block, unit, register })
        })
    })
}

/// The register at `offset` from the start of the registers.
pub fn lookup(offset: u32) -> Option<Instance> {
    BLOCKS.iter().find_map(|&block| {
        let inside = offset.checked_sub(block.base)?;
        let unit = inside.checked_div(block.stride).unwrap_or(0);
        let register =
            block.registers.iter().find(|register| register.offset == inside - unit * block.stride)?;
        (unit < block.count).then_some(Instance { block, unit, register })
    })
}

//! Registers and their values.

use std::collections::BTreeMap;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use slope7_regs::{Access, Block, Instance, instances, lookup};

/// Some registers with their values. A file has them by their full names, such as `LAYER0_A`.
///
/// One that is left out has its reset value, so states go on loading when the machine gains a register.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Registers(BTreeMap<u32, u32>);

impl Registers {
    /// The offsets of the registers of `blocks` that keep what is written to them.
    pub fn offsets_in(blocks: &[&Block]) -> impl Iterator<Item = u32> {
        let is_kept = |found: &Instance| {
            found.register.access == Access::ReadWrite && blocks.iter().any(|it| it.name == found.block.name)
        };
        instances().filter(is_kept).map(|found| found.offset())
    }

    /// The value of the register at `offset`.
    pub fn get(&self, offset: u32) -> u32 {
        let reset = || lookup(offset).map_or(0, |found| found.register.reset);
        self.0.get(&offset).copied().unwrap_or_else(reset)
    }

    /// The offsets and values, by offset.
    pub fn iter(&self) -> impl Iterator<Item = (u32, u32)> {
        self.0.iter().map(|(&offset, &value)| (offset, value))
    }

    fn by_name(&self) -> impl Iterator<Item = (String, u32)> {
        self.iter().filter_map(|(offset, value)| Some((lookup(offset)?.to_string(), value)))
    }
}

/// Takes offsets and values. As on the machine, only the bits that a register names are kept.
impl FromIterator<(u32, u32)> for Registers {
    fn from_iter<I: IntoIterator<Item = (u32, u32)>>(pairs: I) -> Self {
        let masked = |(offset, value): (u32, u32)| Some((offset, value & lookup(offset)?.register.mask()));
        Self(pairs.into_iter().filter_map(masked).collect())
    }
}

impl Serialize for Registers {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(Vec::from_iter(self.by_name()))
    }
}

impl<'de> Deserialize<'de> for Registers {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut named = BTreeMap::<String, u32>::deserialize(deserializer)?;
        let registers = instances()
            .filter_map(|found| Some((found.offset(), named.remove(&found.to_string())?)))
            .collect();
        if named.is_empty() { Ok(registers) } else { Err(D::Error::custom("an unknown register")) }
    }
}

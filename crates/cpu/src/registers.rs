//! The integer registers.

use std::ops::{Index, IndexMut};

/// The ABI names of x0 to x31.
pub const REGISTER_NAMES: [&str; 32] = [
    "zero", "ra", "sp", "gp", "tp", "t0", "t1", "t2", "s0", "s1", "a0", "a1", "a2", "a3", "a4", "a5", "a6",
    "a7", "s2", "s3", "s4", "s5", "s6", "s7", "s8", "s9", "s10", "s11", "t3", "t4", "t5", "t6",
];

/// The number of the stack pointer.
pub(crate) const SP: u8 = 2;

/// Where decoding sends writes to x0, so that executing needs no test for it.
pub(crate) const DISCARD: u8 = 32;

/// There is room for every `u8`, so that indexing needs no bounds check.
#[derive(Clone, Debug, Eq)]
pub(crate) struct Registers([u32; 256]);

impl Default for Registers {
    fn default() -> Self {
        Self([0; 256])
    }
}

impl PartialEq for Registers {
    fn eq(&self, other: &Self) -> bool {
        self.0[..32] == other.0[..32]
    }
}

impl From<[u32; 32]> for Registers {
    fn from(values: [u32; 32]) -> Self {
        let mut registers = Self::default();
        registers.0[1..32].copy_from_slice(&values[1..]);
        registers
    }
}

impl From<Registers> for [u32; 32] {
    fn from(registers: Registers) -> Self {
        std::array::from_fn(|number| registers.0[number])
    }
}

impl Index<u8> for Registers {
    type Output = u32;

    #[inline(always)]
    fn index(&self, number: u8) -> &u32 {
        &self.0[usize::from(number)]
    }
}

impl IndexMut<u8> for Registers {
    #[inline(always)]
    fn index_mut(&mut self, number: u8) -> &mut u32 {
        &mut self.0[usize::from(number)]
    }
}

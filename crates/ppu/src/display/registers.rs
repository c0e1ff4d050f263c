//! The display registers.

use slope7_regs::memory::DISPLAY_REGISTERS;
use slope7_regs::{display, layer};

use super::layer::{Scan, uses_matrix};
use crate::Port;

pub(super) const COUNT: usize = (DISPLAY_REGISTERS.end - DISPLAY_REGISTERS.start) as usize / 4;

#[inline(always)]
pub(super) const fn index(offset: u32) -> usize {
    offset.wrapping_sub(DISPLAY_REGISTERS.start) as usize / 4 % COUNT
}

/// The reset values, and the bits that each word keeps.
const TABLES: ([u32; COUNT], [u32; COUNT]) = {
    let (mut resets, mut masks, mut unit) = ([0; COUNT], [0; COUNT], 0);
    while unit <= layer::BLOCK.count {
        let (block, base) =
            if unit == 0 { (&display::BLOCK, 0) } else { (&layer::BLOCK, layer::at(unit - 1, 0)) };
        let mut i = 0;
        while i < block.registers.len() {
            let register = &block.registers[i];
            resets[index(base + register.offset)] = register.reset;
            masks[index(base + register.offset)] = register.mask();
            i += 1;
        }
        unit += 1;
    }
    (resets, masks)
};
static MASKS: [u32; COUNT] = TABLES.1;

/// The registers at offsets `0x100` to `0x2FF`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DisplayRegisters([u32; COUNT]);

impl Default for DisplayRegisters {
    fn default() -> Self {
        Self(TABLES.0)
    }
}

impl DisplayRegisters {
    /// The register at `offset` from the start of all registers.
    #[inline(always)]
    pub fn get(&self, offset: u32) -> u32 {
        self.0[index(offset)]
    }

    /// Writes the register at `offset`, which keeps only the bits that it names.
    #[inline(always)]
    pub fn set(&mut self, offset: u32, value: u32) {
        self.0[index(offset)] = value & MASKS[index(offset)];
    }

    /// One of a layer's registers.
    #[inline(always)]
    pub fn layer(&self, number: usize, register: u32) -> u32 {
        self.get(layer::at(number as u32, register))
    }

    /// Whether a layer goes through the matrix.
    #[inline(always)]
    pub fn uses_matrix(&self, number: usize) -> bool {
        uses_matrix(number, self.layer(number, layer::CTRL)) != 0
    }

    /// The video port on picture lines.
    #[inline]
    pub fn port(&self) -> Port {
        let shown = self.get(display::MAIN) | self.get(display::SUB);
        let matrices = (0..2).filter(|&number| shown >> number & 1 != 0 && self.uses_matrix(number)).count();
        Port { taken: u64::from(shown != 0) + matrices as u64 }
    }

    /// The plane position (u, v) that a layer samples for a dot, before `OUTSIDE` applies.
    pub fn plane_position(&self, number: usize, x: u8, y: u8) -> (i32, i32) {
        Scan::of(self, number, y.into()).position(x.into())
    }

    /// What the register would hold after this write, if that is not what it holds now.
    #[inline(always)]
    pub(crate) fn change(&self, offset: u32, value: u32) -> Option<u32> {
        Some(value & MASKS[index(offset)]).filter(|value| *value != self.get(offset))
    }

    /// Whether [`DisplayRegisters::port`] depends on the register at `offset`.
    #[inline(always)]
    pub fn loads_port(offset: u32) -> bool {
        const MATRIX_CTRL: [u32; 2] = [layer::at(0, layer::CTRL), layer::at(1, layer::CTRL)];
        offset <= display::SUB || offset == MATRIX_CTRL[0] || offset == MATRIX_CTRL[1]
    }

    /// Whether `offset` is one of a layer's scroll, matrix and centre registers.
    #[inline(always)]
    pub(crate) fn moves_layer(offset: u32) -> bool {
        offset >= layer::BLOCK.base && offset % layer::BLOCK.stride >= layer::SCROLL_X
    }
}

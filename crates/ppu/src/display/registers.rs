//! The display registers.

use slope7_regs::memory::DISPLAY_REGISTERS;
use slope7_regs::{Sources, display, layer};

use super::layer::{LayerSettings, PlaneMapping, uses_matrix};
use crate::Port;

pub(super) const COUNT: usize = (DISPLAY_REGISTERS.end - DISPLAY_REGISTERS.start) as usize / 4;

#[inline(always)]
pub(super) const fn index(offset: u32) -> usize {
    offset.wrapping_sub(DISPLAY_REGISTERS.start) as usize / 4 % COUNT
}

#[inline(always)]
fn is_display_register(offset: u32) -> bool {
    DISPLAY_REGISTERS.contains(&offset) && offset.is_multiple_of(4)
}

/// Each register's reset value, and the bits that it keeps.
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
    /// The register at `offset` from the start of all registers, or 0 if that is no display register.
    #[inline(always)]
    pub fn get(&self, offset: u32) -> u32 {
        if is_display_register(offset) { self.0[index(offset)] } else { 0 }
    }

    /// Writes the register at `offset`, which keeps only the bits that it names. Any other offset is ignored.
    #[inline(always)]
    pub fn set(&mut self, offset: u32, value: u32) {
        if is_display_register(offset) {
            self.store(offset, value);
        }
    }

    /// [`DisplayRegisters::get`] for an offset that is known to be in range.
    #[inline(always)]
    pub(crate) fn load(&self, offset: u32) -> u32 {
        self.0[index(offset)]
    }

    /// [`DisplayRegisters::set`] for an offset that is known to be in range.
    #[inline(always)]
    pub(crate) fn store(&mut self, offset: u32, value: u32) {
        self.0[index(offset)] = value & MASKS[index(offset)];
    }

    /// One of the registers of layer `number`, which is taken modulo 4.
    #[inline(always)]
    pub fn layer(&self, number: usize, register: u32) -> u32 {
        if register < layer::BLOCK.stride { self.get(layer::at(number as u32 % 4, register)) } else { 0 }
    }

    /// The sources that are on the main or the sub screen.
    #[inline(always)]
    pub fn shown(&self) -> Sources {
        Sources::from_bits_retain(self.get(display::MAIN) | self.get(display::SUB))
    }

    /// Whether a layer is on the main or the sub screen.
    #[inline(always)]
    pub fn shows_layer(&self, number: usize) -> bool {
        number < 4 && self.shown().bits() >> number & 1 != 0
    }

    /// Whether a layer heeds `MATRIX`: only layers 0 and 1 do.
    #[inline(always)]
    pub const fn has_matrix(number: usize) -> bool {
        number < 2
    }

    /// Whether a layer goes through the matrix.
    #[inline(always)]
    pub fn uses_matrix(&self, number: usize) -> bool {
        uses_matrix(number, self.layer(number, layer::CTRL)) != 0
    }

    /// The video port on picture lines. The display takes no cycle of a dot if both screens are empty,
    /// and otherwise one, plus one for each matrix layer that is shown.
    #[inline]
    pub fn port(&self) -> Port {
        let matrices = (0..2).filter(|&number| self.shows_layer(number) && self.uses_matrix(number)).count();
        Port { taken: u64::from(!self.shown().is_empty()) + matrices as u64 }
    }

    /// The plane position (u, v) that a layer samples for a dot, before `OUTSIDE` applies.
    pub fn plane_position(&self, number: usize, x: u8, y: u8) -> (i32, i32) {
        LayerSettings::of(self, number, y.into()).position(x.into())
    }

    /// Where line `y` of a layer samples its plane, unless the layer has a mosaic.
    pub fn plane_mapping(&self, number: usize, y: u8) -> Option<PlaneMapping> {
        PlaneMapping::of(self, number, y.into())
    }

    /// The width and height of a layer's plane, in pixels.
    pub fn plane_size(&self, number: usize) -> (u32, u32) {
        let settings = LayerSettings::of(self, number, 0);
        (settings.last_u + 1, settings.last_v + 1)
    }

    /// What the register would hold after this write, if that is not what it holds now.
    #[inline(always)]
    pub(crate) fn change(&self, offset: u32, value: u32) -> Option<u32> {
        Some(value & MASKS[index(offset)]).filter(|value| *value != self.load(offset))
    }

    /// Whether [`DisplayRegisters::port`] depends on the register at `offset`.
    #[inline(always)]
    pub fn affects_port(offset: u32) -> bool {
        const MATRIX_CTRL: [u32; 2] = [layer::at(0, layer::CTRL), layer::at(1, layer::CTRL)];
        offset <= display::SUB || offset == MATRIX_CTRL[0] || offset == MATRIX_CTRL[1]
    }

    /// Whether `offset` is one of a layer's scroll, matrix and centre registers.
    #[inline(always)]
    pub(crate) fn is_layer_position(offset: u32) -> bool {
        offset >= layer::BLOCK.base && offset % layer::BLOCK.stride >= layer::SCROLL_X
    }
}

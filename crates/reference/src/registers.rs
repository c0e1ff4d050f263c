//! What the registers hold.

use std::ops::{Index, IndexMut};

use slope7_regs::{Access, instances, lookup, memory};

/// One word for each offset. Write-only registers and offsets that name none stay 0.
#[derive(Clone)]
pub struct Registers([u32; memory::REGISTERS.size as usize / 4]);

impl Default for Registers {
    fn default() -> Self {
        let mut registers = Self([0; _]);
        for instance in instances() {
            registers[instance.offset()] = instance.register.reset;
        }
        registers
    }
}

impl Registers {
    /// A program's write. A register that can be read back keeps the bits that it names.
    pub fn write(&mut self, offset: u32, value: u32) {
        if let Some(instance) = lookup(offset)
            && instance.register.access == Access::ReadWrite
        {
            self[offset] = value & instance.register.mask();
        }
    }
}

impl Index<u32> for Registers {
    type Output = u32;

    fn index(&self, offset: u32) -> &u32 {
        &self.0[offset as usize / 4]
    }
}

impl IndexMut<u32> for Registers {
    fn index_mut(&mut self, offset: u32) -> &mut u32 {
        &mut self.0[offset as usize / 4]
    }
}

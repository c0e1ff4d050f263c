//! Tiny ROMs whose results follow from the specification at a glance.

use slope7_regs::{display, system};

/// Instructions being assembled. x1 points at the registers, and x2 holds the value at hand.
pub struct Guest(Vec<u32>);

impl Guest {
    /// Takes 3 cycles.
    pub fn new() -> Self {
        Self(vec![0x1000_00B7])
    }

    /// Writes a value below 2048 to a register, in 8 cycles.
    pub fn write(self, register: u32, value: u32) -> Self {
        self.then(value << 20 | 0x113).store(register)
    }

    pub fn copy(self, from: u32, to: u32) -> Self {
        self.then(from << 20 | 0xA103).store(to)
    }

    pub fn print(self, text: &[u8]) -> Self {
        text.iter().fold(self, |guest, &byte| guest.write(system::CONSOLE, byte.into()))
    }

    pub fn exit(self, code: u32) -> Vec<u8> {
        self.write(system::EXIT, code).elf()
    }

    /// Runs into an illegal instruction.
    pub fn fault(self) -> Vec<u8> {
        self.then(0).elf()
    }

    /// Jumps back to the start.
    pub fn repeat(self) -> Vec<u8> {
        self.then(0x2000_01B7).then(0x0001_8067).elf()
    }

    fn store(self, register: u32) -> Self {
        self.then(register >> 5 << 25 | (register & 31) << 7 | 0x0020_A023)
    }

    fn then(mut self, instruction: u32) -> Self {
        self.0.push(instruction);
        self
    }

    fn elf(self) -> Vec<u8> {
        let code: Vec<u8> = self.0.iter().flat_map(|word| word.to_le_bytes()).collect();
        slope7_machine::rom::write_elf(0x2000_0000, &[(0x2000_0000, &code)])
    }
}

/// Shows a register as the backdrop's colour, for ever.
pub fn showing(register: u32) -> Vec<u8> {
    Guest::new().copy(register, display::BACKDROP).repeat()
}

/// A 15-bit colour as a picture holds it.
pub fn rgb(colour: u32) -> [u8; 3] {
    [0, 5, 10].map(|shift| (colour >> shift & 31) as u8).map(|channel| channel << 3 | channel >> 2)
}

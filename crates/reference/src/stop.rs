//! Why the machine stops.

use crate::cpu::Trap;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// The program wrote this code to `EXIT`.
    Exit(u8),
    Fault(Fault),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// An exception or interrupt while `mtvec` was 0.
    Trap(Trap),
    /// An access by DMA or HDMA that was not aligned to its size.
    Misaligned(Unit, Access, u32),
    /// An access by DMA or HDMA that the memory map does not allow.
    NotAllowed(Unit, Access, u32),
    /// `LIST` pointed outside video memory.
    BlitList(u32),
    /// `DST` did.
    BlitDst(u32),
    /// `SRC` did, without `FILL`.
    BlitSrc(u32),
}

/// A unit that can own the system bus.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Cpu,
    Dma,
    Hdma { channel: usize },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Read,
    Write,
    Execute,
}

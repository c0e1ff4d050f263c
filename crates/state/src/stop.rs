//! Why a machine has stopped.

use serde::{Deserialize, Serialize};

/// Why a machine has stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stop {
    /// The ROM wrote this code to `EXIT`.
    Exit { code: u8 },
    /// The CPU took a trap while `mtvec` was 0. These are what its CSRs would have got.
    Trap { mepc: u32, mcause: u32, mtval: u32 },
    /// A unit made an access that it may not, while the CPU was at `pc`.
    Fault { unit: Unit, address: u32, rule: Rule, pc: u32 },
}

/// A unit that reads or writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Unit {
    Cpu,
    Dma,
    Hdma { channel: u8 },
    Blitter,
}

/// The rule that an access broke.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Rule {
    /// A read was not aligned to its size.
    AlignedRead { bytes: u8 },
    /// A write was not aligned to its size.
    AlignedWrite { bytes: u8 },
    /// DMA read where it may not.
    DmaSource,
    /// DMA wrote where it may not.
    DmaTarget,
    /// HDMA read where it may not.
    HdmaSource,
    /// HDMA wrote where it may not.
    HdmaTarget,
    /// `BLIT_LIST` pointed outside video memory.
    BlitList,
    /// `BLIT_DST` did.
    BlitTarget,
    /// `BLIT_SRC` did, without `FILL`.
    BlitSource,
}

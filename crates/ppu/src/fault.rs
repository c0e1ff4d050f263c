//! Accesses that stop the machine.

use slope7_regs::memory;

/// A unit that reads or writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Agent {
    /// The CPU.
    Cpu,
    /// DMA.
    Dma,
    /// An HDMA channel.
    Hdma(u8),
    /// The blitter.
    Blitter,
}

impl std::fmt::Display for Agent {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Cpu => f.write_str("CPU"),
            Self::Dma => f.write_str("DMA"),
            Self::Hdma(channel) => write!(f, "HDMA channel {channel}"),
            Self::Blitter => f.write_str("blitter"),
        }
    }
}

/// The rule that an access broke. It displays as that rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Rule {
    /// A read of this many bytes was misaligned.
    #[error("a read of {0} bytes must be aligned to {0}")]
    AlignedRead(u8),
    /// A write of this many bytes was misaligned.
    #[error("a write of {0} bytes must be aligned to {0}")]
    AlignedWrite(u8),
    /// DMA read what it cannot.
    #[error("DMA reads only ROM, RAM, video memory, the palette and the sprite table")]
    DmaSource,
    /// DMA wrote what it cannot.
    #[error(
        "DMA writes only RAM, video memory, the palette, the sprite table and whole words of display registers"
    )]
    DmaTarget,
    /// HDMA read what it cannot.
    #[error("HDMA reads its tables only from ROM and RAM")]
    HdmaSource,
    /// HDMA wrote what it cannot.
    #[error("HDMA writes only display registers, the palette and the sprite table")]
    HdmaTarget,
    /// A list lay outside video memory.
    #[error("BLIT_LIST must point into video memory")]
    BlitList,
    /// A shape's target lay outside video memory.
    #[error("BLIT_DST must point into video memory")]
    BlitTarget,
    /// A shape's source lay outside video memory.
    #[error("BLIT_SRC must point into video memory unless FILL is set")]
    BlitSource,
}

/// An access by DMA, HDMA or the blitter that stops the machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{agent} fault at address {address:#010x} ({}): {rule}", memory::region_of(*.address).map_or("unmapped", |region| region.name))]
pub struct BusFault {
    /// The last cycle that runs.
    pub cycle: u64,
    /// Who made it.
    pub agent: Agent,
    /// Where to.
    pub address: u32,
    /// What was wrong.
    pub rule: Rule,
}

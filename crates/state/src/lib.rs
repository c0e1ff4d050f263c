//! The state of a Slope7 machine between two cycles, as plain data in the manual's terms.
//!
//! This is the schema of a save state. A file holds these fields and variants by name, so renaming
//! one or changing its meaning takes a new version of the format and a migration. The engine's own
//! structs are free to change: each unit converts itself to and from its part here.

mod accelerator;
mod registers;
mod stop;

use serde::{Deserialize, Serialize};

pub use accelerator::{Accelerator, Blit, BlitList, BlitStep, HdmaChannel, HdmaStep, HdmaTurn, SpritePixel};
pub use registers::Registers;
pub use stop::{Rule, Stop, Unit};

/// A state that no run can reach, so it must have been damaged. It names the part that is wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the saved state of the {0} is not one that the machine can be in")]
pub struct InvalidState(pub &'static str);

impl InvalidState {
    /// Fails, naming `part`, unless `is_valid`.
    pub fn check(is_valid: bool, part: &'static str) -> Result<(), Self> {
        if is_valid { Ok(()) } else { Err(Self(part)) }
    }
}

/// A whole machine with its ROM.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct State {
    /// The ELF file.
    #[serde(with = "serde_bytes")]
    pub rom: Vec<u8>,
    /// The registers, and what each unit is in the middle of.
    pub chips: Chips,
    /// All of RAM.
    #[serde(with = "serde_bytes")]
    pub ram: Vec<u8>,
    /// VRAM followed by tile memory.
    #[serde(with = "serde_bytes")]
    pub video_memory: Vec<u8>,
    /// The last complete picture, as red, green, blue and alpha bytes.
    #[serde(with = "serde_bytes")]
    pub picture: Vec<u8>,
    /// The dots of the next picture that have been drawn, in the same format.
    #[serde(with = "serde_bytes")]
    pub partial_picture: Vec<u8>,
    /// The end of what the ROM has printed.
    #[serde(with = "serde_bytes")]
    pub console: Vec<u8>,
}

/// All of a machine except ROM, RAM, video memory and the pictures: a few KiB.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Chips {
    /// The first cycle that has not run. `BEAM`, `FRAME` and the CPU's `time` follow from it.
    pub cycle: u64,
    /// The CPU.
    pub cpu: Cpu,
    /// `PAD`, and the interrupt and DMA registers.
    pub registers: Registers,
    /// What `PAD` becomes when the next vblank starts.
    pub next_pad: u32,
    /// The DMA transfer that is under way. The DMA registers say how far it has come.
    pub dma: Option<DmaTransfer>,
    /// The display, HDMA and the blitter.
    pub accelerator: Accelerator,
    /// Why the machine stopped after the cycle before `cycle`, if it did.
    pub stop: Option<Stop>,
}

/// The CPU. Each CSR holds what an instruction would read from it in the next cycle.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cpu {
    /// The address of the instruction in progress, or of the next one.
    pub pc: u32,
    /// x0 to x31.
    pub x: [u32; 32],
    pub mstatus: u32,
    pub mie: u32,
    pub mtvec: u32,
    pub mscratch: u32,
    pub mepc: u32,
    pub mcause: u32,
    pub mtval: u32,
    pub mcycle: u64,
    pub minstret: u64,
    /// The cycles spent on the instruction at `pc`. Repeats of its last cycle do not count.
    pub cycles_spent: u8,
    /// Those cycles went into taking an interrupt instead.
    pub taking_interrupt: bool,
}

/// A DMA transfer that is under way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DmaTransfer {
    /// What was written to `DMA_GO`.
    pub go: u32,
    /// A unit that has been read and not yet written.
    pub unit_read: Option<u32>,
}

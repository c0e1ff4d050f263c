//! What happens in a run, one event at a time.

mod log;

use std::fmt;

use slope7_machine::cpu::{Cause, Trap};
use slope7_machine::ppu::Access;
use slope7_regs::{DmaMode, Irq};

pub(crate) use log::{Filter, Instructions, Log, every, is_among};

use crate::tracker::Depth;
use crate::views::{address_name, value_text};
use crate::{Mistake, Site};

/// A DMA transfer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Transfer {
    /// The first address that it reads.
    pub source: u32,
    /// The first that it writes.
    pub target: u32,
    /// How many units it moves.
    pub count: u32,
    /// What `DMA_GO` was given.
    pub mode: DmaMode,
}

impl Transfer {
    /// How many bytes it writes.
    pub fn bytes(&self) -> u64 {
        u64::from(self.count) << self.mode.get(DmaMode::UNIT).min(2)
    }

    /// The registers as it leaves them.
    pub(crate) fn finished(self) -> Self {
        let read = if self.mode.contains(DmaMode::FILL) { 0 } else { self.bytes() as u32 };
        Self {
            source: self.source.wrapping_add(read),
            target: self.target.wrapping_add(self.bytes() as u32),
            count: 0,
            ..self
        }
    }
}

/// The kinds of event. Each displays as a short sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum What {
    /// A read or write. `from` is where DMA, HDMA or the blitter had read the value that it writes.
    Access { access: Access, from: Option<u32> },
    /// The instruction at `pc` finished, and the next is at `next`.
    Instruction { pc: u32, next: u32, depth: Depth },
    /// The CPU finished taking an interrupt or an exception.
    Trap { trap: Trap, handler: u32, depth: Depth },
    /// A cause that is in `IRQ_ENABLE` occurred, and is seen from this cycle on.
    Interrupt(Irq),
    /// Vblank starts, and the picture is complete.
    PictureDone,
    /// A store to `DMA_GO` started a transfer.
    Transfer(Transfer),
    /// A shape's first slot.
    ShapeStarted,
    /// A shape's last slot.
    ShapeFinished,
    /// The last slot of a list or of a lone shape.
    BlitDone,
    /// Something that a warning is given for.
    Mistake(Mistake),
}

/// Something that happened in one cycle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Event {
    /// When.
    pub cycle: u64,
    /// What.
    pub what: What,
    /// The code that did it, or that set to work the unit that did.
    pub site: Site,
}

/// The name of one cause of an interrupt, in lower case.
pub(crate) fn cause_name(cause: Irq) -> String {
    cause.iter_names().map(|(name, _)| name.to_ascii_lowercase()).collect()
}

impl fmt::Display for What {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Access { access: Access { agent, is_write, address, bytes, value, .. }, from } => {
                let verb = if is_write { "writes" } else { "reads" };
                write!(
                    f,
                    "{agent} {verb} {} = {}",
                    address_name(address),
                    value_text(address, bytes, value)
                )?;
                from.map_or(Ok(()), |from| write!(f, " from {from:#010x}"))
            }
            Self::Instruction { pc, .. } => write!(f, "CPU runs {pc:#010x}"),
            Self::Trap { trap: Trap { cause: Cause::Interrupt, pc, .. }, handler, .. } => {
                write!(f, "CPU takes an interrupt at {pc:#010x} and goes to {handler:#010x}")
            }
            Self::Trap { trap: Trap { cause, pc, value }, handler, .. } => {
                write!(
                    f,
                    "CPU takes exception {cause:?} at {pc:#010x} (mtval {value:#x}) and goes to {handler:#010x}"
                )
            }
            Self::Interrupt(cause) => write!(f, "{} interrupt is raised", cause_name(cause)),
            Self::Transfer(transfer @ Transfer { source, target, mode, .. }) => {
                let verb = if mode.contains(DmaMode::FILL) { "fills" } else { "copies" };
                write!(
                    f,
                    "DMA {verb} {} bytes from {source:#010x} to {}",
                    transfer.bytes(),
                    address_name(target)
                )
            }
            Self::PictureDone => f.write_str("the picture is complete"),
            Self::ShapeStarted => f.write_str("blitter starts a shape"),
            Self::ShapeFinished => f.write_str("blitter finishes the shape"),
            Self::BlitDone => f.write_str("blitter is done"),
            Self::Mistake(mistake) => write!(f, "warning: {mistake}"),
        }
    }
}

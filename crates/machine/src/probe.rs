//! What the machine reports to an observer.

use std::ops::Range;

use slope7_cpu::{Link, Trap};
use slope7_ppu::Access;

/// What the system bus is doing when HDMA does not have it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BusUse {
    /// The CPU is running instructions.
    Cpu,
    /// The CPU is in `wfi`.
    Asleep,
    /// A store is waiting for the blitter.
    WaitingForBlitter,
    /// DMA has it.
    Dma,
}

/// An observer of the accelerator and of the rest. `()` observes nothing at no cost.
#[allow(unused_variables)]
pub trait Probe: slope7_ppu::Probe {
    /// With HDMA's turns, these cover every cycle once. How they are cut up depends on the run.
    fn bus_used(&mut self, cycles: Range<u64>, usage: BusUse) {}

    /// The CPU or DMA spent these of its cycles waiting for a slot.
    fn waited_for_slot(&mut self, cycles: Range<u64>) {}

    /// The instruction at `pc` is about to write somewhere other than RAM.
    fn storing(&mut self, pc: u32) {}

    /// An access to ROM or RAM. This and the next are the most common kinds, so an observer can treat them
    /// apart from the rest.
    #[inline(always)]
    fn memory_access(&mut self, access: Access) {
        self.access(access);
    }

    /// A store to one of a shape's registers.
    #[inline(always)]
    fn shape_access(&mut self, access: Access) {
        self.access(access);
    }

    /// The call or return at `pc`, which is about to be retired, goes to `target`.
    fn linked(&mut self, link: Link, pc: u32, target: u32) {}

    /// Whether to report [`Probe::stack_moved`] when `sp` becomes `to`.
    fn watches_stack(&self, to: u32) -> bool {
        false
    }

    /// The `addi`, `add` or `sub` at `pc`, which is about to be retired in `cycle`, changed `sp`.
    /// `reads_sp` says that its first operand was `sp` too.
    fn stack_moved(&mut self, pc: u32, reads_sp: bool, from: u32, to: u32, cycle: u64) {}

    /// The instruction at `pc` finished in `cycle`, after its access was reported.
    fn retired(&mut self, pc: u32, next: u32, cycle: u64) {}

    /// Taking `trap` finished in `cycle`. With `mtvec` at 0, the machine then stops.
    fn trapped(&mut self, trap: Trap, handler: u32, cycle: u64) {}
}

impl Probe for () {}

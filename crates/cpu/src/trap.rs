//! Exceptions and the interrupt.

use crate::execute::{Clock, Flow};
use crate::{Bus, Cpu, Pause, cost};

/// Why a trap is taken. The value is what `mcause` gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum Cause {
    /// A jump or branch to an address that is not a multiple of 4.
    MisalignedJump = 0,
    /// Running code where none may run.
    FetchFault = 1,
    /// A word that is no instruction, or a CSR access that is not allowed.
    IllegalInstruction = 2,
    /// `ebreak`.
    Breakpoint = 3,
    /// A load that is not aligned to its size.
    MisalignedLoad = 4,
    /// A load that the bus refuses.
    LoadFault = 5,
    /// A store that is not aligned to its size.
    MisalignedStore = 6,
    /// A store that the bus refuses.
    StoreFault = 7,
    /// `ecall`.
    EnvironmentCall = 11,
    /// The external interrupt.
    Interrupt = 0x8000_000B,
}

impl Cause {
    /// The cause for which `mcause` gets this value.
    pub fn from_mcause(mcause: u32) -> Option<Self> {
        use Cause::*;
        let fetches = [MisalignedJump, FetchFault, IllegalInstruction, Breakpoint];
        let others = [MisalignedLoad, LoadFault, MisalignedStore, StoreFault, EnvironmentCall, Interrupt];
        fetches.into_iter().chain(others).find(|&cause| cause as u32 == mcause)
    }
}

/// An exception or an interrupt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Trap {
    /// What `mcause` gets.
    pub cause: Cause,
    /// What `mepc` gets.
    pub pc: u32,
    /// What `mtval` gets.
    pub value: u32,
}

impl Cpu {
    /// Takes a trap in place of the instruction at the pc.
    #[cold]
    pub(crate) fn trap(&mut self, bus: &mut impl Bus, clock: &mut Clock, cause: Cause, value: u32) -> Flow {
        let cycle = self.spend(clock, cost::TRAP)?;
        let trap = Trap { cause, pc: self.pc, value };
        let csr = &mut self.csr;
        let is_vectored = csr.mtvec & 1 != 0 && cause == Cause::Interrupt;
        let handler = (csr.mtvec & !3).wrapping_add(if is_vectored { (cause as u32) << 2 } else { 0 });
        bus.trapped(trap, handler, cycle);
        self.interrupted = false;
        if csr.mtvec == 0 {
            return Flow::Break(Pause::Unhandled(trap));
        }
        (csr.mepc, csr.mcause, csr.mtval) = (trap.pc, cause as u32, value);
        csr.mstatus_mpie = std::mem::take(&mut csr.mstatus_mie);
        self.pc = handler;
        Flow::Continue(())
    }
}

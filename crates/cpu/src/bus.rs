//! What the CPU needs from the rest of a machine.

use crate::Trap;

/// The size of an access, in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Width {
    /// 8 bits.
    Byte = 1,
    /// 16 bits.
    Half = 2,
    /// 32 bits.
    Word = 4,
}

impl Width {
    /// Whether `address` is a multiple of this size.
    #[inline(always)]
    pub fn aligns(self, address: u32) -> bool {
        address & (self as u32 - 1) == 0
    }
}

/// A jump that enters or leaves a function, going by RISC-V's convention for the link registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Link {
    /// The jump saves its return address in `ra` or `t0`.
    Call,
    /// The jump goes to the address in one of those.
    Return,
    /// `mret`.
    TrapReturn,
}

impl Link {
    /// What a jump that writes register `rd` and goes through register `base` is.
    #[inline(always)]
    pub(crate) fn of(rd: u8, base: u8) -> Option<Self> {
        match (rd, base) {
            (1 | 5, _) => Some(Self::Call),
            (_, 1 | 5) => Some(Self::Return),
            _ => None,
        }
    }
}

/// Memory and devices. Each access names the cycle in which it happens, and cycles only grow.
///
/// Loaded values are zero-extended. A stored value may have bits set above its width.
pub trait Bus {
    /// What an address selects: a memory or a block of registers.
    type Device: Copy;

    /// Whether to run instructions two at a time, which is faster but takes half a megabyte of code.
    const RUNS_PAIRS: bool = false;

    /// The instruction at `address`, if code may run there.
    fn fetch(&self, address: u32) -> Option<u32>;

    /// The fast path for loads. It may give a value if `address` is aligned and in memory that never waits.
    fn load_memory(&mut self, address: u32, width: Width, cycle: u64) -> Option<u32>;

    /// The fast path for stores, and the only way to write [`DecodeCache`](crate::DecodeCache)'s writable
    /// window. Returns false unless `address` is aligned and inside that window.
    fn store_ram(&mut self, address: u32, width: Width, value: u32, cycle: u64) -> bool;

    /// A fast path for `lw`. Returns `None` unless `address` is a register that never makes the CPU wait.
    fn load_register(&mut self, _address: u32, _cycle: u64) -> Option<u32> {
        None
    }

    /// A fast path for the `sw` at `pc`, inlined into its handler. Returns false unless `address` is a
    /// register that only keeps the value.
    fn store_simple_register(&mut self, _pc: u32, _address: u32, _value: u32, _cycle: u64) -> bool {
        false
    }

    /// A second fast path for `sw`. Returns how many cycles it waited, or `None` unless `address` is
    /// aligned and in a device that will neither make the CPU pause nor wait more than `spare` cycles.
    fn store_device(
        &mut self,
        _pc: u32,
        _address: u32,
        _value: u32,
        _cycle: u64,
        _spare: u64,
    ) -> Option<u64> {
        None
    }

    /// What an aligned access reaches, or `None` for an access fault.
    fn device_at(&self, address: u32, width: Width, is_store: bool) -> Option<Self::Device>;

    /// Waits from `cycle` on until `device` can be reached, or until `limit`, and returns that cycle.
    /// With `gives_up`, a wait for a busy device is not begun and this returns `None`.
    fn wait_for(&mut self, device: Self::Device, cycle: u64, limit: u64, gives_up: bool) -> Option<u64>;

    /// Loads from a device that is ready.
    fn load(&mut self, device: Self::Device, address: u32, width: Width, cycle: u64) -> u32;

    /// Stores to a device that is ready. Returns true if the CPU must pause after this cycle.
    fn store(&mut self, device: Self::Device, address: u32, width: Width, value: u32, cycle: u64) -> bool;

    /// The instruction at `pc` is about to call [`Bus::store`].
    fn storing(&mut self, _pc: u32) {}

    /// The jump at `pc`, which is about to be retired, goes to `target`.
    fn linked(&mut self, _link: Link, _pc: u32, _target: u32) {}

    /// Whether to call [`Bus::stack_moved`] when `sp` becomes `to`, which takes a slower path.
    fn watches_stack(&self, _to: u32) -> bool {
        false
    }

    /// The `addi`, `add` or `sub` at `pc`, which is about to be retired in `cycle`, changed `sp`.
    /// `reads_sp` says that its first operand was `sp` too.
    fn stack_moved(&mut self, _pc: u32, _reads_sp: bool, _from: u32, _to: u32, _cycle: u64) {}

    /// The instruction at `pc` finished in `cycle`, and the next one is at `next`.
    fn retired(&mut self, _pc: u32, _next: u32, _cycle: u64) {}

    /// Taking `trap` finished in `cycle`, and the next instruction is at `handler`.
    fn trapped(&mut self, _trap: Trap, _handler: u32, _cycle: u64) {}
}

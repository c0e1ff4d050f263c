//! A cache of decoded instructions.

use std::cell::Cell;
use std::ops::Range;

use bytemuck::Zeroable;

use crate::op::Op;

pub(crate) type Slot = Cell<Op>;
type Slots = Box<[Slot]>;

/// Decoded instructions for one writable and one constant window of addresses. Code elsewhere runs
/// too, but is decoded each time.
pub struct Code {
    writable_base: u32,
    writable: Slots,
    /// No instruction of the writable window has been decoded from this address on.
    decoded_end: Cell<u32>,
    constant_base: u32,
    constant: Slots,
    elsewhere: [Slot; 1],
}

/// Zeroed memory is mapped on first use, so only pages that hold code cost anything.
fn slots(addresses: &Range<u32>) -> Slots {
    bytemuck::zeroed_slice_box(addresses.len() / 4)
}

impl Code {
    /// An empty cache for two word-aligned windows.
    pub fn new(writable: Range<u32>, constant: Range<u32>) -> Self {
        Self {
            writable_base: writable.start,
            writable: slots(&writable),
            decoded_end: Cell::new(0),
            constant_base: constant.start,
            constant: slots(&constant),
            elsewhere: Zeroable::zeroed(),
        }
    }

    /// Whether a write to `address`, in the writable window, may call for [`Code::invalidate`].
    #[inline(always)]
    pub fn may_hold(&self, address: u32) -> bool {
        address < self.decoded_end.get()
    }

    pub(crate) fn fill(&self, slot: &Slot, address: u32, op: Op) {
        slot.set(op);
        if ((address.wrapping_sub(self.writable_base) / 4) as usize) < self.writable.len() {
            self.decoded_end.set(self.decoded_end.get().max(address.saturating_add(4)));
        }
    }

    /// Forgets the instruction that holds the byte at `address`, which has been written.
    #[inline(always)]
    pub fn invalidate(&self, address: u32) {
        let index = (address.wrapping_sub(self.writable_base) / 4) as usize;
        // The one before may run it as a pair, and the next may forward from it. Testing first keeps
        // pages of plain data unmapped.
        let neighbours = [index.wrapping_sub(1), index, index + 1].map(|index| self.writable.get(index));
        for slot in neighbours.into_iter().flatten().filter(|slot| slot.get().is_decoded()) {
            slot.set(slot.get().undecoded());
        }
    }

    /// Forgets the whole writable window.
    pub fn invalidate_all(&mut self) {
        let decoded = self.decoded_end.take().saturating_sub(self.writable_base).div_ceil(4);
        self.writable[..decoded as usize].fill(Zeroable::zeroed());
    }

    /// The window that holds `pc`: its first address and its slots.
    #[inline]
    pub(crate) fn window(&self, pc: u32) -> (u32, &[Slot]) {
        [(self.constant_base, &*self.constant), (self.writable_base, &*self.writable)]
            .into_iter()
            .find(|(base, slots)| ((pc.wrapping_sub(*base) / 4) as usize) < slots.len())
            .unwrap_or_else(|| {
                self.elsewhere[0].set(Zeroable::zeroed());
                (pc, &self.elsewhere)
            })
    }
}

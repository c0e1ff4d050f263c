//! A cache of decoded instructions.

use std::cell::Cell;
use std::ops::Range;

use bytemuck::Zeroable;

use crate::cached::Cached;

pub(crate) type CacheEntry = Cell<Cached>;
type CacheEntries = Box<[CacheEntry]>;

/// Decoded instructions for two windows of addresses, one writable (RAM) and one constant (ROM). Code
/// elsewhere runs too, but is decoded each time.
pub struct DecodeCache {
    writable_base: u32,
    writable: CacheEntries,
    /// No instruction of the writable window has been decoded from this address on.
    decoded_end: Cell<u32>,
    constant_base: u32,
    constant: CacheEntries,
    uncached: [CacheEntry; 1],
}

/// Zeroed memory is mapped on first use, so only pages that hold code cost anything.
fn entries(addresses: &Range<u32>) -> CacheEntries {
    bytemuck::zeroed_slice_box(addresses.len() / 4)
}

impl DecodeCache {
    /// An empty cache for two word-aligned windows.
    pub fn new(writable: Range<u32>, constant: Range<u32>) -> Self {
        Self {
            writable_base: writable.start,
            writable: entries(&writable),
            decoded_end: Cell::new(0),
            constant_base: constant.start,
            constant: entries(&constant),
            uncached: Zeroable::zeroed(),
        }
    }

    /// Whether a write to `address`, in the writable window, may call for [`DecodeCache::invalidate`].
    #[inline(always)]
    pub fn may_hold(&self, address: u32) -> bool {
        address < self.decoded_end.get()
    }

    pub(crate) fn fill(&self, entry: &CacheEntry, address: u32, op: Cached) {
        entry.set(op);
        if ((address.wrapping_sub(self.writable_base) / 4) as usize) < self.writable.len() {
            self.decoded_end.set(self.decoded_end.get().max(address.saturating_add(4)));
        }
    }

    /// Forgets the instruction that holds the byte at `address`, which has been written.
    #[inline(always)]
    pub fn invalidate(&self, address: u32) {
        let index = (address.wrapping_sub(self.writable_base) / 4) as usize;
        // Its neighbours go too: the one before may run it as a pair, and the next may forward from it.
        // Entries are tested before they are written, so that pages that hold only data stay unmapped.
        let neighbours = [index.wrapping_sub(1), index, index + 1].map(|index| self.writable.get(index));
        for entry in neighbours.into_iter().flatten().filter(|entry| entry.get().is_decoded()) {
            entry.set(entry.get().undecoded());
        }
    }

    /// Forgets the whole writable window.
    pub fn invalidate_all(&mut self) {
        let decoded = self.decoded_end.take().saturating_sub(self.writable_base).div_ceil(4);
        self.writable[..decoded as usize].fill(Zeroable::zeroed());
    }

    /// The window that holds `pc`: its first address and its slots.
    #[inline]
    pub(crate) fn window(&self, pc: u32) -> (u32, &[CacheEntry]) {
        [(self.constant_base, &*self.constant), (self.writable_base, &*self.writable)]
            .into_iter()
            .find(|(base, entries)| ((pc.wrapping_sub(*base) / 4) as usize) < entries.len())
            .unwrap_or_else(|| {
                self.uncached[0].set(Zeroable::zeroed());
                (pc, &self.uncached)
            })
    }
}

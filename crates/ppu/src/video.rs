//! VRAM and tile memory.

use bytemuck::Zeroable;
use fearless_simd::prelude::*;
use fearless_simd::{u16x32, u32x16};
use slope7_regs::memory;

use crate::gather::gather;

pub(crate) const SIZE: usize = memory::VIDEO.size as usize;
/// Wraps an address inside video memory.
pub(crate) const MASK: u32 = memory::VIDEO.size - 1;
/// Wraps an address inside VRAM or tile memory.
pub(crate) const BANK_MASK: u32 = memory::VRAM.size - 1;
/// Where each starts in video memory.
pub(crate) const VRAM: u32 = 0;
pub(crate) const TILES: u32 = memory::VRAM.size;
/// Spare bytes after the end, so that a vector load or a 16-bit index from any address is in bounds.
const SLACK: usize = 2 << 16;

#[derive(Zeroable)]
pub(crate) struct VideoMemory(pub [u8; SIZE + SLACK]);

/// Offsets in video memory from `first` to `last`, inclusive.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Extent<V = u32> {
    pub first: V,
    pub last: V,
}

impl Extent {
    pub const ALL: Self = Self { first: 0, last: MASK };
    pub const NONE: Self = Self { first: u32::MAX, last: 0 };

    /// The aligned word that holds `address`, which wraps.
    #[inline(always)]
    pub fn of_word(address: u32) -> Self {
        Self { first: address & MASK & !3, last: address & MASK | 3 }
    }

    /// Covers both, and what lies between them.
    #[inline(always)]
    pub fn with(self, other: Self) -> Self {
        Self { first: self.first.min(other.first), last: self.last.max(other.last) }
    }

    /// Covers `address` and the `extra` bytes after it. If they wrap by `mask`, that is all of the
    /// memory at `base`.
    #[inline(always)]
    pub fn wrapping(base: u32, mask: u32, address: u32, extra: u64) -> Self {
        let first = address & mask;
        let (first, last) =
            if u64::from(first) + extra > mask.into() { (0, mask) } else { (first, first + extra as u32) };
        Self { first: base + first, last: base + last }
    }

    /// Covers `bytes` bytes from `address` on, wrapping inside the bank that starts at `bank`.
    #[inline(always)]
    pub fn in_bank(bank: u32, address: u32, bytes: u32) -> Self {
        Self::wrapping(bank, BANK_MASK, address, (bytes - 1).into())
    }

    /// Whether any of the first `count` addresses lies in an aligned group of eight bytes that overlaps
    /// this. A tile row is read as such a group.
    #[inline(always)]
    pub fn is_near_any<S: Simd>(self, addresses: u32x16<S>, count: usize) -> bool {
        let are_near = (addresses - (self.first & !7)).simd_le((self.last | 7) - (self.first & !7));
        (are_near.to_bitmask().trailing_zeros() as usize) < count.min(16)
    }

    #[inline(always)]
    pub fn overlaps(self, other: Self) -> bool {
        (self.first <= other.last) & (other.first <= self.last)
    }
}

impl VideoMemory {
    pub fn new() -> Box<Self> {
        bytemuck::zeroed_box()
    }

    pub fn bytes(&self) -> &[u8] {
        &self.0[..SIZE]
    }

    #[inline(always)]
    pub fn byte(&self, address: u32) -> u8 {
        self.0[(address & MASK) as usize]
    }

    #[inline(always)]
    pub fn byte_mut(&mut self, address: u32) -> &mut u8 {
        &mut self.0[(address & MASK) as usize]
    }

    /// `N` bytes that do not wrap, or whose wrapped part is not used.
    #[inline(always)]
    pub fn array<const N: usize>(&self, address: u32) -> [u8; N] {
        *self.0[(address & MASK) as usize..].first_chunk().expect("the slack covers it")
    }

    #[inline(always)]
    pub fn array_mut<const N: usize>(&mut self, address: u32) -> &mut [u8; N] {
        self.0[(address & MASK) as usize..].first_chunk_mut().expect("the slack covers it")
    }

    /// The two bytes at `address`, of which the second does not wrap.
    #[inline(always)]
    pub fn pair(&self, address: u32) -> u16 {
        u16::from_le_bytes(self.array(address))
    }

    /// The pair of bytes at each of the first 32 `addresses`.
    #[inline(always)]
    pub fn gather<S: Simd>(&self, simd: S, addresses: &[u32]) -> u16x32<S> {
        gather(
            simd,
            addresses,
            #[inline(always)]
            |address| self.pair(address as u32),
        )
    }

    /// The pair of bytes at `base + SIZE * index`, for each of the first 32 `indices`.
    #[inline(always)]
    pub fn gather_near<S: Simd, const SIZE: usize>(&self, simd: S, base: u32, indices: &[u16]) -> u16x32<S> {
        let bytes = &self.0[(base & MASK) as usize..][..SLACK];
        gather(
            simd,
            indices,
            #[inline(always)]
            |index| bytemuck::pod_read_unaligned(&bytes[index * SIZE..][..2]),
        )
    }
}

//! VRAM and tile memory.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, mask32x16, u16x8, u32x16};
use slope7_regs::memory;

pub(crate) const SIZE: usize = memory::VIDEO.size as usize;
/// Wraps an address inside video memory.
pub(crate) const MASK: u32 = memory::VIDEO.size - 1;
/// Wraps an address inside VRAM or tile memory.
pub(crate) const BANK_MASK: u32 = memory::VRAM.size - 1;
/// Where each starts in video memory.
pub(crate) const VRAM: u32 = 0;
pub(crate) const TILES: u32 = memory::VRAM.size;
/// Lets a vector, or a window of 16-bit offsets, that starts inside run past the end.
const SLACK: usize = 2 << 16;

pub(crate) struct VideoMemory(pub Box<[u8; SIZE + SLACK]>);

/// Offsets in video memory from `first` to `last`, inclusive.
#[derive(Clone, Copy, Default)]
pub(crate) struct Extent<V = u32> {
    pub first: V,
    pub last: V,
}

impl Extent {
    /// Covers `address` and the `reach` bytes after it, wrapping by `mask` in the memory at `base`.
    #[inline(always)]
    pub fn wrapping(base: u32, mask: u32, address: u32, reach: u64) -> Self {
        let first = address & mask;
        let (first, last) =
            if u64::from(first) + reach > mask.into() { (0, mask) } else { (first, first + reach as u32) };
        Self { first: base + first, last: base + last }
    }

    /// Covers `bytes` bytes from `address` on, wrapping inside the bank that starts at `bank`.
    #[inline(always)]
    pub fn in_bank(bank: u32, address: u32, bytes: u32) -> Self {
        Self::wrapping(bank, BANK_MASK, address, (bytes - 1).into())
    }

    /// Where a read of up to eight aligned bytes around an address touches this.
    #[inline(always)]
    pub fn is_near<S: Simd>(self, addresses: u32x16<S>) -> mask32x16<S> {
        (addresses - (self.first & !7)).simd_le((self.last | 7) - (self.first & !7))
    }

    #[inline(always)]
    pub fn overlaps(self, other: Self) -> bool {
        (self.first <= other.last) & (other.first <= self.last)
    }
}

impl VideoMemory {
    pub fn new() -> Self {
        Self(bytemuck::zeroed_box())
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

    /// Reads the pair of bytes at each of the first `count` addresses, and perhaps a few more.
    #[inline(never)] // Inlined into vector code, it is turned into slower gathers.
    pub fn gather(&self, addresses: &[u32], pairs: &mut [u16], count: usize) {
        let bytes = &*self.0;
        look_up(addresses, pairs, count, |addresses: &[u32; 2]| {
            let both: u64 = bytemuck::cast(*addresses);
            [both as u32, (both >> 32) as u32].map(|address| pair_at(bytes, (address & MASK) as usize))
        });
    }

    /// The same for addresses that are given in steps of `SIZE` bytes from `base`.
    #[inline(never)]
    pub fn gather_near<const SIZE: usize>(
        &self,
        base: u32,
        indices: &[u16],
        pairs: &mut [u16],
        count: usize,
    ) {
        let bytes = &self.0[(base & MASK) as usize..][..SLACK];
        look_up(indices, pairs, count, |indices| {
            load_both(indices).map(|index| pair_at(bytes, index * SIZE))
        });
    }
}

#[inline(always)]
fn pair_at(bytes: &[u8], offset: usize) -> u16 {
    u16::from_le_bytes(*bytes[offset..].first_chunk().expect("the slack covers it"))
}

/// Reads two numbers with one load.
#[inline(always)]
pub(crate) fn load_both(numbers: &[u16; 2]) -> [usize; 2] {
    let both: u32 = bytemuck::cast(*numbers);
    [both as usize & 0xFFFF, both as usize >> 16]
}

/// Maps the first `count` keys, and perhaps a few more. Loads and stores are what takes the time,
/// so keys are read in twos, and values are collected in vectors.
#[inline(always)]
pub(crate) fn look_up<K>(
    keys: &[K],
    values: &mut [u16],
    count: usize,
    values_of: impl Fn(&[K; 2]) -> [u16; 2],
) {
    let groups = keys.as_chunks::<16>().0.iter().zip(values.as_chunks_mut::<16>().0);
    dispatch!(Level::baseline(), simd => for (keys, values) in groups.take(count.div_ceil(16)) {
        for (keys, values) in keys.as_chunks::<8>().0.iter().zip(values.as_chunks_mut().0) {
            let twos: [_; 4] = std::array::from_fn(#[inline(always)] |two| values_of(&keys.as_chunks().0[two]));
            u16x8::from_fn(simd, |lane| twos[lane / 2][lane % 2]).store_array(values);
        }
    });
}

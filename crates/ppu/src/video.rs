//! VRAM and tile memory.

use bytemuck::Pod;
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

    /// Reads the value at each of the first `count` addresses, and perhaps a few more.
    #[inline(never)] // Inlined into vector code, it is turned into slower gathers.
    pub fn gather<T: Pod, const N: usize>(&self, addresses: &[u32; N], values: &mut [T; N], count: usize) {
        let bytes = &*self.0;
        look_up(addresses, values, count, |address| {
            bytemuck::pod_read_unaligned(&bytes[(address & MASK) as usize..][..size_of::<T>()])
        });
    }

    /// The same for indices into an array of values at `base`.
    #[inline(never)]
    pub fn gather_near<T: Pod, const N: usize>(
        &self,
        base: u32,
        indices: &[u16; N],
        values: &mut [T; N],
        count: usize,
    ) {
        let (bytes, size) = (&self.0[(base & MASK) as usize..][..SLACK], size_of::<T>());
        look_up(indices, values, count, |index| {
            bytemuck::pod_read_unaligned(&bytes[usize::from(index) * size..][..size])
        });
    }
}

/// Maps the first `count` keys, and perhaps a few more, in unrolled groups.
#[inline(always)]
pub(crate) fn look_up<K: Copy, T>(keys: &[K], values: &mut [T], count: usize, value_of: impl Fn(K) -> T) {
    let groups = keys.as_chunks::<16>().0.iter().zip(values.as_chunks_mut::<16>().0);
    for (keys, values) in groups.take(count.div_ceil(16)) {
        keys.iter().zip(values).for_each(|(&key, value)| *value = value_of(key));
    }
}

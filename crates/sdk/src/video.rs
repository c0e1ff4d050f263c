//! Video memory: handing it out, and filling it.

use crate::regs::memory::{self, Region};
use crate::regs::{DmaMode, DmaUnit};
use crate::{hw, irq};
use core::sync::atomic::{AtomicU32, Ordering::Relaxed};

/// Sprites' tiles start on these boundaries.
const ALIGNMENT: u32 = 32;

static USED: [AtomicU32; 2] = [const { AtomicU32::new(0) }; 2];

/// A half of video memory. The blitter reaches both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum Memory {
    /// For maps, and for bitmaps that a layer shows.
    Vram,
    /// For tiles, sprites and whatever the blitter reads.
    Tiles,
}

impl Memory {
    const fn region(self) -> Region {
        match self {
            Self::Vram => memory::VRAM,
            Self::Tiles => memory::TILES,
        }
    }

    /// How many bytes are left.
    pub fn available(self) -> u32 {
        self.region().size - USED[self as usize].load(Relaxed)
    }

    /// Reserves `bytes` and returns their address. It panics if there is no room.
    #[track_caller]
    pub fn alloc(self, bytes: u32) -> u32 {
        irq::masked(|| {
            let (region, available) = (self.region(), self.available());
            assert!(bytes <= available, "{} is full: {bytes} bytes wanted, {available} left", region.name);
            USED[self as usize].store(region.size - available + bytes.next_multiple_of(ALIGNMENT), Relaxed);
            region.end() - available
        })
    }

    /// Reserves room for `data`, copies it there and returns its address.
    #[track_caller]
    pub fn load<T: Copy>(self, data: &[T]) -> u32 {
        let address = self.alloc(size_of_val(data) as u32);
        upload(address, data);
        address
    }
}

/// Gives back the allocation at `address` and every later one in the same memory, as at a level's end.
#[track_caller]
pub fn free_from(address: u32) {
    assert!(memory::VIDEO.contains(address), "{address:#x} is not in video memory");
    let memory = if memory::VRAM.contains(address) { Memory::Vram } else { Memory::Tiles };
    let (used, kept) = (&USED[memory as usize], (address - memory.region().base).next_multiple_of(ALIGNMENT));
    used.store(kept.min(used.load(Relaxed)), Relaxed);
}

/// Gives back all of video memory.
pub fn free_all() {
    free_from(memory::VRAM.base);
    free_from(memory::TILES.base);
}

/// Copies `data` into video memory, the palette or the sprite table by DMA.
#[track_caller]
#[inline]
pub fn upload<T: Copy>(address: u32, data: &[T]) {
    transfer(hw::address_of(data), address, size_of_val(data) as u32, DmaMode::empty());
}

/// Sets `bytes` of video memory, the palette or the sprite table to `value` by DMA.
#[track_caller]
pub fn fill(address: u32, bytes: u32, value: u8) {
    let word = u32::from_ne_bytes([value; 4]);
    transfer(hw::address_of(&word), address, bytes, DmaMode::FILL);
}

#[track_caller]
fn transfer(source: u32, destination: u32, bytes: u32, mode: DmaMode) {
    let fits = |region: &Region| region.contains(destination) && bytes <= region.end() - destination;
    assert!(
        bytes == 0 || [memory::VIDEO, memory::PALETTE, memory::SPRITES].iter().any(fits),
        "{bytes} bytes at {destination:#x} do not fit in video memory, the palette or the sprite table"
    );
    let unit = match (source | destination | bytes) & 3 {
        0 => DmaUnit::Word,
        2 => DmaUnit::Half,
        _ => DmaUnit::Byte,
    } as u32;
    // SAFETY: the destination was checked to lie outside RAM.
    unsafe { hw::transfer(source, destination, bytes >> unit, mode.with(DmaMode::UNIT, unit)) }
}

/// Writes one value, such as a pixel or a map entry, into video memory.
#[track_caller]
#[inline]
pub fn write<T: Unit>(address: u32, value: T) {
    // SAFETY: `place` checked the address, and video memory holds no variable.
    unsafe { place::<T>(address).write_volatile(value) }
}

/// Reads one value from video memory.
#[track_caller]
#[inline]
pub fn read<T: Unit>(address: u32) -> T {
    // SAFETY: `place` checked the address, and any bits are a valid `Unit`.
    unsafe { place::<T>(address).read_volatile() }
}

#[track_caller]
#[inline(always)]
fn place<T>(address: u32) -> *mut T {
    let aligned = address.is_multiple_of(size_of::<T>() as u32);
    assert!(memory::VIDEO.contains(address) && aligned, "not an aligned address in video memory");
    hw::pointer(address)
}

/// `u8`, `u16` or `u32`.
pub trait Unit: sealed::Unit {}
impl<T: sealed::Unit> Unit for T {}

mod sealed {
    pub trait Unit: Copy {}
    impl Unit for u8 {}
    impl Unit for u16 {}
    impl Unit for u32 {}
}

//! The registers themselves, by their offsets in [`regs`](crate::regs).

use crate::regs::{dma, memory::REGISTERS};

/// The bus address of the register at `offset`, as HDMA and DMA need it.
#[inline(always)]
pub const fn address(offset: u32) -> u32 {
    assert!(offset < REGISTERS.size && offset.is_multiple_of(4), "not a register's offset");
    REGISTERS.base + offset
}

/// Reads a register.
#[inline(always)]
pub fn read(offset: u32) -> u32 {
    // SAFETY: `address` checked that this is an aligned register, and reading one has no effect.
    unsafe { pointer::<u32>(address(offset)).read_volatile() }
}

/// Writes a register at once. `DMA_GO` is refused, since DMA can overwrite any variable: see
/// [`transfer`].
#[inline(always)]
pub fn write(offset: u32, value: u32) {
    assert!(offset != dma::GO, "start DMA with hw::transfer or video::upload");
    // SAFETY: `address` checked that this is an aligned register, and only DMA can write to RAM.
    unsafe { pointer::<u32>(address(offset)).write_volatile(value) }
}

/// Moves `count` units by DMA. The CPU stands still meanwhile.
///
/// # Safety
///
/// A destination in RAM must be memory that the caller may write.
#[inline]
pub unsafe fn transfer(source: u32, destination: u32, count: u32, mode: crate::regs::DmaMode) {
    crate::irq::masked(|| {
        write(dma::SRC, source);
        write(dma::DST, destination);
        write(dma::COUNT, count);
        // SAFETY: the caller vouches for the destination, and masking is a compiler barrier.
        unsafe { pointer::<u32>(address(dma::GO)).write_volatile(mode.bits()) }
    });
}

/// The address of `data`, for DMA or HDMA to read.
#[inline(always)]
pub fn address_of<T: ?Sized>(data: &T) -> u32 {
    core::ptr::from_ref(data).expose_provenance() as u32
}

/// A pointer to a bus address.
#[inline(always)]
pub(crate) fn pointer<T>(address: u32) -> *mut T {
    if cfg!(not(target_os = "none")) {
        not_on_the_machine()
    }
    core::ptr::with_exposed_provenance_mut(address as usize)
}

pub(crate) fn not_on_the_machine() -> ! {
    panic!("this part of the SDK needs the machine; build for riscv32im-unknown-none-elf")
}
